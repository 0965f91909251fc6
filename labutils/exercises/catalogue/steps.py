"""The exercises on one step of gradient descent."""

from typing import Any

import numpy as np

from labutils.costs import compute_gradient_linear_reg
from labutils.exercises.catalogue.model_cases import model_cases
from labutils.exercises.exercise import Exercise, Function, Mistake
from labutils.validation.inputs import Array


def descent_step(
    X: Array,
    y: Array,
    w: Array,
    b: float,
    gradient: Function,
    alpha: float,
    lambda_: float,
    *,
    slopes: Function = lambda gradient, X, y, w, b, lambda_: gradient(X, y, w, b, lambda_),
    w_rate: Function = lambda alpha, m: alpha,
    b_rate: Function = lambda alpha, m: alpha,
    decay: float = 0,
) -> tuple[Array, float]:
    """The step, cut into the parts that a mistake can replace."""
    m = len(y)
    dj_db, dj_dw = slopes(gradient, X, y, w, b, lambda_)
    return w - w_rate(alpha, m) * (dj_dw + decay * lambda_ / m * w), b - b_rate(alpha, m) * dj_db


def decay_step(
    w: Array,
    data_slope: Array,
    alpha: float,
    lambda_: float,
    m: int,
    *,
    factor: Function = lambda alpha, lambda_, m: 1 - alpha * lambda_ / m,
    move: Function = lambda alpha, slope, m: -alpha * slope,
) -> Array:
    return factor(alpha, lambda_, m) * w + move(alpha, data_slope, m)


def _in_turn(w_first: bool) -> Function:
    def step(X: Array, y: Array, w: Array, b: float, *settings: Any) -> tuple[Array, float]:
        new_w, new_b = descent_step(X, y, w, b, *settings)
        if w_first:
            return new_w, descent_step(X, y, new_w, b, *settings)[1]
        return descent_step(X, y, w, new_b, *settings)[0], new_b

    return step


def _both_rates(message: str, rate: Function) -> Mistake:
    return Mistake(message, w_rate=rate, b_rate=rate)


EXERCISES = {
    "descent_step": Exercise(
        descent_step,
        [
            (X, y, w, b, compute_gradient_linear_reg, alpha, lambda_)
            for (X, y, w, b, lambda_), alpha in zip(
                model_cases("regression"), [0.1, 0.5, 0.2, 0.05, 0.3, 0.1, 0.4], strict=True
            )
        ],
        [
            _both_rates(
                "The sign is flipped, so the step goes uphill. Subtract the slopes.", lambda alpha, m: -alpha
            ),
            _both_rates("The slopes are not multiplied by `alpha`.", lambda alpha, m: 1),
            _both_rates(
                "The step is divided by m, which the gradient has already done.", lambda alpha, m: alpha / m
            ),
            Mistake(
                "b does not move. It has no penalty, but it still takes its step.", b_rate=lambda alpha, m: 0
            ),
            Mistake("w does not move. Return the new w, not the old one.", w_rate=lambda alpha, m: 0),
            Mistake("`dj_db` is not multiplied by `alpha`.", b_rate=lambda alpha, m: 1),
            Mistake("The penalty is applied twice: `dj_dw` already holds (λ/m)·w.", decay=1),
            Mistake(
                "The penalty is missing. Pass `lambda_` to `gradient`, not 0.",
                slopes=lambda gradient, X, y, w, b, lambda_: gradient(X, y, w, b, 0),
            ),
            Mistake(
                "`lambda_` is not passed to `gradient`, which falls back on its default.",
                slopes=lambda gradient, X, y, w, b, lambda_: gradient(X, y, w, b),
            ),
            Mistake(
                "The slopes are swapped: `gradient` returns `dj_db` first, then `dj_dw`.",
                slopes=lambda gradient, *arguments: gradient(*arguments)[::-1],
            ),
            Mistake(
                "b's slope is measured after w has moved. Call `gradient` once, then move both.",
                _in_turn(True),
            ),
            Mistake(
                "w's slope is measured after b has moved. Call `gradient` once, then move both.",
                _in_turn(False),
            ),
        ],
        returns=("w", "b"),
    ),
    "decay_step": Exercise(
        decay_step,
        [
            (np.array([2.0]), np.array([0.5]), 0.1, 3.0, 5),
            (np.array([1.0, -2.0]), np.array([0.4, 0.3]), 0.5, 0.0, 10),
            (np.array([-0.6, 1.5, 0.8]), np.array([1.2, -0.7, 0.1]), 0.3, 8.0, 20),
        ],
        [
            Mistake("The weights do not decay. Multiply w by 1 − αλ/m.", factor=lambda alpha, lambda_, m: 1),
            Mistake("The factor lacks α. It is 1 − αλ/m.", factor=lambda alpha, lambda_, m: 1 - lambda_ / m),
            Mistake(
                "The factor lacks 1/m. It is 1 − αλ/m.", factor=lambda alpha, lambda_, m: 1 - alpha * lambda_
            ),
            Mistake(
                "The factor uses λ/(2m), where it needs λ/m, as the gradient does.",
                factor=lambda alpha, lambda_, m: 1 - alpha * lambda_ / (2 * m),
            ),
            Mistake(
                "The factor's sign is flipped, so the weights grow. It is 1 − αλ/m.",
                factor=lambda alpha, lambda_, m: 1 + alpha * lambda_ / m,
            ),
            Mistake(
                "w is multiplied by αλ/m, the share that it should lose. It keeps 1 − αλ/m.",
                factor=lambda alpha, lambda_, m: alpha * lambda_ / m,
            ),
            Mistake("The data's step goes uphill. Subtract it.", move=lambda alpha, slope, m: alpha * slope),
            Mistake("`data_slope` is not multiplied by `alpha`.", move=lambda alpha, slope, m: -slope),
            Mistake(
                "The data's step is missing. Subtract α times `data_slope`.", move=lambda alpha, slope, m: 0
            ),
            Mistake(
                "`data_slope` is divided by m, but it is already a mean over the examples.",
                move=lambda alpha, slope, m: -alpha * slope / m,
            ),
            Mistake(
                "The data's step is shrunk too. Shrink w first, then take the step.",
                lambda w, slope, alpha, lambda_, m: decay_step(
                    w - alpha * slope, 0 * slope, alpha, lambda_, m
                ),
            ),
        ],
        returns=("the new w",),
    ),
}
