"""Polynomial fits over a degree × λ grid: the one routine behind single fits, searches and widgets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from labutils.aliases import Array, Kind, Penalty
from labutils.features import PolynomialBasis, count_terms
from labutils.models import mean_error
from labutils.solvers.design import BLOCK_ROWS, HeldDesign
from labutils.solvers.lasso import LogisticLasso, SquaredLasso, column_prices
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
        n, self._y_mean = self.columns.shape[1], y.mean(axis=-1, keepdims=True)
        factor = triangular_factor(self.columns, np.zeros(n), (y - self._y_mean).T)[1:, 1:]
        self._R, self._target = factor[:, :n], factor[:, n:].T.reshape(*y.shape[:-1], len(factor))

    def fit(self, degree: int, lambdas: Sequence[float] | Array, penalty: Penalty = "l2") -> Fits:
        m, n = len(self.columns), count_terms(self.inputs, degree)
        lambdas = np.asarray(lambdas, dtype=float)
        U, s, Vt = np.linalg.svd(self._R[:n, :n], full_matrices=False)
        real = s > s.max(initial=0) * round_off_level(m, n)
        U, s, Vt = U[:, real], s[real], Vt[real] * np.isfinite(self.basis.term_scaler.std[:n])

        by_lasso = (lambdas > 0) & (penalty == "l1")  # at λ = 0 the two penalties are the same
        if self.kind == "regression":
            W = _linear_fits(s, Vt, self._target[..., :n] @ U, lambdas, by_lasso)
            return Fits(W, self._y_mean.repeat(len(lambdas), axis=-1), np.ones(len(lambdas), dtype=bool))
        A = HeldDesign(np.column_stack([np.ones(m), self.columns[:, :n] @ (Vt.T / s)]))
        return _logistic_fits(s, Vt, A, self.y, lambdas, by_lasso)


def _linear_fits(s: Array, Vt: Array, target: Array, lambdas: Array, by_lasso: NDArray[np.bool_]) -> Array:
    # Along each singular direction, ridge shrinks the least-squares weight by s²/(s² + λ).
    W = (s / (s**2 + lambdas[:, None]) * target[..., None, :]) @ Vt
    if by_lasso.any():
        R, w = s[:, None] * Vt, np.zeros(W.shape[1])
        lasso = SquaredLasso(R, target, column_prices(R))
        for j in np.argsort(-lambdas)[: by_lasso.sum()]:
            W[j] = w = lasso.minimise(lambdas[j], w)
    return W


def _logistic_fits(
    s: Array, Vt: Array, A: HeldDesign, y: Array, lambdas: Array, by_lasso: NDArray[np.bool_]
) -> Fits:
    """A holds the singular directions, scaled to length 1, so that Newton's method is well conditioned."""
    thetas, converged = np.zeros((len(lambdas), len(s) + 1)), np.ones(len(lambdas), dtype=bool)
    unit_penalty = np.diag(np.append(0, s**-2))
    for j, start in _warm_starts(lambdas, ~by_lasso, thetas):
        tolerance = TOLERANCE if start is None else WARM_TOLERANCE
        thetas[j], converged[j] = minimise(A, y, lambdas[j] * unit_penalty, start, tolerance=tolerance)
    thetas = np.column_stack([thetas[:, 0], thetas[:, 1:] / s @ Vt])
    if by_lasso.any():
        lasso = LogisticLasso(A, y, s[:, None] * Vt)
        for j, start in _warm_starts(lambdas, by_lasso, thetas, keep_signs=True):
            thetas[j] = lasso.minimise(lambdas[j], start)
    return Fits(thetas[:, 1:], thetas[:, 0], converged)


def _warm_starts(
    lambdas: Array, wanted: NDArray[np.bool_], thetas: Array, keep_signs: bool = False
) -> Iterator[tuple[int, Array | None]]:
    """Go from the largest λ down, starting each fit where the last three point. The caller fills `thetas`."""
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
