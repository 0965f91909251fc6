import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from labutils.display.notation import error_text, short
from tools.screen import Screen, eventually

ALL_PANELS = "panels=['degree', 'lambda', 'weights', 'map']"


def start(notebook, arguments="True"):
    notebook.run_first_cell(f"ofit = overfit_example({arguments})")
    return Screen(notebook.widget())


def in_data_units(notebook, shares):
    low, high = np.array(
        notebook.python("[(a.low, a.high) for a in (ofit.scene.panels[0].x, ofit.scene.panels[0].y)]")
    ).T
    return low + np.asarray(shares) * (high - low), high - low


def assert_screen_shows_the_model(notebook, screen):
    """The drawn fit is within 0.5% of the panel of where `ofit.model` puts it, and the readout agrees."""

    def readout_agrees():
        error, degree, lambda_ = notebook.python("(ofit.validation_error, ofit.degree, ofit.lambda_)")
        shown = screen.text("numbers")
        return f"error {error_text(error)} " in shown and shown.endswith(f"{degree}, λ = {short(lambda_)}")

    eventually(readout_agrees)
    screen.settle()
    assert screen.text("verdict") == notebook.python("ofit.verdict")
    assert screen.root.locator(".lab-stale").count() == 0

    shares = screen.drawn("fit")
    points, span = in_data_units(notebook, shares[np.all((shares >= 0) & (shares <= 1), axis=1)])
    assert len(points) >= 2
    if notebook.python("ofit.kind") == "regression":
        predicted = np.array(notebook.python(f"ofit.model.predict({points[:, 0].tolist()})"))
        nudged = np.array(notebook.python(f"ofit.model.predict({(points[:, 0] + span[0] / 2000).tolist()})"))
        assert np.all(np.abs(points[:, 1] - predicted) < 0.005 * span[1] + np.abs(nudged - predicted))
    else:
        turns = np.linspace(0, 2 * np.pi, 12)
        around = points[:, None] + 0.005 * span * np.column_stack([np.cos(turns), np.sin(turns)])
        classes = np.reshape(
            notebook.python(f"ofit.model.predict({around.reshape(-1, 2).tolist()})"), (-1, 12)
        )
        assert np.mean(np.ptp(classes, axis=1)) > 0.97  # all but the tips of slivers


@pytest.mark.parametrize("kind", ["Regression", "Classification"])
def test_dragging_both_sliders_draws_the_model_and_moves_nothing_else(notebook, kind):
    screen = start(notebook)
    screen.click(kind)
    eventually(lambda: ("sigmoid" in screen.text("equation")) == (kind == "Classification"))
    layout, seen = (screen.root.bounding_box(), screen.axes()), set()
    for slider, share in [(0, 0.3), (1, 0.6), (0, 1), (1, 0.3), (1, 0)]:
        screen.drag_slider(slider, share)
        assert_screen_shows_the_model(notebook, screen)
        assert (screen.root.bounding_box(), screen.axes()) == layout
        seen.add(tuple(notebook.python("(ofit.degree, ofit.lambda_)")))
    assert len(seen) == 5
    assert (15 if kind == "Regression" else 10, 0) in seen


def test_python_moves_the_sliders(notebook):
    screen = start(notebook)
    notebook.python(code="ofit.degree, ofit.lambda_ = 5, 0.7")
    expect(screen.root.locator(".widget-readout")).to_have_text(["5", "0.7"])
    assert_screen_shows_the_model(notebook, screen)
    screen.handle(1).press("ArrowRight")
    eventually(lambda: notebook.python("ofit.lambda_") == 1)
    assert_screen_shows_the_model(notebook, screen)


