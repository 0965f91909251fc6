"""The large panel of `overfit_example`: the points, the truth, the pinned fit and the current one."""

from dataclasses import dataclass

import numpy as np

from labutils.display.notation import abridged
from labutils.polynomial import PolynomialModel
from labutils.validation.inputs import Array, Kind
from labutils.widgets.axes import linear_axis, padded
from labutils.widgets.data_panel import DataPanel
from labutils.widgets.overfit.bench import Snapshot
from labutils.widgets.scene import Axis, Frame, Panel

MOST_TRAINING_DRAWN = 500
MOST_VALIDATION_DRAWN = 120


@dataclass(frozen=True)
class Ghost:
    """A pinned fit, and the name of the data set whose units it is in."""

    model: PolynomialModel
    label: str
    source: str


class MainPanel(DataPanel):
    def __init__(self, snapshot: Snapshot, kind: Kind, ghost: Ghost | None, editable: bool) -> None:
        self.training, self._ids = snapshot.rows
        self.validation, self._ghost = snapshot.sample.validation, ghost
        self._edited, self._editable = list(snapshot.edits), editable
        drawn, unseen = snapshot.sample.training, self.validation
        self.sampled, inputs = drawn, drawn.X.shape[1]

        x = _axis(drawn.x_names[0], np.append(drawn.X[:, 0], unseen.X[:, 0]), self.training.X[:, 0], 0.02)
        if inputs == 2:
            y = _axis(drawn.x_names[1], np.append(drawn.X[:, 1], unseen.X[:, 1]), self.training.X[:, 1], 0.02)
        elif kind == "regression":
            y = _axis(drawn.y_name, np.append(drawn.y, unseen.y), self.training.y, 0.1)
        else:
            y = linear_axis(f"P({drawn.y_name} = {(drawn.class_names or '01')[1]})", -0.08, 1.08)
        super().__init__("main", x, y, inputs, kind)

    def panel(self) -> Panel:
        if self.kind == "regression":
            legend = [("training", "training"), ("validation_points", "validation")]
        else:
            zero, one = (abridged(name, 14) for name in self.training.class_names or ("class 0", "class 1"))
            legend = [("class0", zero), ("class1", one), ("validation0", "validation")]
        legend += [("fit", "fit")] + [("truth", "true curve" if self.flat else "true boundary")] * (
            self.training.truth is not None
        )
        legend += [("ghost", "pinned")] * (self._ghost is not None)
        title = "The data and the fit" if self.flat else "The data and the decision boundary"
        return Panel("main", title, self.x, self.y, "main", legend, action="edit" if self._editable else None)

    def backdrop(self, note: str) -> Frame:
        m, unseen = len(self._ids), len(self.validation.y)
        drawn = np.flatnonzero((np.arange(m) < MOST_TRAINING_DRAWN) | np.isin(self._ids, self._edited))
        marks = self.points(self.validation.take(slice(MOST_VALIDATION_DRAWN)), held_out=True)
        marks += self.points(self.training.take(drawn), ids=self._ids[drawn].tolist())
        if self.training.truth is not None:
            marks.append(self.outline(self.training.truth(self.probes), "truth"))

        hints = [
            f"{_counted(m, len(drawn), 'training')} and "
            f"{_counted(unseen, min(unseen, MOST_VALIDATION_DRAWN), 'validation')}."
        ]
        if self.training.truth is not None:
            hints[0] = f"Made-up data: {hints[0]}"
        if len(drawn) < m:
            hints.append("The fit uses every training point.")
        if self._ghost:
            marks.append(self.outline(self._ghost.model.z(self.probes), "ghost"))
            hints.append(f"Pinned: {self._ghost.label}.")
        if self._editable:
            hints.append("Click to add a point, drag one to move it, double-click to delete it.")
        return Frame(marks, {"hint": " ".join(hints)} | ({"note": note} if note else {}))


def _axis(label: str, sampled: Array, edited: Array, margin: float) -> Axis:
    """Limits come from the sample, so they hold still under the pointer. Only `add_point` can go beyond."""
    low, high = padded(sampled, margin)
    slack = 1e-9 * (high - low)
    if edited.size and (edited.min() < low - slack or edited.max() > high + slack):
        low, high = padded(np.append(sampled, edited), margin)
    return linear_axis(label, low, high)


def _counted(total: int, drawn: int, role: str) -> str:
    return f"{total:,} {role} point{'s' * (total != 1)}" + f" ({drawn:,} drawn)" * (drawn < total)
