"""What the tests of the built site share."""

import re
from pathlib import Path

import nbformat
from playwright.sync_api import expect

SITE = Path(__file__).parents[3] / "site"
LESSONS = {path.name[:2]: path for path in sorted(SITE.glob("[0-9][0-9]_*.ipynb"))}
expect.set_options(timeout=45_000)


def page_name(number):
    return LESSONS[number].with_suffix(".html").name


def solved_exercises(number):
    """Each exercise's name, and its cell as the lesson's solution would fill it in."""
    cells, solved = nbformat.read(LESSONS[number], 4).cells, {}
    for cell, later in zip(cells, cells[2:], strict=False):
        if "solution" in later.metadata.get("tags", []):
            call = cell.source[cell.source.rindex('check("') :]
            solved[call.split('"')[1]] = re.search(r"```python\n(.*?)```", later.source, re.DOTALL)[1] + call
    return solved


def write(cell, code):
    cell.locator(".cm-content").click()
    cell.page.keyboard.press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(code)


def run(cell, code):
    write(cell, code)
    cell.locator("[data-do=run]").tap()
    expect(cell).to_have_attribute("aria-busy", "false")
    return cell.locator(".outputs")


def wait_for_widgets(page):
    expect(page.locator(".lab-example:not([data-live=true])")).to_have_count(0)