def test_add_drag_delete_undo_and_reset(notebook):
    screen, mouse = start(notebook, "True, degree=5"), notebook.page.mouse

    def last_point_is(across, up):
        (expected,), span = in_data_units(notebook, [[across, up]])
        eventually(
            lambda: np.allclose(notebook.python("(ofit.X[-1, 0], ofit.y[-1])"), expected, atol=span / 200)
        )
        eventually(lambda: np.allclose(screen.drawn("training")[-1], [across, up], atol=0.005))

    mouse.click(*screen.spot(0.3, 0.1))
    last_point_is(0.3, 0.1)
    before = screen.drawn("fit")
    mouse.down()
    mouse.move(*screen.spot(0.8, 0.9), steps=15)
    last_point_is(0.8, 0.9)
    assert not np.array_equal(screen.drawn("fit"), before)  # while the button is still down
    mouse.up()
    assert_screen_shows_the_model(notebook, screen)

    mouse.dblclick(*screen.spot(0.8, 0.9))
    eventually(lambda: notebook.python("len(ofit.y)") == 20)
    screen.click("Undo")
    last_point_is(0.8, 0.9)
    screen.click("Undo")  # the whole drag
    last_point_is(0.3, 0.1)
    screen.click("Reset")
    eventually(lambda: notebook.python("len(ofit.y)") == len(screen.drawn("training")) == 20)


def test_touch_and_keyboard_add_points_of_the_chosen_class(notebook):
    screen = start(notebook, "True, kind='classification', m=3, lambda_=1")
    for count, (label, y) in enumerate([("class 1", 1), ("class 0", 0)], start=4):
        screen.click(label)
        notebook.page.touchscreen.tap(*screen.spot(count / 10, 0.02))
        eventually(lambda: notebook.python("(len(ofit.y), ofit.y[-1])") == [count, y])  # noqa: B023

    plot = screen.root.get_by_role("application")
    plot.press("Enter")
    eventually(
        lambda: (
            len(screen.drawn("class0")) == notebook.python("int(sum(ofit.y == 0))")
            and notebook.python("len(ofit.y)") == 6
        )
    )
    x = notebook.python("ofit.X[-1, 0]")
    for key in ("Space", "ArrowRight", "ArrowRight", "ArrowRight", "Space"):
        plot.press(key)
    eventually(lambda: notebook.python("ofit.X[-1, 0]") > x + 0.1)
    screen.settle()
    plot.press("Delete")
    eventually(lambda: notebook.python("len(ofit.y)") == 5)
    screen.root.get_by_role("button", name="Undo").press("Enter")
    eventually(lambda: notebook.python("len(ofit.y)") == 6)


def test_changing_the_data(notebook):
    screen = start(notebook)
    first = notebook.python("ofit.y")
    screen.click("Data")
    screen.root.get_by_label("Training points").select_option("100")
    eventually(lambda: len(screen.drawn("training")) == 100)
    assert notebook.python("ofit.y[:20]") == first
    screen.root.get_by_label("Noise").select_option("0")
    eventually(lambda: notebook.python("ofit.train_error") < 1e-6)
    x = notebook.python("ofit.X")
    screen.click("New sample")
    eventually(lambda: notebook.python("ofit.X") != x)
    screen.root.get_by_label("Data set").select_option("cars (real)")
    expect(screen.root.locator("[data-panel=main]")).to_contain_text("horsepower")
    assert_screen_shows_the_model(notebook, screen)


def test_the_map_moves_both_sliders_and_a_pinned_fit_stays(notebook):
    screen = start(notebook)
    pinned = screen.drawn("fit")
    screen.click("Pin fit")
    screen.click("Map")
    expect(screen.root.locator("path[data-style=best]")).to_be_visible()
    notebook.page.mouse.click(*screen.spot(33.5 / 51, 6.5 / 15, "map"))
    eventually(lambda: notebook.python("(ofit.degree, ofit.lambda_)") == [7, 1])
    expect(screen.root.locator(".widget-readout")).to_have_text(["7", "1"])
    assert_allclose(screen.drawn("current", "map"), [[33.5 / 51, 6.5 / 15]], atol=0.002)
    assert_allclose(screen.drawn("pinned"), pinned, atol=0.002)

    notebook.page.mouse.click(*screen.spot(*screen.drawn("best", "map").mean(axis=0), "map"))
    eventually(
        lambda: notebook.python(
            "bool(ofit.validation_error == ofit.state._fits.landscape(ofit.stops['lambda_'].values).min())"
        )
    )
    screen.click("Unpin")
    eventually(lambda: len(screen.drawn("pinned")) == 0)


