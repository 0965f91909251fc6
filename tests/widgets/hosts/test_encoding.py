import numpy as np
import pytest

from labutils import plots
from labutils.display import hook
from labutils.widgets.hosts.encoding import UNITS, encode_plot

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def host(monkeypatch):
    monkeypatch.setattr(hook, "_display", print)


def paths(plot, style):
    """What the view would draw in a style, as shares of the way along the axes."""
    marks = [mark for frame in encode_plot(plot.scene)["frames"].values() for mark in frame["marks"]]
    steps = [path for mark in marks if mark[1] == style for path in mark[2]]
    return [np.reshape(path, (-1, 2)).cumsum(axis=0) / UNITS for path in steps]


def test_a_log_axis_spaces_powers_evenly_and_a_missing_value_breaks_the_line():
    plot = plots.curves(None, {"a": [1, 10, np.nan, 100, 1e4]}, "x", "y", log="y", ylim=(1, 1e4))
    assert [path[:, 1].tolist() for path in paths(plot, "series0")] == [[0, 0.25], [0.5, 1]]


def test_a_long_line_is_sent_short_with_every_spike():
    random = np.random.default_rng(0)
    y, spikes = random.uniform(0.4, 0.6, 50_000), np.arange(20) * 2500 + random.integers(2000, size=20)
    y[spikes] = np.arange(20) % 2
    (line,) = paths(plots.curves(None, {"a": y}, "x", "y", ylim=(0, 1)), "series0")
    assert len(line) <= 2000
    assert [height for height in line[:, 1] if abs(height - 0.5) > 0.2] == y[spikes].tolist()


def test_a_crowd_is_sent_thin_with_a_marker_near_every_row():
    rows = np.random.default_rng(0).standard_t(5, size=(50_000, 2))
    plot = plots.points((rows[:, :1], rows[:, 1]))
    (panel,), markers = plot.scene.panels, np.vstack(paths(plot, "training"))
    shares = (rows - [panel.x.low, panel.y.low]) / [panel.x.high - panel.x.low, panel.y.high - panel.y.low]
    outermost = shares[np.hypot(*rows.T).argsort()[-300:]]
    assert len(markers) <= 2000
    assert np.linalg.norm(outermost[:, None] - markers, axis=2).min(axis=1).max() < 0.02
