"""What a fit returns: weights that can predict, and the error of those predictions."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labutils.aliases import Array, Kind
from labutils.costs import logistic_loss, sigmoid
from labutils.validation.inputs import as_inputs, as_targets
from labutils.validation.labels import NO_LABELS, Labels, require_aligned

TIE = 1e-7  # errors that differ by less than this share are equal but for round-off


def row_losses(z: Array, y: Array, kind: Kind) -> Array:
    """Each row's squared error or log loss, for z = w·x + b."""
    return (z - y) ** 2 if kind == "regression" else logistic_loss(z, y)


def mean_error(z: Array, y: Array, kind: Kind) -> Array:
    """Mean squared error or mean log loss, over the last axis of z = w·x + b. It holds no penalty."""
    return row_losses(z, y, kind).mean(axis=-1)


def negligible_error(y: Array) -> float:
    """An error below this is made of round-off."""
    return float(1e-14 * np.abs(y).max() + 1e-10 * y.std()) ** 2


def simplest_within(errors: Array, margin: float, *complexity: ArrayLike) -> int:
    """The flat index of the least complex model within `margin` of the least error. The first key leads."""
    too_high = ~(errors <= np.fmin.reduce(errors, axis=None) * (1 + TIE) + margin)
    return int(np.lexsort([key.ravel() for key in np.broadcast_arrays(too_high, *complexity)][::-1])[0])


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A linear or logistic model with weights `w` and intercept `b`."""

    w: Array
    b: float
    kind: Kind = "regression"
    converged: bool = True
    """False where the cost has no minimum: separable classes at λ = 0."""
    labels: Labels = NO_LABELS
    """The inputs and classes that it was fitted to, where those had names."""

    def features(self, X: ArrayLike) -> Array:
        """The columns that `w` multiplies."""
        self.labels.require_same(X)
        return as_rows(X, len(self.w))

    def z(self, X: ArrayLike) -> Array:
        """w·x + b for each row: the prediction in regression, the logit in classification."""
        return self.features(X) @ self.w + self.b

    def predict(self, X: ArrayLike, *, names: bool = False) -> NDArray[Any]:
        """A number for each row, or its class: 0 or 1, or with `names`, as the training table spells it."""
        z = self.z(X)
        if self.kind == "regression":
            return z
        classes = (z >= 0).astype(int)
        return np.take(self.labels.classes, classes) if names and self.labels.classes else classes

    def predict_proba(self, X: ArrayLike) -> Array:
        """P(y = 1) for each row."""
        if self.kind == "regression":
            raise TypeError("A regression model predicts numbers, not probabilities. Use predict.")
        return sigmoid(self.z(X))

    def error(self, X: ArrayLike, y: ArrayLike) -> float:
        """The mean squared error, or the mean log loss, on these examples."""
        require_aligned(X, y)
        self.labels.require_same(X, y)
        z = self.z(X)
        return float(mean_error(z, as_targets(y, len(z), self.kind), self.kind))

    def __repr__(self) -> str:
        weights = np.array2string(self.w, threshold=10, separator=", ", formatter={"all": "{:z.4g}".format})
        return f"{self.kind.capitalize()} model: w = {weights}, b = {self.b:z.4g}"


def as_rows(X: ArrayLike, columns: int) -> Array:
    """Rows for a model that was fitted to this many columns."""
    rows = as_inputs(X, "X")
    if rows.shape[1] != columns:
        raise ValueError(
            f"X has shape {np.shape(X)}, but the model was fitted to {columns} column(s), "
            f"so X needs shape (m, {columns}): one row per example."
        )
    return rows