def test_it_explains_an_empty_plot_and_a_failed_callback(notebook):
    screen = start(notebook, "m=1")
    notebook.page.mouse.dblclick(*screen.spot(*screen.drawn("training")[0]))
    expect(screen.root.locator(".lab-note")).to_contain_text("no training points")
    assert len(screen.drawn("fit")) == 0
    notebook.page.mouse.click(*screen.spot(0.5, 0.5))
    eventually(lambda: len(screen.drawn("fit")) > 0)

    notebook.python(code="ofit.state._editor._gesture = lambda data: 1 / 0")
    notebook.page.mouse.click(*screen.spot(0.2, 0.2))
    expect(screen.root.locator(".lab-note")).to_contain_text("ZeroDivisionError")
    assert "Traceback" in notebook.python("output.outputs[0]['text']")
    notebook.python(code="output.outputs = ()")
    screen.handle(0).press("ArrowRight")
    expect(screen.root.locator(".lab-note")).to_contain_text("More weights")


def test_200_rapid_mixed_inputs_end_in_agreement(notebook):
    screen, random, page = start(notebook, f"True, {ALL_PANELS}"), np.random.default_rng(0), notebook.page
    main, map_ = screen.axes(), screen.axes("map")

    def somewhere(box):
        return box["x"] + random.random() * box["width"], box["y"] + random.random() * box["height"]

    def drag():
        page.mouse.down()
        page.mouse.move(*somewhere(main), steps=3)
        page.mouse.up()

    def press(label):
        screen.root.evaluate(
            "(e, t) => [...e.querySelectorAll('button')].find(b => b.innerText.includes(t)).click()", label
        )

    def key():
        screen.root.evaluate(
            "(e, k) => e.querySelectorAll('.noUi-handle')[k]?.focus()", int(random.integers(2))
        )
        page.keyboard.press(random.choice(["ArrowLeft", "ArrowRight"]))

    actions = [
        key,
        key,
        drag,
        lambda: page.mouse.click(*somewhere(main)),
        lambda: page.mouse.click(*somewhere(map_)),
        lambda: press(str(random.choice(["Regression", "Classification", "Undo", "Pin fit", "Reset"]))),
    ]
    for choice in random.integers(len(actions), size=200):
        actions[choice]()
    eventually(
        lambda: (
            screen.root.locator(".lab-stage").get_attribute("data-version")
            == str(notebook.python("ofit._host.feed.version"))
        )
    )
    expect(screen.root.locator(".widget-readout").first).to_have_text(str(notebook.python("ofit.degree")))
    assert screen.root.locator(
        ".lab-tools [aria-pressed=true]"
    ).first.inner_text().strip().lower() == notebook.python("ofit.kind")
    assert_screen_shows_the_model(notebook, screen)


def test_two_widgets_are_independent(notebook):
    notebook.run_first_cell("other = overfit_example(True); ofit = overfit_example(True)")
    other, screen = Screen(notebook.widget(0)), Screen(notebook.widget(1))
    before = other.text("numbers"), notebook.python("repr(other)")
    screen.drag_slider(0, 0.2)
    notebook.page.mouse.click(*screen.spot(0.5, 0.1))
    eventually(lambda: notebook.python("len(ofit.y)") == 21)
    assert_screen_shows_the_model(notebook, screen)
    assert (other.text("numbers"), notebook.python("repr(other)")) == before


