from playwright.sync_api import expect

from tools.screen import Screen, eventually


def test_the_weights_follow_the_slider_and_the_switch(notebook):
    notebook.run_first_cell("widget = path_example('breast_cancer', 'l1', lambda_=79)")
    screen = Screen(notebook.widget())
    names = screen.root.locator("[data-style=names] text")
    expect(names).to_have_count(3)
    line, shares = screen.drawn("track", "paths")[0, 0], screen.drawn("histogram1", "held_out")
    screen.handle(0).press("ArrowRight")
    expect(names).to_have_text(["worst perimeter", "worst concave points"])
    assert screen.drawn("track", "paths")[0, 0] > line
    assert (screen.drawn("histogram1", "held_out") != shares).any()
    eventually(lambda: notebook.python("widget.lambda_") == 100)

    screen.click("L2")
    expect(screen.root.locator(".lab-numbers")).to_contain_text("30 of 30 weights")
    assert notebook.python("(widget.penalty, widget.lambda_ == widget.search.best_lambda)") == ["l2", True]
    screen.click("L1")
    expect(names).to_have_count(2)
