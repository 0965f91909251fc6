"""Choose a degree and a λ by k-fold cross-validation."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labutils.aliases import Array, Kind, Penalty
from labutils.display.notation import short
from labutils.features import require_room
from labutils.models import negligible_error, simplest_within
from labutils.selection.groups import as_groups
from labutils.selection.progress import progress_bar
from labutils.selection.splits import Folds, make_folds
from labutils.solvers.grid import PolynomialGrid
from labutils.solvers.logistic import warn_of_separation
from labutils.validation.inputs import as_degrees, as_examples, as_lambdas, as_penalty, require_both_classes

if TYPE_CHECKING:
    from labutils.scene.plot import Figure


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """`errors[i, j]` is the validation error at `degrees[i]` and `lambdas[j]`, averaged over the folds."""

    degrees: list[int]
    lambdas: Array
    fold_errors: Array
    """Shape (folds, degrees, lambdas)."""
    train_errors: Array
    kind: Kind
    separable: NDArray[np.bool_] | bool = False
    """The settings at which some fold's cost has no minimum, so that the error there is arbitrary."""
    negligible: float = 0
    """An error below this is made of round-off."""

    @property
    def errors(self) -> Array:
        return self.fold_errors.mean(axis=0)

    @property
    def best_degree(self) -> int:
        return self.degrees[self._simplest()[0]]

    @property
    def best_lambda(self) -> float:
        return float(self.lambdas[self._simplest()[1]])

    @property
    def best_error(self) -> float:
        return float(self.errors[self._simplest()])

    @property
    def standard_error(self) -> float:
        """Of `best_error`: its deviation over the folds, divided by the root of their number."""
        if len(self.fold_errors) < 2:
            raise ValueError("One fold has no standard error. Cross-validate with at least two folds.")
        i, j = self._simplest()
        return float(self.fold_errors[:, i, j].std(ddof=1) / len(self.fold_errors) ** 0.5)

    def simplest_good_setting(self) -> tuple[int, float]:
        """The lowest degree, and then its largest λ, that come within one standard error of the best."""
        i, j = self._simplest(self.standard_error)
        return self.degrees[i], float(self.lambdas[j])

    def error_at(self, degree: int, lambda_: float) -> float:
        """The validation error of one of the settings that were tried."""
        if degree not in self.degrees or lambda_ not in self.lambdas:
            raise ValueError(f"Degree {degree} with λ = {lambda_} was not tried. See .degrees and .lambdas.")
        return float(self.errors[self.degrees.index(degree), self.lambdas.tolist().index(lambda_)])

    def _simplest(self, margin: float = 0) -> tuple[int, int]:
        """The place of the lowest degree, and then the largest λ, within `margin` of the least error."""
        errors = np.where(self.separable & self.lambdas.any(), np.inf, self.errors)
        place = simplest_within(errors, margin + self.negligible, np.c_[self.degrees], -self.lambdas)
        return divmod(place, len(self.lambdas))

    def plot(self) -> "Figure":
        """The degree × λ map, or the validation curve if only one of them varies."""
        from labutils.plots.search import plot_search  # the maths need not wait for the plots to load

        degrees, best = np.array(self.degrees, dtype=float), (self.best_degree, self.best_lambda)
        return plot_search(degrees, self.lambdas, self.train_errors, self.fold_errors, self.kind, best)

    def __repr__(self) -> str:
        summary = (
            f"Best of {self.errors.size} {self.kind} settings over {len(self.fold_errors)} folds: degree "
            f"{self.best_degree}, λ = {short(self.best_lambda)}, validation error {self.best_error:#.4g}"
        )
        if np.any(self.separable):
            advice = "so those settings are passed over" if self.lambdas.any() else "so try λ above 0"
            summary += f". At λ = 0 some folds are separable and have no best fit, {advice}"
        return summary


def cross_validate(
    x: ArrayLike,
    y: ArrayLike,
    degrees: int | Iterable[int],
    lambdas: float | Iterable[float],
    kind: Kind | None = None,
    folds: Folds = 5,
    seed: int = 0,
    penalty: Penalty = "l2",
    *,
    groups: ArrayLike | None = None,
) -> CrossValidation:
    """The validation error of `fit_polynomial` at every degree and λ, with scaling refitted in each fold.

    `folds` is a count (rows are shuffled by `seed`, and classes spread evenly), "loo" to leave out one
    row at a time, "forward" to validate on five stretches of rows after training on all earlier ones,
    a scikit-learn splitter, or (train, validation) pairs of row numbers.

    Rows with the same label in `groups` stay on one side of every fold, and "loo" leaves out a group.
    """
    given = x, y
    x, y, kind = as_examples(x, y, kind)
    degrees, lambdas, penalty = as_degrees(degrees), as_lambdas(lambdas), as_penalty(penalty)
    require_room(len(x), x.shape[1], max(degrees))
    if kind == "classification":
        require_both_classes(y)
    count, pairs = make_folds(x, y, kind, folds, seed, as_groups(groups, len(y), *given))

    errors = np.empty((count, len(degrees), len(lambdas)))
    train_errors, separable = np.zeros(errors.shape[1:]), np.zeros(errors.shape[1:], dtype=bool)
    with progress_bar(count * len(degrees), "Cross-validating") as advance:
        for k, (train, validation) in enumerate(pairs):
            if kind == "classification" and y[train].sum() in (0, len(train)):
                raise ValueError(
                    f"Fold {k + 1} has only one class to train on. Each class needs at least two examples, "
                    "and they cannot all be held out together, as they are if they share one group or all "
                    "come late in the rows of forward folds."
                )
            grid = PolynomialGrid(x[train], y[train], max(degrees), kind)
            unseen = grid.basis.transform(x[validation])
            for i, degree in enumerate(degrees):
                fits = grid.fit(degree, lambdas, penalty)
                errors[k, i] = fits.errors(unseen, y[validation], kind)
                train_errors[i] += fits.errors(grid.columns, grid.y, kind) / count
                separable[i] |= ~fits.converged
                advance()
    result = CrossValidation(degrees, lambdas, errors, train_errors, kind, separable, negligible_error(y))
    if separable[result._simplest()]:
        warn_of_separation()
    return result
