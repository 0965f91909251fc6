"""The widget shows what `fit_network` gives, however its runs were divided up."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import labutils as lab
from labutils.widgets.hosts.encoding import encode_frames
from labutils.widgets.hosts.feed import Feed
from labutils.widgets.network import scene
from labutils.widgets.network.runs import LAMBDAS, STEPS
from labutils.widgets.network.state import NetworkState


def shown(state):
    """The marks and the words at the sliders' position, but for those that need every run."""
    frames = [state.scene.frame(key) for key in state.scene.keys_at(state.position, within=0)]
    marks = {(mark.panel, mark.style): mark.paths for frame in frames for mark in frame.marks}
    return marks, {slot: words for frame in frames for slot, words in frame.text.items()}


@pytest.mark.parametrize("data", ["bend", "wave", "cars", "penguins"])
def test_the_fit_is_that_of_fit_network_after_any_change(data):
    state = NetworkState(data=data, step=20, seed=2)
    changes = [("lambda_", "0.7"), ("hidden", "4"), ("step", "37"), ("dropout", 0.3), ("m", 15)]
    for name, value in [*changes, ("delete", {"id": 3}), ("undo", None)]:
        state.act(name, value)
        model = lab.fit_network(state.X, state.y, state.hidden, state.lambda_, state.dropout, state.step, 2)
        assert_array_equal(state.model.z(state.X), model.z(state.X))
        assert state.train_error == model.error(state.X, state.y)
    assert (state.hidden, state.lambda_, state.dropout, state.step, len(state.y)) == ((4,), 0.7, 0.3, 37, 15)


def test_the_star_and_early_stopping_find_the_lowest_validation_error():
    state, errors = NetworkState(), []
    for state.step in STEPS:
        errors.append(state.validation_error)
    assert state.best_step == STEPS[np.argmin(errors)] < 100
    assert_allclose(shown(state)[0]["step", "best"][0][0, 0], np.argmin(errors))

    state.act("stop_early", True)
    for state.step, lowest in zip(STEPS, np.minimum.accumulate(errors), strict=True):
        assert state.validation_error == lowest
    assert f"step {state.best_step} was the best of the first 1,000" in shown(state)[1]["note"]


def test_the_verdict_follows_the_run_and_names_this_widgets_cures():
    state, said = NetworkState(), {}
    for state.step, state.lambda_ in [(2, 0), (40, 0), (1000, 0), (1000, 1), (1000, 30)]:
        said[state.step, state.lambda_] = f"{state.verdict}: {state.advice.partition(': ')[2]}"
    assert said == {
        (2, 0): "underfitting: train for longer.",
        (40, 0): "good fit: ",
        (1000, 0): "overfitting: raise λ, or stop sooner.",
        (1000, 1): "good fit: ",
        (1000, 30): "underfitting: lower λ.",
    }


def test_a_bad_random_start_is_not_taken_for_a_wild_fit():
    state = NetworkState(data="line", hidden=(4,), step=1, seed=1)
    assert state.validation_error > 1.25 * state.y.var()
    assert state.verdict == "underfitting"


def test_a_run_fills_in_by_drafts_and_ends_on_the_true_frames(monkeypatch):
    monkeypatch.setattr(scene, "MOMENT", 0)
    sent, state = [], NetworkState(kind="regression", hidden=(4,))
    feed = Feed(state, sent.append)
    feed.refresh()
    assert "Training, on the way to step 1,000" in sent[0]["drafts"]["fit:27,0"]["text"]["note"]
    lengths = []
    while draft := state.scene.draft("step:0"):
        lengths.append(len(draft.marks[0].paths[0]))
    assert lengths == sorted(lengths)
    assert set(lengths) >= set(range(3, len(STEPS)))

    monkeypatch.undo()
    while not feed.send_more(state.position):
        pass
    frames = [(key, frame) for message in sent for key, frame in message["frames"].items()]
    fresh = NetworkState(kind="regression", hidden=(4,)).scene
    assert sorted(frames) == sorted(encode_frames(fresh, fresh.all_keys([0, 0])))
    assert sent[-1]["total"] == len(frames)


def test_the_whole_run_can_be_scrubbed_before_any_other_is_trained():
    state = NetworkState(step=10)
    keys = [key for key in state.scene.all_keys(state.position) if key.startswith("fit:")]
    assert set(keys[: len(STEPS)]) == {f"fit:{i},0" for i in range(len(STEPS))}
    assert len(keys) == len(STEPS) * len(LAMBDAS)


def test_a_pin_keeps_its_boundary_and_its_curve_and_the_code_makes_it_all_again():
    state = NetworkState(hidden=(8,), dropout=0.1, m=30, step=200)
    before = shown(state)[0]
    state.act("pin")
    for name, value in [("dropout", 0), ("lambda_", 1), ("stop_early", True), ("add", {"at": [0.5, 0.5]})]:
        state.act(name, value)
    marks = shown(state)[0]
    assert_allclose(marks["step", "pinned"], before["step", "validation_line"])
    assert_allclose(np.vstack(marks["main", "pinned"]), np.vstack(before["main", "fit"]))

    again = eval(state.code(), {"network_example": NetworkState})
    assert (again.code(), repr(shown(again))) == (state.code(), repr(shown(state)))


def test_with_one_class_left_it_says_so_and_carries_on():
    state = NetworkState(data=([0, 1, 2], [0, 0, 1]), validation=([0, 2], [0, 1]), step=5)
    state.act("delete", {"id": 2})
    state.act("pin")
    assert "Only one class" in shown(state)[1]["note"]
    state.act("undo")
    assert "Training error" in shown(state)[1]["numbers"]


def test_a_huge_lambda_gives_a_constant():
    assert np.ptp(NetworkState(hidden=(4,), lambda_=1e300).model.predict_proba([[0, -1], [0, 1]])) < 1e-6


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("step", "0", "from 1 to 1,000"),
        ("step", "2.5", "whole number"),
        ("hidden", "100 100", "limit is 5,000"),
        ("dropout", 1, "below 1"),
        ("m", 2001, "up to 2,000 points"),
    ],
)
def test_a_bad_value_changes_nothing(name, value, message):
    state = NetworkState()
    code = state.code()
    with pytest.raises(ValueError, match=message):
        state.act(name, value)
    assert state.code() == code


def test_a_pin_with_a_setting_of_another_widget_is_refused():
    with pytest.raises(ValueError, match="no setting called 'degree'"):
        NetworkState(pinned={"degree": 3})
