"""A panel that shows the data, with a fitted curve or a decision boundary."""

from collections.abc import Collection, Sequence

import numpy as np

from labutils.aliases import Array, Kind
from labutils.costs import sigmoid
from labutils.datasets.dataset import Dataset
from labutils.display.notation import abridged
from labutils.scene.contours import contour_lines
from labutils.scene.types import Axis, Mark, mark

CURVE_POINTS = 400
MESH_POINTS = 90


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

    def legend(self, data: Dataset, styles: Collection[str]) -> list[tuple[str, str]]:
        """An entry for each of these styles that needs one."""
        zero, one = (abridged(name, 14) for name in data.class_names or ("class 0", "class 1"))
        labels = {"training": "training", "class0": zero, "class1": one}
        labels |= {"validation_points": "validation", "validation0": "validation", "fit": "fit"}
        labels["truth"] = "true curve" if self.flat else "true boundary"
        return [(style, label) for style, label in labels.items() if style in styles]

    def points(self, data: Dataset, held_out: bool = False, ids: Sequence[int] = ()) -> list[Mark]:
        x, y = data.X[:, 0], data.y if self.flat else data.X[:, 1]
        if self.kind == "regression":
            return [mark(self.name, "validation_points" if held_out else "training", x, y, ids)]
        marks = []
        for k in (0, 1):
            rows, style = np.flatnonzero(data.y == k), f"validation{k}" if held_out else f"class{k}"
            marks.append(
                mark(self.name, style, x[rows], y[rows], [ids[row] for row in rows.tolist()] if ids else ())
            )
        return marks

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
