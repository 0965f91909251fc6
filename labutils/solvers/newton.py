"""Newton's method for the logistic cost: gradient descent that also uses the curvature.

`textbook_newton` is the whole idea. `minimise` adds what it takes to be safe and quick on any data.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from labutils.costs import logistic_loss, sigmoid
from labutils.solvers.design import Design
from labutils.solvers.normal_equation import EPSILON, HARMLESS_CONDITION, TINY, scaled_solve
from labutils.validation.inputs import Array

MOST_STEPS = 1000
TOLERANCE = 1e-11  # on the error left in the logits
SAFE_CHANGE = 1.5  # a Newton step that changes no logit by more than this always lowers the cost
STRETCH = 1.5  # the curvature is greatest at zero weights, so a long step from there falls short
MARCHING = 0.5  # a logit on its way to infinity gains about 1 with each step
STALLED = 0.01  # steps that change no logit by this much shrink fast, unless they are round-off
SEPARATED = math.log(99)  # with no minimum to reach, stop once every example gets 99% for its own class
TIES_SETTLED, ALL_SETTLED, ROUND_OFF = 1e-4, 1e-8, 1e-14  # ever smaller moves of the uncertain logits
DAMPING = 1e-13  # the share of its diagonal that makes a singular Hessian solvable
LARGEST_EXPONENT = 700  # e^710 overflows
COSTLY_HESSIAN = 1e6  # multiplications
NEAR = 0.5  # after a smaller move than this, a costly Hessian is corrected instead of made anew
SAMPLE_STEP, ROWS_PER_WEIGHT, SAMPLE_TOLERANCE = 12, 15, 0.02


def textbook_newton(A: Array, y: Array, penalty: Array, steps: int = 10) -> Array:
    """The θ that minimises Σ loss(Aθ, y) + θᵀ·penalty·θ/2, if the data is kind."""
    theta = np.zeros(A.shape[1])
    for _ in range(steps):
        f = sigmoid(A @ theta)
        gradient = A.T @ (f - y) + penalty @ theta
        hessian = A.T * (f * (1 - f)) @ A + penalty
        theta -= np.linalg.solve(hessian, gradient)
    return theta


def minimise(
    A: Design,
    y: Array,
    penalty: Array,
    start: Array | None = None,
    condition_of: Callable[[Array], float] = lambda _: 1,
    tolerance: float = TOLERANCE,
) -> tuple[Array, bool]:
    """The same θ for any data, and whether the cost has a minimum at all.

    Unless A is well conditioned, pass a `condition_of` that raises if the losses' Hessian is unsafe.
    """
    theta = _first_guess(A, y, penalty) if start is None else start
    z, unpenalised, costly = A.times(theta), not penalty.any(), len(y) * penalty.size > COSTLY_HESSIAN
    cost = partial(total_cost, y=y, penalty=penalty)
    fresh, last_move, condition = True, math.inf, math.inf
    step = gradient = theta  # not read before they are set
    for _ in range(MOST_STEPS):
        error, curvature = loss_slopes(z, y)
        if fresh:
            hessian, gradient = A.gram(error, curvature)
            condition = condition_of(hessian) if condition > HARMLESS_CONDITION else condition
            hessian += penalty
            gradient += penalty @ theta
        else:
            before, gradient = gradient, A.transpose_times(error) + penalty @ theta
            hessian = _corrected(hessian, step, gradient - before)

        step, gain = _newton_step(hessian, gradient, any_units=condition > 1)
        dz = A.times(step)
        # Two measures of the step: how far the uncertain logits move, and the most that any one does.
        move, largest = math.sqrt(gain / (hessian[0, 0] + TINY)), np.abs(dz).max()
        if move < TIES_SETTLED and largest > STALLED and _is_flat(hessian, step):
            return theta, not unpenalised
        if largest > SAFE_CHANGE:
            share = STRETCH if costly and not theta[1:].any() else 1.0
            if share > 1 or not _surely_descends(dz, largest, curvature, gain):
                share *= line_search(cost, z, share * dz, theta, share * step)
                step, dz = share * step, share * dz
        theta, z = theta + step, z + dz

        if unpenalised and _is_separated(z, dz, y, move, largest):
            return theta, False
        shrinkage = max(largest, condition * EPSILON) if fresh else move / last_move
        stalled = move < ROUND_OFF or (fresh and largest < STALLED and move > last_move / 2)
        if stalled or _has_settled(z, move, largest, shrinkage, tolerance):
            return theta, True
        fresh, last_move = not (costly and move < min(NEAR, last_move / 2)), move
    raise ArithmeticError(f"The logistic fit had not settled after {MOST_STEPS} steps. Raise lambda_.")


def total_cost(z: Array, theta: Array, y: Array, penalty: Array) -> float:
    """What `minimise` minimises, given z = Aθ."""
    return logistic_loss(z, y).sum() + theta @ penalty @ theta / 2


def loss_slopes(z: Array, y: Array) -> tuple[Array, Array]:
    """Each loss's first and second derivative in z: f − y and f·(1 − f)."""
    odds_against = np.exp(np.minimum(-z, LARGEST_EXPONENT))
    f = 1 / (1 + odds_against)
    not_f = odds_against * f  # 1 − f, without rounding to 0 when f is near 1
    return f * (1 - y) - not_f * y, f * not_f


