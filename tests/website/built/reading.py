"""What the tests of the built site share. None of it knows a lesson's prose, or where its cells are."""

import re
from itertools import pairwise
from pathlib import Path

import nbformat
from playwright.sync_api import expect

SITE = Path(__file__).parents[3] / "site"
LESSONS = {path.stem: nbformat.read(path, 4) for path in sorted(SITE.glob("[0-9][0-9]_*.ipynb"))}
expect.set_options(timeout=60_000)


def lesson_with(code):
    """The first that has this in a code cell, and that cell."""
    return next(
        (name, cell)
        for name, notebook in LESSONS.items()
        for cell in notebook.cells
        if cell.cell_type == "code" and re.search(code, cell.source)
    )


def tagged(lesson, tag):
    return [cell for cell in LESSONS[lesson].cells if tag in cell.metadata.get("tags", [])]


def solved_exercises(lesson):
    """Each exercise's name, and its cell as the solution would fill it in, unless that needs JupyterLab."""
    solved, call, cells = {}, "", LESSONS[lesson].cells
    for before, cell in pairwise(cells):
        if cell in tagged(lesson, "exercise"):
            call = (
                "" if before in tagged(lesson, "jupyterlab") else cell.source[cell.source.rindex('check("') :]
            )
        elif cell in tagged(lesson, "solution") and call:
            solved[call.split('"')[1]] = re.search(r"```python\n(.*?)```", cell.source, re.DOTALL)[1] + call
    return solved


def section(page, name):
    return page.locator(f'[data-name="{name}"]')


def write(cell, code):
    cell.locator(".cm-content").focus()
    cell.page.keyboard.press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(code)


def run(cell, code=None):
    if code is not None:
        write(cell, code)
    cell.locator("[data-do=run]").tap()
    expect(cell).to_have_attribute("aria-busy", "false")
    return cell.locator(".outputs")


def run_all(page):
    page.get_by_role("button", name="Run all").tap()
    expect(page.locator("body")).to_have_attribute("data-busy", "false")


def wait_until_whole(place):
    """Scroll to a widget, and wait for Python to make it."""
    place.locator(".lab-plot").first.evaluate("plot => plot.scrollIntoView({block: 'center'})")
    expect(place.locator("[data-live=true]")).to_have_count(1)


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_text(name).first.tap()
    return download.value


def drop(page, name, text):
    page.evaluate(
        """([name, text]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
        }""",
        [name, text],
    )
