"""A family of models on the same features, from which validation data picks one."""

from collections.abc import Iterable
from dataclasses import dataclass

from numpy.typing import ArrayLike

from labutils.features import MOST_TERMS, PolynomialBasis
from labutils.polynomial import PolynomialModel
from labutils.solvers.grid import Path, PolynomialGrid
from labutils.solvers.logistic import warn_of_separation
from labutils.validation.inputs import (
    Array,
    Kind,
    as_inputs,
    as_kind,
    as_lambdas,
    as_targets,
    require_both_classes,
)


@dataclass(frozen=True, eq=False, repr=False)
class WeightPath:
    """One model for each of `settings`. The weights multiply the standardised features."""

    method: str
    setting_name: str
    settings: Array
    fits: Path
    basis: PolynomialBasis
    kind: Kind

    @property
    def W(self) -> Array:
        """Shape (settings, features)."""
        return self.fits.W

    def errors(self, X: ArrayLike, y: ArrayLike) -> Array:
        """Each model's error on these raw rows."""
        features = self.basis.transform(as_inputs(X, "X"))
        return self.fits.errors(features, as_targets(y, len(features), self.kind), self.kind)

    def best(self, X: ArrayLike, y: ArrayLike) -> PolynomialModel:
        """The model with the least error on these validation rows."""
        return PolynomialModel.from_path(self.fits, int(self.errors(X, y).argmin()), self.basis, self.kind)

    def __repr__(self) -> str:
        return f"{self.method}: {len(self.W)} model(s) on {self.W.shape[1]} feature(s)"


def as_examples(X: ArrayLike, y: ArrayLike, kind: Kind) -> tuple[Array, Array, Kind]:
    X, kind = as_inputs(X, "X"), as_kind(kind)
    y = as_targets(y, len(X), kind)
    if X.shape[1] > MOST_TERMS:
        raise ValueError(
            f"X has {X.shape[1]:,} features, and the limit is {MOST_TERMS:,}. Use fewer columns."
        )
    if kind == "classification":
        require_both_classes(y)
    return X, y, kind


def ridge_path(
    X: ArrayLike, y: ArrayLike, lambdas: float | Iterable[float], kind: Kind = "regression"
) -> WeightPath:
    """Standardise X, then minimise mean loss + λ/(2m) · Σ wⱼ² for each λ."""
    X, y, kind = as_examples(X, y, kind)
    penalties = as_lambdas(lambdas)
    grid = PolynomialGrid(X, y, 1, kind)
    fits = grid.fit(1, penalties)
    if not fits.converged.all():
        warn_of_separation()
    return WeightPath("Ridge", "λ", penalties, fits, grid.basis, kind)
