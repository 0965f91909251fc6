"""The exercise on deriving a new gradient: for f = exp(w·x + b), with a penalty on the distance from v."""

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array
from labutils.exercises.catalogue.random_inputs import numbers, positive
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake


def exponential_gradient(
    X: Array,
    y: Array,
    w: Array,
    b: float,
    lambda_: float,
    v: Array,
    *,
    slope: Function = lambda z, y: (np.exp(z) - y) * np.exp(z),
    offset: Function = np.subtract,
) -> tuple[float, Array]:
    """`slope` is that of one example's loss along z."""
    slopes = slope(X @ w + b, y)
    return slopes.mean(), (X.T @ slopes + lambda_ * offset(w, v)) / len(y)


def exponential_cases(rng: Generator) -> Cases:
    sizes = [(2, 1, 1), (3, 3, 0.4), (5, 2, 0), (4, 5, 10), (7, 3, 2)]
    for (m, n, scale), b in zip(sizes, numbers(rng, 5).tolist(), strict=True):
        X, y = numbers(rng, m, n), np.abs(numbers(rng, m))
        yield X, y, numbers(rng, n) / 2, b, positive(rng, scale), numbers(rng, n)


MISTAKES = [
    Mistake(
        "A link of the chain is missing. Multiply f − y by the slope of f along z.",
        slope=lambda z, y: np.exp(z) - y,
    ),
    Mistake("This is the gradient for f = z. Here f = `np.exp(z)`.", slope=np.subtract),
    Mistake("The slope of exp(z) is exp(z) itself, not z.", slope=lambda z, y: (np.exp(z) - y) * z),
    Mistake("The residual is f − y, not z − y.", slope=lambda z, y: (z - y) * np.exp(z)),
    Mistake("This penalty pulls w towards zero. It should pull towards v.", offset=lambda w, v: w),
    Mistake(
        "The penalty's slope is halved. The square's 2 cancels the 1/2.", offset=lambda w, v: (w - v) / 2
    ),
]

EXERCISES = {
    "exponential_gradient": Exercise(exponential_gradient, exponential_cases, MISTAKES, ("dj_db", "dj_dw"))
}
