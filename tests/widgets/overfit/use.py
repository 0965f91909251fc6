"""Use `overfit_example` at random, and read back all that a learner could see of it."""

import numpy as np

from labutils.aliases import KINDS

OWN = {
    "x": np.linspace(0, 1, 25),
    "y": np.sin(np.arange(25)),
    "held": (np.arange(9) / 9, np.cos(np.arange(9))),
}
STARTS = [
    "lambda_=0.1",
    "lambda_=1, data='circle', m=25, noise=0.4, seed=3",
    "data=(x, y), lambda_=0.1",
    "data=(x, y), validation=held, lambda_=0.1",
]


def control(example, name):
    return next((each for each in example.scene.controls if each.name == name), None)


def use_at_random(example, seed, rounds=10):
    random = np.random.default_rng(seed)
    example.degree = 2
    example.act("menus", True)
    for drag in range(rounds):
        names = [each.name for each in example.scene.controls if each.name not in ("code", "menus", "map")]
        used = control(example, random.choice([*names, *["kind", "source", "pin"] * 3]))
        options = [value for value, _ in used.options if used.name != "m" or value <= 40] or [True]
        example.act(used.name, options[random.integers(len(options))])
        main = example.scene.panels[0]
        at = [random.uniform(axis.low, axis.high) for axis in (main.x, main.y)]
        gesture = {"at": at, "id": int(random.integers(-2, 9)), "drag": drag}
        example.act(random.choice(["add", "move", "delete"]), gesture)


def rows(example):
    return example.kind, example.X.tolist(), example.y.tolist()


def shown(example):
    """The rows, and the legend, which gives the pin's setting and error."""
    return *rows(example), example.scene.panels[0].legend


def everything_within_reach(example):
    """Both kinds as they stand, and then the edits and the pin of every data set, on the same recipe."""
    found = []
    example.act("menus", True)
    for kind in KINDS:
        example.kind = kind
        found.append(shown(example))
        for name, _ in control(example, "source").options:
            example.act("source", name)
            example.act("noise", 0.3)
            example.act("m", 12)
            for spacing in ("even", "random")[: 1 + (example.kind == "regression")]:
                example.act("spacing", spacing)
                found.append(shown(example))
    return found
