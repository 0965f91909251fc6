"""A family of models on the same features, from which validation data picks one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array, Kind, Penalty
from labutils.features import MOST_TERMS, PolynomialBasis
from labutils.models import negligible_error, simplest_within
from labutils.polynomial import PolynomialModel
from labutils.solvers.grid import Fits, PolynomialGrid
from labutils.solvers.logistic import warn_of_separation
from labutils.validation.inputs import as_examples, as_lambdas, require_both_classes
from labutils.validation.labels import Labels


@dataclass(frozen=True, eq=False, repr=False)
class WeightPath:
    """One model for each of `settings`. The weights multiply the standardised features."""

    method: str
    setting_name: str
    settings: Array
    fits: Fits
    basis: PolynomialBasis
    kind: Kind
    labels: Labels

    @property
    def W(self) -> Array:
        """Shape (settings, features)."""
        return self.fits.W

    def errors(self, X: ArrayLike, y: ArrayLike) -> Array:
        """Each model's error on these raw rows."""
        self.labels.require_same(X, y)
        X, y, _ = as_examples(X, y, self.kind, "X")
        return self.fits.errors(self.basis.transform(X), y, self.kind)

    def best(self, X: ArrayLike, y: ArrayLike) -> PolynomialModel:
        """The model with the least error on these validation rows. A tie goes to the smaller weights."""
        errors, sizes = self.errors(X, y), (np.count_nonzero(self.W, axis=1), np.abs(self.W).sum(axis=1))
        return self.model(simplest_within(errors, negligible_error(np.asarray(y, dtype=float)), *sizes))

    def model(self, row: int) -> PolynomialModel:
        """The model at `settings[row]`."""
        return replace(PolynomialModel.from_path(self.fits, row, self.basis, self.kind), labels=self.labels)

    def __repr__(self) -> str:
        return f"{self.method}: {len(self.W)} {self.kind} model(s) on {self.W.shape[1]} feature(s)"


def as_features(X: ArrayLike, y: ArrayLike, kind: Kind | None) -> tuple[Array, Array, Kind, Labels]:
    labels = Labels.of(X, y)
    features, y, kind = as_examples(X, y, kind, "X")
    if (n := features.shape[1]) > MOST_TERMS:
        raise ValueError(f"X has {n:,} features, and the limit is {MOST_TERMS:,}. Use fewer columns.")
    if kind == "classification":
        require_both_classes(y)
    return features, y, kind, labels


def ridge_path(
    X: ArrayLike, y: ArrayLike, lambdas: float | Iterable[float], kind: Kind | None = None
) -> WeightPath:
    """Standardise X, then minimise mean loss + λ/(2m) · Σ wⱼ² for each λ."""
    path = fit_path(X, y, as_lambdas(lambdas), kind, "l2")
    if not path.fits.converged.all():
        warn_of_separation()
    return path


def lasso_path(
    X: ArrayLike, y: ArrayLike, lambdas: float | Iterable[float], kind: Kind | None = None
) -> WeightPath:
    """Standardise X, then minimise mean loss + λ/m · Σ |wⱼ| for each λ above 0."""
    lambdas = as_lambdas(lambdas)
    if not lambdas.all():
        raise ValueError("A lambda is 0, but the lasso needs λ above 0. For no penalty, use ridge_path.")
    return fit_path(X, y, lambdas, kind, "l1")


def fit_path(X: ArrayLike, y: ArrayLike, lambdas: Array, kind: Kind | None, penalty: Penalty) -> WeightPath:
    X, y, kind, labels = as_features(X, y, kind)
    grid, method = PolynomialGrid(X, y, 1, kind), "Lasso" if penalty == "l1" else "Ridge"
    return WeightPath(method, "λ", lambdas, grid.fit(1, lambdas, penalty), grid.basis, kind, labels)
