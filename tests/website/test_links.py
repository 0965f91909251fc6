import base64
import json
import random
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from labutils import Dataset, load_data
from labutils.widgets.overfit.state import OverfitState
from website.worker.links import read_link, write_link
from website.worker.playground import usual_state

SAMPLES = (Path(__file__).parent / "samples/link-v1.txt").read_text().split()
TABLE = {"X": [[0], [1], [2], [3]], "y": [1, 3, 2, 5], "x_names": ["x"], "y_name": "y"}


def link_to(text):
    return "v1." + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


def test_links_of_version_1_still_open():
    made_up, own = map(read_link, SAMPLES)
    expected = {
        "data": "wave",
        "degree": 5,
        "lambda_": 0.1,
        "penalty": "l1",
        "m": 12,
        "noise": 0.2,
        "seed": 3,
    }
    expected |= {"spacing": "random", "panels": ["map"]}
    expected |= {
        "pinned": {"degree": 2, "lambda_": 0, "seed": 1, "m": None, "noise": None, "spacing": "even"}
    }
    expected |= {"edits": {"added": [(0.5, 3.0)], "moved": {2: (0.1, 2.0)}, "removed": [4]}}
    assert expected.items() <= made_up.arguments().items()
    data = own.arguments()["data"]
    assert (data.x_names, data.y_name, data.class_names) == (("größe", "<b>"), "kind", ("no", "yes"))
    assert (own.kind, data.X[3].tolist(), data.y.tolist()) == ("classification", [3, 1.5], [0, 1] * 4)


@pytest.mark.parametrize("seed", range(30))
def test_a_link_reopens_whatever_the_controls_can_reach(seed):
    rng = random.Random(seed)
    own = [None, replace(load_data("cars"), x_names=("{degree}\"'<i>",)), load_data("penguins")][seed % 3]
    state = OverfitState(True, data=own, controls=usual_state().arguments().get("controls"), degree=2)
    for drag in range(8):
        control = rng.choice(
            [each for each in state.scene.controls if each.type != "copy" and each.name != "m"]
        )
        state.act(control.name, rng.choice(control.options)[0] if control.options else not control.value)
        main = state.scene.panels[0]
        at = [rng.uniform(axis.low, axis.high) for axis in (main.x, main.y)]
        state.act(rng.choice(["add", "move", "delete"]), {"id": rng.randrange(10), "drag": drag, "at": at})
        state.lambda_ = rng.choice(state.stops["lambda_"].values[20:])
    again = read_link(write_link(state)["link"])
    assert repr(again) == repr(state)
    assert write_link(again) == write_link(state)
    np.testing.assert_array_equal(np.c_[again.X, again.y], np.c_[state.X, state.y])


def test_a_link_that_is_cut_or_has_a_wrong_letter_never_opens_as_something_else():
    link = SAMPLES[0]
    for k in range(3, len(link) - 1):
        with pytest.raises(ValueError, match="damaged"):
            read_link(link[:k])
        try:
            state = read_link(link[:k] + ("A" if link[k] != "A" else "B") + link[k + 1 :])
        except ValueError:
            continue
        assert state.arguments() == read_link(link).arguments()


@pytest.mark.parametrize(
    "fields",
    [
        [],
        {},
        {"data": "__import__('os')"},
        {"data": "../cars"},
        {"data": "wave", "validation": "wave"},
        {"data": "wave", "degree": 99},
        {"data": "wave", "degree": True},
        {"data": "wave", "m": 10**9},
        {"data": "wave", "seed": -1},
        {"data": "wave", "noise": float("nan")},
        {"data": "wave", "spacing": "odd"},
        {"data": "wave", "lambda_": 10**400},
        {"data": "wave", "panels": [{}]},
        {"data": "wave", "pinned": {"pinned": {"degree": 1}}},
        {"data": "wave", "edits": {"moved": {"x": [1, 2]}}},
        {"data": "wave", "edits": {"added": [["a", {}]]}},
        {"data": TABLE | {"x_names": [1]}},
        {"data": TABLE | {"x_names": []}},
        {"data": TABLE | {"y_name": "y" * 1000}},
        {"data": TABLE | {"y": [1]}},
        {"data": TABLE | {"class_names": ["one"]}},
        {"data": TABLE | {"truth": "print"}},
    ],
    ids=lambda fields: str(fields)[-40:],
)
def test_only_what_the_playground_could_have_written_opens(fields):
    assert read_link(link_to(json.dumps({"data": TABLE}))).kind == "regression"
    with pytest.raises(ValueError, match="damaged"):
        read_link(link_to(json.dumps(fields)))


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("v2.abc", "newer edition"),
        ("hello", "damaged"),
        (link_to("[" * 100_000), "damaged"),
        ("v1." + "A" * 60_000, "larger"),
        (link_to(" " * 5_000_000), "larger"),
    ],
    ids=["newer", "no link", "deep", "long", "long when unpacked"],
)
def test_a_link_that_cannot_open_says_why(link, words):
    with pytest.raises(ValueError, match=words):
        read_link(link)


def test_too_much_data_is_refused_when_the_link_is_made():
    data = Dataset.from_arrays(*np.random.default_rng(0).normal(size=(2, 10_000)))
    with pytest.raises(ValueError, match="too large for a link"):
        write_link(OverfitState(True, data=data))