def test_controls_have_names_and_a_users_label_stays_text(notebook):
    notebook.python(code="import pandas as pd; x = pd.Series(np.arange(20), name='<img src=x> $a$')")
    screen = start(notebook, "True, data=(x, x**2)")
    expect(screen.root.get_by_role("slider", name="Degree")).to_have_attribute("aria-valuetext", "12")
    expect(screen.root.get_by_role("slider", name="λ")).to_have_attribute("aria-valuetext", "0")
    assert "validation error" in screen.root.get_by_role("application").get_attribute("aria-label")
    expect(screen.root.locator("[data-panel=main]")).to_contain_text("<img src=x> $a$")
    assert screen.root.locator("img").count() == 0


def test_a_number_typed_beside_a_slider_is_taken(notebook):
    screen, keys = start(notebook), notebook.page.keyboard
    readouts = screen.root.locator(".widget-readout")
    for slider, typed, shown in [(1, "1", "1"), (1, "0.7", "0.7"), (1, "1e-6", "10⁻⁶"), (0, "5", "5")]:
        readouts.nth(slider).click()
        keys.type(f"{typed}\n")
        eventually(lambda: notebook.python("(ofit.degree, ofit.lambda_)")[slider] == float(typed))  # noqa: B023
        expect(readouts.nth(slider)).to_have_text(shown)
        expect(screen.handle(slider)).to_be_focused()
    readouts.first.click()
    keys.type("99\n")
    expect(screen.root.locator(".lab-note")).to_contain_text("from 1 to 15")
    expect(readouts).to_have_text(["5", "10⁻⁶"])
    readouts.first.click()
    keys.type("7")
    keys.press("Escape")
    expect(screen.handle(0)).to_be_focused()
    assert notebook.python("ofit.degree") == 5
    expect(readouts).to_have_text(["5", "10⁻⁶"])
    assert_screen_shows_the_model(notebook, screen)


def test_keys_in_the_controls_stay_there(notebook):
    screen, page = start(notebook), notebook.page
    screen.click("Data")
    screen.root.get_by_label("Data set").focus()
    page.keyboard.press("Tab")
    page.keyboard.type("200", delay=40)
    eventually(lambda: notebook.python("len(ofit.y)") == 200)
    page.keyboard.press("ArrowDown")
    eventually(lambda: notebook.python("len(ofit.y)") == 300)
    for control in (
        screen.root.get_by_role("button", name="Reset"),
        screen.handle(0),
        screen.root.get_by_role("application"),
    ):
        for key in ("a", "0", "0", "d", "d", "ArrowDown"):
            control.press(key)
        expect(control).to_be_focused()
    assert (page.locator(".jp-Dialog").count(), page.locator(".jp-Cell").count()) == (0, 2)


def test_the_keyboard_has_a_cursor_and_keeps_the_focus(notebook):
    screen, keys = start(notebook, "m=1, noise=0, edits={'moved': {0: (0.5, 2.4)}}"), notebook.page.keyboard
    plot, ring, note = (
        screen.root.get_by_role("application"),
        screen.root.locator(".lab-cursor").first,
        screen.root.locator(".lab-note"),
    )
    screen.handle(0).focus()
    for _ in range(2):  # past the slider's number
        keys.press("Tab")
    expect(ring).to_have_attribute("r", "9")
    expect(note).to_contain_text("Arrow keys move the ring")
    plain = ring.evaluate("e => getComputedStyle(e).fill")
    keys.press("Space")
    expect(note).to_contain_text("picked up")
    assert ring.evaluate("e => getComputedStyle(e).fill") != plain
    keys.press("Delete")
    eventually(lambda: len(screen.drawn("fit")) == 0)
    expect(plot).to_be_focused()
    (undo := screen.root.get_by_role("button", name="Undo")).press("Enter")
    expect(undo).to_be_disabled()
    expect(undo).to_be_focused()


