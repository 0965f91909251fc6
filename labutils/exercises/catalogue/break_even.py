"""The exercise on the λ at which two models cost the same."""

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array
from labutils.exercises.catalogue.random_inputs import numbers
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake


def break_even_lambda(
    X: Array,
    y: Array,
    w1: Array,
    b1: float,
    w2: Array,
    b2: float,
    *,
    total: Function = np.sum,
    size: Function = lambda w, b: w @ w,
) -> float:
    fit_gained = total((X @ w2 + b2 - y) ** 2) - total((X @ w1 + b1 - y) ** 2)
    return fit_gained / (size(w1, b1) - size(w2, b2))


def break_even_cases(rng: Generator) -> Cases:
    """The first model misses each target by 0.14 at most, and its weights are the larger."""
    for m, n in [(3, 1), (4, 2), (3, 3), (6, 4), (8, 3)]:
        X, direction, (b1, shift) = numbers(rng, m, n), numbers(rng, n), numbers(rng, 2).tolist()
        w1, w2 = (direction + 2 * np.sign(direction)).round(1), numbers(rng, n)
        w1[2:3] = 0.1  # not every one of them
        yield X, (X @ w1 + b1 + numbers(rng, m) / 10).round(2), w1, b1, w2, round(b1 + 3 * shift, 1)


MISTAKES = [
    Mistake("This is m times too small. Both terms of J are divided by m, so m cancels.", total=np.mean),
    Mistake(
        "This is 2m times too small. The penalty is divided by 2m too, so 2m cancels.",
        total=lambda squares: np.mean(squares) / 2,
    ),
    Mistake("The penalty squares the sum of the weights. Square first.", size=lambda w, b: w.sum() ** 2),
    Mistake("b is penalised. Only the weights are in the penalty.", size=lambda w, b: w @ w + b**2),
    Mistake("The penalty sums wⱼ², not |wⱼ|.", size=lambda w, b: np.abs(w).sum()),
]

EXERCISES = {"break_even_lambda": Exercise(break_even_lambda, break_even_cases, MISTAKES, ("λ",))}
