"""The exercises on models that only remember their training examples."""

from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array
from labutils.exercises.catalogue.random_inputs import numbers, table
from labutils.exercises.catalogue.squared_error import SQUARING_MISTAKES, mean_square
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake


def nearest_neighbour_error(
    x_train: Array,
    y_train: Array,
    x_new: Array,
    y_new: Array,
    *,
    distance: Function = np.abs,
    **parts: Any,
) -> float:
    nearest = np.argmin(distance(x_train - x_new[:, None]), axis=1)
    return mean_square(y_train[nearest] - y_new, **parts)


def neighbour_cases(rng: Generator) -> Cases:
    """Training inputs are tenths and new ones are 0.02 more, so no new input lies midway between two."""
    for train, new in [(3, 2), (4, 4), (3, 6), (7, 5), (9, 12), (5, 1)]:
        x_train, y_train = table(rng, train, 2).T
        x_new, y_new = table(rng, new, 2).T
        yield x_train, y_train, (x_new + 0.02).round(2), y_new
    # A neighbour may be at no distance, or a very long way off.
    yield 10_000 * x_train, y_train, 10_000 * np.array([x_train[2], 9, -7]), numbers(rng, 3) + 0.013


MISTAKES = [
    *SQUARING_MISTAKES,
    Mistake(
        "The distances keep their signs. Take `np.abs` before looking for the least.", distance=np.positive
    ),
    Mistake(
        "The neighbour is chosen by its target, but a prediction may not look at `y_new`. Compare inputs.",
        lambda _, y_train, __, y_new: nearest_neighbour_error(y_train, y_train, y_new, y_new),
    ),
]


def nearest_neighbours(
    X_train: Array,
    y_train: Array,
    X_new: Array,
    k: int,
    *,
    distance: Function = lambda gaps: np.sum(gaps**2, axis=1),
    choose: Function = lambda order, k: order[:k],
) -> Array:
    orders = [np.argsort(distance(X_train - row)) for row in X_new]
    return np.array([y_train[choose(order, k)].mean() for order in orders])


def k_neighbour_cases(rng: Generator) -> Cases:
    """The inputs have enough digits that no two distances tie."""
    for m, new, n, k in [(4, 2, 1, 1), (5, 3, 2, 2), (9, 4, 2, 3), (14, 8, 3, 4), (20, 12, 4, 5)]:
        yield rng.normal(size=(m, n)).round(4), numbers(rng, m) + 2, rng.normal(size=(new, n)).round(4), k
    X_train = rng.normal(size=(5, 2)).round(4)
    for k in (2, 5):  # whole-number targets, new rows that are training rows, and every row a neighbour
        yield X_train, rng.permutation(5) ** 2 + np.arange(5) // 4, X_train[:3], k


K_NEIGHBOUR_MISTAKES = [
    Mistake("The nearest row is skipped. Take the first k.", choose=lambda order, k: order[1 : k + 1]),
    Mistake("These are the farthest rows: `argsort` puts them last.", choose=lambda order, k: order[-k:]),
    Mistake(
        "The differences are added with their signs, so they cancel. Square each one first.",
        distance=lambda gaps: gaps.sum(axis=1),
    ),
    Mistake(
        "This adds the differences' sizes. The straight-line distance adds their squares.",
        distance=lambda gaps: np.abs(gaps).sum(axis=1),
    ),
]

ALONE = {"there is one new example": lambda _, __, x_new, y_new: len(x_new) == 1}

EXERCISES = {
    "nearest_neighbour_error": Exercise(
        nearest_neighbour_error, neighbour_cases, MISTAKES, ("the error",), situations=ALONE
    ),
    "nearest_neighbours": Exercise(
        nearest_neighbours, k_neighbour_cases, K_NEIGHBOUR_MISTAKES, ("the predictions",)
    ),
}
