"""A small panel of the training and validation errors along one slider."""

from collections.abc import Callable, Sequence

import numpy as np

from labutils.aliases import Kind
from labutils.scene.axes import LogScale, error_panel, upright
from labutils.scene.types import Axis, Frame, Mark, mark
from labutils.widgets.data_fit.samples import Sample
from labutils.widgets.data_fit.scoring import Fit, Predictor


def error_scale(sample: Sample, kind: Kind, modest_error: Callable[[], float] | None) -> LogScale:
    """One modest fit tells how low real data's errors go, without waiting for all the fits."""
    if kind == "classification":
        return LogScale(0.05, 2)
    spread = float(sample.validation.y.var()) or 1.0
    lowest = spread / 30
    if modest_error and not sample.made_up:
        lowest = max(min(spread / 5, modest_error() / 3), spread / 1e6)
    return LogScale.covering(lowest, 2.5 * max(spread, sample.training.y.var()))


class ErrorPanel:
    def __init__(self, name: str, x: Axis, scale: LogScale, more: Sequence[tuple[str, str]] = ()) -> None:
        """`more` are further entries for the legend."""
        legend = [("training_line training", "training"), ("validation_line validation", "validation")]
        self.panel = error_panel(name, x, scale, [*legend, *more])
        self.scale = scale

    def curves(self, fits: Sequence[Fit[Predictor]], places: Sequence[int] | None = None) -> Frame:
        name, x = self.panel.name, np.arange(len(fits)) if places is None else places
        marks = [
            mark(name, "training_line", x, self.scale([fit.train_error for fit in fits])),
            mark(name, "validation_line", x, self.scale([fit.validation_error for fit in fits])),
        ]
        return Frame(marks)

    def current(self, index: int, fit: Fit[Predictor]) -> list[Mark]:
        train, validation = self.scale([fit.train_error, fit.validation_error])
        name = self.panel.name
        return [
            upright(self.panel, index),
            mark(name, "training", index, train),
            mark(name, "validation", index, validation),
        ]
