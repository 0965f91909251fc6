"""What a learner keeps, and what is left when something fails."""

import gzip
import json
import zipfile
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.website.built.reading import (
    LESSONS,
    SITE,
    downloaded,
    drop,
    lesson_with,
    run,
    section,
    solved_exercises,
    wait_until_whole,
    write,
)
from tools.screen import Screen
from website.host import SUB_PATH

SAMPLES = Path(__file__).parents[1] / "samples"
LESSON, _ = lesson_with('check."mean_squared_error"')
PAGE, RIGHT = f"{LESSON}.html", solved_exercises(LESSON)["mean_squared_error"]


def notebook_of(page):
    download = downloaded(page, "Download as a notebook")
    assert download.suggested_filename == f"{LESSON}.ipynb"
    nbformat.validate(notebook := nbformat.read(download.path(), 4))
    return notebook


def test_work_outlasts_another_tab_a_reload_and_the_loss_of_storage(page, host):
    host.knows_wasm = False
    page.goto(host.address + PAGE)
    cell, plain = section(page, "mean_squared_error"), page.locator("main > .code").first
    expect(run(cell, "print('<b>hi</b>')")).to_contain_text("<b>hi</b>")
    expect(cell.locator(".error")).to_contain_text("Nothing was checked")
    older = page.context.new_page()
    older.goto(host.address + PAGE)
    expect(older.locator(".cm-editor").last).to_be_attached()
    expect(run(cell, RIGHT)).to_contain_text("passed")
    older.locator(".choice[data-passed=true]").first.tap()
    older.locator(".choice[data-passed=false]").first.tap()
    expect(older.locator(".tally")).to_contain_text("2 of")
    assert RIGHT in [each.source for each in notebook_of(older).cells]
    older.close()

    run(plain, "mine = overfit_example()")
    wait_until_whole(plain)
    screen = Screen(plain)
    before = screen.axes()
    page.touchscreen.tap(*screen.spot(0.2, 0.9))
    expect(plain.locator(".cm-content")).to_contain_text("edits=")
    assert screen.axes()["y"] == pytest.approx(before["y"], abs=2)
    numbers = screen.text("numbers")
    cell.get_by_role("button", name="Start again").tap()
    page.reload()
    expect(page.locator(".tally")).to_contain_text("1 of")
    cell.get_by_role("button", name="Bring mine back").tap()
    expect(cell.locator(".state")).to_contain_text("Passed")
    plain.scroll_into_view_if_needed()
    expect(plain.locator(".lab-numbers")).to_have_text(numbers)

    mine, original = notebook_of(page), LESSONS[LESSON]
    pairs = list(zip(mine.cells, original.cells, strict=True))
    assert all((cell.id, cell.metadata) == (before.id, before.metadata) for cell, before in pairs)
    assert sum(cell.source != before.source for cell, before in pairs) == 3
    page.evaluate("localStorage.clear(), dispatchEvent(new Event('pageshow'))")  # as Back restores a page
    expect(page.locator(".tally")).to_contain_text("0 of")
    plain.get_by_role("button", name="Run").tap()
    mine.cells.reverse()
    drop(page, "mine.ipynb", json.dumps(mine))
    expect(page.locator(".tally")).to_contain_text("2 of")
    expect(plain.locator(".lab-numbers")).to_have_text(numbers)

    page.get_by_role("link", name="Overfitting Lab").tap()
    expect(page.locator(f"[data-lesson='{LESSON}']")).to_contain_text("2 of")
    wait_until_whole(page)
    python = [path for path in host.sent if path.suffix in (".zip", ".wasm") or path.name == "worker.js"]
    assert len(python) == len(set(python)) == 5
    assert sum(len(gzip.compress(path.read_bytes(), 1)) for path in python) < 15e6


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("answers-*.json")), ids=lambda path: path.stem)
def test_stored_answers_of_every_version_open_whole(page, host, sample):
    host.withheld = "worker.js"
    page.goto(host.address + "jupyterlab.html")
    stored = sample.read_text("utf-8")
    key, cells = f"overfitting-lab:{SUB_PATH}{LESSON}", json.loads(stored)["cells"]
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, stored])
    page.goto(host.address + PAGE)
    page.get_by_role("button", name="Hide").tap()
    cell = section(page, "mean_squared_error")
    cell.scroll_into_view_if_needed()
    expect(cell.locator(".cm-line")).to_have_text(cells["mean_squared_error"]["code"].split("\n"))
    expect(cell.locator(".state")).to_contain_text("Passed")
    expect(page.locator("#leftovers")).to_contain_text(cells["a-widgets-cell"]["ran"])
    assert {each["code"] for each in cells.values()} <= {each.source for each in notebook_of(page).cells}


def test_a_full_storage_is_reported_where_the_learner_is_typing(page, host):
    host.withheld = "worker.js"
    page.goto(host.address + PAGE)
    page.evaluate(
        """for (let size = 2 ** 23, k = 0; size >= 1; )
            try { localStorage.setItem(k++, "x".repeat(size)) } catch { size /= 2 }"""
    )
    write(section(page, "mean_squared_error"), RIGHT)
    expect(page.locator("#storage")).to_be_in_viewport(ratio=1)
    with page.expect_download() as download:
        page.locator("#storage a").tap()
    assert RIGHT in [cell.source for cell in nbformat.read(download.value.path(), 4).cells]


@pytest.mark.parametrize(
    "missing", ["worker.js", "*.wasm", "stdlib-*.zip", "libraries-*.zip", "a web server"]
)
def test_without_python_the_page_says_so_and_sliders_and_questions_work(page, host, missing):
    host.withheld = missing
    page.goto((f"{SITE.as_uri()}/" if missing == "a web server" else host.address) + PAGE)
    expect(page.locator("#python")).to_contain_text("Python could not load")
    expect(page.get_by_text("Without Python, this leaves out").first).to_be_visible()
    widget = page.locator(".widgets").filter(has=page.get_by_role("slider", name="Degree")).first
    widget.get_by_role("slider", name="Degree").fill("13")
    expect(widget.locator(".lab-verdict")).to_have_text("overfitting")
    expect(run(page.locator(".exercise").first, "1")).to_contain_text("could not load")
    page.locator(".choice[data-passed=true]").first.tap()
    expect(page.locator(".question").first).to_contain_text("passed")
    if missing == "*.wasm":
        host.withheld = ""
        page.get_by_role("button", name="Try again").tap()
        wait_until_whole(widget)
        expect(widget.locator(".lab-verdict")).to_have_text("overfitting")


def test_the_install_line_names_a_wheel_with_the_sites_own_lessons(page, host):
    page.goto(host.address + "jupyterlab.html")
    (wheel,) = SITE.glob("*.whl")
    expect(page.locator("#install")).to_contain_text(f'"overfitting-lab[lab] @ {host.address}{wheel.name}"')
    with zipfile.ZipFile(wheel) as archive:
        inside = {
            Path(name).name: archive.read(name)
            for name in archive.namelist()
            if Path(name).match("notebooks/*.ipynb")
        }
    assert inside == {path.name: path.read_bytes() for path in SITE.glob("*.ipynb")}
