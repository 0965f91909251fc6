"""Some front ends may not hand the sliders' models to the view. Then Python passes each move on."""

from playwright.sync_api import expect

from tools.screen import WITHOUT_SLIDER_MODELS, Screen, eventually


def test_the_plot_follows_the_sliders_and_the_sliders_follow_the_map(server, page):
    code = 'import labutils\nofit = labutils.overfit_example(True, panels=["map"])'
    notebook = server.open(page, server.write([WITHOUT_SLIDER_MODELS, code]))
    notebook.run_all()
    screen = Screen(notebook.widget())
    before = screen.drawn("fit").tolist()
    screen.drag_slider(0, 3 / 14)
    expect(screen.root.locator(".lab-numbers")).to_contain_text("degree 4,")
    assert screen.drawn("fit").tolist() != before

    page.mouse.click(*screen.spot(33.5 / 51, 6.5 / 15, "map"))
    expect(screen.root.locator(".widget-readout")).to_have_text(["7", "1"])
    eventually(lambda: notebook.python("(ofit.degree, ofit.lambda_)") == [7, 1])
    page.mouse.click(*screen.spot(0.5, 0.05))
    eventually(lambda: len(screen.drawn("training")) == 21)
    expect(screen.root.locator(".lab-numbers")).to_contain_text("degree 7,")
