"""Least squares as columns enter and leave, by the sweep operator (Goodnight, 1979)."""

import numpy as np

from labutils.aliases import Array
from labutils.solvers.normal_equation import IllConditioned

LEAST_PIVOT = 1e-9  # a column depends on the active ones if they explain all but this share of its squares


class Tableau:
    """XᵀX, swept on the active columns. `values` holds their weights, and the other columns' correlations.

    A sweep subtracts an outer product from the matrix. These wait in `updates`, to be applied in batches.
    """

    def __init__(self, gram: Array, w: Array) -> None:
        self.signs, self.least_pivots, active = np.sign(w), LEAST_PIVOT * gram.diagonal(), w.nonzero()[0]
        inverse = np.linalg.inv(gram[active][:, active])
        if np.any(np.abs(inverse.diagonal()) * self.least_pivots[active] > 1):
            raise IllConditioned
        rows = inverse @ gram[active]
        self.matrix, rows[:, active] = gram - gram[active].T @ rows, -inverse
        self.matrix[active], self.matrix[:, active] = rows, rows.T
        self.updates, self.waiting = np.empty((2, 16 + len(w) // 8, len(w))), 0

    def restart(self, w: Array, correlations: Array, slopes: Array) -> Array:
        """Take and return the Newton step that makes each active correlation equal its penalty's slope."""
        (left, right), misses = self.updates[:, : self.waiting], (correlations - slopes) * (w != 0)
        self.values = np.where(w, w, correlations) - self.matrix @ misses + left @ misses @ right
        return (self.values - w) * (w != 0)

    def solve(self, penalties: Array, signs: Array) -> tuple[Array, Array]:
        for j in sorted((signs != self.signs).nonzero()[0].tolist(), key=lambda j: abs(signs[j])):
            left, right = self.updates[:, : self.waiting]
            row, entering = self.matrix[j] - left[:, j] @ right, 1 if signs[j] else -1
            if (pivot := row[j]) < self.least_pivots[j] and signs[j]:
                row[j] = -1  # along this direction no prediction changes: follow it until a weight leaves
                if np.all((goal := -1e100 * signs[j] * row * np.abs(signs)) * signs >= 0):
                    raise IllConditioned
                return goal, row
            step = (self.values[j] - signs[j] * penalties[j]) / pivot
            self.values -= step * row
            self.values[j], self.signs[j] = entering * step + self.signs[j] * penalties[j], signs[j]
            self.updates[0, self.waiting], self.updates[1, self.waiting] = row, (row := row / pivot)
            row[j], self.updates[:, :, j] = -entering / pivot, 0  # row and column j are set at once
            self.matrix[j] = self.matrix[:, j] = entering * row
            self.waiting = (self.waiting + 1) % self.updates.shape[1]
            if not self.waiting:
                self.matrix -= self.updates[0].T @ self.updates[1]
        return (weights := self.values * np.abs(signs)), self.values - weights
