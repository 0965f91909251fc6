"""Newton's method for the logistic cost: gradient descent that also uses the curvature."""

import math
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from labutils.costs import logistic_loss
from labutils.solvers.design import Design
from labutils.solvers.normal_equation import EPSILON, IllConditioned
from labutils.validation.inputs import Array

MOST_STEPS = 1000
TOLERANCE = 1e-11  # on the error left in the logits
SEPARATED = math.log(99)
"""Without a minimum to reach, stop once every example is given 99% for its own class."""
COSTLY_HESSIAN = 1e6  # multiplications
SAMPLE_STEP = 12
STRETCH = 1.5


def minimise(
    A: Design,
    y: Array,
    penalty: Array,
    start: Array | None = None,
    condition_of: Callable[[Array], float] | None = None,
    tolerance: float = TOLERANCE,
) -> tuple[Array, bool]:
    """The θ that minimises Σ loss(Aθ, y) + θᵀ·penalty·θ/2, and whether there is such a minimum.

    Unless A is known to be well conditioned, pass `condition_of`, which is shown the Hessian of the
    losses. It and this function then raise `IllConditioned` rather than go on unsafely.
    """
    theta, z, cost = _first_guess(A, y, penalty) if start is None else (start, A.times(start), None)
    unpenalised, costly = not penalty.any(), len(y) * penalty.size > COSTLY_HESSIAN
    not_y, fresh, last_move, condition = 1 - y, True, math.inf, math.inf if condition_of else 1

    for _ in range(MOST_STEPS):
        odds_against = np.exp(np.minimum(-z, 700))
        f = 1 / (1 + odds_against)
        not_f = odds_against * f  # 1 − f, without rounding to 0 when f is near 1
        error = f * not_y - not_f * y
        if fresh:
            hessian, gradient = A.gram(error, f * not_f)
            if condition_of and condition > 1e5:
                condition = condition_of(hessian)
            hessian += penalty
            singular = False
            try:
                np.linalg.cholesky(hessian)
            except np.linalg.LinAlgError:
                singular = True
            if singular and condition_of:
                raise IllConditioned
            if singular and unpenalised:  # some direction affects only examples that are already certain
                return theta, False
            if singular:
                hessian += np.diag(1e-12 * hessian.diagonal() + 1e-300)
        else:
            gradient = A.transpose_times(error)
        gradient += penalty @ theta
        scale = hessian.diagonal() ** -0.5
        step = -scale * np.linalg.solve(hessian * scale * scale[:, None], scale * gradient)
        move = math.sqrt(abs(gradient @ step) / (hessian[0, 0] + 1e-300))  # of the uncertain logits
        if not math.isfinite(move):
            raise IllConditioned

        dz = A.times(step)
        largest = max(dz.max(), -dz.min())
        if largest > 1.5:  # a shorter step always lowers the cost; a longer one may overshoot
            share, cost = _backtrack(z, dz, y, theta, step, penalty, cost)
            if costly and share == 1 and last_move == math.inf:  # from zero, Newton's first step falls short
                farther = total_cost(z + STRETCH * dz, y, theta + STRETCH * step, penalty)
                share, cost = (STRETCH, farther) if farther < cost else (share, cost)
            step, dz = share * step, share * dz
        else:
            cost = None
        theta, z = theta + step, z + dz

        if unpenalised and _has_no_minimum(z, dz, y, move, largest):
            return theta, False
        error_left = move * (max(largest, condition * EPSILON) if fresh else move / last_move)
        only_round_off = move < 1e-14 or (fresh and largest < 0.01 and move > last_move / 2)
        if (largest < 0.5 and error_left < tolerance) or only_round_off:
            return theta, True
        # Near the minimum the curvature barely changes, so a costly Hessian serves while it works.
        serves = move < (0.03 if fresh and last_move < math.inf else min(0.15, last_move / 15))
        fresh, last_move = not (costly and serves), move
    raise ArithmeticError(f"The logistic fit had not settled after {MOST_STEPS} steps. Raise lambda_.")


def _first_guess(A: Design, y: Array, penalty: Array) -> tuple[Array, Array, float | None]:
    """θ, Aθ and perhaps the cost: for zero weights or, where rows are plentiful, for a sample's fit."""
    sample, positives = y[::SAMPLE_STEP], y.sum()
    if len(sample) > 200 and min(sample.sum(), len(sample) - sample.sum()) > max(100, 15 * len(penalty)):
        with suppress(ArithmeticError):  # any trouble will show again in the whole
            theta, converged = minimise(A.every(SAMPLE_STEP), sample, penalty / SAMPLE_STEP, tolerance=0.02)
            z = A.times(theta)
            cost = total_cost(z, y, theta, penalty)
            # A sample that is nearly separable is overconfident, and a worse start than none.
            if converged and cost < len(y) * math.log(2):
                return theta, z, cost
    theta = np.zeros(len(penalty))
    theta[0] = math.log(positives / (len(y) - positives))
    return theta, np.full(len(y), theta[0]), None


def total_cost(z: Array, y: Array, theta: Array, penalty: Array) -> float:
    """What `minimise` minimises, given z = Aθ."""
    return logistic_loss(z, y).sum() + theta @ penalty @ theta / 2


def _backtrack(
    z: Array, dz: Array, y: Array, theta: Array, step: Array, penalty: Array, cost: float | None
) -> tuple[float, float]:
    """Halve the step until the cost does not rise. Returns the share of it to take, and the new cost."""

    def cost_at(share: float) -> float:
        return total_cost(z + share * dz, y, theta + share * step, penalty)

    share, before = 1.0, cost_at(0) if cost is None else cost
    while (after := cost_at(share)) > before * (1 + 1e-13) and share * np.abs(dz).max() > 1.5:
        share /= 2
    return share, after


def _has_no_minimum(z: Array, dz: Array, y: Array, move: float, largest: float) -> bool:
    def worst_margin(logits: Array) -> float:
        return np.where(y == 1, logits, np.where(y == 0, -logits, -np.abs(logits))).min()

    if worst_margin(z) > SEPARATED:
        return True
    # Separable but for ties: the tied examples have settled, and the others still march outward.
    return largest >= 0.5 and (move < 1e-8 or (move < 1e-4 and worst_margin(dz) > -1e-10 * largest))
