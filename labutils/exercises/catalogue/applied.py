"""The exercises on real tables: rare classes, text columns, other libraries and other models."""

import numpy as np
from numpy.random import Generator

from labutils.exercises.catalogue.drawing import numbers, positive
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake
from labutils.validation.inputs import Array


def threshold_for_recall(
    p: Array,
    y: Array,
    wanted: float,
    *,
    flags: Function = np.greater_equal,
    reaches: Function = np.greater_equal,
    pick: Function = max,
    share: Function = lambda flagged, y: y[flagged].mean(),
) -> tuple[float, float]:
    enough = [each for each in p if reaches(flags(p[y == 1], each).mean(), wanted)]
    threshold = pick(enough, default=p.min())
    return threshold, share(flags(p, threshold), y)


def recall_cases(rng: Generator) -> Cases:
    """The recall wanted is met exactly, or passed. A row of class 0 ties with the threshold."""
    exact = [(6, 2, 0.5), (9, 4, 0.75), (6, 3, 1.0), (7, 4, 1.0), (8, 5, 1.0), (8, 6, 1.0), (10, 2, 1.0)]
    passed = [(8, 3, 0.6), (12, 5, 0.3), (16, 7, 0.8)]
    for m, ones, wanted in sorted(exact + passed):
        p = (rng.choice(9000, m, replace=False) + 500) / 10_000  # too fine for a grid of thresholds to hit
        y = (np.arange(m) < ones).astype(int)
        p[-1] = 0.01
        p[-2], _ = threshold_for_recall(p, y, wanted)
        order = rng.permutation(m)
        yield p[order], y[order], wanted


RECALL_MISTAKES = [
    Mistake("A row whose p equals the threshold is flagged too. Use `>=`.", flags=np.greater),
    Mistake("A recall equal to `wanted` is enough. Use `>=`.", reaches=np.greater),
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


def sklearn_settings(
    lambda_: float,
    m: int,
    *,
    ridge: Function = lambda lambda_, m: lambda_,
    lasso: Function = lambda lambda_, m: lambda_ / m,
    logistic: Function = lambda lambda_, m: 1 / lambda_,
) -> tuple[float, float, float]:
    return ridge(lambda_, m), lasso(lambda_, m), logistic(lambda_, m)


def translation_cases(rng: Generator) -> Cases:
    for scale, m in [(2, 10), (0.1, 4), (30, 250)]:
        yield positive(rng, scale), m


TRANSLATION_MISTAKES = [
    Mistake("`Ridge` sums its losses, so the m cancels: its `alpha` is λ.", ridge=np.divide),
    Mistake("`Lasso` averages its losses, as J does, so the m stays.", lasso=lambda lambda_, m: lambda_),
    Mistake("The lasso's penalty has no 2 in J or in `Lasso`.", lasso=lambda lambda_, m: lambda_ / (2 * m)),
    Mistake("`C` multiplies the losses, so it must fall as λ rises.", logistic=lambda lambda_, m: lambda_),
    Mistake("`C` multiplies a sum of losses, so the m cancels.", logistic=lambda lambda_, m: m / lambda_),
]


def nearest_neighbours(
    X_train: Array,
    y_train: Array,
    X_new: Array,
    k: int,
    *,
    distance: Function = lambda gaps: np.sum(gaps**2, axis=1),
    choose: Function = lambda order, k: order[:k],
    average: Function = np.mean,
) -> Array:
    orders = [np.argsort(distance(X_train - row)) for row in X_new]
    return np.array([average(y_train[choose(order, k)]) for order in orders])


def neighbour_cases(rng: Generator) -> Cases:
    """The inputs have enough digits that no two distances tie."""
    for m, new, n, k in [(4, 2, 1, 1), (5, 3, 2, 2), (9, 4, 2, 3), (14, 8, 3, 4), (20, 12, 4, 5)]:
        yield rng.normal(size=(m, n)).round(4), numbers(rng, m) + 2, rng.normal(size=(new, n)).round(4), k


NEIGHBOUR_MISTAKES = [
    Mistake(
        "The differences are added with their signs, so they cancel. Square each one first.",
        distance=lambda gaps: gaps.sum(axis=1),
    ),
    Mistake(
        "This adds the differences' sizes. The straight-line distance adds their squares.",
        distance=lambda gaps: np.abs(gaps).sum(axis=1),
    ),
    Mistake(
        "These are the farthest rows. `argsort` puts the least first.", choose=lambda order, k: order[-k:]
    ),
    Mistake("The nearest row is skipped. Take the first k.", choose=lambda order, k: order[1 : k + 1]),
    Mistake("The neighbours' targets are summed. Take their mean.", average=np.sum),
]

EXERCISES = {
    "threshold_for_recall": Exercise(
        threshold_for_recall, recall_cases, RECALL_MISTAKES, ("threshold", "precision")
    ),
    "sklearn_settings": Exercise(
        sklearn_settings, translation_cases, TRANSLATION_MISTAKES, ("ridge_alpha", "lasso_alpha", "C")
    ),
    "nearest_neighbours": Exercise(
        nearest_neighbours, neighbour_cases, NEIGHBOUR_MISTAKES, ("the predictions",)
    ),
}