def flat_start(y: Array, size: int) -> Array:
    """Zero weights, and the b that suits them."""
    return np.append(math.log(y.sum() / (1 - y).sum()), np.zeros(size - 1))


def _first_guess(A: Design, y: Array, penalty: Array) -> Array:
    """Zero weights or, where rows are plentiful, the fit to a sample of them."""
    sample, flat = y[::SAMPLE_STEP], flat_start(y, len(penalty))
    if min(sample.sum(), len(sample) - sample.sum()) > ROWS_PER_WEIGHT * len(penalty):
        with suppress(ArithmeticError):  # any trouble will show again in the whole
            theta, _ = minimise(
                A.every(SAMPLE_STEP), sample, penalty / SAMPLE_STEP, tolerance=SAMPLE_TOLERANCE
            )
            # A sample that is nearly separable is overconfident, and a worse start than none.
            if total_cost(A.times(theta), theta, y, penalty) < len(y) * logistic_loss(flat[0], y.mean()):
                return theta
    return flat


def _newton_step(hessian: Array, gradient: Array, any_units: bool) -> tuple[Array, float]:
    """The step to the bottom of the matching quadratic, and twice the gain that it promises."""
    solve: Callable[..., Any] = scaled_solve if any_units else np.linalg.solve
    with suppress(np.linalg.LinAlgError):
        rise = solve(hessian, gradient)
        if (gain := gradient @ rise) >= 0:
            return -rise, gain
    rise = scaled_solve(damped(hessian), gradient)
    return -rise, abs(float(gradient @ rise))


def damped(hessian: Array) -> Array:
    return hessian + np.diag(DAMPING * hessian.diagonal() + TINY)


def _corrected(hessian: Array, step: Array, change: Array) -> Array:
    """The BFGS update: make the Hessian agree with the change in the gradient over the last step."""
    expected = hessian @ step
    if not min(change @ step, expected @ step) > 0:
        return hessian
    return (
        hessian
        + np.outer(change, change / (change @ step))
        - np.outer(expected, expected / (expected @ step))
    )


def _surely_descends(dz: Array, largest: float, curvature: Array, gain: float) -> bool:
    """Along the step, a loss's curvature grows by a factor of e^|dz| at most."""
    return largest < LARGEST_EXPONENT / 2 and float(curvature @ (dz * dz * np.exp(np.abs(dz)))) < 2 * gain


def line_search(
    cost: Callable[[Array, Array], float], z: Array, dz: Array, theta: Array, step: Array
) -> float:
    """The line search: the share of a long step to take. Halve it until the cost does not rise."""
    share, largest, ceiling = 1.0, np.abs(dz).max(), cost(z, theta) * (1 + ROUND_OFF)
    while share * largest > SAFE_CHANGE and cost(z + share * dz, theta + share * step) > ceiling:
        share /= 2
    return share


def _has_settled(z: Array, move: float, largest: float, shrinkage: float, tolerance: float) -> bool:
    """Stopping: the next step would be `shrinkage` times this one, and is not worth taking."""
    if largest > MARCHING or move * shrinkage > tolerance:
        return False
    # A weight that only nearly certain examples depend on hardly shows in `move`.
    return largest * shrinkage < tolerance * (1 + np.abs(z).max())


def _is_flat(hessian: Array, step: Array) -> bool:
    """Stopping: the curvature along this step is lost in round-off."""
    return bool(step @ hessian @ step < ROUND_OFF * hessian.diagonal() @ step**2)


def _is_separated(z: Array, dz: Array, y: Array, move: float, largest: float) -> bool:
    """Separation: without a penalty, larger weights would lower the cost for ever."""

    def worst_margin(logits: Array) -> float:
        return np.where(y == 1, logits, np.where(y == 0, -logits, -np.abs(logits))).min()

    # Separable but for ties: the tied examples have settled, and the others still march outward.
    ties_settled = move < ALL_SETTLED or (move < TIES_SETTLED and worst_margin(dz) > -TOLERANCE * largest)
    return worst_margin(z) > SEPARATED or (ties_settled and largest >= MARCHING)
