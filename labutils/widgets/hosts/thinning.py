"""Fewer points that look the same, in the steps of encoding.py."""

import numpy as np

from labutils.aliases import Array

STRAIGHT_ENOUGH = 1.0  # steps
THINNINGS = 4
PIXEL = 8  # steps, roughly
MOST_POINTS = 2000


def spaced(points: Array) -> Array:
    """One marker to a cell, of the finest grid that leaves few enough. An outlier has a cell to itself."""
    cell: float = PIXEL
    while len(points) > MOST_POINTS:
        points, cell = points[np.unique(points // cell @ [1, 1j], return_index=True)[1]], cell * 1.25
    return points


def envelope(points: Array) -> Array:
    """Of each run of a long line within a pixel's width, only the ends, the lowest point and the highest."""
    if len(points) <= MOST_POINTS:
        return points
    starts = np.diff(points[:, 0] // PIXEL, prepend=np.inf) != 0
    by_height, ends = np.lexsort((points[:, 1], starts.cumsum())), np.roll(starts, -1)
    keep = starts | ends
    keep[by_height[keep]] = True
    return points[keep]


def thinned(points: Array) -> Array:
    """The same line with fewer points. Each pass drops every other one that lies near a chord."""
    z = points[:, 0] + 1j * points[:, 1]
    for _ in range(THINNINGS):
        before, middle, after = z[:-2:2], z[1:-1:2], z[2::2]
        chord, keep = after - before, np.ones(len(z), dtype=bool)
        keep[1:-1:2] = np.abs(((middle - before) * chord.conj()).imag) >= STRAIGHT_ENOUGH * np.abs(chord)
        z = z[keep]
    return np.column_stack([z.real, z.imag])
