"""The lasso's solvers. Its penalty λ/m · Σ |wⱼ| has a corner at 0, so some weights become exactly 0.

Once the weights' signs are known, the penalty is linear and the fit is least squares. The search is for
the signs.
"""

import math
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from labutils.aliases import Array
from labutils.costs import logistic_loss
from labutils.solvers import newton
from labutils.solvers.design import HeldDesign
from labutils.solvers.newton_step import damped, loss_slopes
from labutils.solvers.normal_equation import EPSILON

TILT = 1e-9  # later columns cost up to this share more, so that the simpler of two equal fits wins
NOISE = 8 * EPSILON
SETTLED = 1e-6  # each Newton step squares the logits' error, so the step after this one is not needed
STALLED = 1e-4  # a smaller step than this that does not shrink is round-off
FIRST_RUNG, RUNG = 1.0, 3.0  # λ falls from the first by this factor at a time
MANY_COLUMNS, WORST_GROWTH = 30, 1e4
ROUGH = 0.2  # settled enough for a rung


def column_prices(R: Array) -> Array:
    """What a unit of each weight costs, in λs: 1, or infinity for a copy of an earlier column."""
    prices, gram = 1 + np.linspace(0, TILT, R.shape[1]), R.T @ R
    for j, lookalike in enumerate(np.abs(gram) > (1 - 100 * NOISE) * gram.diagonal()):
        i = lookalike.argmax()
        if (
            i < j
            and np.linalg.norm(R[:, j] - np.sign(gram[i, j]) * R[:, i]) < 1e4 * NOISE * gram[j, j] ** 0.5
        ):
            prices[j] = np.inf
    return prices


class SquaredLasso:
    """Minimises ‖R @ w − target‖²/2 + λ·Σ pricesⱼ·|wⱼ| exactly."""

    def __init__(self, R: Array, target: Array, prices: Array) -> None:
        self.R, self.target, self.prices = R, target, prices
        self.noise = NOISE * np.sqrt(np.einsum("ij,ij->j", R, R))
        self._solved: dict[bytes, tuple[Array, Array]] = {}

    def minimise(self, lambda_: float, w: Array) -> Array:
        """Start from w. The cost falls at every turn, so only round-off can bring the same signs back."""
        signs, seen, with_lambda = np.sign(w).astype(np.int8), set(), np.array([1, lambda_])
        while True:
            if (key := signs.tobytes()) not in self._solved:
                self._solved[key] = self._solve(signs)
            goal, pull = (with_lambda @ line for line in self._solved[key])
            if (crossing := (goal * signs < 0).nonzero()[0]).size:
                # Go only as far as the first weight that reaches 0, and drop that one.
                shares = np.abs(w[crossing]) / (np.abs(w[crossing]) + np.abs(goal[crossing]))
                w = w + shares.min() * (goal - w)
                dropped = crossing[shares.argmin()]
                w[dropped] = signs[dropped] = 0
                continue

            # An unused weight stays at 0 unless the data pulls on it harder than its penalty does.
            w, excess = goal, np.abs(pull) - lambda_ * self.prices
            if excess.max(initial=0) <= 0 or key in seen:
                return w
            seen.add(key)
            hardest = np.argsort(-excess)[: 1 + np.count_nonzero(signs) // 8]  # several at once saves solves
            signs[hardest] += np.sign(pull[hardest]).astype(np.int8) * (excess[hardest] > 0)

    def _solve(self, signs: NDArray[np.int8]) -> tuple[Array, Array]:
        """The best weights for these signs, and the pull on the unused ones. Each is row 0 + λ · row 1."""
        used = signs.nonzero()[0]
        columns, slopes = self.R[:, used], signs[used] * self.prices[used]
        quick = len(used) > MANY_COLUMNS and _by_normal_equation(columns, self.target, slopes)
        weights = np.zeros((2, len(signs)))
        weights[:, used], fitted = quick or _by_qr(columns, self.target, slopes, self.noise[used])
        misses = np.array([self.target - fitted[0], -fitted[1]])
        pulls = misses @ self.R
        pulls[0, np.abs(pulls[0]) < self.noise * math.sqrt(self.target @ self.target)] = 0
        pulls[:, used] = 0
        return weights, pulls


def _by_qr(columns: Array, target: Array, slopes: Array, noise: Array) -> tuple[Array, Array]:
    """The weights that minimise ‖columns @ w − target‖²/2 + λ·slopes·w, and their predictions."""
    # The added rows are round-off, but keep T invertible where the columns depend on each other.
    Q, T = np.linalg.qr(np.concatenate([columns, np.diag(noise)]))
    Q = Q[: len(columns)]
    fitted = np.array([target @ Q, -np.linalg.solve(T.T, slopes)])
    return np.linalg.solve(T, fitted.T).T, fitted @ Q.T


def _by_normal_equation(columns: Array, target: Array, slopes: Array) -> tuple[Array, Array] | None:
    """The same, several times sooner, unless solving for an arbitrary vector shows that it is unsafe."""
    gram, probe = columns.T @ columns, np.cos(np.arange(len(slopes)) ** 2)
    with suppress(np.linalg.LinAlgError):
        solved = np.linalg.solve(gram, np.column_stack([target @ columns, -slopes, probe])).T
        if np.abs(solved[2]).max() * gram.diagonal().max() < WORST_GROWTH:
            return solved[:2], solved[:2] @ columns.T
    return None


class LogisticLasso:
    """Minimises Σ loss(z, y) + λ·Σ|wⱼ| for z = A @ (b, R @ w), by Newton's method."""

    def __init__(self, A: HeldDesign, y: Array, R: Array) -> None:
        self.A, self.y, self.R, self.prices = A, y, R, column_prices(R)
        self.reached = FIRST_RUNG * RUNG

    def minimise(self, lambda_: float, start: Array | None) -> Array:
        """Call with falling λ. A long fall goes by rungs, or the signs would change wildly on the way."""
        theta = newton.flat_start(self.y, len(self.prices) + 1) if start is None else start
        while self.reached > RUNG * lambda_:
            self.reached /= RUNG
            theta = self._descend(self.reached, theta, ROUGH)
        self.reached = min(self.reached, lambda_)
        return self._descend(lambda_, theta, SETTLED)

    def _descend(self, lambda_: float, theta: Array, tolerance: float) -> Array:
        """Each step is the lasso on the quadratic that matches the losses."""

        def cost(z: Array, theta: Array) -> float:
            return logistic_loss(z, self.y).sum() + lambda_ * np.abs(theta[1:]).sum()

        z, goal, last_move = self.A.times(np.append(theta[0], self.R @ theta[1:])), theta[1:], math.inf
        for _ in range(newton.MOST_STEPS):
            hessian, gradient = self.A.gram(*loss_slopes(z, self.y))
            # With hessian = L @ L.T, the quadratic is ‖L.T @ step + slope‖²/2. Only its first row holds b.
            L = np.linalg.cholesky(damped(hessian))
            slope, effect, w = np.linalg.solve(L, gradient), L[1:].T @ self.R, theta[1:]
            goal = SquaredLasso(effect[1:], effect[1:] @ w - slope[1:], self.prices).minimise(lambda_, goal)
            step = np.append(-(slope[0] + effect[0] @ (goal - w)) / L[0, 0], goal - w)

            dz = self.A.times(np.append(step[0], self.R @ step[1:]))
            share = newton.line_search(cost, z, dz, theta, step)
            theta, z = theta + share * step, z + share * dz
            move = np.max(np.abs(dz) / (1 + np.abs(z)))
            if move < tolerance or last_move / 2 < move < STALLED:
                break
            last_move = move
        return theta