def test_a_double_click_on_an_empty_spot_adds_one_point(notebook):
    screen = start(notebook)
    for delay, across in ((0, 0.2), (120, 0.5)):  # before the first point has arrived, and after
        notebook.page.mouse.dblclick(*screen.spot(across, 0.05), delay=delay)
    screen.click("Pin fit")
    eventually(lambda: len(screen.drawn("pinned")) > 0)
    assert notebook.python("len(ofit.y)") == 22


def test_a_point_beyond_the_sample_follows_the_pointer(notebook):
    screen, mouse = (
        start(notebook, "controls=['points', 'data'], edits={'added': [(0.3, 4.19)]}"),
        notebook.page.mouse,
    )
    screen.root.get_by_label("Noise").select_option("0")
    eventually(lambda: notebook.python("ofit.arguments().get('noise')") == 0)
    screen.settle()
    x, y = screen.spot(*screen.drawn("training")[-1])
    expected = 4.19 + 15 / screen.axes()["height"] * in_data_units(notebook, [0, 0])[1][1]
    mouse.move(x, y)
    mouse.down()
    for step in range(1, 16):
        mouse.move(x, y - step)
        notebook.page.wait_for_timeout(20)
    mouse.up()
    eventually(lambda: abs(notebook.python("ofit.y[-1]") - expected) < 0.02)


def test_choices_outlast_a_change_of_data_or_kind(notebook):
    screen = start(notebook, "True, degree=15")
    screen.click("Data")
    screen.root.get_by_label("Training points").select_option("60")
    screen.root.get_by_label("Data set").select_option("peak")
    for kind, degree in (("Classification", "10"), ("Regression", "15")):
        screen.click(kind)
        expect(screen.root.locator(".widget-readout").first).to_have_text(degree)
    assert notebook.python("(ofit.arguments()['data'], len(ofit.y))") == ["peak", 60]


def test_the_pin_is_scored_afresh_and_no_note_hides_it(notebook):
    screen = start(notebook, "degree=4, controls=['kind', 'pin', 'data']")
    main = screen.root.locator("[data-panel=main]")
    screen.click("Pin fit")
    expect(main).to_contain_text("pinned: degree 4, validation error 0.109")
    screen.root.get_by_label("Noise").select_option("1")
    expect(main).to_contain_text("pinned: degree 4, validation error 1.02")
    screen.click("Classification")
    screen.click("Pin fit")
    expect(screen.root.locator(".lab-note")).to_contain_text("No minimum")
    expect(main).to_contain_text("pinned: degree 4")


def test_copy_as_code_gives_the_widget_on_screen(notebook):
    notebook.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    notebook.python(code="mine = make_data('peak', 50)")
    screen = start(notebook, "True, data=(mine.X, mine.y)")
    notebook.page.mouse.click(*screen.spot(0.3, 0.9))
    eventually(lambda: len(screen.drawn("training")) == 36)
    screen.drag_slider(1, 0.5)
    screen.click("Copy as code")
    expect(screen.root.get_by_role("button", name="Copied")).to_be_visible()
    copied = notebook.page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("ofit = overfit_example(True, ")
    assert "data=(mine.X, mine.y)" in copied
    before = notebook.python("(ofit.X, ofit.y, ofit.degree, ofit.lambda_)")
    notebook.run_first_cell(copied)
    assert notebook.python("(ofit.X, ofit.y, ofit.degree, ofit.lambda_)") == before


def test_the_lasso_switch_draws_weights_of_exactly_zero(notebook):
    screen = start(notebook, "True, lambda_=1")
    assert len(screen.drawn("zero", "weights")) == 0
    screen.click("L1")
    expect(screen.root.locator(".lab-note")).to_contain_text("exactly 0")
    screen.handle(1).press("ArrowLeft")
    eventually(lambda: notebook.python("ofit.lambda_") == 0.56)
    zeros = notebook.python("int(np.sum(fit_polynomial(ofit.X, ofit.y, 12, 0.56, penalty='l1').w == 0))")
    eventually(lambda: len(screen.drawn("zero", "weights")) == zeros > 5)
