from numpy.testing import assert_allclose
from playwright.sync_api import expect

from tools.screen import Screen, eventually


def test_a_network_follows_its_sliders_and_controls(notebook):
    notebook.run_first_cell("widget = network_example(hidden=(8,), m=30)")
    screen = Screen(notebook.widget())
    expect(screen.root.locator(".lab-numbers")).to_contain_text("step 1,000, λ = 0")
    screen.click("Pin fit")
    expect(screen.root).to_contain_text("pinned: step 1,000")
    screen.settle()
    assert_allclose(screen.drawn("pinned", "step"), screen.drawn("validation_line", "step"), atol=0.01)

    screen.handle(1).press("ArrowRight")
    screen.click("Play")
    eventually(lambda: 3 < notebook.python("widget.step") < 1000)
    screen.click("Play")
    screen.drag_slider(0, 1)
    screen.root.get_by_label("Dropout").select_option("0.1")
    screen.root.get_by_label("Stop early").check()
    eventually(lambda: notebook.python("(widget.step, widget.stop_early)") == [1000, True])
    best = notebook.python("widget.best_step")
    expect(screen.root.locator(".lab-numbers")).to_contain_text(f"step {best:,}, λ = 0.01, dropout 0.1")
    expect(screen.root.locator(".lab-verdict")).to_have_text(notebook.python("widget.verdict"))
