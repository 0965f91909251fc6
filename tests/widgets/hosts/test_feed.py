import json

import numpy as np
import pytest

import labutils as lab
from labutils.widgets.cost_surface.penalty import PenaltyState
from labutils.widgets.hosts.feed import Feed
from labutils.widgets.hosts.thinning import STRAIGHT_ENOUGH, THINNINGS, thinned
from labutils.widgets.overfit.state import OverfitState


def test_every_frame_is_sent_once_nearest_first_and_again_on_request():
    sent, state = [], PenaltyState(0)
    feed = Feed(state, lambda message: sent.append(json.loads(json.dumps(message))))
    feed.refresh()
    for afresh, position in [(False, [20]), (True, [7])]:
        start = len(sent)
        feed.receive({"type": "want", "version": 1, "position": position, "afresh": afresh})
        assert f"minimum:{position[0]}" in sent[-1]["frames"]
        while not feed.send_more(position):
            pass
        keys = [key for message in sent[start if afresh else 0 :] for key in message["frames"]]
        assert sorted(keys) == sorted(state.scene.all_keys([0]))
        assert sent[-1]["total"] == len(keys)


def test_a_request_for_an_old_scene_is_ignored_and_a_refusal_is_explained():
    sent, lab.output.outputs = [], ()
    feed = Feed(OverfitState(), sent.append)
    feed.refresh()
    feed.receive({"type": "act", "name": "resample"})
    feed.receive({"type": "want", "version": 1, "position": [0, 0], "afresh": False})
    feed.receive({"type": "act", "name": "degree", "value": "many"})
    assert [message["type"] for message in sent] == ["scene", "scene", "problem"]
    assert "not a number" in sent[-1]["text"]
    assert lab.output.outputs == ()


@pytest.mark.parametrize("seed", range(10))
def test_a_thinned_line_stays_on_the_whole_one(seed):
    x = np.linspace(0, 4000, 400)
    y = 500 * np.polynomial.Chebyshev(np.random.default_rng(seed).normal(size=4), [0, 4000])(x)
    few = thinned(np.column_stack([x, y]))
    across = np.abs(np.interp(x, *few.T) - y) / np.hypot(1, np.gradient(y, x))
    assert len(few) < 150
    assert across.max() < THINNINGS * STRAIGHT_ENOUGH
