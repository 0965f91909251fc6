"""Choose a degree and a λ by k-fold cross-validation."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from labutils.features import require_room
from labutils.selection.progress import progress_bar
from labutils.selection.splits import Folds, make_folds
from labutils.solvers.grid import PolynomialGrid
from labutils.validation.inputs import (
    Array,
    Kind,
    as_degrees,
    as_inputs,
    as_kind,
    as_lambdas,
    as_targets,
    require_both_classes,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """`errors[i, j]` is the validation error at `degrees[i]` and `lambdas[j]`, averaged over the folds."""

    degrees: list[int]
    lambdas: Array
    fold_errors: Array
    """Shape (folds, degrees, lambdas)."""
    train_errors: Array
    kind: Kind

    @property
    def errors(self) -> Array:
        return self.fold_errors.mean(axis=0)

    @property
    def best_degree(self) -> int:
        return self.degrees[int(self.errors.argmin()) // len(self.lambdas)]

    @property
    def best_lambda(self) -> float:
        return float(self.lambdas[self.errors.argmin() % len(self.lambdas)])

    @property
    def best_error(self) -> float:
        return float(self.errors.min())

    def plot(self) -> "Figure":
        """The degree × λ map, or the validation curve if only one of them varies."""
        from labutils.plots.search import plot_search  # the maths itself never loads matplotlib

        return plot_search(self)

    def __repr__(self) -> str:
        return (
            f"Best of {self.errors.size} settings over {len(self.fold_errors)} folds: degree "
            f"{self.best_degree}, λ = {self.best_lambda:.3g}, validation error {self.best_error:#.4g}"
        )


def cross_validate(
    x: ArrayLike,
    y: ArrayLike,
    degrees: int | Iterable[int],
    lambdas: float | Iterable[float],
    kind: Kind = "regression",
    folds: Folds = 5,
    seed: int = 0,
) -> CrossValidation:
    """The validation error of `fit_polynomial` at every degree and λ, with scaling refitted in each fold.

    `folds` is a count (rows are shuffled by `seed`, and classes spread evenly), "loo" to leave out one
    row at a time, or (train, validation) pairs of row numbers.
    """
    x, kind = as_inputs(x), as_kind(kind)
    y = as_targets(y, len(x), kind)
    degrees, penalties = as_degrees(degrees), as_lambdas(lambdas)
    require_room(len(x), x.shape[1], max(degrees))
    if kind == "classification":
        require_both_classes(y)
    count, pairs = make_folds(y, kind, folds, seed)

    errors = np.empty((count, len(degrees), len(penalties)))
    train_errors = np.zeros(errors.shape[1:])
    with progress_bar(count * len(degrees), "Cross-validating") as advance:
        for k, (train, validation) in enumerate(pairs):
            if kind == "classification" and y[train].sum() in (0, len(train)):
                raise ValueError(
                    f"Fold {k + 1} has only one class to train on. Each class needs at least two examples, "
                    "and they cannot all be held out together."
                )
            grid = PolynomialGrid(x[train], y[train], max(degrees), kind)
            unseen = grid.basis.transform(x[validation])
            for i, degree in enumerate(degrees):
                path = grid.fit(degree, penalties)
                errors[k, i] = path.errors(unseen, y[validation], kind)
                train_errors[i] += path.errors(grid.columns, grid.y, kind) / count
                advance()
    return CrossValidation(degrees, penalties, errors, train_errors, kind)
