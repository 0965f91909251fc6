"""The exercises on selecting features, and on scaling them."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array
from labutils.exercises.catalogue.random_inputs import numbers, positive, table
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake
from labutils.solvers.linear import fit_linear


def next_feature(
    X: Array,
    y: Array,
    chosen: list[int],
    *,
    alone: bool = False,
    report: str = "column",
) -> int:
    unused = [j for j in range(X.shape[1]) if j not in chosen]
    tables = [X[:, [j] if alone else [*chosen, j]] for j in unused]
    errors = [fit_linear(columns, y).error(columns, y) for columns in tables]
    best: Any = np.argmin(errors)
    return {"column": unused[best], "index": best, "error": errors[best]}[report]


def selection_cases(rng: Generator) -> Cases:
    """The columns share two factors, so that what one adds depends on which others are chosen."""
    for k, best in enumerate([2, 0, 1, 3, 0, 4, 2, 5, 1, 6, 3, 7]):
        m, n, count = 8 + k // 2, 3 + k // 2, [1, 0, 2, 1, 2, 0, 3, 2, 3, 4, 7, 4][k]
        X = (rng.normal(size=(m, 2)) @ rng.normal(size=(2, n)) + 0.3 * table(rng, m, n) / n).round(2)
        y = (X @ numbers(rng, n) + numbers(rng, m) / 5 + 2).round(2)
        chosen = rng.choice(np.delete(np.arange(n), best), count, replace=False).tolist()
        found = next_feature(X, y, chosen)
        X[:, [best, found]] = X[:, [found, best]]
        yield X, y * (10_000 if k % 4 == 3 else 1), chosen


SELECTION_MISTAKES = [
    Mistake("Each column is tried alone. Fit it with `chosen`, since a near copy adds little.", alone=True),
    Mistake("This is a position among the unused columns. Return the column's number in X.", report="index"),
    Mistake("This is the error itself. Return the column that gives it.", report="error"),
]


def soft_threshold(
    u: Array,
    lambda_: float,
    m: int,
    *,
    divisor: Function = lambda m: m,
    shrink: Function = lambda size, step: np.maximum(size - step, 0),
) -> Array:
    return np.sign(u) * shrink(np.abs(u), lambda_ / divisor(m))


def threshold_cases(rng: Generator) -> Cases:
    """Each u has entries of both signs, on both sides of λ/m. Some have ±λ/m itself, and 0."""
    for extra, scale, m in [(0, 2, 10), (1, 0.5, 2), (2, 30, 20), (3, 0, 7)]:
        lambda_ = positive(rng, scale)
        u = np.append(
            lambda_ / m * np.array([-3, -0.5, 0.8, 1.2, 1, -1, 0][: 4 + 2 * extra]), numbers(rng, extra + 1)
        )
        yield rng.permutation(u), lambda_, m


THRESHOLD_MISTAKES = [
    Mistake("The step is λ, where it needs λ/m.", divisor=lambda m: 1),
    Mistake("Small weights overshoot 0 and change sign. They should stop at 0.", shrink=np.subtract),
    Mistake("The weights above λ/m must shrink by λ/m too.", shrink=lambda size, step: size * (size > step)),
    Mistake("This is ridge's rule. The lasso subtracts.", shrink=lambda size, step: size / (1 + step)),
]


def scale_new_rows(
    X_train: Array, X_new: Array, *, source: str = "train", axis: Any = 0, ddof: int = 0
) -> Array:
    rows = {"train": X_train, "new": X_new, "all": np.vstack([X_train, X_new])}[source]
    return (X_new - rows.mean(axis=axis)) / rows.std(axis=axis, ddof=ddof)


def scaling_cases(rng: Generator) -> Cases:
    for train, new, n in [(4, 2, 1), (3, 3, 2), (4, 6, 4), (7, 5, 3)]:
        yield table(rng, train, n), table(rng, new, n)


SCALING_MISTAKES = [
    Mistake("The new rows are scaled by their own mean and deviation. Use `X_train`.", source="new"),
    Mistake("The mean and deviation include the new rows. Use `X_train` alone.", source="all"),
    Mistake("All the columns share one mean and deviation. Each needs its own: `axis=0`.", axis=None),
]

INTEGERS = (np.array([[1], [2], [6]]), np.array([[4]]))
CUT_OFF = (
    "One remark: it goes wrong on a table of integers, since an array of integers cannot hold fractions."
)

EXERCISES = {
    "next_feature": Exercise(next_feature, selection_cases, SELECTION_MISTAKES, ("the column",)),
    "soft_threshold": Exercise(soft_threshold, threshold_cases, THRESHOLD_MISTAKES, ("the weights",)),
    "scale_new_rows": Exercise(
        scale_new_rows,
        scaling_cases,
        SCALING_MISTAKES,
        ("the scaled rows",),
        also_right=[partial(scale_new_rows, ddof=1)],
        remarks=[(INTEGERS, CUT_OFF)],
    ),
}
