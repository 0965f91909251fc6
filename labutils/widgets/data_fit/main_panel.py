"""The large panel: the points, the truth, the pinned fit and the current one."""

import numpy as np

from labutils.aliases import Array, Kind
from labutils.display.notation import counted, error_text
from labutils.scene.axes import linear_axis, padded
from labutils.scene.data_panel import DataPanel
from labutils.scene.types import Axis, Frame, Panel
from labutils.widgets.data_fit.edits import EditedSample
from labutils.widgets.data_fit.pins import PinnedFit

MOST_TRAINING_DRAWN = 500
MOST_VALIDATION_DRAWN = 120
Y_MARGIN = 0.1  # of y's range, which the plot adds above and below


def data_axes(data: EditedSample, kind: Kind) -> tuple[Axis, Axis]:
    drawn, unseen, edited = data.sample.training, data.sample.validation, data.rows[0]
    x = _axis(drawn.x_names[0], np.append(drawn.X[:, 0], unseen.X[:, 0]), edited.X[:, 0], 0.02)
    if drawn.X.shape[1] == 2:
        return x, _axis(drawn.x_names[1], np.append(drawn.X[:, 1], unseen.X[:, 1]), edited.X[:, 1], 0.02)
    if kind == "regression":
        return x, _axis(drawn.y_name, np.append(drawn.y, unseen.y), edited.y, Y_MARGIN)
    return x, linear_axis(f"P({drawn.y_name} = {(drawn.class_names or '01')[1]})", -0.08, 1.08)


def _axis(label: str, sampled: Array, edited: Array, margin: float) -> Axis:
    """Limits come from the sample, unless an edit lies beyond them."""
    low, high = padded(sampled, margin)
    if edited.size and not low <= edited.min() <= edited.max() <= high:
        low, high = padded(np.append(sampled, edited), margin)
    return linear_axis(label, low, high)


class MainPanel(DataPanel):
    def __init__(
        self, data: EditedSample, kind: Kind, axes: tuple[Axis, Axis], pin: PinnedFit | None, editable: bool
    ) -> None:
        (training, ids), self.sample = data.rows, data.sample
        super().__init__("main", *axes, training.X.shape[1], kind)
        validation, m = data.sample.validation, len(ids)
        drawn = np.flatnonzero((np.arange(m) < MOST_TRAINING_DRAWN) | np.isin(ids, list(data.edits)))
        self._marks = self.points(validation.take(slice(MOST_VALIDATION_DRAWN)), held_out=True)
        self._marks += self.points(training.take(drawn), ids=ids[drawn].tolist())
        if training.truth is not None:
            self._marks.append(self.outline(training.truth(self.probes), "truth"))

        legend = self.legend(training, {"fit", *(mark.style for mark in self._marks)})
        if pin:
            # Scored afresh, since the noise or the sample may have changed since it was pinned.
            error = error_text(pin.model.error(validation.X, validation.y))
            legend.append(("pinned", f"pinned: {pin.setting}, validation error {error}"))
            self._marks.append(self.outline(pin.model.z(self.probes), "pinned"))
        title = "The data and the fit" if self.flat else "The data and the decision boundary"
        self.panel = Panel("main", title, self.x, self.y, legend, action="edit" if editable else None)

        self._hint = (
            f"{_counted(m, len(drawn), 'training point')} and "
            f"{_counted(len(validation.y), MOST_VALIDATION_DRAWN, 'validation point')}."
        )
        if data.sample.made_up:
            evenly = self.flat and data.sample.spacing == "even"
            self._hint = f"Made-up data{', with x spread evenly' if evenly else ''}: {self._hint}"
        if len(drawn) < m:
            self._hint += " The fit uses every training point."

    def backdrop(self, note: str) -> Frame:
        return Frame(self._marks, {"hint": self._hint, "note": note})


def _counted(total: int, drawn: int, noun: str) -> str:
    return f"{counted(total, noun)} ({drawn:,} drawn)" if drawn < total else counted(total, noun)
