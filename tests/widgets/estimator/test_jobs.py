"""A fit that fails, warns or never ends says so, and leaves the other values working."""

import subprocess
import sys
import threading
import warnings

import numpy as np
import pytest
import sklearn
from sklearn.base import BaseEstimator, RegressorMixin

from labutils import estimator_example
from labutils.widgets.estimator import jobs
from labutils.widgets.hosts.feed import Feed
from labutils.widgets.hosts.still import stand_in
from tests.widgets.estimator.test_state import shown

gate = threading.Event()


class Moody(RegressorMixin, BaseEstimator):
    def __init__(self, mood="calm"):
        self.mood = mood

    def fit(self, X, y):
        X[:], y[:] = 0, 0
        self.settings_ = sklearn.get_config()
        while self.mood == "spins":
            gate.wait(0.01)
        if self.mood.startswith("blocks"):
            gate.wait()
        if self.mood == "warns":
            warnings.warn("Not converged.", stacklevel=1)
        if self.mood == "raises":
            raise ValueError("Too\n few <rows>.")
        return self

    def predict(self, X):
        return np.full(len(X), np.nan if self.mood == "nan" else 0)


@pytest.fixture(autouse=True)
def closed_gate():
    gate.clear()
    yield
    gate.set()


@pytest.mark.filterwarnings("always")
@pytest.mark.parametrize(
    ("mood", "note"),
    [("raises", "ValueError: Too few <rows>."), ("nan", "are NaN"), ("warns", "UserWarning: Not converged.")],
)
def test_trouble_is_told_at_its_own_stop(mood, note, recwarn):
    widget = estimator_example(Moody(), "mood", ["calm", mood], value=mood)
    assert note in shown(widget)[0]["note"]
    if mood != "warns":
        assert "1 fit failed" in shown(widget)[0]["advice"]
        with pytest.raises(ValueError, match=f"mood = {mood} failed"):
            _ = widget.model
    widget.value = "calm"
    assert "note" not in shown(widget)[0]
    assert widget.train_error == np.mean(widget.y**2) > 0
    warnings.warn("The learner's own.", stacklevel=1)
    assert [str(each.message) for each in recwarn] == ["The learner's own."]


def test_nothing_on_screen_waits_for_a_slow_fit():
    widget, sent = estimator_example(Moody(), "mood", ["blocks", "calm"], value="blocks"), []
    feed = Feed(widget.state, sent.append)
    assert feed.next_scene()["drafts"]["fit:0"]["text"]["numbers"] == "mood = blocks: fitting…"
    assert 'data-shows="draft"' in stand_in(widget.state, "name", "1,0")[0]["text/html"]
    gate.set()
    while not feed.send_more([0]):
        pass
    assert {key for message in sent for key in message["frames"]} == {"fit:0", "fit:1", "curves:"}


def test_a_fit_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST", 0.3)
    before, widget = set(threading.enumerate()), estimator_example(Moody(), "mood", ["spins"])
    assert "given up after 0.3 s" in shown(widget)[0]["note"]
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()


def test_fits_that_cannot_be_stopped_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(jobs, "LONGEST", 0.3)
    widget = estimator_example(Moody(), "mood", [f"blocks {k}" for k in range(5)])
    assert "5 fits failed" in shown(widget)[0]["advice"]
    widget.value = "blocks 2"
    assert "not tried" in shown(widget)[0]["note"]


def test_scikit_learns_settings_reach_the_fit():
    with sklearn.config_context(transform_output="pandas"):
        assert estimator_example(Moody(), "mood", ["calm"]).model.settings_["transform_output"] == "pandas"


def test_it_imports_no_scikit_learn():
    code = "import sys, labutils.widgets.estimator.state; sys.exit('sklearn' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
