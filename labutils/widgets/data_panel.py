"""The panel that shows the data, with a fitted curve or a decision boundary."""

from collections.abc import Sequence

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from labutils.costs import sigmoid
from labutils.datasets.dataset import Dataset
from labutils.validation.inputs import Array, Kind
from labutils.widgets.scene import Axis, Mark, mark

CURVE_POINTS = 400
MESH_POINTS = 90


def contour_lines(x: Array, y: Array, heights: Array, levels: Sequence[float] | Array) -> list[Array]:
    """x, y and heights are meshes of one shape."""
    # contourpy's usual entry point spends longer looking for missing values than drawing the lines.
    contours = SerialContourGenerator(
        x,
        y,
        heights,
        np.zeros(heights.shape, dtype=bool),
        corner_mask=False,
        line_type=LineType.Separate,
        fill_type=FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )
    return [np.asarray(line) for level in levels for line in contours.lines(level)]


class DataPanel:
    """`probes` are the inputs at which to evaluate a model in order to draw it."""

    def __init__(self, name: str, x: Axis, y: Axis, inputs: int, kind: Kind, detail: float = 1) -> None:
        self.name, self.x, self.y, self.kind, self.flat = name, x, y, kind, inputs == 1
        if self.flat:
            self.probes = np.linspace(x.low, x.high, round(CURVE_POINTS * detail))[:, None]
        else:
            self._across, self._up = np.meshgrid(
                *(_past_the_ends(axis, round(MESH_POINTS * detail)) for axis in (x, y))
            )
            self.probes = np.column_stack([self._across.ravel(), self._up.ravel()])

    def points(self, data: Dataset, held_out: bool = False, ids: Sequence[int] = ()) -> list[Mark]:
        x, y = data.X[:, 0], data.y if self.flat else data.X[:, 1]
        if self.kind == "regression":
            return [mark(self.name, "validation_points" if held_out else "training", x, y, ids)]
        return [
            mark(
                self.name,
                f"{'validation' if held_out else 'class'}{k}",
                x[rows],
                y[rows],
                [id_ for id_, chosen in zip(ids, rows, strict=False) if chosen],
            )
            for k, rows in enumerate((data.y == 0, data.y == 1))
        ]

    def outline(self, z: Array, style: str) -> Mark:
        """The curve or boundary of a model whose w·x + b at the probes is z."""
        if self.flat:
            return mark(self.name, style, self.probes[:, 0], z if self.kind == "regression" else sigmoid(z))
        heights = z.reshape(len(self._up), -1).copy()
        # Class 0 all round the rim, out of sight, closes every outline so that it can be filled.
        heights[[0, -1], :] = heights[:, [0, -1]] = -1
        return Mark(self.name, style, contour_lines(self._across, self._up, heights, [0]))

    def fitted(self, z: Array) -> list[Mark]:
        line = self.outline(z, "fit")
        if self.flat:
            return [line]
        x, y = self.x, self.y
        everywhere = mark(
            self.name, "region0", [x.low, x.high, x.high, x.low], [y.low, y.low, y.high, y.high]
        )
        return [everywhere, Mark(self.name, "region1", line.paths), line]


def _past_the_ends(axis: Axis, count: int) -> Array:
    step = (axis.high - axis.low) / count
    return axis.low + step * np.arange(-2, count + 3)
