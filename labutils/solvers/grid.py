"""Polynomial fits over a degree × λ grid: the one routine behind single fits, searches and widgets.

Ridge comes from one SVD (Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, §3.4.1).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from labutils.aliases import Array, Kind, Penalty
from labutils.features import PolynomialBasis, count_terms
from labutils.models import mean_error
from labutils.solvers.design import BLOCK_ROWS, HeldDesign
from labutils.solvers.gram_ridge import gram_suits, ridge_by_gram
from labutils.solvers.lasso import LogisticLasso, SquaredLasso, penalty_factors
from labutils.solvers.newton import TOLERANCE, minimise
from labutils.solvers.orthogonal import round_off_level, triangular_factor
from labutils.validation.inputs import require_both_classes

NEXT_ON_A_PARABOLA = np.array([1.0, -3, 3])  # from three evenly spaced values
WARM_TOLERANCE = 1e-7  # a path of fits is for comparing, and need not have the last digits


@dataclass(frozen=True, eq=False)
class Fits:
    """One degree's fits, with a row for each λ."""

    W: Array
    b: Array
    converged: NDArray[np.bool_]

    def z(self, features: Array) -> Array:
        """w·x + b, shape (λs, rows). Columns of higher degrees than these fits' are ignored."""
        return self.W @ features[:, : self.W.shape[-1]].T + self.b[..., None]

    def errors(self, features: Array, y: Array, kind: Kind) -> Array:
        """Each fit's error on these rows."""
        blocks = [slice(start, start + BLOCK_ROWS) for start in range(0, len(y), BLOCK_ROWS)]
        totals = [mean_error(self.z(features[rows]), y[rows], kind) * len(y[rows]) for rows in blocks]
        return sum(totals[1:], totals[0]) / len(y)


class PolynomialGrid:
    """Training data, prepared once for fits of any λ and any degree up to `top_degree`.

    A lower degree's columns are the first columns of a higher one's, so all share one factorization.
    For linear ridge, so may several targets: y of shape (k, m) gives fits with a leading axis of k.
    """

    def __init__(self, x: Array, y: Array, top_degree: int, kind: Kind) -> None:
        self.y, self.kind, self.inputs = y, kind, x.shape[1]
        self.basis, self.columns = PolynomialBasis.fit(x, top_degree)
        if kind == "classification":
            require_both_classes(y)
        self._y_mean = y.mean(axis=-1, keepdims=True)

    @cached_property
    def _factor(self) -> tuple[Array, Array]:
        """R and Qᵀy, from the columns' QR factorization."""
        n = self.columns.shape[1]
        factor = triangular_factor(self.columns, np.zeros(n), (self.y - self._y_mean).T)[1:, 1:]
        return factor[:, :n], factor[:, n:].T.reshape(*self.y.shape[:-1], len(factor))

    def fit(self, degree: int, lambdas: Sequence[float] | Array, penalty: Penalty = "l2") -> Fits:
        X, lambdas = self.columns[:, : count_terms(self.inputs, degree)], np.asarray(lambdas, dtype=float)
        thetas = np.zeros((*self.y.shape[:-1], len(lambdas), 1 + X.shape[1]))
        thetas[..., 0], converged = self._y_mean, np.ones(len(lambdas), dtype=bool)
        by_lasso = (lambdas > 0) & (penalty == "l1")  # at λ = 0 the two penalties are the same
        if penalty == "l2" and self.kind == "regression" and gram_suits(X, lambdas):
            thetas[..., 1:] = ridge_by_gram(X, self.y - self._y_mean, lambdas)
        elif not by_lasso.all():
            thetas, converged = self._ridge(X, lambdas, ~by_lasso)
        if by_lasso.any() and self.kind == "regression":
            lasso, w = SquaredLasso(X, self.y - self._y_mean, penalty_factors(X)), np.zeros(X.shape[1])
            for j in np.argsort(-lambdas)[: by_lasso.sum()]:
                thetas[j, 1:] = w = lasso.minimise(lambdas[j], w)
        elif by_lasso.any():
            logistic = LogisticLasso(X, self.y)
            for j, start in _warm_starts(lambdas, by_lasso, thetas, keep_signs=True):
                thetas[j] = logistic.minimise(lambdas[j], start)
        return Fits(thetas[..., 1:], thetas[..., 0], converged)

    def _ridge(self, X: Array, lambdas: Array, wanted: NDArray[np.bool_]) -> tuple[Array, NDArray[np.bool_]]:
        (m, n), (R, target), converged = X.shape, self._factor, np.ones(len(lambdas), dtype=bool)
        U, s, Vt = np.linalg.svd(R[:n, :n], full_matrices=False)
        real = s > s.max(initial=0) * round_off_level(m, n)
        U, s, Vt = U[:, real], s[real], Vt[real] * np.isfinite(self.basis.term_scaler.std[:n])
        if self.kind == "regression":
            # Along each singular direction, ridge shrinks the least-squares weight by s²/(s² + λ).
            W = (s / (s**2 + lambdas[:, None]) * (target[..., :n] @ U)[..., None, :]) @ Vt
            return np.insert(W, 0, self._y_mean, axis=-1), converged

        # In the singular directions, scaled to length 1, Newton's method is well conditioned.
        A, unit = HeldDesign(np.column_stack([np.ones(m), X @ (Vt.T / s)])), np.diag(np.append(0, s**-2))
        thetas = np.zeros((len(lambdas), len(s) + 1))
        for j, start in _warm_starts(lambdas, wanted, thetas):
            tolerance = TOLERANCE if start is None else WARM_TOLERANCE
            thetas[j], converged[j] = minimise(A, self.y, lambdas[j] * unit, start, tolerance=tolerance)
        return np.column_stack([thetas[:, 0], thetas[:, 1:] / s @ Vt]), converged


def _warm_starts(
    lambdas: Array, wanted: NDArray[np.bool_], thetas: Array, keep_signs: bool = False
) -> Iterator[tuple[int, Array | None]]:
    """Each fit's index and warm start, by falling λ. It extrapolates `thetas`, which the caller fills."""
    order, values = [j for j in np.argsort(-lambdas).tolist() if wanted[j]], lambdas.tolist()
    for k, j in enumerate(order):
        recent = order[max(k - 3, 0) : k]
        # Without a minimum the result depends on the start, so λ = 0 always starts afresh.
        start = thetas[recent[-1]] if recent and values[j] > 0 else None
        if start is not None and k >= 3:
            ratios = [values[a] / values[b] for a, b in pairwise([*recent, j])]
            ahead = NEXT_ON_A_PARABOLA @ thetas[recent]
            evenly_spaced = max(ratios) < 1.1 * min(ratios) < 10
            if evenly_spaced and (not keep_signs or (np.sign(thetas[recent]) == np.sign(ahead)).all()):
                start = ahead
        yield j, start
