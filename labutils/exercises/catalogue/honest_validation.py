"""The exercises on grouped folds, nested cross-validation and a prediction interval."""

import math

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array, Rows
from labutils.exercises.catalogue.random_inputs import numbers, positive, table
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake
from labutils.polynomial import fit_polynomial
from labutils.selection.cross_validation import cross_validate


def grouped_folds(groups: Rows, k: int) -> Rows:
    return np.unique(groups, return_inverse=True)[1] % k


def in_order_of_appearance(groups: Rows, k: int) -> Rows:
    labels = list(dict.fromkeys(groups.tolist()))
    return np.array([labels.index(label) for label in groups]) % k


def group_cases(rng: Generator) -> Cases:
    """The labels have gaps and both signs, and come in no order. A group of one is at each end."""
    for count, k, lowest in [(4, 2, 0), (5, 3, 0), (4, 4, 0), (3, 5, 2000), (9, 2, -30)]:
        labels = rng.choice(60, count, replace=False) + lowest
        middle = rng.permutation(np.append(labels[2:], rng.choice(labels[2:], count)))
        yield np.r_[labels[0], middle, labels[1]], k
    yield rng.permutation(np.arange(9) // 2 - 2), 3  # labels that are also the numbers of other folds


GROUP_MISTAKES = [
    Mistake(
        "This deals out rows, so a group is split. Deal out the labels.",
        lambda groups, k: np.arange(len(groups)) % k,
    ),
    Mistake(
        "The labels have gaps. Use a label's position among them, not the label.",
        lambda groups, k: groups % k,
    ),
    Mistake("Take the labels in rising order, as `np.unique` gives them.", in_order_of_appearance),
]


def nested_error(
    x: Array,
    y: Array,
    fold: Rows,
    degrees: list[int],
    lambdas: list[float],
    *,
    searched: str = "rest",
    fitted: str = "rest",
    scored: str = "fold",
    total: Function = np.mean,
) -> float:
    errors = []
    for k in np.unique(fold):
        rows = {"fold": fold == k, "rest": fold != k, "all": fold >= 0}
        search = cross_validate(x[rows[searched]], y[rows[searched]], degrees, lambdas)
        model = fit_polynomial(x[rows[fitted]], y[rows[fitted]], search.best_degree, search.best_lambda)
        errors.append(
            search.best_error if scored == "inner" else model.error(x[rows[scored]], y[rows[scored]])
        )
    return float(total(errors))


def nested_cases(rng: Generator) -> Cases:
    """The outer folds' curves bend opposite ways, so a search that sees them all chooses another setting."""
    for m, bends, order in [(13, (2.0, -2.0), 1), (16, (2.0, 3.0, -0.5), -1)]:
        x, fold = table(rng, m, 1)[:, 0], rng.permutation(np.arange(m) % len(bends))
        y = np.round(np.take(bends, fold) * x**2 + numbers(rng, m) / 10, 2)
        yield x, y, fold, [1, 2][::order], [positive(rng, 0.01), positive(rng, 50)][::order]


NESTED_MISTAKES = [
    Mistake("The search sees the outer fold. Search only the other rows, in each round.", searched="all"),
    Mistake("The winner is fitted to all the rows. Leave the outer fold out of the fit too.", fitted="all"),
    Mistake("This is the search's own optimistic score. Score its winner on the outer fold.", scored="inner"),
    Mistake("This is a training error. Score the winner on the outer fold.", scored="rest"),
    Mistake("This is the sum of the folds' errors. Take their mean.", total=np.sum),
    Mistake("This is the luckiest fold's error. Take the mean of them all.", total=np.min),
]


def conformal_interval(
    f: Array,
    y: Array,
    f_new: Array,
    coverage: float,
    *,
    size: Function = np.abs,
    new_rows: int = 1,
    rounded: Function = math.ceil,
) -> tuple[Array, Array]:
    margin = np.sort(size(f - y))[rounded((len(y) + new_rows) * coverage) - 1]
    return f_new - margin, f_new + margin


def one_place_on(f: Array, y: Array, f_new: Array, coverage: float) -> tuple[Array, Array]:
    """Whole, since as a part it would combine with rounding down, and be blamed for `int(...) + 1`."""
    return conformal_interval(f, y, f_new, coverage, rounded=lambda k: math.ceil(k) + 1)


def by_quantile(f: Array, y: Array, f_new: Array, coverage: float) -> tuple[Array, Array]:
    margin = np.quantile(np.abs(f - y), coverage)
    return f_new - margin, f_new + margin


def interval_cases(rng: Generator) -> Cases:
    """(n + 1)·coverage is whole, or just above or below a whole number, or as large or small as it may be."""
    for n, coverage in [(3, 0.5), (6, 0.6), (10, 0.8), (12, 0.75), (6, 0.55), (9, 0.85), (7, 0.75), (4, 0.1)]:
        y, misses = table(rng, n, 1)[:, 0], rng.choice(np.arange(1, 40), n, replace=False) / 10
        yield y + np.sign(numbers(rng, n)) * misses, y, numbers(rng, n % 4 + 1) * 5, coverage
    yield rng.permutation([0.0, 0, 1, -1, 1, 2, 30]), np.zeros(7), numbers(rng, 7), 0.6  # misses that tie


INTERVAL_MISTAKES = [
    Mistake(
        "A miss below the target counts as much as one above. Take `np.abs` of the residuals.",
        size=np.positive,
    ),
    Mistake("The new row takes a place too: k comes from n + 1, not n.", new_rows=0),
    Mistake("k is rounded down, so the interval covers too little. Round it up.", rounded=math.floor),
    Mistake("k is rounded to the nearest whole number. Always round it up.", rounded=round),
    Mistake("Python counts from 0, so the k-th smallest is at position `k - 1`.", one_place_on),
    Mistake("`np.quantile` interpolates, and ignores the new row. Take the k-th smallest.", by_quantile),
]

FRACTION: dict[str, Function] = {
    "(n + 1)·coverage is not a whole number": lambda f, y, _, coverage: (len(y) + 1) * coverage % 1 > 0
}

EXERCISES = {
    "grouped_folds": Exercise(grouped_folds, group_cases, GROUP_MISTAKES, ("the folds",)),
    "nested_error": Exercise(nested_error, nested_cases, NESTED_MISTAKES, ("the error",)),
    "conformal_interval": Exercise(
        conformal_interval, interval_cases, INTERVAL_MISTAKES, ("low", "high"), situations=FRACTION
    ),
}
