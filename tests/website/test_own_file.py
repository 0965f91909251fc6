"""What the playground makes of a learner's file."""

import numpy as np
import pytest

from website.worker.playground import SETTLE_IT, state_for_file, suggest_columns

OPTIONS = {"decimal": None, "day_first": None, "encoding": None}


@pytest.mark.parametrize("seed", range(8))
def test_it_starts_on_measurements_wherever_the_ids_names_and_gaps_are(seed):
    rng = np.random.default_rng(seed)
    area = rng.uniform(20, 90, 40).round(1)
    table = {
        "id": np.arange(40),
        "name": [f"flat {first}{second}" for first in "abcde" for second in "stuvwxyz"],
        "notes": [""] * 40,
        "floors": [2] * 40,
        "town": rng.choice(["Ash", "Elm", "Oak"], 40),
        "area": area,
        "rent": (9 * area + rng.normal(0, 20, 40)).round(1),
    }
    names = list(rng.permutation(list(table)))
    rows = [names, *zip(*(table[name] for name in names), strict=True)]
    content = "\n".join(",".join(map(str, row)) for row in rows).encode()
    start = suggest_columns("flats.csv", content, OPTIONS)
    assert {names[position] for position in (*start["x"], start["y"])} == {"area", "rent"}


@pytest.mark.parametrize(
    ("text", "x", "words"),
    [
        ("a;b\n1,234;1\n2,345;2\n3,456;5", [0], SETTLE_IT),
        ("day,b\n01/02/2020,1\n03/04/2020,2\n05/06/2020,7", [0], SETTLE_IT),
        ("a,b\n1,x\n2,y\n3,z", [0], "a target"),
        ("a,b\n1,2\n2,3", [1], "chosen twice"),
        ("a,b,c\n1,2.5,3\n2,3.5,1\n4,1.5,7", [0, 2], "second input"),
    ],
)
def test_a_refusal_needs_no_python_to_understand(text, x, words):
    with pytest.raises(ValueError, match=words) as refusal:
        state_for_file("mine.csv", text.encode(), {"x": x, "y": 1, **OPTIONS})
    assert not any(sign in str(refusal.value) for sign in ("=", "_", "lesson"))
