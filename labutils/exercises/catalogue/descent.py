"""The exercises on measuring a slope, and on one step down it."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array
from labutils.costs import compute_gradient_linear_reg, compute_gradient_logistic_reg
from labutils.exercises.catalogue import linear_model as model
from labutils.exercises.catalogue.random_inputs import numbers, positive
from labutils.exercises.exercise import Case, Cases, Exercise, Function, Mistake

GRADIENTS: list[Function] = [compute_gradient_linear_reg, compute_gradient_logistic_reg]


def numerical_slope(
    J: Function, w: Array, j: int, h: float, *, up: int = 1, down: int = 1, run: int = 2
) -> float:
    nudge = h * np.eye(len(w))[j]
    return (J(w + up * nudge) - J(w - down * nudge)) / (run * h)


def _cubic(w: Array) -> float:
    """the function (Σ wⱼ)³ + Σ wⱼ²"""
    return np.sum(w) ** 3 + np.sum(np.square(w))


def _quartic(w: Array) -> float:
    """the function (Σ wⱼ²)²"""
    return np.sum(np.square(w)) ** 2


def slope_cases(rng: Generator) -> Cases:
    """One h is above 1, which tells a nudge cut to a whole number from no nudge at all."""
    for n, j, scale in [(2, 0, 0.1), (3, 2, 0.2), (4, 1, 1), (5, 3, 0.05), (6, 5, 0.3)]:
        yield _quartic if n % 2 else _cubic, numbers(rng, n), j, positive(rng, scale)


def one_array_twice(answer: Function, solution: Function, cases: Sequence[Case]) -> str | None:
    points: list[Array] = []

    def J(w: Array) -> float:
        points.append(w)
        return _cubic(w)

    if not answer(J, *cases[-1][1:]).any() and len(points) == 2 and np.shares_memory(points[0], points[1]):
        return "The slope is always 0, as J gets one array twice. `up = w` makes no copy: use `w.copy()`."
    return None


ONE_WAY = "This looks one way only. Nudge wⱼ both up and down: it is more accurate."
SLOPE_MISTAKES = [
    Mistake("The slope is twice too large. The two points are 2h apart.", run=1),
    Mistake("The sign is flipped. Take J below from J above.", run=-2),
    Mistake(ONE_WAY, down=0, run=1),
    Mistake(ONE_WAY, up=0, run=1),
    Mistake("The slope is about half what it should be. Is the second point w itself?", down=0),
    Mistake("Every weight is nudged, not just `w[j]`.", lambda J, w, j, h: (J(w + h) - J(w - h)) / (2 * h)),
    Mistake(
        "The difference is multiplied by h. `/ 2 * h` divides by 2 only: write `/ (2 * h)`.",
        lambda J, w, j, h: numerical_slope(J, w, j, h) * h**2,
    ),
    Mistake(
        "J is given one number. It needs all of w, with only `w[j]` changed.",
        lambda J, w, j, h: (J(w[j] + h) - J(w[j] - h)) / (2 * h),
    ),
    Mistake(
        "The nudge is cut to a whole number, as in an array of integers. `np.zeros(len(w))` holds floats.",
        lambda J, w, j, h: numerical_slope(J, w, j, int(h)) * int(h) / h if h >= 1 else 0,
    ),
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
    slopes: Function = lambda grad, point, lambda_: grad(*point, lambda_),
    rates: Function = lambda alpha, m: (alpha, alpha),
    decay: float = 0,
    first: str | None = None,
) -> tuple[Array, float]:
    """`rates` gives α for w and for b. `first` names one that moves before the other's slope is measured."""
    w_rate, b_rate = rates(alpha, len(y))
    dj_db, dj_dw = slopes(gradient, (X, y, w, b), lambda_)
    if first == "w":
        dj_db, _ = slopes(gradient, (X, y, w - w_rate * dj_dw, b), lambda_)
    if first == "b":
        _, dj_dw = slopes(gradient, (X, y, w, b - b_rate * dj_db), lambda_)
    return w - w_rate * (dj_dw + decay * lambda_ / len(y) * w), b - b_rate * dj_db


def step_cases(rng: Generator) -> Cases:
    for k, (X, y, w, b, lambda_) in enumerate(model.classification_cases(rng)):
        yield X, y, w, b, GRADIENTS[k % 2], positive(rng, 0.1 * (k + 1)), lambda_


