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
    page_name,
    run,
    solved_exercises,
    wait_for_widgets,
    write,
)
from website.host import SUB_PATH

SAMPLES = Path(__file__).parents[1] / "samples"


def test_answers_reach_the_contents_and_the_notebook_and_python_comes_once(page, host):
    host.knows_wasm = False
    page.goto(host.address + page_name("01"))
    cell, code = page.locator("[data-name=mean_squared_error]"), solved_exercises("01")["mean_squared_error"]
    expect(run(cell, "def f(:")).to_contain_text("your line 1")
    expect(run(cell, "print('<b>hi</b>')")).to_contain_text("<b>hi</b>")
    expect(cell.locator(".error")).to_contain_text("Nothing was checked")
    expect(
        run(cell, "def f(f, y):\n    return g(f)\ng = lambda f: g(f)\ncheck('mean_squared_error', f)")
    ).to_contain_text("RecursionError")
    expect(run(cell, code)).to_contain_text("passed")
    cell.get_by_role("button", name="Start again").tap()
    expect(cell.locator(".cm-content")).to_contain_text("...")
    cell.get_by_role("button", name="Bring mine back").tap()
    page.locator(".choice[data-passed=true]").first.tap()

    with page.expect_download() as download:
        page.get_by_role("link", name="Download as a notebook").tap()
    mine, original = (nbformat.read(path, 4) for path in (download.value.path(), LESSONS["01"]))
    nbformat.validate(mine)
    changed = {cell.source for cell, before in zip(mine.cells, original.cells, strict=True) if cell != before}
    assert changed == {code, page.locator(".choice[data-passed=true]").first.get_attribute("data-code")}
    assert download.value.suggested_filename == LESSONS["01"].name

    page.get_by_role("link", name="Overfitting Lab").tap()
    expect(page.locator(".tally").first).to_contain_text("2 of")
    page.goto(host.address + "playground.html")
    wait_for_widgets(page)
    python = [path for path in host.sent if path.suffix in (".zip", ".wasm") or path.name == "worker.js"]
    assert len(python) == len(set(python)) == 5
    assert sum(len(gzip.compress(path.read_bytes(), 1)) for path in python) < 15e6


def test_answers_stored_in_version_1_still_open(page, host):
    host.withheld = "worker.js"
    page.goto(host.address)
    stored = (SAMPLES / "answers-v1.json").read_text("utf-8")
    page.evaluate(
        "([key, value]) => localStorage.setItem(key, value)",
        [f"overfitting-lab:{SUB_PATH}{LESSONS['01'].stem}", stored],
    )
    page.goto(host.address + page_name("01"))
    cell = page.locator("[data-name=mean_squared_error]")
    expect(cell.locator(".cm-line")).to_have_text(
        json.loads(stored)["cells"]["mean_squared_error"]["code"].split("\n")
    )
    expect(cell.locator(".state")).to_contain_text("Passed")


def test_a_widgets_code_that_never_ends_does_not_run_again_after_a_reload(page, host):
    page.goto(host.address + page_name("04"))
    cell = page.locator(".widget").last
    run(cell, "def still(X, y, w, b, lambda_):\n    while True: pass\ndescent_example(still)")
    expect(cell.locator(".lab-note")).to_contain_text("Does a loop never end?")
    write(cell, "while True: pass")
    cell.locator("[data-do=run]").tap()
    expect(page.locator("#python")).to_contain_text("still working")
    page.reload()
    expect(cell.locator(".cm-content")).to_have_text("while True: pass")
    expect(cell.locator(".lab-note")).to_contain_text("Does a loop never end?")


@pytest.mark.parametrize(
    "missing", ["worker.js", "*.wasm", "stdlib-*.zip", "libraries-*.zip", "a web server"]
)
def test_without_python_the_page_says_so_and_sliders_and_questions_work(page, host, missing):
    host.withheld = missing
    page.goto((f"{SITE.as_uri()}/" if missing == "a web server" else host.address) + page_name("01"))
    expect(page.locator("#python")).to_contain_text("Python could not load")
    widget = page.locator(".lab-example").first
    expect(widget.locator(".lab-absence")).to_contain_text("Without Python, this leaves out")
    widget.get_by_role("slider").fill("14")
    expect(widget.locator(".lab-verdict")).to_have_text("overfitting")
    expect(run(page.locator(".exercise").first, "1")).to_contain_text("could not load")
    page.locator(".choice[data-passed=true]").first.tap()
    expect(page.locator(".question").first).to_contain_text("passed")
    if missing == "*.wasm":
        host.withheld = ""
        page.get_by_role("button", name="Try again").tap()
        wait_for_widgets(page)
        expect(widget.locator(".lab-verdict")).to_have_text("overfitting")


def test_the_install_line_names_a_wheel_with_the_sites_own_lessons(page, host):
    page.goto(host.address + "jupyterlab.html")
    (wheel,) = SITE.glob("*.whl")
    expect(page.locator("#install")).to_contain_text(f'"overfitting-lab[lab] @ {host.address}{wheel.name}"')
    with zipfile.ZipFile(wheel) as archive:
        inside = {
            Path(name).name: archive.read(name) for name in archive.namelist() if name.endswith(".ipynb")
        }
    assert inside == {path.name: path.read_bytes() for path in LESSONS.values()}
