"""Polynomial models that are fitted to, and predict from, raw inputs."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array, Kind, Penalty
from labutils.features import PolynomialBasis
from labutils.models import Model
from labutils.solvers.grid import Fits, PolynomialGrid
from labutils.solvers.logistic import warn_of_separation
from labutils.validation.inputs import as_count, as_examples, as_number, as_penalty
from labutils.validation.labels import Labels


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PolynomialModel(Model):
    """A model whose weights `w` multiply the standardised terms of a polynomial."""

    basis: PolynomialBasis

    @classmethod
    def from_path(cls, fits: Fits, row: int, basis: PolynomialBasis, kind: Kind) -> Self:
        w, b, converged = fits.W[row].copy(), float(fits.b[row]), bool(fits.converged[row])
        return cls(w, b, kind, converged, basis=basis)

    @property
    def degree(self) -> int:
        return self.basis.degree

    def features(self, X: ArrayLike) -> Array:
        self.labels.require_same(X)
        return self.basis.transform(X)

    def coefficients(self) -> Array:
        """[b, w₁, ..., w_d] in x's own units. With several inputs, in the order of `polynomial_features`.

        These are for reading. With x in calendar years they cancel too finely to predict with.
        """
        return self.basis.to_raw_units @ np.append(self.b, self.w)

    def __repr__(self) -> str:
        return f"Polynomial {self.kind} model: degree {self.degree}, {len(self.w)} weight(s)"


def fit_polynomial(
    x: ArrayLike,
    y: ArrayLike,
    degree: int,
    lambda_: float = 0,
    kind: Kind | None = None,
    penalty: Penalty = "l2",
) -> PolynomialModel:
    """Fit a polynomial to x, shape (m,) or (m, n), penalising the weights of its standardised terms.

    The penalty is λ/(2m) · Σ wⱼ² for "l2" (ridge), and λ/m · Σ |wⱼ| for "l1" (the lasso).
    """
    labels = Labels.of(x, y)
    x, y, kind = as_examples(x, y, kind)
    degree, lambda_ = as_count(degree, "degree"), as_number(lambda_, "lambda_", least=0)
    grid = PolynomialGrid(x, y, degree, kind)
    model = PolynomialModel.from_path(grid.fit(degree, [lambda_], as_penalty(penalty)), 0, grid.basis, kind)
    if not model.converged:
        warn_of_separation()
    return replace(model, labels=labels)