STEP_MISTAKES = [
    Mistake("The step goes uphill. Subtract the slopes.", rates=lambda alpha, m: (-alpha, -alpha)),
    Mistake("The slopes are not multiplied by `alpha`.", rates=lambda alpha, m: (1, 1)),
    Mistake("The slopes are divided by m a second time.", rates=lambda alpha, m: (alpha / m, alpha / m)),
    Mistake("b does not move. It has no penalty, but it still steps.", rates=lambda alpha, m: (alpha, 0)),
    Mistake("w does not move. Return the new w, not the old one.", rates=lambda alpha, m: (0, alpha)),
    Mistake("`dj_db` is not multiplied by `alpha`.", rates=lambda alpha, m: (alpha, 1)),
    Mistake("The penalty is applied twice: `dj_dw` already holds (λ/m)·w.", decay=1),
    Mistake("b's slope is measured after w has moved. Call `gradient` once, then move both.", first="w"),
    Mistake("w's slope is measured after b has moved. Call `gradient` once, then move both.", first="b"),
    Mistake("The penalty is missing. Pass `lambda_` on.", slopes=lambda grad, point, _: grad(*point, 0)),
    Mistake("`lambda_` is not passed to `gradient`.", slopes=lambda grad, point, _: grad(*point)),
    Mistake(
        "The slopes are swapped: `gradient` returns `dj_db` first, then `dj_dw`.",
        slopes=lambda grad, point, lambda_: grad(*point, lambda_)[::-1],
    ),
    Mistake(
        "This always takes the linear gradient. Call the `gradient` that you are given.",
        slopes=lambda _, point, lambda_: GRADIENTS[0](*point, lambda_),
    ),
]


def decay_step(
    w: Array,
    data_slope: Array,
    alpha: float,
    lambda_: float,
    m: int,
    *,
    share: Function = lambda alpha, m: alpha / m,
    shrink: Function = lambda w, lost: (1 - lost) * w,
    rate: Function = lambda alpha, m: alpha,
    shrinks_last: bool = False,
) -> Array:
    step, lost = rate(alpha, m) * data_slope, lambda_ * share(alpha, m)
    return shrink(w - step, lost) if shrinks_last else shrink(w, lost) - step


def decay_cases(rng: Generator) -> Cases:
    """In the last, αλ is above m and the factor is negative."""
    for n, alpha, lambda_, m in [(1, 0.1, 2, 5), (2, 0.4, 0, 10), (3, 0.2, 8, 20), (5, 1, 6, 3)]:
        yield numbers(rng, n), numbers(rng, n), positive(rng, alpha), positive(rng, lambda_), m


BRACKETS = "The factor needs brackets, so that all of it multiplies w: `(1 - alpha * lambda_ / m) * w`."
DECAY_MISTAKES = [
    Mistake("The weights do not decay. Multiply w by 1 − αλ/m.", shrink=lambda w, lost: w),
    Mistake("The factor lacks α. It is 1 − αλ/m.", share=lambda alpha, m: 1 / m),
    Mistake("The factor lacks 1/m. It is 1 − αλ/m.", share=lambda alpha, m: alpha),
    Mistake("The factor uses λ/(2m), where it needs λ/m.", share=lambda alpha, m: alpha / (2 * m)),
    Mistake("The factor's sign is flipped, so the weights grow.", share=lambda alpha, m: -alpha / m),
    Mistake("w keeps αλ/m, the share that it should lose. It needs 1 − αλ/m.", shrink=np.multiply),
    Mistake(BRACKETS, shrink=lambda w, lost: 1 - lost * w),
    Mistake(BRACKETS, shrink=lambda w, lost: w * 1 - lost),
    Mistake("The data's step goes uphill. Subtract it.", rate=lambda alpha, m: -alpha),
    Mistake("`data_slope` is not multiplied by `alpha`.", rate=lambda alpha, m: 1),
    Mistake("The data's step is missing. Subtract α times `data_slope`.", rate=lambda alpha, m: 0),
    Mistake("`data_slope` is divided by m, but it is already a mean.", rate=lambda alpha, m: alpha / m),
    Mistake("The data's step is shrunk too. Shrink w first, then take the step.", shrinks_last=True),
]

EXERCISES = {
    "numerical_slope": Exercise(
        numerical_slope, slope_cases, SLOPE_MISTAKES, ("the slope",), symptoms=[one_array_twice]
    ),
    "descent_step": Exercise(descent_step, step_cases, STEP_MISTAKES, ("w", "b")),
    "decay_step": Exercise(decay_step, decay_cases, DECAY_MISTAKES, ("the new w",)),
}
