"""A small problem with two weights, whose whole cost can be drawn."""

from functools import cached_property

import numpy as np

from labutils import costs
from labutils.aliases import Array, Kind, Penalty
from labutils.datasets.dataset import Dataset
from labutils.features import Scaler, polynomial_features
from labutils.models import Model
from labutils.polynomial import fit_polynomial
from labutils.scene.contours import cost_terms
from labutils.solvers.linear import fit_linear
from labutils.solvers.logistic import fit_logistic
from labutils.validation.inputs import random_generator

STARTS: dict[Kind, tuple[float, float]] = {"regression": (-0.7, 1.7), "classification": (-0.9, 1.6)}
"""Where descent starts, in scaled weights. Without scaling it starts from the same model."""


def _sample(kind: Kind) -> Dataset:
    """The two features are correlated and differ in spread, as real ones do."""
    random = random_generator(0, 4)
    if kind == "regression":
        x = np.linspace(-3, 6, 30)
        return Dataset(x[:, None], 0.55 * x + 0.025 * x**2 + 0.4 * random.standard_normal(30), ("x",), "y")
    first, other = random.standard_normal((2, 40))
    X = np.column_stack([1.5 * first, 8 * (0.6 * first + 0.8 * other)])
    y = random.random(40) < costs.sigmoid(1.3 * X[:, 0] - 0.04 * X[:, 1])
    return Dataset(X, y.astype(float), ("x₁", "x₂"), "y")


class Problem:
    """The features are x and x², or two inputs. They are centred even when they are not scaled,
    so that b keeps out of the way and the contours at the best b tell the whole story."""

    def __init__(self, kind: Kind, scaled: bool, penalty: Penalty = "l2") -> None:
        self.penalty = penalty
        self.kind, self.data, self.linear = kind, _sample(kind), kind == "regression"
        standard = Scaler.fit(self._terms(self.data.X))
        self._scaler = standard if scaled else Scaler(standard.mean, np.ones(2))
        self.X, self.y = self.features(self.data.X), self.data.y
        self.start = np.array(STARTS[kind]) * self._scaler.std / standard.std
        self.cost = costs.compute_cost_linear_reg if self.linear else costs.compute_cost_logistic_reg
        self.gradient = (
            costs.compute_gradient_linear_reg if self.linear else costs.compute_gradient_logistic_reg
        )
        self._minima: dict[float, Model] = {}

    def _terms(self, inputs: Array) -> Array:
        return polynomial_features(inputs, 2) if self.linear else inputs

    def features(self, inputs: Array) -> Array:
        return self._scaler.transform(self._terms(inputs))

    def minimum(self, lambda_: float) -> Model:
        if lambda_ in self._minima:
            return self._minima[lambda_]
        if self.penalty == "l1":  # only for scaled features, which `fit_polynomial` leaves as they are
            best: Model = fit_polynomial(self.X, self.y, 1, lambda_, self.kind, "l1")
        else:
            best = (fit_linear if self.linear else fit_logistic)(self.X, self.y, lambda_)
        return self._minima.setdefault(lambda_, best)

    def terms(self, W: Array, lambda_: float) -> tuple[Array, Array]:
        """The data's term and the penalty at these weights, with b at its best."""
        return cost_terms(self.X, self.y, W, self.minimum(lambda_).b, lambda_, self.kind, self.penalty)

    def least_cost(self, lambda_: float) -> float:
        return float(np.add(*self.terms(self.minimum(lambda_).w, lambda_)))

    def stable_alpha(self, lambda_: float) -> float:
        """2 over the top eigenvalue of the Hessian at the minimum."""
        m = len(self.y)
        f = costs.sigmoid(self.minimum(lambda_).z(self.X))
        A = np.column_stack([np.ones(m), self.X])
        hessian = (A.T * (1 if self.linear else f * (1 - f))) @ A + lambda_ * np.diag([0, 1, 1])
        return float(2 / np.linalg.eigvalsh(hessian / m)[-1])

    @cached_property
    def window(self) -> tuple[Array, float]:
        """The centre and half the width of a square that holds the start, zero and every minimum."""
        corners = np.array([self.start, [0, 0], self.minimum(0).w])
        return (corners.max(axis=0) + corners.min(axis=0)) / 2, 0.8 * float(np.ptp(corners, axis=0).max())
