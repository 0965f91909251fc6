"""The small panels of `overfit_example`: the weights, and the degree × λ map."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from labutils.aliases import Array
from labutils.display.notation import short
from labutils.features import monomials
from labutils.scene.axes import degree_axis, lambda_axis, level
from labutils.scene.styles import MAP_STEPS
from labutils.scene.types import Axis, Frame, Mark, Panel, mark


class WeightPanel:
    """Each weight as a bar on a signed logarithmic scale."""

    DECADES = 7.5

    def __init__(self, top_degree: int, inputs: int, typical: float, lasso: bool) -> None:
        unit = 10.0 ** round(math.log10(typical))
        self._inputs, self._smallest = inputs, unit / 1000
        sizes = [-1e4 * unit, -unit, 0, unit, 1e4 * unit]
        ticks = list(zip(self._heights(np.array(sizes)).tolist(), map(short, sizes), strict=True))
        y = Axis("", -self.DECADES, self.DECADES, ticks)
        self.panel = Panel(
            "weights",
            "Scaled weights (log axis)",
            degree_axis(top_degree, "degree of the term"),
            y,
            [("zero", "exactly 0")] if lasso else [],
        )

    def _heights(self, w: Array) -> Array:
        return np.sign(w) * np.minimum(np.log10(1 + np.abs(w) / self._smallest), self.DECADES)

    def bars(self, w: Array, degree: int) -> list[Mark]:
        heights = np.outer(self._heights(w), [0, 1, 1, 0]).ravel()
        edges = _bar_edges(self._inputs, degree)
        removed = edges.reshape(-1, 4).mean(axis=1)[w == 0]  # or a bar of 0 would look like a tiny one
        return [
            level(self.panel, 0),
            mark("weights", "bars", edges, heights),
            mark("weights", "zero", removed, 0 * removed),
        ]


@lru_cache(maxsize=64)
def _bar_edges(inputs: int, degree: int) -> Array:
    """The terms of each degree share that degree's place on the axis."""
    counts = np.bincount([len(term) for term in monomials(inputs, degree)])[1:]
    edges = [np.linspace(place - 0.4, place + 0.4, count + 1) for place, count in enumerate(counts)]
    return np.concatenate([np.column_stack([e[:-1], e[:-1], e[1:], e[1:]]).ravel() for e in edges])


def map_panel(top_degree: int, lambdas: Sequence[float]) -> Panel:
    legend = [(f"map{k}", f"<{step:g}×") for k, step in enumerate(MAP_STEPS)]
    legend += [(f"map{len(MAP_STEPS)}", "more"), ("best", "best"), ("current", "now")]
    x, y = lambda_axis(lambdas), degree_axis(top_degree, margin=0.5)
    return Panel("map", "Validation error ÷ the best", x, y, legend, action="pick")


def map_cells(errors: Array) -> Frame:
    shades = np.digitize(errors / errors.min(), MAP_STEPS)
    runs: dict[int, list[Array]] = {}
    for i, row in enumerate(shades):
        starts = np.flatnonzero(np.diff(row, prepend=-1))
        for left, right in zip(starts, [*starts[1:], len(row)], strict=True):
            corners = np.array([[left, i], [right, i], [right, i + 1], [left, i + 1]]) - 0.5
            runs.setdefault(row[left], []).append(corners)
    best_degree, best_lambda = np.unravel_index(errors.argmin(), errors.shape)
    cells = [Mark("map", f"map{shade}", paths) for shade, paths in runs.items()]
    return Frame([*cells, mark("map", "best", best_lambda, best_degree)])
