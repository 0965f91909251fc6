"""Batch gradient descent, for any cost and gradient."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array
from labutils.validation.checked import tidy_arguments
from labutils.validation.inputs import as_count, as_number, as_vector, infer_kind, require_finite

DIVERGED = 1e6
"""A run has diverged once its cost is this many times its start (or this many times 1, if that is more)."""
FAR_ABOVE = 100
"""The same for the end of a run on classes. A logistic cost bounces about instead of running away."""


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """Every point that a descent visited, the start first."""

    w_path: Array
    b_path: Array
    costs: Array

    @property
    def w(self) -> Array:
        return self.w_path[-1]

    @property
    def b(self) -> float:
        return float(self.b_path[-1])

    def __repr__(self) -> str:
        start, end = self.costs[[0, -1]]
        rose = (
            ". It rose: alpha is too large, or the gradient is wrong"
            if end > start + 1e-4 * abs(start) + 1e-4
            else ""
        )
        return f"{len(self.costs) - 1:,} steps of descent: cost {start:.4f} → {end:.4f}{rose}"


class DivergenceError(ArithmeticError):
    """The cost ran away. After `gradient_descent`, `run` holds the steps up to that point."""

    def __init__(self, message: str, run: Run | None = None) -> None:
        super().__init__(message)
        self.run = run

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.run)


def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike,
    b: float,
    cost: Callable[..., float],
    gradient: Callable[..., tuple[float, Array]],
    alpha: float,
    iterations: int,
    lambda_: ArrayLike = 0,
) -> Run:
    """Take `iterations` steps of size `alpha` downhill from (w, b).

    `cost` and `gradient` are called with (X, y, w, b, lambda_), and `gradient` returns (dj_db, dj_dw).
    Raises `DivergenceError` if the cost runs away.
    """
    X, y, w, b, lambda_ = tidy_arguments(X, y, w, b, lambda_)
    require_finite(X, "X")
    alpha, iterations = as_number(alpha, "alpha", least=0), as_count(iterations, "iterations")
    X, y, w = _read_only(X), _read_only(y), w.copy()

    if isinstance(start := cost(X, y, w, b, lambda_), tuple):
        raise TypeError("cost returned several things, as a gradient does. Pass cost first, then gradient.")
    w_path, b_path, costs = [w], [b], [as_number(start, "The cost at the start")]
    ceiling = DIVERGED * max(costs[0], 1)
    with np.errstate(all="ignore"):  # overflow is reported below, as divergence
        for _ in range(iterations):
            dj_db, dj_dw = as_slopes(gradient(X, y, w, b, lambda_), len(w))
            w = w - alpha * dj_dw
            b = b - alpha * dj_db

            w_path.append(w)
            b_path.append(b)
            costs.append(cost(X, y, w, b, lambda_) if math.isfinite(w @ w + b) else math.inf)
            if not -math.inf < costs[-1] <= ceiling:
                break

    run = Run(np.array(w_path), np.array(b_path), np.array(costs))
    if infer_kind(y) == "classification":
        ceiling = FAR_ABOVE * max(costs[0], 1)
    if not -math.inf < costs[-1] <= ceiling:
        raise DivergenceError(_explain_divergence(run, alpha, lambda_, len(y)), run)
    return run


def as_slopes(result: Any, n: int) -> tuple[float, Array]:
    """Check what a gradient function returned, so that a wrong shape cannot broadcast."""
    try:
        dj_db, dj_dw = result
    except (TypeError, ValueError):
        raise TypeError("The gradient function must return two things: dj_db, then dj_dw.") from None
    if not isinstance(dj_db, float):
        if np.size(dj_db) != 1 or (np.ndim(dj_db) == 1 and np.ndim(dj_dw) == 0):
            raise ValueError("The gradient function must return dj_db (one number) first, and then dj_dw.")
        dj_db = as_vector(dj_db, "dj_db", 1, "model")[0]
    return dj_db, as_vector(dj_dw, "dj_dw", n, "weight")


def _read_only(array: Array) -> Array:
    view = array.view()
    view.flags.writeable = False
    return view


def _explain_divergence(run: Run, alpha: float, lambda_: float | Array, m: int) -> str:
    largest = float(np.max(lambda_, initial=0))
    what = (
        f"Gradient descent diverged at step {len(run.costs) - 1}: "
        f"the cost went from {run.costs[0]:.3g} to {run.costs[-1]:.3g}."
    )
    if alpha * largest > 2 * m:
        return (
            f"{what} The learning rate alpha = {alpha:g} is too large for lambda_ = {largest:g}: the penalty "
            f"alone overshoots unless alpha is below 2m/λ = {2 * m / largest:.3g}. Lower alpha or lambda_."
        )
    return (
        f"{what} The learning rate alpha = {alpha:g} is too large for these features, so each step "
        "overshoots. Lower alpha, or scale the features. If no alpha helps, check the cost and the gradient."
    )
