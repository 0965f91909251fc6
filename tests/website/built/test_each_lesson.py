"""Take every lesson on a phone, in Chromium."""

import nbformat
import pytest
from playwright.sync_api import expect

from labutils import EXERCISES
from tests.website.built.reading import LESSONS, page_name, run, solved_exercises, wait_for_widgets


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_reads_well_and_all_of_it_can_be_done(page, host, number):
    failed = []
    page.on("response", lambda response: response.ok or failed.append(response.url))
    page.goto(host.address + page_name(number))
    cells = nbformat.read(LESSONS[number], 4).cells
    check_widgets(page, cells)
    check_tasks(page, number, cells)
    check_reading(page, cells)
    assert failed == []


def tagged(cells, tag):
    return sum(tag in cell.metadata.get("tags", []) for cell in cells)


def check_widgets(page, cells):
    pictures = sum("labutils" in out.get("metadata", {}) for cell in cells for out in cell.get("outputs", []))
    expect(page.locator(".lab-stage")).to_have_count(pictures)
    wait_for_widgets(page)
    for cell in page.locator(".widget").all():
        stored = cell.locator(".lab-verdict, .lab-note").all_inner_texts()
        cell.get_by_role("button", name="Run", exact=True).tap()  # now the browser's Python makes the frames
        expect(cell).to_have_attribute("aria-busy", "false")
        expect(cell.locator(".error")).to_have_count(0)
        expect(cell.locator(".lab-verdict, .lab-note")).to_have_text(stored)
        drawn = cell.locator("[data-panel=main] .lab-inside").first
        for slider in cell.get_by_role("slider").all():
            before = drawn.inner_html()
            slider.press("Home" if slider.input_value() == slider.get_attribute("max") else "End")
            expect(drawn).not_to_have_js_property("innerHTML", before)


def check_tasks(page, number, cells):
    for name, code in solved_exercises(number).items():
        expect(run(page.locator(f"[data-name={name}]"), code)).to_contain_text(f"{name}: passed.")
    for question in page.locator(".question").all():
        asked = EXERCISES[question.get_attribute("data-name")]
        assert "..." not in question.locator("code").all_inner_texts()
        for (letter, why), choice in zip(
            asked.choices.items(), question.get_by_role("button").all(), strict=True
        ):
            choice.tap()
            expect(question.locator(".outputs")).to_contain_text(why.replace("`", ""))
            expect(question.locator(".outputs")).to_contain_text("✓" if letter == asked.right else "✗")
    tasks = tagged(cells, "exercise")
    expect(page.locator(".tally")).to_have_text(f"{tasks} of {tasks} exercises and questions")


def check_reading(page, cells):
    assert page.locator(".needs").count() == tagged(cells, "jupyterlab")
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
    for figure in page.locator("picture:has(source)").all():
        inches = int(figure.locator("source").get_attribute("width")) / 240
        assert 9 / 72 * figure.locator("img").bounding_box()["width"] / inches >= 9  # a 9 pt label, in pixels
    page.evaluate("document.querySelectorAll('math, code, pre').forEach(each => each.remove())")
    assert "$" not in "".join(page.locator(".prose").all_inner_texts())


def test_contents_and_next_lead_through_every_lesson(page, host):
    host.withheld = "worker.js"
    page.goto(host.address)
    page.locator(".contents a").first.tap()
    for number in list(LESSONS)[1:]:
        page.locator("a[rel=next]").tap()
        expect(page).to_have_url(host.address + page_name(number))
    page.locator("a[rel=prev]").tap()
    expect(page).to_have_url(host.address + page_name(list(LESSONS)[-2]))
