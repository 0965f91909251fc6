"""The design matrix A = [1, X − centre] that the solvers multiply by.

Centring changes only b, and keeps inputs such as calendar years from swamping their own variation.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from labutils.aliases import Array

BLOCK_ROWS = 2048  # a block of this many rows stays in the processor's cache
LARGEST_HELD = 100_000  # entries of X


@dataclass(frozen=True)
class HeldDesign:
    """A, held whole. This class is the definition of the products."""

    A: Array

    def times(self, theta: Array) -> Array:
        return self.A @ theta

    def transpose_times(self, r: Array) -> Array:
        return r @ self.A

    def gradient(self, theta: Array, y: Array) -> Array:
        return (self.A @ theta - y) @ self.A

    def gram(self, r: Array, weights: Array | None = None) -> tuple[Array, Array]:
        """Aᵀ·diag(weights)·A, and Aᵀr."""
        scaled = self.A if weights is None else self.A * np.sqrt(weights)[:, None]
        return scaled.T @ scaled, r @ self.A

    def every(self, step: int) -> Self:
        return replace(self, A=self.A[::step].copy())


@dataclass(frozen=True)
class BlockedDesign:
    """The same products for a large X, a block of rows at a time, so that X is never copied."""

    X: Array
    centre: Array
    basis: Array | None

    def blocks(self, whole_if_free: bool = False) -> Iterator[tuple[slice, Array]]:
        """Each block overwrites the last: fresh memory for every one would cost more than the sums."""
        shifted = self.centre.any()
        step = len(self.X) if whole_if_free and not shifted else BLOCK_ROWS
        for start in range(0, len(self.X), step):
            rows = slice(start, start + step)
            block = self.X[rows]
            yield rows, np.subtract(block, self.centre, out=self._scratch[: len(block)]) if shifted else block

    @cached_property
    def _scratch(self) -> Array:
        return np.empty(self.X[:BLOCK_ROWS].shape)

    def times(self, theta: Array) -> Array:
        w = theta[1:] if self.basis is None else self.basis @ theta[1:]
        z = np.empty(len(self.X))
        for rows, block in self.blocks(whole_if_free=True):
            np.matmul(block, w, out=z[rows])
        z += theta[0]
        return z

    def transpose_times(self, r: Array) -> Array:
        product = sum(r[rows] @ block for rows, block in self.blocks())
        return np.concatenate([[r.sum()], product if self.basis is None else product @ self.basis])

    def gradient(self, theta: Array, y: Array) -> Array:
        gradient = np.zeros(len(theta))
        for rows, block in self.blocks():
            misses = block @ theta[1:] + theta[0] - y[rows]
            gradient[0] += misses.sum()
            gradient[1:] += misses @ block
        return gradient

    def gram(self, r: Array, weights: Array | None = None) -> tuple[Array, Array]:
        n = (self.X if self.basis is None else self.basis).shape[1]
        gram, product = np.zeros((n + 1, n + 1)), np.zeros(n + 1)
        root = np.ones(len(r)) if weights is None else np.sqrt(weights)
        for rows, block in self.blocks():
            if self.basis is not None:
                block = block @ self.basis
            product[1:] += r[rows] @ block
            if weights is not None:
                block = np.multiply(block, root[rows, None], out=self._scratch[: len(block), :n])
            gram[1:, 1:] += block.T @ block
            gram[0, 1:] += root[rows] @ block
        gram[1:, 0] = gram[0, 1:]
        gram[0, 0], product[0] = len(r) if weights is None else weights.sum(), r.sum()
        return gram, product

    def every(self, step: int) -> "Design":
        return make_design(self.X[::step].copy(), self.centre, self.basis)


Design = HeldDesign | BlockedDesign


def make_design(X: Array, centre: Array, basis: Array | None = None) -> Design:
    """A = [1, X − centre], or [1, (X − centre) @ basis]."""
    if X.size > LARGEST_HELD:
        return BlockedDesign(X, centre, basis)
    columns = X - centre if basis is None else (X - centre) @ basis
    return HeldDesign(np.concatenate([np.ones((len(X), 1)), columns], axis=1))


def rough_centre(X: Array) -> Array:
    """The medians of a few rows. A mean would follow a stray 999999999, and swamp all the other rows."""
    sample = np.sort(X[:: 1 + len(X) // 48], axis=0)
    low, median, high = sample[[len(sample) // 6, len(sample) // 2, -1 - len(sample) // 6]]
    if X.size > LARGEST_HELD and np.all((low <= 0) & (high >= 0)):
        return np.zeros_like(median)  # centred enough, which saves a subtraction on every pass
    return median
