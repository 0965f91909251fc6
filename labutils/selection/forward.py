"""Forward selection: start with no features, and keep adding the one that lowers the cost most."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array, Kind
from labutils.features import PolynomialBasis
from labutils.selection.progress import progress_bar
from labutils.selection.weight_path import WeightPath, as_features
from labutils.solvers.design import HeldDesign
from labutils.solvers.grid import Fits
from labutils.solvers.logistic import warn_of_separation
from labutils.solvers.newton import minimise, total_cost
from labutils.validation.inputs import as_count, as_number

NOTHING_NEW = 1e-20
"""The share of a column's sum of squares below which what is left of it is round-off."""

Step: TypeAlias = tuple[list[int], Array, float, bool]
"""The columns chosen so far, all n weights, b, and whether the cost has a minimum."""


@dataclass(frozen=True, eq=False, repr=False)
class ForwardPath(WeightPath):
    """Model k uses the first k columns in `order`, so model 0 is a constant."""

    order: list[int]


def forward_selection(
    X: ArrayLike, y: ArrayLike, steps: int, lambda_: float = 0, kind: Kind | None = None
) -> ForwardPath:
    """Standardise X, then add up to `steps` features, refitting with ridge penalty `lambda_` each time.

    Features are chosen by the cost on these rows. It stops early if no other column can change the fit.
    """
    X, y, kind, labels = as_features(X, y, kind)
    steps, lambda_ = as_count(steps, "steps", most=X.shape[1]), as_number(lambda_, "lambda_", least=0)
    basis, columns = PolynomialBasis.fit(X, 1)
    search = _linear_steps if kind == "regression" else _logistic_steps
    taken = []
    with progress_bar(steps + 1, "Selecting features") as advance:
        for step in islice(search(columns, y, lambda_), steps + 1):
            taken.append(step)
            advance()

    orders, W, b, converged = zip(*taken, strict=True)
    if not all(converged):
        warn_of_separation()
    fits = Fits(np.array(W), np.array(b), np.array(converged))
    sizes = np.arange(len(W), dtype=float)
    return ForwardPath("Forward selection", "features used", sizes, fits, basis, kind, labels, orders[-1])


def _linear_steps(X: Array, y: Array, lambda_: float) -> Iterator[Step]:
    """Orthogonalise every column against the chosen ones (Gram–Schmidt), so that no trial needs a refit."""
    m, n = X.shape
    orthogonal, directions = X.copy(), np.eye(n)  # orthogonal = X @ directions
    chosen: list[int] = []
    w, b = np.zeros(n), float(y.mean())
    while True:
        yield chosen, w, b, True
        # Moving w by t·directions[:, j] changes m·J by −t·correlation[j] + t²·curvature[j]/2.
        correlation = (y - b - X @ w) @ orthogonal - lambda_ * w @ directions
        curvature = np.sum(orthogonal**2, axis=0) + lambda_ * np.sum(directions**2, axis=0)
        useful = ((curvature > NOTHING_NEW * m) & orthogonal.any(axis=0)).nonzero()[0]
        if not useful.size:
            return
        j = int(useful[np.argmax(correlation[useful] ** 2 / curvature[useful])])
        chosen, w = [*chosen, j], w + correlation[j] / curvature[j] * directions[:, j]

        overlap = (orthogonal[:, j] @ orthogonal + lambda_ * directions[:, j] @ directions) / curvature[j]
        overlap[j] = 1  # exactly, so that column j becomes 0 and is never chosen again
        orthogonal -= np.outer(orthogonal[:, j], overlap)
        directions -= np.outer(directions[:, j], overlap)


def _logistic_steps(X: Array, y: Array, lambda_: float) -> Iterator[Step]:
    """Refit with each unused column in turn, warm-started from the last model."""

    def trial(columns: list[int], start: Array | None) -> tuple[float, list[int], Array, bool]:
        A = np.column_stack([np.ones(len(y)), X[:, columns]])
        penalty = np.diag([0.0] + [lambda_] * len(columns))
        theta, converged = minimise(HeldDesign(A), y, penalty, start)
        return total_cost(A @ theta, theta, y, penalty), columns, theta, converged

    _, chosen, theta, converged = trial([], None)
    while True:
        w = np.zeros(X.shape[1])
        w[chosen] = theta[1:]
        yield chosen, w, float(theta[0]), converged
        # Without a penalty, a column in the span of the chosen ones adds nothing.
        Q = np.linalg.qr(X[:, [] if lambda_ else chosen])[0]
        useful = np.sum((X - Q @ (Q.T @ X)) ** 2, axis=0) > NOTHING_NEW * len(y)
        useful[chosen] = False
        if not (converged and useful.any()):
            return
        trials = [trial([*chosen, int(j)], np.append(theta, 0)) for j in useful.nonzero()[0]]
        _, chosen, theta, converged = min(trials, key=lambda result: result[0])
