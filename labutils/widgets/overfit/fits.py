"""Every fit to one set of training rows, made when it is first needed."""

import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from labutils.aliases import Array, Kind, Penalty
from labutils.datasets.dataset import Dataset
from labutils.models import mean_error
from labutils.polynomial import PolynomialModel
from labutils.solvers.grid import PolynomialGrid
from labutils.widgets.overfit.verdict import Verdicts

TOP_DEGREE: dict[Kind, int] = {"regression": 15, "classification": 10}
LARGEST_VALUE = 1e100
LAMBDAS = (0.0, *(float(f"{10 ** (k / 4):.2g}") for k in range(-32, 17)), 1e10)
UNSEEABLE: dict[Kind, float] = {"regression": 0.002, "classification": 0.08}  # of a constant's error
ROWS_FOR_A_SPREAD = 1000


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


class FitTable:
    def __init__(self, training: Dataset, validation: Dataset, kind: Kind, penalty: Penalty = "l2") -> None:
        if reason := obstacle(training, kind):
            raise ValueError(reason)
        if any(
            np.abs(part).max() > LARGEST_VALUE for data in (training, validation) for part in (data.X, data.y)
        ):
            raise ValueError(f"The widget takes numbers up to {LARGEST_VALUE:g}. Change the data's units.")
        self.training, self.validation, self.kind, self.penalty = training, validation, kind, penalty
        self.degrees = range(1, TOP_DEGREE[kind] + 1)
        self.grid = PolynomialGrid(training.X, training.y, TOP_DEGREE[kind], kind)
        self.unseen = self.grid.basis.transform(validation.X)
        self._bases = [self.grid.basis.up_to(degree) for degree in range(TOP_DEGREE[kind] + 1)]
        self._made: dict[tuple[int, float], Fit] = {}

    def row(self, degree: int, lambdas: Sequence[float]) -> list[Fit]:
        if missing := [lambda_ for lambda_ in lambdas if (degree, lambda_) not in self._made]:
            path = self.grid.fit(degree, missing, self.penalty)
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

    def accuracy(self, model: PolynomialModel, held_out: bool) -> float:
        columns, data = (self.unseen, self.validation) if held_out else (self.grid.columns, self.training)
        return float(np.mean((columns[:, : len(model.w)] @ model.w + model.b >= 0) == data.y))

    @cached_property
    def negligible(self) -> float:
        """Errors below this are round-off."""
        size = self.at(0, 0).validation_error + 1e-18 * np.mean(self.validation.y**2)
        return 10.0 ** np.floor(np.log10(size or 1) - 9)

    def verdict(self, degree: int, lambda_: float, has_lambda: bool) -> tuple[str, str]:
        """The verdict and its advice. A λ between stops is judged as the neighbour nearer in error."""
        j = min(bisect.bisect_left(LAMBDAS, lambda_), len(LAMBDAS) - 1)
        gaps = np.abs(self.verdicts.errors[degree - 1] - self.at(degree, lambda_).validation_error)
        if lambda_ < LAMBDAS[j] and gaps[j - 1] < gaps[j]:
            j -= 1
        return self.verdicts.at(degree - 1, j), self.verdicts.advice(degree - 1, j, has_lambda)

    @cached_property
    def verdicts(self) -> Verdicts:
        errors, rows = self.landscape(LAMBDAS), len(self.validation.y)
        i, j = np.unravel_index(errors.argmin(), errors.shape)
        best = self._losses(self.degrees[i])[j]
        with np.errstate(over="ignore"):  # an infinite spread is capped like any other huge one
            spreads = np.array([np.std(self._losses(degree) - best, axis=1) for degree in self.degrees])
        constant = self.at(0, 0).validation_error
        unseeable = max(UNSEEABLE[self.kind] * constant, self.negligible)
        train = np.array([[fit.train_error for fit in self.row(d, LAMBDAS)] for d in self.degrees])
        return Verdicts(
            errors, train, np.nan_to_num(spreads, nan=np.inf) / rows**0.5, constant, unseeable, rows
        )

    def _losses(self, degree: int) -> Array:
        """Each λ's loss on each of enough validation rows to measure a spread."""
        rows = slice(None, None, 1 + (len(self.validation.y) - 1) // ROWS_FOR_A_SPREAD)
        models = [fit.model for fit in self.row(degree, LAMBDAS)]
        W, b = np.array([model.w for model in models]), np.array([[model.b] for model in models])
        z = W @ self.unseen[rows, : W.shape[1]].T + b
        return mean_error(z[..., None], self.validation.y[rows, None], self.kind)
