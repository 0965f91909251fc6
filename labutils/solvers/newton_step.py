"""One step of Newton's method, H·step = −gradient, or of BFGS where a new Hessian H costs too much.

See Nocedal and Wright, Numerical Optimization, chapters 3 and 6.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from labutils.aliases import Array
from labutils.solvers.design import Design
from labutils.solvers.normal_equation import EPSILON, HARMLESS_CONDITION, TINY, scaled_solve

DAMPING = 1e-13  # the share of its diagonal that makes a singular Hessian solvable
LARGEST_EXPONENT = 700  # e^710 overflows
COSTLY_HESSIAN = 1e6  # multiplications
NEAR = 0.5  # after a smaller move than this, a costly Hessian gets a BFGS update instead


@dataclass(slots=True)
class Step:
    dtheta: Array
    dz: Array
    """The change in each logit."""
    move: float
    """About the root mean square of dz, weighted by curvature, so that certain examples hardly count."""
    largest: float
    """The most that any one logit moves."""
    last_move: float
    hessian: Array
    """The last exact one."""
    exact: bool
    """Whether this step used the exact Hessian, rather than a BFGS update."""
    condition: float

    @property
    def contraction(self) -> float:
        """The next step's likely size, as a share of this one's. With an exact Hessian the error squares."""
        return max(self.largest, self.condition * EPSILON) if self.exact else self.move / self.last_move


class Stepper:
    """Finds each step. A Hessian takes m·n² multiplications, so near the minimum a costly one is reused."""

    def __init__(self, A: Design, y: Array, penalty: Array, condition_of: Callable[[Array], float]) -> None:
        self._A, self._y, self._penalty, self._condition_of = A, y, penalty, condition_of
        self.costly = len(y) * penalty.size > COSTLY_HESSIAN
        self._last: Step | None = None
        self._gradient = self._inverse = np.zeros(0)

    def step_from(self, theta: Array, z: Array) -> Step:
        last, (error, curvature) = self._last, loss_derivatives(z, self._y)
        last_move, condition = (last.move, last.condition) if last else (math.inf, math.inf)
        reuse = last is not None and self.costly and last.move < min(NEAR, last.last_move / 2)
        if last and reuse:
            hessian, gradient = last.hessian, self._A.transpose_times(error) + self._penalty @ theta
            inverse = scaled_solve(_damped(hessian), np.eye(len(theta))) if last.exact else self._inverse
            self._inverse = _bfgs_update(inverse, last.dtheta, gradient - self._gradient)
            dtheta = -gradient @ self._inverse
            decrement = abs(float(gradient @ dtheta))
        else:
            if self.costly and not theta[1:].any():  # every row has the same curvature, so none needs scaling
                hessian, gradient = self._A.gram(error)
                hessian *= curvature[0]
            else:
                hessian, gradient = self._A.gram(error, curvature)
            if condition > HARMLESS_CONDITION:
                condition = self._condition_of(hessian)
            hessian += self._penalty
            gradient += self._penalty @ theta
            dtheta, decrement = _solve(hessian, gradient, any_units=condition > 1)

        dz, move = self._A.times(dtheta), math.sqrt(decrement / (hessian[0, 0] + TINY))
        step = Step(dtheta, dz, move, np.abs(dz).max(), last_move, hessian, not reuse, condition)
        self._last, self._gradient = step, gradient
        return step


def loss_derivatives(z: Array, y: Array) -> tuple[Array, Array]:
    """Each loss's first and second derivative in z: f − y and f·(1 − f)."""
    odds_against = np.exp(np.minimum(-z, LARGEST_EXPONENT))
    f = 1 / (1 + odds_against)
    not_f = odds_against * f  # 1 − f, without rounding to 0 when f is near 1
    return f * (1 - y) - not_f * y, f * not_f


def _solve(hessian: Array, gradient: Array, any_units: bool) -> tuple[Array, float]:
    """The Newton step, and the squared Newton decrement: twice the fall in cost that it predicts."""
    solve: Callable[..., Any] = scaled_solve if any_units else np.linalg.solve
    with suppress(np.linalg.LinAlgError):
        ascent = solve(hessian, gradient)
        if (decrement := gradient @ ascent) >= 0:
            return -ascent, decrement
    ascent = scaled_solve(_damped(hessian), gradient)
    return -ascent, abs(float(gradient @ ascent))


def _damped(hessian: Array) -> Array:
    return hessian + np.diag(DAMPING * hessian.diagonal() + TINY)


def _bfgs_update(inverse: Array, step: Array, change: Array) -> Array:
    """Make the inverse Hessian agree with the last step's change in the gradient."""
    curvature, expected = change @ step, change @ inverse
    if not curvature > 0:
        return inverse
    miss = (step * (1 + change @ expected / curvature) / 2 - expected) / curvature
    return inverse + np.array([step, miss]).T @ np.array([miss, step])
