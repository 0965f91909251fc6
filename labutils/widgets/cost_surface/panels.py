"""The two views of a two-weight problem: the cost's contours, and the fit that a pair of weights gives."""

from collections.abc import Sequence

import numpy as np

from labutils.aliases import Array
from labutils.scene.axes import level, linear_axis, padded, upright
from labutils.scene.contours import contour_lines
from labutils.scene.data_panel import DataPanel
from labutils.scene.types import Mark, Panel, mark
from labutils.widgets.cost_surface.problem import Problem

MESH_POINTS = 90


class SurfacePanels:
    def __init__(
        self, problem: Problem, legend: Sequence[tuple[str, str]], window: tuple[Array, float]
    ) -> None:
        self._problem = problem
        centre, half = window
        w1, w2 = (linear_axis(name, c - half, c + half) for name, c in zip(("w₁", "w₂"), centre, strict=True))
        self.surface = Panel(
            "main", "The cost over two weights, with b at its best", w1, w2, legend, square=True
        )
        self._across, self._up = np.meshgrid(
            *(np.linspace(axis.low, axis.high, MESH_POINTS) for axis in (w1, w2))
        )
        self._mesh = np.stack([self._across, self._up], axis=-1)

        data = problem.data
        x = linear_axis(data.x_names[0], *padded(data.X[:, 0], 0.05))
        y = linear_axis(
            "y" if problem.linear else "x₂", *padded(data.y if problem.linear else data.X[:, 1], 0.15), 5
        )
        self._data = DataPanel(
            "fit", x, y, data.X.shape[1], problem.kind, detail=0.1 if problem.linear else 0.02
        )
        self._probes = problem.features(self._data.probes)
        self.fit = Panel(
            "fit", "The fit: w₁ weighs x, w₂ weighs x²" if problem.linear else "The decision boundary", x, y
        )

    def backdrop(self) -> list[Mark]:
        return [upright(self.surface, 0), level(self.surface, 0), *self._data.points(self._problem.data)]

    def contours(self, lambda_: float, style: str = "contour", count: int = 9) -> Mark:
        """Levels that rise as squares, and so lie evenly spaced on a bowl."""
        costs, least = np.add(*self._problem.terms(self._mesh, lambda_)), self._problem.least_cost(lambda_)
        levels = least + (np.quantile(costs, 0.9) - least) * (np.arange(1, count + 1) / count) ** 2
        return Mark("main", style, contour_lines(self._across, self._up, costs, levels))

    def minimum(self, lambda_: float) -> Mark:
        return mark("main", "best", *self._problem.minimum(lambda_).w)

    def fitted(self, w: Array, b: float) -> list[Mark]:
        return self._data.fitted(self._probes @ w + b)
