"""Random numbers for test cases, short enough to work by hand."""

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array


def numbers(rng: Generator, *shape: int) -> Array:
    """Tenths up to 1.4 in size, of which half are negative."""
    signs = rng.permutation(np.resize(rng.permutation([-1, 1]), np.prod(shape))).reshape(shape)
    return signs * rng.integers(2, 15, shape) / 10


def positive(rng: Generator, scale: float) -> float:
    """A number between `scale` and twice that."""
    return round(scale * int(rng.integers(11, 20)) / 10, 6)


def table(rng: Generator, rows: int, columns: int) -> Array:
    """Columns that differ in mean and spread. No column repeats a value."""
    digits = np.column_stack([rng.choice(40, rows, replace=False) - 15 for _ in range(columns)])
    return digits * rng.permutation(np.arange(1, columns + 1)) / 10
