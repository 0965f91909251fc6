"""Every fit to one set of training rows, made when it is first needed, and the verdict on each."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from labutils.datasets.dataset import Dataset
from labutils.models import mean_error
from labutils.polynomial import PolynomialModel
from labutils.solvers.grid import PolynomialGrid
from labutils.validation.inputs import Array, Kind

TOP_DEGREE: dict[Kind, int] = {"regression": 15, "classification": 10}
LARGEST_VALUE = 1e100
LAMBDAS = (0.0, *(float(f"{10 ** (k / 4):.2g}") for k in range(-32, 17)), 1e10)


@dataclass(frozen=True)
class Fit:
    model: PolynomialModel
    train_error: float
    validation_error: float


def obstacle(training: Dataset, kind: Kind) -> str:
    """Why nothing can be fitted, or an empty string."""
    if len(training.y) == 0:
        return "There are no training points left, so there is nothing to fit. Add a point, or undo."
    if kind == "classification" and np.ptp(training.y) == 0:
        return "Only one class has training points, so there is no boundary. Add a point of the other class."
    return ""


def verdict(
    train: float, validation: float, reference: float, slack: float, flat: tuple[float, float]
) -> str:
    """`reference` is the validation error to hope for, and `slack` the share by which a good fit may
    miss it. `flat` holds the two errors of a constant prediction."""
    flat_train, flat_validation = flat
    near_enough = validation <= reference + max(0, min(slack * reference, (flat_validation - reference) / 4))
    y_is_constant = flat_validation < reference / 100
    if near_enough and (validation < 0.95 * flat_validation or y_is_constant):
        return "good fit"
    if train >= 0.9 * flat_train and validation < 2 * flat_validation:  # it has learned next to nothing
        return "underfitting"
    gap_dominates = validation / max(train, 1e-300) > max(2, train / reference)
    return "overfitting" if train < reference or gap_dominates else "underfitting"


class Fits:
    def __init__(self, training: Dataset, validation: Dataset, kind: Kind) -> None:
        if reason := obstacle(training, kind):
            raise ValueError(reason)
        for data in (training, validation):
            if max(np.abs(data.X).max(), np.abs(data.y).max()) > LARGEST_VALUE:
                raise ValueError(
                    f"The widget takes numbers up to {LARGEST_VALUE:g}. Change the data's units."
                )
        self.training, self.validation, self.kind = training, validation, kind
        self.degrees = range(1, TOP_DEGREE[kind] + 1)
        self.grid = PolynomialGrid(training.X, training.y, TOP_DEGREE[kind], kind)
        self.unseen = self.grid.basis.transform(validation.X)
        self._bases = [self.grid.basis.up_to(degree) for degree in range(TOP_DEGREE[kind] + 1)]
        self._made: dict[tuple[int, float], Fit] = {}

    def row(self, degree: int, lambdas: Sequence[float]) -> list[Fit]:
        if missing := [lambda_ for lambda_ in lambdas if (degree, lambda_) not in self._made]:
            path = self.grid.fit(degree, missing)
            train = path.errors(self.grid.columns, self.training.y, self.kind)
            validation = path.errors(self.unseen, self.validation.y, self.kind)
            for k, lambda_ in enumerate(missing):
                model = PolynomialModel.from_path(path, k, self._bases[degree], self.kind)
                self._made[degree, lambda_] = Fit(model, float(train[k]), float(validation[k]))
        return [self._made[degree, lambda_] for lambda_ in lambdas]

    def at(self, degree: int, lambda_: float) -> Fit:
        return self.row(degree, [lambda_])[0]

    def landscape(self, lambdas: Sequence[float]) -> Array:
        """Validation errors, shape (degrees, lambdas)."""
        return np.array([[fit.validation_error for fit in self.row(d, lambdas)] for d in self.degrees])

    def accuracies(self, model: PolynomialModel) -> tuple[float, float]:
        """On the training rows, and on the validation rows."""
        train, validation = (
            float(np.mean((columns[:, : len(model.w)] @ model.w + model.b >= 0) == data.y))
            for columns, data in ((self.grid.columns, self.training), (self.unseen, self.validation))
        )
        return train, validation

    @cached_property
    def flat(self) -> tuple[float, float]:
        constant = self.at(0, 0)
        return constant.train_error, constant.validation_error

    @cached_property
    def negligible(self) -> float:
        """Errors below this are round-off."""
        return 10.0 ** np.floor(np.log10(self.flat[1] + 1e-18 * np.mean(self.validation.y**2) or 1) - 9)

    @cached_property
    def noise_level(self) -> float | None:
        """The truth's own validation error, where the truth is known."""
        data = self.validation
        if data.truth is None:
            return None
        z = data.truth(data.X)
        return float(
            mean_error(z if self.kind == "regression" else z / (data.noise or 1e-12), data.y, self.kind)
        )

    @cached_property
    def reference(self) -> float:
        """The validation error to hope for. Below its floor, no eye could tell two fits apart."""
        real = self.noise_level is None
        floor = self.flat[1] / (10 if self.kind == "classification" else 1000 if real else 100)
        return max(self.landscape(LAMBDAS).min() if real else self.noise_level or 0, floor, self.negligible)

    @property
    def has_no_signal(self) -> bool:
        """Whether even the best fit predicts little better than a constant."""
        return self.negligible < self.flat[1] < self.reference / 0.95

    def verdict(self, fit: Fit) -> str:
        slack = 0.25 if self.noise_level is None else 0.5  # no fit to a sample quite reaches the noise level
        return verdict(fit.train_error, fit.validation_error, self.reference, slack, self.flat)
