"""The regularized normal equation, (AᵀA + λL)θ = Aᵀy, and the test of whether it is safe to solve.

Forming AᵀA is by far the quickest route, but it squares the condition number.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from labutils.inputs import Array, require_finite
from labutils.solvers.design import Design

WORST_CONDITION = 1e7
"""Up to here a first solution keeps 9 digits, and one correction makes it as good as that of an SVD."""
LARGEST_SQUARE = 1e240
ROUND_OFF = 4 * float(np.finfo(float).eps)


@dataclass(frozen=True)
class NormalEquation:
    cholesky: Array
    scale: Array
    right_side: Array
    penalty: Array
    """The diagonal of λL."""
    condition: float

    def solve(self, right_side: Array) -> Array:
        return self.scale * lapack.dpotrs(self.cholesky, self.scale * right_side)[0]


def factor_if_safe(
    X: Array, design: Design, centre: Array, y: Array, lambda_: float | Array
) -> NormalEquation | None:
    """The factored equation, or None if the columns are too nearly dependent for it."""
    m, n = X.shape
    if n >= m:
        _require_workable(X)
        return None
    gram, right_side = design.gram(y)
    squares = gram.diagonal()
    penalty = np.zeros(n + 1)
    penalty[1:] = lambda_

    if not (squares.max() < LARGEST_SQUARE and squares.min() > 1 / LARGEST_SQUARE):
        _require_workable(X)
    constant = squares[1:] <= m * (ROUND_OFF * centre) ** 2
    if constant.any():
        if squares[1:][constant].any():  # constant but for round-off, which must not be fitted
            return None
        penalty[1:][constant] = 1  # such a column of A is all zeros, so any penalty gives it weight 0

    matrix = gram + np.diag(penalty)
    scale = matrix.diagonal() ** -0.5  # so that the columns' units do not count as ill-conditioning
    matrix *= scale * scale[:, None]
    cholesky, failed = lapack.dpotrf(matrix)
    if failed:
        return None
    reciprocal = lapack.dpocon(cholesky, np.abs(matrix).sum(axis=0).max())[0]
    if reciprocal * WORST_CONDITION < 1:
        return None
    return NormalEquation(cholesky, scale, right_side, penalty, 1 / reciprocal)


def _require_workable(X: Array) -> None:
    sizes = np.maximum(X.max(axis=0), -X.min(axis=0))
    if not np.isfinite(sizes).all():
        require_finite(X, "X")
    for j in np.flatnonzero((sizes > 1e110) | ((sizes < 1e-110) & (sizes > 0))):
        raise ValueError(
            f"Column {j} of X holds numbers of size {sizes[j]:.0e}, beyond the range 1e-110 to 1e110 "
            "that a fit can work with. Change its units."
        )
