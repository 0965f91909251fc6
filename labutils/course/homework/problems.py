"""Draw a learner's data, and say what their predictions are worth."""

import hashlib
from dataclasses import dataclass

import numpy as np

from labutils.aliases import Array
from labutils.features import polynomial_features, standardise
from labutils.polynomial import fit_polynomial
from labutils.selection.cross_validation import cross_validate

TRAINING_ROWS, NEW_ROWS = 220, 500
LAMBDAS = np.geomspace(0.01, 1e4, 25)
NO_MARKS, FULL_MARKS = 0.3, 0.85  # shares of the reference model's gain on a constant


@dataclass(frozen=True)
class Problem:
    """The inputs are noisy mixtures of a few unseen sources, and y is a polynomial in those sources.

    Such inputs are strongly correlated, so a penalty helps greatly, over a wide range of λ.
    """

    inputs: int
    sources: int
    degree: int
    x_name: str
    y_name: str

    def rows_for(self, learner: str, secret: str) -> tuple[Array, Array]:
        """X and y: the training rows, and then the new ones."""
        key = hashlib.sha256(f"{secret} {self.y_name} {learner}".encode()).digest()
        rng, rows = np.random.default_rng(int.from_bytes(key)), TRAINING_ROWS + NEW_ROWS
        sources = rng.uniform(-1, 1, (rows, self.sources))
        X = standardise(sources @ rng.normal(size=(self.sources, self.inputs)))
        X += rng.uniform(0.15, 0.4) * rng.normal(size=X.shape)

        terms = standardise(polynomial_features(sources, self.degree))
        w = rng.choice([-1, 1], terms.shape[1]) * rng.uniform(0.5, 1.5, terms.shape[1])
        w[: self.sources] /= 2  # so that a straight fit misses most of a curved pattern
        y = terms @ w / np.std(terms @ w) + rng.uniform(0.45, 0.65) * rng.normal(size=rows)
        return X.round(3), (rng.uniform(40, 90) + rng.uniform(3, 6) * y).round(2)

    def errors(self, X: Array, y: Array, predictions: Array) -> "Errors":
        """The reference is ridge regression, tuned by cross-validation on the training rows."""
        m = TRAINING_ROWS
        search = cross_validate(X[:m], y[:m], range(1, self.degree + 1), LAMBDAS)
        reference = fit_polynomial(X[:m], y[:m], search.best_degree, search.best_lambda).predict(X[m:])
        return Errors(*(float(np.mean((f - y[m:]) ** 2)) for f in (predictions, reference, y[:m].mean())))


@dataclass(frozen=True)
class Errors:
    """Mean squared errors on the new rows."""

    learner: float
    reference: float
    constant: float

    @property
    def share(self) -> float:
        return (self.constant - self.learner) / (self.constant - self.reference)

    @property
    def credit(self) -> float:
        return float(np.clip((self.share - NO_MARKS) / (FULL_MARKS - NO_MARKS), 0, 1))


PROBLEMS = {
    "homework_core": Problem(inputs=185, sources=8, degree=1, x_name="reading", y_name="sugar"),
    "homework_selection": Problem(inputs=18, sources=3, degree=2, x_name="sensor", y_name="strength"),
}
