"""The normal equation for more columns than rows, in m unknowns instead of n.

This is ridge in its dual form (Saunders, Gammerman and Vovk, 1998).
A part of w at right angles to every row changes no prediction, and only adds to the penalty. So the best w
is a combination of the rows, w = Xᵀa, and all that a fit needs of X is the Gram matrix XXᵀ.
"""

import numpy as np

from labutils.aliases import Array
from labutils.solvers.normal_equation import (
    EPSILON,
    IllConditioned,
    require_workable,
    safe_condition,
    scaled_solve,
    weight_scale,
)

# The worst condition number of XXᵀ for one solve, for a refined solve, and for `as_columns`.
UNREFINED, REFINED, AS_COLUMNS = 1e5, 1e10, 1e7


class RowSpace:
    """The rows of X, centred, and in units in which every weight has λ = 1."""

    def __init__(self, X: Array, centre: Array, lambda_: float | Array) -> None:
        require_workable(X)
        self._rows = X - centre
        offset = self._rows.mean(axis=0)
        self._rows -= offset
        self.means, spread = centre + offset, np.sqrt(np.einsum("ij,ij->j", self._rows, self._rows))
        varying = spread > 4 * EPSILON * len(X) ** 0.5 * np.abs(centre)  # by more than round-off
        if not varying.any():
            raise IllConditioned
        self._scale = np.where(varying, weight_scale(lambda_, np.where(varying, spread, 1)), 0)
        self._rows *= self._scale
        self._gram = self._rows @ self._rows.T

    def ridge(self, y: Array) -> Array:
        """The weights of the linear fit to a centred y, from (XXᵀ + I)a = y."""
        # Centred rows add up to 0, which makes XXᵀ singular. Adding a constant mends that, and a is the same.
        gram, solves = self._gram + self._gram.trace() / self._gram.size, 1
        if not np.abs(gram).sum(axis=0).max() < UNREFINED:
            # Checked without I, since round-off swamps a penalty that alone tells two rows apart.
            safe_condition(gram, REFINED)
            solves = 3
        matrix, a, w = gram + np.eye(len(y)), np.zeros(len(y)), np.zeros(len(self._scale))
        for _ in range(solves):  # iterative refinement, with residuals taken from the data
            change = scaled_solve(matrix, y - self._rows @ w - a)
            a, w = a + change, w + change @ self._rows
        return w * self._scale

    def as_columns(self) -> Array:
        """m − 1 centred columns with the same XXᵀ. Under any loss, their best fit predicts the same."""
        gram = self._gram[:-1, :-1]  # the last row is minus the sum of the others
        safe_condition(gram, AS_COLUMNS)
        L = np.linalg.cholesky(gram)
        return np.vstack([L, -L.sum(axis=0)])

    def weights_for(self, z: Array) -> Array:
        """The minimum-norm weights that predict z, which is a combination of `as_columns`."""
        return scaled_solve(self._gram[:-1, :-1], z[:-1]) @ self._rows[:-1] * self._scale
