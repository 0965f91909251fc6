"""A fit to a widget's rows with its two errors, whatever the model, and what can stand in its way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import numpy as np

from labutils.aliases import Array, Kind
from labutils.datasets.dataset import Dataset
from labutils.display.notation import error_text

LARGEST_VALUE = 1e100
UNSEEABLE: dict[Kind, float] = {"regression": 0.002, "classification": 0.08}  # of a constant's error


class Predictor(Protocol):
    """What a widget needs of a model to draw and score it."""

    def z(self, X: Array) -> Array: ...

    def error(self, X: Array, y: Array) -> float: ...


Fitted = TypeVar("Fitted", bound=Predictor, covariant=True)


@dataclass(frozen=True)
class Fit(Generic[Fitted]):
    model: Fitted
    train_error: float
    validation_error: float

    def in_words(self, negligible: float, accuracies: Sequence[float]) -> str:
        """`accuracies` are the shares of training and validation rows that a classifier gets right."""
        errors = [error_text(error, negligible) for error in (self.train_error, self.validation_error)]
        for k, share in enumerate(accuracies):
            errors[k] += f" ({share:.0%} right)"
        return f"Training error {errors[0]} · validation error {errors[1]}"


def obstacle(training: Dataset, kind: Kind) -> str:
    """Why nothing can be fitted, or an empty string."""
    if len(training.y) == 0:
        return "There are no training points left, so there is nothing to fit. Add a point, or undo."
    if kind == "classification" and np.ptp(training.y) == 0:
        return "Only one class has training points, so there is no boundary. Add a point of the other class."
    return ""


def require_fittable(training: Dataset, validation: Dataset, kind: Kind) -> None:
    if reason := obstacle(training, kind):
        raise ValueError(reason)
    if any(
        np.abs(part).max() > LARGEST_VALUE for data in (training, validation) for part in (data.X, data.y)
    ):
        raise ValueError(f"The widget takes numbers up to {LARGEST_VALUE:g}. Change the data's units.")


def round_off(constant: float, y: Array) -> float:
    """The size below which errors are round-off, from that of a constant prediction."""
    size = constant + 1e-18 * np.mean(y**2)
    return 10.0 ** np.floor(np.log10(size or 1) - 9)
