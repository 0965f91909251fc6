"""A widget through a save, a reload and a restart."""

import nbformat
import pytest
from playwright.sync_api import expect

from tools import jupyter_driver
from tools.screen import Screen, eventually

SESSION = "jupyterapp.shell.currentWidget.sessionContext"
CELLS = [
    "import matplotlib.pyplot as plt\nfrom labutils import overfit_example, output, sigmoid",
    'plt.close("all"); display(output); ofit = overfit_example(True)',
]


@pytest.fixture(scope="module", params=["alone", "collaborating"])
def any_server(request, server):
    """jupyter-collaboration saves from the server's own copy of a notebook."""
    if request.param == "alone":
        yield server
    else:
        if not jupyter_driver.COLLABORATION.exists():
            pytest.skip("`make platforms` installs jupyter-collaboration for this test.")
        with jupyter_driver.jupyter(collaboration=True) as server:
            yield server


def saved_text(server, notebook):
    return (server.folder / notebook.name).read_text("utf-8", "replace")


def save_once_pictured(notebook, words):
    expect(notebook.page.locator(f".lab-still img[alt*='{words}']")).to_be_attached(timeout=15_000)
    notebook.command("docmanager:save")


def assert_only_the_picture_shows(page, words):
    expect(page.locator(f".jp-OutputArea img[alt*='{words}']")).to_be_visible()
    expect(page.get_by_text("Run the cell")).to_be_visible()
    page.wait_for_timeout(1000)  # for the widget manager to give up
    assert "model not found" not in page.locator("body").inner_text()


def test_a_reload_brings_back_the_widget_or_else_its_picture(any_server, server, page):
    page.on("dialog", lambda dialog: dialog.accept())
    notebook = any_server.open(page, any_server.write(CELLS))
    notebook.run_all()
    screen = Screen(notebook.widget())
    shared = page.evaluate("jupyterapp.shell.currentWidget.model.collaborative")
    assert shared == (any_server is not server)
    expect(page.locator(".lab-still")).to_be_hidden()
    for count, across in enumerate((0.2, 0.5, 0.8), start=21):
        page.mouse.click(*screen.spot(across, 0.05))
        eventually(lambda: len(screen.drawn("training")) == count)  # noqa: B023
    screen.drag_slider(0, 6 / 14)
    screen.drag_slider(1, 29 / 50)
    save_once_pictured(notebook, "23 made-up points, degree 7, λ = 0.1:")
    eventually(lambda: "23 made-up points, degree 7, λ = 0.1:" in saved_text(any_server, notebook))

    notebook = any_server.open(page, notebook.name)
    screen = Screen(notebook.widget())
    expect(screen.root.locator(".widget-readout")).to_have_text(["7", "0.1"])
    assert len(screen.drawn("training")) == 23
    screen.handle(0).press("ArrowRight")
    page.mouse.click(*screen.spot(0.35, 0.05))
    eventually(lambda: notebook.python("(len(ofit.y), ofit.degree)") == [24, 8])
    save_once_pictured(notebook, "24 made-up points, degree 8")
    eventually(lambda: "24 made-up points, degree 8" in saved_text(any_server, notebook))

    page.goto("about:blank")
    any_server.end_sessions()
    any_server.open(page, notebook.name)
    assert_only_the_picture_shows(page, "24 made-up points, degree 8")


def test_a_notebook_that_was_only_partly_run_comes_back_too(server, page):
    page.on("dialog", lambda dialog: dialog.accept())
    name = server.write(["from labutils import *\nofit = overfit_example()", ""])
    unsigned = nbformat.read(server.folder / name, 4)
    unsigned.cells[1].outputs = [
        nbformat.v4.new_output("display_data", {"text/html": "<b>from elsewhere</b>"})
    ]
    nbformat.write(unsigned, server.folder / name)
    notebook = server.open(page, name)
    notebook.command("notebook:run-cell")
    notebook.widget()
    notebook.command("docmanager:save")
    expect(server.open(page, name).widget()).to_be_visible()
    assert page.evaluate("[...jupyterapp.shell.currentWidget.model.cells].map(cell => cell.trusted)") == [
        True,
        False,
    ]
    page.goto("about:blank")
    server.end_sessions()
    server.open(page, name)
    assert_only_the_picture_shows(page, "20 made-up points")


@pytest.mark.parametrize("ending", ["restartKernel", "shutdown"])
def test_sliders_outlive_the_kernel_and_the_widget_says_that_it_is_gone(server, page, ending):
    notebook = server.open(page, server.write(CELLS))
    notebook.run_all()
    screen = Screen(notebook.widget())

    def step_down_to(degree):
        screen.handle(0).press("ArrowLeft")
        expect(screen.root.locator(".lab-numbers")).to_contain_text(f"degree {degree},")

    page.evaluate(f"void {SESSION}.session.kernel.requestExecute({{code: 'import time; time.sleep(60)'}})")
    step_down_to(11)
    page.evaluate(f"{SESSION}.{ending}()")
    expect(screen.root).to_contain_text("The kernel has restarted or stopped")
    expect(screen.root.get_by_role("button")).to_have_text(["Copy as code"])
    assert "Click to add" not in screen.text("note")
    step_down_to(10)
    before_each_part = screen.root.evaluate(
        """root => [root, ...root.querySelectorAll(".lab-slider, .jupyter-widgets-disconnected")]
            .map(part => getComputedStyle(part, "::before"))
            .filter(style => style.display !== "none" && style.content !== "none")
            .map(style => [style.content, style.color === getComputedStyle(root).color])"""
    )
    assert before_each_part == [['"Degree"', True], ['"λ"', True]]


def test_one_undo_brings_back_what_shift_enter_wiped(notebook):
    notebook.run_first_cell("ofit = overfit_example(controls=['points'])")
    screen, page = Screen(notebook.widget()), notebook.page
    page.mouse.click(*screen.spot(0.5, 0.05))
    eventually(lambda: len(screen.drawn("training")) == 21)
    page.keyboard.press("Shift+Enter")
    expect(screen.root.locator(".lab-note")).to_contain_text("Undo brings back your edits", timeout=15_000)
    assert notebook.python("len(ofit.y)") == 20
    screen.click("Undo")
    eventually(lambda: len(screen.drawn("training")) == 21)
    assert "Undo" not in screen.text("note")


def test_the_widget_never_saves_the_notebook(notebook):
    notebook.run_first_cell("ofit = overfit_example(degree=3)")
    screen, page = Screen(notebook.widget()), notebook.page
    page.evaluate(
        """window.saves = 0;
        jupyterapp.shell.currentWidget.context.saveState.connect((_, now) => saves += now === "started")"""
    )
    screen.handle(0).press("ArrowRight")
    notebook.command("docmanager:save")  # before the picture has caught up
    expect(page.locator(".lab-still img[alt*='degree 4']")).to_be_attached(timeout=15_000)
    page.wait_for_timeout(300)
    assert page.evaluate("saves") == 1
