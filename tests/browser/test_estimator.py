from playwright.sync_api import expect

from tools.screen import Screen, eventually

CELL = """
from sklearn.tree import DecisionTreeClassifier
widget = estimator_example(DecisionTreeClassifier(), "max_depth", [1, -1, None], value=1, m=30)
"""


def test_an_estimator_follows_its_slider_past_a_fit_that_fails(notebook):
    notebook.run_first_cell(CELL)
    screen = Screen(notebook.widget())
    numbers = screen.root.locator(".lab-numbers")
    screen.handle(0).press("ArrowRight")
    expect(numbers).to_have_text("max_depth = -1: this fit failed")
    expect(screen.root.locator(".lab-note")).to_contain_text("InvalidParameterError")
    assert len(screen.drawn("fit")) == 0

    screen.root.get_by_label("max_depth as a number").fill("None")
    notebook.page.keyboard.press("Enter")
    expect(numbers).to_contain_text("(100% right) · validation")
    assert len(screen.drawn("fit")) > 4
    screen.click("share wrong")
    eventually(lambda: notebook.python("(widget.value, widget.error)") == [None, "share wrong"])
    expect(numbers).to_contain_text(f"validation error {notebook.python('widget.validation_error'):.3f}")
