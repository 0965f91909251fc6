"""Scenes of still plots, and their panels in a widget, as the view draws them."""

import json

import numpy as np
import pytest

from labutils import load_data, plots
from labutils.display import hook
from labutils.plots.weight_bars import bars_chart, weight_axis
from labutils.scene.types import Frame, Layer, Scene
from labutils.widgets.hosts.encoding import encode_plot
from labutils.widgets.hosts.page import embedded, whole_page
from labutils.widgets.hosts.view_files import script, stylesheet
from labutils.widgets.state import State, Stops
from tools.screen import Screen

AREAS = """insides => insides.map(inside => {
    const {left, top} = inside.parentNode.getBoundingClientRect();
    return [left + inside.x.baseVal.value, top, inside.width.baseVal.value, inside.height.baseVal.value];
})"""


@pytest.fixture
def show(page, monkeypatch):
    monkeypatch.setattr(hook, "_display", print)

    def show(plot):
        page.set_content(whole_page("A plot", f"<style>{stylesheet()}</style>"))
        page.add_script_tag(content=f"{script('still.js')}\nwindow.drawPlot = drawPlot;", type="module")
        page.wait_for_function("'drawPlot' in window")
        page.evaluate(
            "text => drawPlot(document.body, JSON.parse(text))", json.dumps(encode_plot(plot.scene))
        )
        page.locator(".lab-axis-line").first.wait_for(state="attached")

    return show


@pytest.mark.parametrize(("width", "columns"), [(1000, 3), (360, 1)])
def test_panels_are_of_one_size_and_stack_on_a_phone(page, show, width, columns):
    page.set_viewport_size({"width": width, "height": 800})
    show(plot := plots.inputs(load_data("breast_cancer")))
    left, top, *sizes = np.array(page.locator(".lab-inside").evaluate_all(AREAS)).T
    assert (len(set(left)), len(set(top))) == (columns, 9 // columns)
    assert np.ptp(sizes, axis=1).max() <= 1
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.get_by_role("img", name=plot.description).count() == 1


def test_points_on_a_log_axis_stand_over_their_ticks_and_labels_stay_text(page, show):
    show(plots.curves([1, 10, 1000], {"<i>a</i>": [1, 2, 3]}, "<b>x</b>", "y", log="x"))
    screen = Screen(page.locator(".lab-example"))
    for label, point in zip(("1", "10", "1000"), screen.drawn("series0"), strict=True):
        box = page.locator("text").get_by_text(label, exact=True).first.bounding_box()
        assert box["x"] + box["width"] / 2 == pytest.approx(screen.spot(*point)[0], abs=1)
    assert {"<i>a</i>", "<b>x</b>"} <= set(page.locator("span, text").all_text_contents())


def test_a_slider_changes_the_names_of_bars(page):
    class Bars(State):
        def make_scene(self):
            W = np.array([[3, -2.0], [0, 1]])
            charts = [bars_chart("main", "Lasso", w, ["area", "age"], weight_axis(W), 2) for w in W]
            return Scene(self.sliders, [charts[0][0]], {"bars": Layer(lambda k: Frame(charts[k][1]), (0,))})

        def __repr__(self):
            return "Bars"

    page.set_content(whole_page("Bars", embedded(Bars(Stops("k", "k", [0, 1], 0)))))
    words = page.locator("[data-layer=bars] text")
    words.first.wait_for()
    assert sorted(words.all_text_contents()) == ["3", "age", "area", "−2"]
    page.get_by_role("slider").fill("1")
    assert sorted(words.all_text_contents()) == ["1", "age"]
