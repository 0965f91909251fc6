"""The exercises on measuring a slope, and on one step down it."""

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array
from labutils.costs import compute_gradient_linear_reg, compute_gradient_logistic_reg
from labutils.exercises.catalogue import linear_model as model
from labutils.exercises.catalogue.random_inputs import numbers, positive
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake

GRADIENTS: list[Function] = [compute_gradient_linear_reg, compute_gradient_logistic_reg]


def numerical_slope(J: Function, w: Array, j: int, h: float, *, up: int = 1, down: int = 1) -> float:
    nudge = h * np.eye(len(w))[j]
    return (J(w + up * nudge) - J(w - down * nudge)) / ((up + down) * h)


def _whole(w: Array) -> Array:
    if np.ndim(w) == 0:
        raise TypeError("J takes the whole array of weights, but it was given one number.")
    return w


def _cubic(w: Array) -> float:
    """the function (Σ wⱼ)³ + Σ wⱼ²"""
    return np.sum(_whole(w)) ** 3 + np.sum(np.square(w))


def _quartic(w: Array) -> float:
    """the function (Σ wⱼ²)²"""
    return np.sum(np.square(_whole(w))) ** 2


def slope_cases(rng: Generator) -> Cases:
    """One h is above 1, which tells a nudge cut to a whole number from no nudge at all."""
    for n, j, scale in [(2, 0, 0.1), (3, 2, 0.2), (4, 1, 1), (5, 3, 0.05), (6, 5, 0.3)]:
        yield _quartic if n % 2 else _cubic, numbers(rng, n), j, positive(rng, scale)
    yield _cubic, np.array([0.0, 0.0, numbers(rng, 1)[0]]), 1, positive(rng, 0.001)


ONE_WAY = "This looks one way only. Nudge wⱼ both up and down: it is more accurate."
SLOPE_MISTAKES = [
    Mistake(ONE_WAY, down=0),
    Mistake(ONE_WAY, up=0),
    Mistake("Every weight is nudged, not just `w[j]`.", lambda J, w, j, h: (J(w + h) - J(w - h)) / (2 * h)),
]


def descent_step(
    X: Array,
    y: Array,
    w: Array,
    b: float,
    gradient: Function,
    alpha: float,
    lambda_: float,
    *,
    rate: Function = lambda alpha, m: alpha,
    decay: float = 0,
    first: str | None = None,
) -> tuple[Array, float]:
    """`first` names the one of w and b that moves before the other's slope is measured."""
    step = rate(alpha, len(y))
    dj_db, dj_dw = gradient(X, y, w, b, lambda_)
    if first == "w":
        dj_db, _ = gradient(X, y, w - step * dj_dw, b, lambda_)
    if first == "b":
        _, dj_dw = gradient(X, y, w, b - step * dj_db, lambda_)
    return w - step * (dj_dw + decay * lambda_ / len(y) * w), b - step * dj_db


def step_cases(rng: Generator) -> Cases:
    for k, (X, y, w, b, lambda_) in enumerate(model.classification_cases(rng)):
        yield X, y, w, b, GRADIENTS[k % 2], positive(rng, 0.1 * (k + 1)), lambda_


STEP_MISTAKES = [
    Mistake("The step goes uphill. Subtract the slopes.", rate=lambda alpha, m: -alpha),
    Mistake("The slopes are divided by m a second time.", rate=lambda alpha, m: alpha / m),
    Mistake("The penalty is applied twice: `dj_dw` already holds (λ/m)·w.", decay=1),
    Mistake("b's slope is measured after w has moved. Call `gradient` once, then move both.", first="w"),
    Mistake("w's slope is measured after b has moved. Call `gradient` once, then move both.", first="b"),
]


def decay_step(
    w: Array,
    data_slope: Array,
    alpha: float,
    lambda_: float,
    m: int,
    *,
    share: Function = lambda alpha, m: alpha / m,
    rate: Function = lambda alpha, m: alpha,
    shrinks_last: bool = False,
) -> Array:
    step, factor = rate(alpha, m) * data_slope, 1 - lambda_ * share(alpha, m)
    return factor * (w - step) if shrinks_last else factor * w - step


def decay_cases(rng: Generator) -> Cases:
    """In the last, αλ is above m and the factor is negative."""
    for n, alpha, lambda_, m in [(1, 0.1, 2, 5), (2, 0.4, 0, 10), (3, 0.2, 8, 20), (5, 1, 6, 3)]:
        yield numbers(rng, n), numbers(rng, n), positive(rng, alpha), positive(rng, lambda_), m


DECAY_MISTAKES = [
    Mistake("The factor uses λ/(2m), where it needs λ/m.", share=lambda alpha, m: alpha / (2 * m)),
    Mistake("`data_slope` is divided by m, but it is already a mean.", rate=lambda alpha, m: alpha / m),
    Mistake("The data's step is shrunk too. Shrink w first, then take the step.", shrinks_last=True),
]

EXERCISES = {
    "numerical_slope": Exercise(numerical_slope, slope_cases, SLOPE_MISTAKES, ("the slope",)),
    "descent_step": Exercise(descent_step, step_cases, STEP_MISTAKES, ("w", "b")),
    "decay_step": Exercise(decay_step, decay_cases, DECAY_MISTAKES, ("the new w",)),
}
