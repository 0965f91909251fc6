"""The widget in a front end that is not JupyterLab."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from labutils.widgets.hosts import jupyter
from labutils.widgets.hosts.sliders import close_tree
from labutils.widgets.overfit.state import OverfitState
from tools.screen import Screen

CONTEXT_WITHOUT_A_MODEL = {"widget_manager": {"context": {"sessionContext": {}}}}


@pytest.fixture
def connect(page, monkeypatch):
    """Joins a real Python host to anywidget_host.js."""
    state, answers = OverfitState(True, panels=["map"]), []
    host = jupyter.JupyterHost(state)
    view = host._view
    monkeypatch.setattr(view, "send", lambda message: answers.append(("custom", message)))
    view.observe(lambda change: answers.append(("trait", (change.name, change.new))), ["scene", "position"])
    monkeypatch.setattr(
        jupyter, "update_display", lambda _, metadata, **__: answers.append(("picture", metadata))
    )

    def tell_python(message):
        answers.clear()
        host._receive(message)
        return list(answers)

    def connect(extras):
        page.expose_function("tellPython", tell_python)
        page.add_style_tag(content=view._css)
        page.add_script_tag(path=Path(__file__).with_name("anywidget_host.js"))
        traits = {name: getattr(view, name) for name in ("_esm", "name", "scene", "position")}
        page.evaluate("given => startHost(...given)", [traits, host._picture()[1], extras])
        return state

    yield connect
    close_tree(host._box)


@pytest.mark.parametrize("extras", [{}, CONTEXT_WITHOUT_A_MODEL])
def test_sliders_and_edits_work_and_no_picture_disturbs_them(page, connect, extras):
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    state, screen = connect(extras), Screen(page.locator("body"))
    degree, numbers = page.get_by_role("slider", name="Degree"), page.locator(".lab-numbers")
    screen.settle()
    for _ in range(8):
        degree.press("ArrowLeft")
    expect(numbers).to_contain_text("degree 4,")
    page.wait_for_function("pictures > 0")
    expect(degree).to_be_focused()
    assert state.degree == 4

    pictures = page.evaluate("pictures")
    page.mouse.click(*screen.spot(33.5 / 51, 6.5 / 15, "map"))
    page.mouse.click(*screen.spot(0.5, 0.05))
    screen.click("Map")  # which changes the picture's size
    page.wait_for_function(f"pictures > {pictures}")
    expect(page.locator(".lab-slider output")).to_have_text(["7", "1"])
    expect(page.locator(".lab-note")).to_contain_text("21 training points")
    assert (state.degree, state.lambda_, page.evaluate("renders"), errors) == (7, 1, 1, [])
