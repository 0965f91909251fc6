"""The numbers behind `path_example`: the rows' split, the slider's λs, and the fits and errors at each."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from labutils.aliases import Array, Kind, Penalty
from labutils.datasets.dataset import Dataset
from labutils.display.notation import counted, short
from labutils.features import standardise
from labutils.models import mean_error
from labutils.selection.cross_validation import CrossValidation, cross_validate
from labutils.selection.splits import split
from labutils.selection.weight_path import WeightPath, as_features, fit_path

FOLDS, FEWEST_ROWS = 5, 10
STOPS_PER_DECADE = {"l2": 5, "l1": 10}  # the lasso does its work over fewer decades
MOST_WORK: dict[Kind, float] = {"regression": 2e10, "classification": 2e9}
"""Of rows × columns × the smaller of the two, with which the time of a fit grows."""
WIDEST_RANGE = 1e70  # of y, whose fourth power a standard error needs. Its inverse is the narrowest


def divide(data: Dataset, seed: int) -> tuple[Dataset, Dataset]:
    """The training rows and the held-out rows, as `split` gives them, of a table that can be studied."""
    X, y, kind, _ = as_features(data.X, data.y, data.kind)
    m, n = X.shape
    if m < FEWEST_ROWS:
        raise ValueError(f"The data has {counted(m, 'row')}, and the widget needs at least {FEWEST_ROWS}.")
    if m * n * min(m, n) > MOST_WORK[kind]:
        most = max(MOST_WORK[kind] / n**2, min(n, (MOST_WORK[kind] / n) ** 0.5))
        raise ValueError(
            f"The data has {m:,} rows, and with {counted(n, 'input')} the widget takes {int(most):,} for "
            f"{kind}. Give it fewer inputs or a sample of the rows, or use cross_validate, which takes more."
        )
    training, held_out = split(data, seed=seed)
    if kind == "classification":
        for k, name in enumerate(data.class_names or (0, 1)):
            if (found := _independent_rows(training.take(training.y == k))) < 2:
                units = counted(found, "row" if data.groups is None else "group")
                raise ValueError(
                    f"With a quarter held out, {data.y_name} = {name} is left with {units}. Each class needs "
                    "three or more: one to hold out, and two to cross-validate."
                )
    elif not np.ptp(training.y):
        raise ValueError(f"{data.y_name} is the same in every training row, so there is nothing to predict.")
    elif not 1 / WIDEST_RANGE < np.ptp(y) < WIDEST_RANGE:
        raise ValueError(f"{data.y_name} spans {short(np.ptp(y))}, which is too extreme. Change its units.")
    if _independent_rows(training) < 2:
        raise ValueError("The widget needs three groups or more: one to hold out, and two to cross-validate.")
    if not np.ptp(training.X, axis=0).any():
        raise ValueError("Every input is the same in all the training rows, so there is nothing to fit.")
    return training, held_out


def usual_lambdas(training: Dataset, penalty: Penalty) -> list[float]:
    """Round numbers, from hardly any shrinkage to weights that are all 0, or nearly."""
    (m, n), amounts = training.X.shape, training.kind == "regression"
    X, y = standardise(training.X), standardise(training.y)
    # Classes stop sooner: where they are separable, their weights grow without limit as λ falls.
    if penalty == "l2":  # a large λ predicts about XXᵀy/λ, which at the end is a twentieth of y
        low, high = 0.01 if amounts else 0.1, 20 * max(m, (X @ (y @ X)).std())
    else:  # the first weight enters at the largest |x·y|, which is in y's units
        high = max(np.abs(y @ X).max(), 1) * training.y.std()
        low = high * (0.0001 if amounts and m > n else 0.001)
    density = STOPS_PER_DECADE[penalty]
    first, last = (math.ceil(density * math.log10(end) - 1e-6) for end in (low, 1.02 * high))
    return [float(f"{10 ** (k / density):.2g}") for k in range(first, last + 1)]


@dataclass(frozen=True, eq=False)
class Study:
    """One penalty at rising λs. `search` and `path` have seen the training rows only."""

    search: CrossValidation
    path: WeightPath
    held_out: Dataset
    held_out_z: Array
    """Shape (λs, rows)."""

    @classmethod
    def of(
        cls, training: Dataset, held_out: Dataset, lambdas: tuple[float, ...], penalty: Penalty, seed: int
    ) -> Self:
        X, y, kind, folds = training.X, training.y, training.kind, min(FOLDS, _independent_rows(training))
        search = cross_validate(X, y, 1, lambdas, kind, folds, seed, penalty, groups=training.groups)
        path = fit_path(X, y, search.lambdas, kind, penalty)
        return cls(search, path, held_out, path.fits.z(path.basis.transform(held_out.X)))

    @property
    def lambdas(self) -> tuple[float, ...]:
        return tuple(self.search.lambdas.tolist())

    def held_out_error(self, stop: int) -> float:
        return float(mean_error(self.held_out_z[stop], self.held_out.y, self.path.kind))


def _independent_rows(data: Dataset) -> int:
    return len(data.y) if data.groups is None else len(set(data.groups.tolist()))
