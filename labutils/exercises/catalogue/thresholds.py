"""The exercise on choosing a threshold for a rare class."""

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake


def threshold_for_recall(
    p: Array,
    y: Array,
    wanted: float,
    *,
    pick: Function = max,
    share: Function = lambda flagged, y: y[flagged].mean(),
) -> tuple[float, float]:
    enough = [each for each in p if np.mean(p[y == 1] >= each) >= wanted]
    threshold = pick(enough)
    return threshold, share(p >= threshold, y)


def recall_cases(rng: Generator) -> Cases:
    """The recall wanted is met exactly, or passed by a little or a lot. Rows tie with the threshold."""
    exact = [(6, 2, 0.5), (9, 4, 0.75), (6, 3, 1.0), (7, 4, 1.0), (8, 5, 1.0), (8, 6, 1.0), (10, 2, 1.0)]
    passed = [(8, 3, 0.6), (12, 5, 0.3), (16, 7, 0.8), (9, 4, 0.55), (11, 6, 0.01), (14, 7, 0.3)]
    for k, (m, ones, wanted) in enumerate(sorted(exact + passed)):
        p = (rng.choice(9000, m, replace=False) + 500) / 10_000  # too fine for a grid of thresholds to hit
        y = (np.arange(m) < ones).astype(int)
        p[-1 if k % 4 else 0] = 0.01
        if k % 3:
            p[-2], _ = threshold_for_recall(p, y, wanted)
        if k % 3 == 2 and wanted < 1:
            p[p[:ones].argmin()] = p[-2]
        order = rng.permutation(m)
        if k % 3 == 0:  # the one row at the threshold comes first, or last
            order = np.roll(order, -np.argmax(p[order] == threshold_for_recall(p, y, wanted)[0]) - k % 2)
        yield p[order], y[order], wanted


RECALL_MISTAKES = [
    Mistake("This is the lowest threshold that will do, which flags every row. Take the highest.", pick=min),
    Mistake(
        "The second result is the recall. Precision divides by the number of rows flagged.",
        share=lambda flagged, y: flagged[y == 1].mean(),
    ),
    Mistake(
        "The second result is the accuracy. Precision counts only the rows flagged.",
        share=lambda flagged, y: np.mean(flagged == y),
    ),
]

SITUATIONS: dict[str, Function] = {
    "no two rows have the same p": lambda p, y, wanted: len(set(p)) == len(p),
    "the recall can equal `wanted` exactly": lambda p, y, wanted: wanted * y.sum() % 1 == 0,
    "the recall has to pass `wanted`": lambda p, y, wanted: wanted * y.sum() % 1 != 0,
}

EXERCISES = {
    "threshold_for_recall": Exercise(
        threshold_for_recall, recall_cases, RECALL_MISTAKES, ("threshold", "precision"), situations=SITUATIONS
    )
}
