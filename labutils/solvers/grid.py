"""Polynomial fits over a degree × λ grid: the one routine behind single fits, searches and widgets."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from labutils.features import PolynomialBasis, count_terms
from labutils.models import mean_error
from labutils.solvers.design import BLOCK_ROWS, HeldDesign
from labutils.solvers.newton import minimise
from labutils.solvers.orthogonal import round_off_level, triangular_factor
from labutils.validation.inputs import Array, Kind, require_both_classes


@dataclass(frozen=True, eq=False)
class Path:
    """One degree's fits, with a row for each λ."""

    W: Array
    b: Array
    converged: NDArray[np.bool_]

    def z(self, features: Array) -> Array:
        """w·x + b, shape (λs, rows). Columns of higher degrees than this path's are ignored."""
        return self.W @ features[:, : self.W.shape[1]].T + self.b[:, None]

    def errors(self, features: Array, y: Array, kind: Kind) -> Array:
        """Each fit's error on these rows."""
        blocks = [slice(start, start + BLOCK_ROWS) for start in range(0, len(y), BLOCK_ROWS)]
        totals = [mean_error(self.z(features[rows]), y[rows], kind) * len(y[rows]) for rows in blocks]
        return sum(totals[1:], totals[0]) / len(y)


class PolynomialGrid:
    """Training data, prepared once for fits of any λ and any degree up to `top_degree`.

    A lower degree's columns are the first columns of a higher one's, so all share one factorization.
    """

    def __init__(self, x: Array, y: Array, top_degree: int, kind: Kind) -> None:
        if kind == "classification":
            require_both_classes(y)
        self.y, self.kind, self.inputs = y, kind, x.shape[1]
        self.basis, self.columns = PolynomialBasis.fit(x, top_degree)
        self._factor = triangular_factor(self.columns, np.zeros(self.columns.shape[1]), y - y.mean())[1:, 1:]

    def fit(self, degree: int, lambdas: Sequence[float] | Array) -> Path:
        m, n = len(self.y), count_terms(self.inputs, degree)
        lambdas = np.asarray(lambdas, dtype=float)
        U, s, Vt = np.linalg.svd(self._factor[:n, :n], full_matrices=False)
        real = s > s.max(initial=0) * round_off_level(m, n)
        U, s, Vt = U[:, real], s[real], Vt[real] * np.isfinite(self.basis.term_scaler.std[:n])

        if self.kind == "regression":
            # Along each singular direction, λ shrinks the least-squares weight by s²/(s² + λ).
            W = (s / (s**2 + lambdas[:, None]) * (self._factor[:n, -1] @ U)) @ Vt
            return Path(W, np.full(len(W), self.y.mean()), np.ones(len(W), dtype=bool))

        to_weights = Vt / s[:, None]
        A = HeldDesign(np.column_stack([np.ones(m), self.columns[:, :n] @ to_weights.T]))
        thetas, converged = _logistic_path(A, self.y, np.diag(np.append(0, s**-2)), lambdas)
        return Path(thetas[:, 1:] @ to_weights, thetas[:, 0], converged)


def _logistic_path(
    A: HeldDesign, y: Array, unit_penalty: Array, lambdas: Array
) -> tuple[Array, NDArray[np.bool_]]:
    """Go from the largest λ down, starting each fit where the last two point."""
    thetas, converged = np.empty((len(lambdas), len(unit_penalty))), np.ones(len(lambdas), dtype=bool)
    done: list[int] = []
    for j in np.argsort(-lambdas):
        # Without a minimum the result depends on the start, so λ = 0 always starts afresh.
        start = thetas[done[-1]] if done and lambdas[j] > 0 else None
        if start is not None and len(done) > 1 and lambdas[done[-2]] > lambdas[done[-1]]:
            older, last = lambdas[done[-2:]]
            stride = min(1.0, math.log(last / lambdas[j]) / math.log(older / last))
            start = start + stride * (start - thetas[done[-2]])
        thetas[j], converged[j] = minimise(A, y, lambdas[j] * unit_penalty, start)
        done.append(int(j))
    return thetas, converged
