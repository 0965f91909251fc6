"""The lasso, by an active-set method (Osborne, Presnell and Turlach, 2000).

Given the signs of the active (non-zero) weights, the penalty is linear and the fit is least squares. At the
minimum, a column's correlation with the residuals is ±λ if it is active, and no larger if it is not.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial

import numpy as np

from labutils.aliases import Array
from labutils.costs import logistic_loss
from labutils.solvers import newton
from labutils.solvers.newton_step import loss_derivatives
from labutils.solvers.normal_equation import EPSILON, TINY, IllConditioned
from labutils.solvers.sweep import Tableau

NOISE = 8 * EPSILON
SLACK, PRECISION = 1e-9, 1e-8  # the relative errors that sweeps may leave: in a correlation, and in w
SMALL = 1000  # entries of X, up to which a QR for each active set is quick enough
SETTLED, ROUGH = 1e-6, 0.2  # stop after a Newton step this small: for a result, and for a warm start
STALLED = 1e-4  # a smaller step than this that does not shrink is round-off


def penalty_factors(X: Array) -> Array:
    """Each weight's multiple of λ: ∞ for a copy of an earlier column, and otherwise about 1."""
    probes = np.cos(np.outer([1, 2], np.arange(len(X)) ** 2.0)) / len(X) ** 0.5  # two arbitrary directions
    fingerprints = np.abs(probes @ X).round(10)
    factors, first = np.full(X.shape[1], np.inf), np.unique([1, 1j] @ fingerprints, return_index=True)[1]
    factors[first] = 1 + SLACK * first / len(factors)  # among equal fits, earlier columns win
    return factors


def active_set(solve: Callable[[Array], tuple[Array, Array]], penalties: Array, w: Array) -> Array:
    """From a warm start w. `solve` gives the best weights for some signs, and the inactive correlations."""
    signs, seen = np.sign(w), set()
    while True:
        goal, correlations = solve(signs)
        if (crossing := (goal * signs < 0).nonzero()[0]).size:  # stop at the first weight to reach 0
            step_sizes = w[crossing] / (w[crossing] - goal[crossing])
            w, leaving = w + step_sizes.min() * (goal - w), crossing[step_sizes.argmin()]
            w[leaving] = signs[leaving] = 0
            continue
        w, excess = goal, np.abs(correlations) - penalties
        key = signs.astype(np.int8).tobytes()  # the cost falls at every turn, so a repeat is round-off
        if not len(w) or excess[entering := excess.argmax()] <= 0 or key in seen:
            return w
        seen.add(key)
        signs[entering] = np.sign(correlations[entering])


