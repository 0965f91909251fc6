"""Take every lesson on a phone, in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from labutils import EXERCISES
from tests.website.built.reading import LESSONS, drop, section, solved_exercises, tagged


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_reads_well_and_all_of_it_can_be_done(page, host, lesson):
    failed = []
    page.on("response", lambda response: response.ok or failed.append(response.url))
    page.goto(f"{host.address}{lesson}.html")
    check_cells(page, lesson)
    check_widgets(page)
    check_tasks(page, lesson)
    check_reading(page, lesson)
    assert failed == []


def code_cells(lesson):
    return [cell for cell in LESSONS[lesson].cells if cell.cell_type == "code"]


def solve_and_run_all(page, lesson):
    """By loading a notebook with the solutions in it. No other cell's output depends on them."""
    solved, cells = solved_exercises(lesson), []
    for cell in code_cells(lesson):
        answers = [code for name, code in solved.items() if f'\ncheck("{name}"' in cell.source]
        cells.append(cell | {"source": answers or cell.source})
    drop(page, "solved.ipynb", json.dumps({"cells": cells}))
    expect(page.locator("#transfer-notice")).to_contain_text(f"work in {len(solved)} cell")
    expect(page.locator("body")).to_have_attribute("data-busy", "false")


def check_cells(page, lesson):
    """The saved outputs are the ones that nbval holds JupyterLab to."""
    cells = code_cells(lesson)
    expect(page.locator(".cm-editor, .fixed, .question")).to_have_count(len(cells))
    assert bool(page.locator(".fixed").count()) == any("from sklearn" in cell.source for cell in cells)
    page.evaluate("document.querySelectorAll('.live .outputs').forEach(each => each.replaceChildren())")
    solve_and_run_all(page, lesson)
    assert page.locator(".error").all_inner_texts() == []
    shown = page.locator("[data-name]").evaluate_all(
        """cells => cells.map(cell => [
            [...cell.querySelectorAll('.printed')].map(each => each.textContent).join('\\n'),
            cell.querySelectorAll('.lab-figure, .lab-stage').length])"""
    )
    for cell, (printed, pictures) in zip(cells, shown, strict=True):
        plain = [out for out in cell.outputs if set(out.get("data", ["text/plain"])) == {"text/plain"}]
        saved = "".join(out.get("text") or out.data["text/plain"] + "\n" for out in plain)
        assert re.findall(r".*\S", printed) == re.findall(r".*\S", saved), cell.source
        assert pictures == sum("image/png" in out.get("data", {}) for out in cell.outputs), cell.source


def check_widgets(page):
    expect(page.locator(".live [data-live=false]")).to_have_count(0)
    for widget in page.locator(".widgets .lab-example").all():
        drawn = widget.locator(".lab-stage")
        for slider in widget.get_by_role("slider").all():
            before = drawn.inner_html()
            slider.press("Home" if slider.input_value() == slider.get_attribute("max") else "End")
            expect(drawn).not_to_have_js_property("innerHTML", before)


def check_tasks(page, lesson):
    for name in solved_exercises(lesson):
        expect(section(page, name)).to_contain_text(f"{name}: passed.")
    for question in page.locator(".question").all():
        asked = EXERCISES[question.get_attribute("data-name")]
        assert "..." not in question.locator("code").all_inner_texts()
        for (letter, why), choice in zip(
            asked.choices.items(), question.get_by_role("button").all(), strict=True
        ):
            choice.tap()
            expect(question.locator(".outputs")).to_contain_text(why.replace("`", ""))
            expect(question.locator(".outputs")).to_contain_text("✓" if letter == asked.right else "✗")
    tasks = len(tagged(lesson, "exercise"))
    done = len(solved_exercises(lesson)) + len(tagged(lesson, "question"))
    expect(page.locator(".tally")).to_have_text(f"{done} of {tasks} exercises and questions")


def check_reading(page, lesson):
    assert page.locator(".needs").count() == sum(
        cell.cell_type == "markdown" for cell in tagged(lesson, "jupyterlab")
    )
    assert page.locator("details[open]").count() == 0 < page.locator("details").count()
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    assert "\\" not in "".join(page.locator("math").all_text_contents())
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.wait_for_function(
        """[...document.querySelectorAll('.formula, table, .source .highlight')].every(
            each => each.scrollWidth <= each.clientWidth + 2 || each.closest('.more'))"""
    )
    broken_words = (
        "codes => codes.filter(code => code.getClientRects().length > 1).map(code => code.textContent)"
    )
    assert page.locator("td code").evaluate_all(broken_words) == []
    page.evaluate("document.querySelectorAll('math, code, pre').forEach(each => each.remove())")
    assert "$" not in "".join(page.locator(".prose").all_inner_texts())


def test_the_front_page_works_without_python_and_leads_through_every_lesson(page, host):
    host.withheld = "worker.js"
    page.goto(host.address)
    expect(page.locator(".lab-verdict")).to_have_text("overfitting")
    expect(page.locator("[data-panel=main]")).to_be_in_viewport()
    page.get_by_role("button", name="Hide").tap()
    page.get_by_role("slider", name="λ").press("End")
    expect(page.locator(".lab-verdict")).to_have_text("underfitting")
    page.locator(".contents a").first.tap()
    for lesson in list(LESSONS)[1:]:
        page.locator("a[rel=next]").tap()
        expect(page).to_have_url(f"{host.address}{lesson}.html")
    page.locator("a[rel=prev]").tap()
    expect(page).to_have_url(f"{host.address}{list(LESSONS)[-2]}.html")
