"""A still plot, as a figure that a user can draw on and as what a host gets in its place."""

import io
import subprocess
import sys

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

from labutils import plots
from labutils.display import hook
from labutils.display.notation import read_number
from labutils.scene.axes import axis_around
from tests.plots.reading import drawn, ticks

pytestmark = pytest.mark.filterwarnings("error")


def cost(**options):
    return plots.curves([1, 10, 100], {"J": [3, 1, 2]}, "λ", "cost", **options)


def test_under_a_host_every_plot_is_made_and_encoded_without_matplotlib():
    program = """
import json, sys
sys.modules["matplotlib"] = None
from labutils import *
from labutils.display.hook import set_display
from labutils.widgets.hosts.encoding import encode_plot
set_display(print)
data = make_data("wave")
X, y = data.X, data.y
model = fit_polynomial(X, y, 2)
arguments = dict(
    points=[data], fits=[data, {"a": model}], inputs=[data], predictions=[model, data], folds=[[0, 1]],
    curves=[None, {"a": y}, "x", "y"], weights=[{"a": y}], named_weights=[{"a": model}, ["x"]],
    pulls=[X ** [1, 2], y, [1, 1], 1], weight_paths=[[ridge_path(X, y, [1, 2])]],
    learning_curves=[{"a": learning_curve(X, y, [5, 9], 1)}],
)
made = [getattr(plots, name)(*arguments[name]) for name in plots.__all__ if name != "new_figure"]
for plot in [*made, *(cross_validate(X, y, degrees, [0, 1]).plot() for degrees in (1, [1, 2]))]:
    json.dumps(encode_plot(plot.scene), allow_nan=False)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_hosts_plot_draws_only_when_it_is_used_as_a_figure(monkeypatch):
    text = cost()._repr_mimebundle_()[0]["text/plain"]
    monkeypatch.setattr(hook, "_display", pytest.fail)
    plot = cost()
    assert (
        DisplayFormatter().format(plot)[0] == {"text/plain": text} == {"text/plain": f"<{plot.description}>"}
    )
    assert "figure" not in vars(plot)
    plot.axes[0].set_title("mine")
    plot.savefig(svg := io.StringIO(), format="svg")
    assert "mine" in svg.getvalue()


@pytest.mark.parametrize("log", ["", "xy"])
def test_the_axes_and_their_ticks_follow_what_a_user_draws(log):
    (ax,) = cost(log=log).axes
    ax.plot([5000], [700], label="mine")
    drawn(ax.figure)
    assert ax.get_xlim()[0] < 1 < 5000 < ax.get_xlim()[1]
    assert [read_number(label) for label in ticks(ax.xaxis)] == ax.get_xticks().tolist()
    assert ax.get_xticks().max() >= 1000
    assert [text.get_text() for text in ax.legend().texts] == ["J", "mine"]


def test_bars_stay_in_sight_when_a_user_draws_beside_them():
    (ax,) = plots.weights({"w": [-5, 9]}).axes
    ax.plot([1], [1])
    assert ax.get_ylim()[0] < -5 < 9 < ax.get_ylim()[1]


@pytest.mark.parametrize("log", [False, True])
def test_an_axis_holds_its_values_at_any_scale_and_its_ticks_are_true(log):
    random = np.random.default_rng(0)
    for _ in range(500):
        spread = 10 ** random.uniform(-9, 1.5) * random.integers(2)
        values = 10 ** (random.uniform(-150, 150) + spread * random.normal(size=3).clip(-3, 3))
        axis = axis_around("", [*values, np.nan, np.inf, *([0, -1] if log else [])], log)
        assert axis.low < values.min() <= values.max() < axis.high
        places, labels = zip(*axis.ticks, strict=True)
        assert 2 <= len(set(labels)) == len(labels) <= 10
        assert [read_number(label) for label in labels] == pytest.approx(places, rel=1e-9, abs=0)