class SquaredLasso:
    """Minimises ‖Xw − y‖²/2 + λ·Σ factorsⱼ·|wⱼ|, by sweeps or, where they would lose digits, by QR."""

    def __init__(self, X: Array, y: Array, factors: Array) -> None:
        self.X, self.y, self.factors, self.gram, self.moments = X, y, factors, X.T @ X, y @ X
        self.lengths, self._solved = self.gram.diagonal() ** 0.5, dict[bytes, Array]()
        self._tableau: Tableau | None = None

    def minimise(self, lambda_: float, w: Array) -> Array:
        if self.X.size > SMALL:
            with suppress(IllConditioned, np.linalg.LinAlgError):
                return self._by_sweeps(lambda_ * self.factors, w)
        self._tableau = None
        return active_set(partial(self._solve_by_qr, lambda_), lambda_ * self.factors, w)

    def _by_sweeps(self, penalties: Array, w: Array) -> Array:
        self._tableau = tableau = self._tableau or Tableau(self.gram, w)
        for attempt in range(4):  # each one corrects the round-off of the last
            correlations, slopes = self.moments - self.gram @ w, np.where(w, penalties, 0) * np.sign(w)
            noise = NOISE * self.lengths * (self.lengths @ np.abs(w))
            allowed = np.where(w, 0, penalties) + SLACK * penalties + noise
            precise = np.linalg.norm(tableau.restart(w, correlations, slopes)) <= PRECISION * (w @ w) ** 0.5
            if attempt and np.all(np.abs(correlations - slopes) <= allowed) and precise:
                return w
            w = active_set(partial(tableau.solve, penalties), penalties + noise, w)
        raise IllConditioned

    @cached_property
    def _factor(self) -> Array:
        return np.asarray(np.linalg.qr(np.column_stack([self.X, self.y]), mode="r"))

    def _solve_by_qr(self, lambda_: float, signs: Array) -> tuple[Array, Array]:
        if (key := signs.tobytes()) not in self._solved:  # kept as row 0 + λ · row 1, to serve every λ
            R, y, active = self._factor[:, :-1], self._factor[:, -1], signs.nonzero()[0]
            # The added rows are round-off, but keep T invertible where the columns depend on each other.
            Q, T = np.linalg.qr(np.concatenate([R[:, active], np.diag(NOISE * self.lengths[active])]))
            fitted = np.array([y @ Q[: len(y)], -np.linalg.solve(T.T, signs[active] * self.factors[active])])
            self._solved[key] = lines = np.zeros((2, 2, len(signs)))
            lines[1] = (np.outer([1, 0], y) - fitted @ Q[: len(y)].T) @ R
            lines[1, 0, np.abs(lines[1, 0]) < NOISE * self.lengths * (y @ y) ** 0.5] = 0
            lines[0][:, active], lines[1][:, active] = np.linalg.solve(T, fitted.T).T, 0
        return tuple(np.array([1, lambda_]) @ self._solved[key])


class LogisticLasso:
    """Minimises Σ loss(Xw + b, y) + λ·Σ|wⱼ| by proximal Newton steps (Lee, Sun and Saunders, 2014)."""

    def __init__(self, X: Array, y: Array) -> None:
        self.X, self.y, self.factors, self.reached = X, y, penalty_factors(X), 3.0

    def minimise(self, lambda_: float, start: Array | None) -> Array:
        """Call with falling λ. A long fall divides λ by 3 at a time, and each fit warm-starts the next."""
        theta = newton.intercept_only(self.y, len(self.factors) + 1) if start is None else start
        while self.reached > 3 * lambda_:
            self.reached /= 3
            theta = self._descend(self.reached, theta, ROUGH)
        self.reached = min(self.reached, lambda_)
        return self._descend(lambda_, theta, SETTLED)

    def _descend(self, lambda_: float, theta: Array, tolerance: float) -> Array:
        def cost(z: Array, theta: Array) -> float:
            return logistic_loss(z, self.y).sum() + lambda_ * np.abs(theta[1:]).sum()

        z, goal, last_move = self.X @ theta[1:] + theta[0], theta, np.inf
        for _ in range(newton.MOST_STEPS):
            error, curvature = loss_derivatives(z, self.y)
            curvature = np.maximum(curvature, 1e-4 * np.abs(error) + TINY)  # keeps error / root in bounds
            # The step is a weighted lasso, on the working set: the columns that are active or would enter.
            working = np.flatnonzero((theta[1:] != 0) | (np.abs(error @ self.X) > lambda_ * self.factors))
            w, X, root = theta[1:][working], self.X[:, working], curvature**0.5
            X -= (means := curvature @ X / curvature.sum())
            X *= root[:, None]
            lasso, step = SquaredLasso(X, X @ w - error / root, self.factors[working]), np.zeros(len(theta))
            change = lasso.minimise(lambda_, goal[1:][working]) - w
            step[0], step[1 + working] = -error.sum() / curvature.sum() - means @ change, change
            dz, goal = self.X @ step[1:] + step[0], theta + step
            step_size = newton.line_search(cost, z, dz, theta, step)
            theta, z = theta + step_size * step, z + step_size * dz
            move = np.max(np.abs(dz) / (1 + np.abs(z)))
            if move < tolerance or last_move / 2 < move < STALLED:
                break
            last_move = move
        return theta
