import re
import textwrap
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

import labutils as lab
from tools.screen import Screen, eventually


def drawn_weights(notebook, screen, style):
    low, high = np.array(
        notebook.python("[(a.low, a.high) for a in (widget.scene.panels[0].x, widget.scene.panels[0].y)]")
    ).T
    return low + screen.drawn(style) * (high - low)


def test_descent_follows_its_sliders_switches_and_play_button(notebook):
    notebook.run_first_cell("widget = descent_example()")
    screen = Screen(notebook.widget())
    for slider, share in enumerate([0.6, 0.4, 0.1]):
        screen.drag_slider(slider, share)
    eventually(lambda: notebook.python("(widget.alpha, widget.lambda_, widget.step)") == [0.8, 10, 6])
    assert_allclose(
        drawn_weights(notebook, screen, "steps"), notebook.python("widget.run.w_path[:7]"), atol=0.01
    )

    screen.click("Play")
    eventually(lambda: notebook.python("widget.step") > 9)
    screen.click("Play")
    screen.root.get_by_label("Scale the features").uncheck()
    expect(screen.root.locator(".lab-note")).to_contain_text("above the largest stable α")
    screen.click("Logistic")
    expect(screen.root).to_contain_text("The decision boundary")
    assert notebook.python("(widget.kind, widget.scaled)") == ["classification", False]


def test_a_slow_gradient_leaves_the_widget_usable(notebook):
    notebook.run_first_cell(
        "import time\n"
        "def slow(*arguments):\n"
        "    time.sleep(0.05)\n"
        "    return compute_gradient_linear_reg(*arguments)\n"
        "widget = descent_example(slow)"
    )
    screen = Screen(notebook.page.locator(".lab-example"))
    expect(screen.root.locator(".lab-note")).to_contain_text("too slow")
    before = screen.drawn("steps")[1]
    screen.handle(0).press("ArrowRight")
    eventually(lambda: len(steps := screen.drawn("steps")) > 1 and not np.allclose(steps[1], before))
    assert notebook.python("len(widget.state._outcomes)") == 2


def test_the_penalty_slider_moves_the_minimum(notebook):
    notebook.run_first_cell("widget = penalty_example()")
    screen = Screen(notebook.widget())
    screen.click("L1")
    expect(screen.root).to_contain_text("diamond")
    screen.drag_slider(0, 0.45)
    eventually(lambda: notebook.python("widget.lambda_") > 12)
    eventually(
        lambda: np.allclose(
            drawn_weights(notebook, screen, "best").mean(axis=0), notebook.python("widget.w"), atol=0.01
        )
    )


@pytest.mark.parametrize(
    "make",
    [
        "overfit_example",
        "descent_example",
        "penalty_example",
        "variance_example",
        "network_example",
        "path_example",
    ],
)
def test_a_saved_page_works_alone(page, tmp_path, make):
    example = getattr(lab, make)()
    example.save_html(path := tmp_path / "page.html")
    assert path.stat().st_size < 2e6
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    page.get_by_role("slider").first.fill("9")

    next(iter(example.stops.values())).index = 9
    frames = [example.scene.frame(key) for key in example.scene.keys_at(example.position)]
    (numbers,) = [frame.text["numbers"] for frame in frames if "numbers" in frame.text]
    expect(page.locator(".lab-numbers")).to_have_text(numbers)
    assert [url for url in requests if not url.startswith(("blob:", "data:"))] == [path.as_uri()]
    assert page.locator(".lab-edit, select").count() == 0
    left_out = [each.label for each in example.scene.controls if each.type != "copy"]
    assert all(label in page.locator(".lab-absence").text_content() for label in left_out)


def test_the_manuals_new_widget_works(notebook):
    manual = (Path(__file__).parents[2] / "docs/development.md").read_text("utf-8")
    notebook.run_first_cell(textwrap.dedent(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]))
    screen = Screen(notebook.widget())
    screen.handle(0).press("ArrowRight")
    screen.root.get_by_label("Shift").check()
    expect(screen.root.locator(".lab-numbers")).to_have_text("w = 2, b = 2")
    across, up = screen.drawn("fit").T
    assert_allclose(up, lab.sigmoid(2 * (10 * across - 5) + 2), atol=0.005)
