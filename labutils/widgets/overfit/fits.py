"""Every fit to one set of training rows, made when it is first needed."""

import bisect
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from labutils.aliases import Array, Kind, Penalty
from labutils.datasets.dataset import Dataset
from labutils.polynomial import PolynomialModel
from labutils.scene.axes import padded
from labutils.solvers.grid import PolynomialGrid
from labutils.widgets.data_fit.main_panel import Y_MARGIN
from labutils.widgets.data_fit.scoring import UNSEEABLE, Fit, require_fittable, round_off
from labutils.widgets.data_fit.verdict import Flexibility, Verdicts

TOP_DEGREE: dict[Kind, int] = {"regression": 15, "classification": 10}
LAMBDAS = (0.0, *(float(f"{10 ** (k / 4):.2g}") for k in range(-32, 17)), 1e10)


class FitTable:
    def __init__(self, training: Dataset, validation: Dataset, kind: Kind, penalty: Penalty = "l2") -> None:
        require_fittable(training, validation, kind)
        self.training, self.validation, self.kind, self.penalty = training, validation, kind, penalty
        self.degrees = range(1, TOP_DEGREE[kind] + 1)
        self.grid = PolynomialGrid(training.X, training.y, TOP_DEGREE[kind], kind)
        self.unseen = self.grid.basis.transform(validation.X)
        self._bases = [self.grid.basis.up_to(degree) for degree in range(TOP_DEGREE[kind] + 1)]
        self._made: dict[tuple[int, float], Fit[PolynomialModel]] = {}
        self._verdicts: dict[tuple[float, ...], Verdicts] = {}

    def row(self, degree: int, lambdas: Sequence[float]) -> list[Fit[PolynomialModel]]:
        if missing := [lambda_ for lambda_ in lambdas if (degree, lambda_) not in self._made]:
            path = self.grid.fit(degree, missing, self.penalty)
            train = path.errors(self.grid.columns, self.training.y, self.kind)
            validation = path.errors(self.unseen, self.validation.y, self.kind)
            for k, lambda_ in enumerate(missing):
                model = PolynomialModel.from_path(path, k, self._bases[degree], self.kind)
                self._made[degree, lambda_] = Fit(model, float(train[k]), float(validation[k]))
        return [self._made[degree, lambda_] for lambda_ in lambdas]

    def at(self, degree: int, lambda_: float) -> Fit[PolynomialModel]:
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
        return round_off(self.at(0, 0).validation_error, self.validation.y)

    def verdict(self, degree: int, lambda_: float, has_slider: bool) -> tuple[str, str]:
        """The verdict and its sentence. A λ between stops is judged as the neighbour nearer in error."""
        # With no slider, a learner can still take away a λ that was given in the call.
        lambdas = LAMBDAS if has_slider else tuple(sorted({0.0, lambda_}))
        verdicts, j = self.verdicts(lambdas), min(bisect.bisect_left(lambdas, lambda_), len(lambdas) - 1)
        gaps = np.abs(verdicts.errors[degree - 1] - self.at(degree, lambda_).validation_error)
        if lambda_ < lambdas[j] and gaps[j - 1] < gaps[j]:
            j -= 1
        return verdicts.at(degree - 1, j)

    def verdicts(self, lambdas: tuple[float, ...]) -> Verdicts:
        if lambdas not in self._verdicts:
            constant = self.at(0, 0).validation_error
            self._verdicts[lambdas] = Verdicts(
                errors=self.landscape(lambdas),
                train_errors=np.array(
                    [[fit.train_error for fit in self.row(d, lambdas)] for d in self.degrees]
                ),
                off_the_plot=self._off_the_plot(lambdas),
                constant=constant,
                unseeable=max(UNSEEABLE[self.kind] * constant, self.negligible),
                rows=len(self.validation.y),
                lambdas=lambdas,
                flexibility=Flexibility("degree", self.degrees, "lower the degree", "raise the degree"),
            )
        return self._verdicts[lambdas]

    def _off_the_plot(self, lambdas: Sequence[float]) -> NDArray[np.bool_]:
        """Which curves swing out of the frame. A straight line that leaves it is no swing."""
        off = np.zeros((len(self.degrees), len(lambdas)), dtype=bool)
        if self.kind == "regression":
            x = np.append(self.training.X, self.validation.X)
            low, high = padded(np.append(self.training.y, self.validation.y), Y_MARGIN)
            columns = self.grid.basis.transform(np.linspace(x.min(), x.max(), 200)[:, None])
            for degree in self.degrees[1:]:
                models = [fit.model for fit in self.row(degree, lambdas)]
                curves = columns[:, :degree] @ np.transpose([m.w for m in models]) + [m.b for m in models]
                off[degree - 1] = (curves.min(axis=0) < low) | (curves.max(axis=0) > high)
        return off
