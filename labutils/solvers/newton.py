"""Newton's method for the logistic cost: gradient descent that also uses the curvature.

`textbook_newton` is the whole idea. `minimise` is safe and quick on any data, in four stages: the step
(newton_step.py), a line search, a test for separation, and the rule for stopping. The method is damped Newton
(Nocedal and Wright, Numerical Optimization, chapter 3). The kinds of separation are those of Albert and
Anderson (1984).
"""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from labutils.aliases import Array
from labutils.costs import logistic_loss, sigmoid
from labutils.solvers.design import Design
from labutils.solvers.newton_step import Step, Stepper
from labutils.solvers.normal_equation import EPSILON

MOST_STEPS = 1000
TOLERANCE = 1e-11  # on the error left in the logits
SAFE_CHANGE = 1.5  # a Newton step that changes no logit by more than this always lowers the cost
FIRST_STEP_SIZE = 1.5  # the curvature is greatest at zero weights, so a full step from there falls short
DIVERGING = 0.5  # a logit on its way to infinity gains about 1 with each step
STALLED = 0.01  # steps that change no logit by this much shrink fast, unless they are round-off
SEPARATED = math.log(99)  # with no minimum to reach, stop once every example gets 99% for its own class
TIES_SETTLED, ALL_SETTLED, ROUND_OFF = 1e-4, 1e-8, 1e-14  # thresholds on `Step.move`
SAMPLE_STEP, ROWS_PER_WEIGHT, SAMPLE_TOLERANCE = 12, 15, 0.02  # for a warm start from every 12th row


def textbook_newton(A: Array, y: Array, penalty: Array, steps: int = 10) -> Array:
    """The θ that minimises Σ loss(Aθ, y) + θᵀ·penalty·θ/2, if the data is well behaved."""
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
    theta = _warm_start(A, y, penalty) if start is None else start
    z, unpenalised = A.times(theta), not penalty.any()
    stepper, cost = Stepper(A, y, penalty, condition_of), partial(total_cost, y=y, penalty=penalty)
    for _ in range(MOST_STEPS):
        step = stepper.step_from(theta, z)
        if _is_flat(step, unpenalised):
            return theta, not unpenalised

        if step.largest > SAFE_CHANGE:
            step_size = FIRST_STEP_SIZE if stepper.costly and not theta[1:].any() else 1.0
            step_size *= line_search(cost, z, step_size * step.dz, theta, step_size * step.dtheta)
            step.dtheta, step.dz = step_size * step.dtheta, step_size * step.dz
        theta, z = theta + step.dtheta, z + step.dz

        if unpenalised and _is_separated(step, z, y):
            return theta, False
        if _has_settled(step, z, tolerance):
            return theta, True
    raise ArithmeticError(f"The logistic fit had not settled after {MOST_STEPS} steps. Raise lambda_.")


def total_cost(z: Array, theta: Array, y: Array, penalty: Array) -> float:
    """What `minimise` minimises, given z = Aθ."""
    return logistic_loss(z, y).sum() + theta @ penalty @ theta / 2


def intercept_only(y: Array, size: int) -> Array:
    """Zero weights, and the b that suits them."""
    return np.append(math.log(y.sum() / (1 - y).sum()), np.zeros(size - 1))


def _warm_start(A: Design, y: Array, penalty: Array) -> Array:
    """Zero weights or, where rows are plentiful, the fit to a sample of them."""
    sample, flat = y[::SAMPLE_STEP], intercept_only(y, len(penalty))
    if min(sample.sum(), len(sample) - sample.sum()) > ROWS_PER_WEIGHT * len(penalty):
        with suppress(ArithmeticError):  # any trouble will show again in the whole
            theta, _ = minimise(
                A.every(SAMPLE_STEP), sample, penalty / SAMPLE_STEP, tolerance=SAMPLE_TOLERANCE
            )
            # A sample that is nearly separable is overconfident, and a worse start than none.
            if total_cost(A.times(theta), theta, y, penalty) < len(y) * logistic_loss(flat[0], y.mean()):
                return theta
    return flat


def line_search(
    cost: Callable[[Array, Array], float], z: Array, dz: Array, theta: Array, step: Array
) -> float:
    """The step size, by backtracking: halve it until the cost does not rise, or the step is surely safe."""
    step_size, largest, ceiling = 1.0, np.abs(dz).max(), cost(z, theta) * (1 + ROUND_OFF)
    while step_size * largest > SAFE_CHANGE and cost(z + step_size * dz, theta + step_size * step) > ceiling:
        step_size /= 2
    return step_size


def _has_settled(step: Step, z: Array, tolerance: float) -> bool:
    """Stopping: the steps have stalled in round-off, or the next is not worth taking."""
    if step.move < ROUND_OFF or (step.exact and step.largest < STALLED and step.move > step.last_move / 2):
        return True
    if step.largest > DIVERGING or step.move * step.contraction > tolerance:
        return False
    # A weight that only nearly certain examples depend on hardly shows in `move`.
    return step.largest * step.contraction < tolerance * (1 + np.abs(z).max())


def _is_flat(step: Step, unpenalised: bool) -> bool:
    """Stopping: only examples that are already certain move, and the curvature that way is round-off."""
    # With no penalty to give that direction a curvature, further steps would only wander.
    if step.largest <= STALLED or not (unpenalised or step.move < TIES_SETTLED):
        return False
    return bool(
        step.dtheta @ step.hessian @ step.dtheta < ROUND_OFF * step.hessian.diagonal() @ step.dtheta**2
    )


def _is_separated(step: Step, z: Array, y: Array) -> bool:
    """Separation: without a penalty, larger weights would lower the cost for ever."""

    def worst_margin(logits: Array) -> float:
        return np.where(y == 1, logits, np.where(y == 0, -logits, -np.abs(logits))).min()

    if worst_margin(z) > SEPARATED:
        return True
    # Quasi-complete separation: the tied examples have settled, and the others' logits still grow.
    if step.move > TIES_SETTLED:
        return False
    # A far outlier's logit moves a long way too, but by a tiny fraction of itself.
    if not np.any(np.abs(step.dz) >= np.maximum(DIVERGING, np.abs(z) / MOST_STEPS)):
        return False
    return step.move < ALL_SETTLED or worst_margin(step.dz) > -EPSILON * step.largest
