"""The fits to one set of rows, one for each value. Each is made when it is first needed."""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import takewhile
from typing import Any, Literal

import numpy as np

from labutils.aliases import Array, Kind
from labutils.datasets.dataset import Dataset
from labutils.scene.data_panel import DataPanel
from labutils.scene.types import Axis
from labutils.widgets.data_fit.scoring import Fit
from labutils.widgets.estimator.jobs import Job, Worker
from labutils.widgets.estimator.recipe import Recipe
from labutils.widgets.estimator.tables import inputs

Measure = Literal["mean squared error", "log loss", "share wrong"]
LEAST = float(np.finfo(float).eps)  # scikit-learn's log loss takes no probability to be less


@dataclass(frozen=True)
class Predictions:
    predicted: Array
    """Amounts, or the classes 0 and 1."""
    probability: Array | None
    """Of class 1, from an estimator that gives it."""

    @property
    def f(self) -> Array:
        return self.predicted if self.probability is None else self.probability

    def error(self, y: Array, measure: Measure) -> float:
        if measure == "log loss":
            return float(-np.log(self.given_to(y).clip(LEAST, 1 - LEAST)).mean())
        return float(np.mean((self.predicted - y) ** 2))  # for classes, that is the share wrong

    def given_to(self, y: Array) -> Array:
        """The probability of each row's true class."""
        return np.where(y == 1, self.f, 1 - self.f)


@dataclass(frozen=True)
class FittedEstimator:
    estimator: Any
    training: Dataset
    measure: Measure

    def predictions(self, X: Array, of: Dataset | None = None) -> Predictions:
        """`of` is the data set that the rows are from, if that may not be the training set."""
        rows = partial(inputs, X, of or self.training)
        predicted = np.asarray(self.estimator.predict(rows()), dtype=float).reshape(len(X))
        probability = None
        if self.measure != "mean squared error" and hasattr(self.estimator, "predict_proba"):
            probability = np.asarray(self.estimator.predict_proba(rows()), dtype=float)[:, 1]
        found = Predictions(predicted, probability)
        if not (np.abs([found.predicted, found.f]) < 1e150).all():
            raise ValueError("Some predictions are NaN, or too large to square.")
        return found

    def error(self, X: Array, y: Array) -> float:
        return self.predictions(X).error(y, self.measure)

    def z(self, X: Array) -> Array:
        """What to draw: an amount, a logit along one input, or over two a score signed by its class."""
        found = self.predictions(X)
        if self.measure == "mean squared error":
            return found.predicted
        if X.shape[1] == 1:
            f = found.f.clip(LEAST, 1 - LEAST)
            return np.log(f / (1 - f))
        margin = found.f - 0.5  # which places the boundary between two probes
        if found.probability is None and hasattr(self.estimator, "decision_function"):
            margin = np.ravel(self.estimator.decision_function(inputs(X, self.training)))
        return np.copysign(np.abs(margin) + 1e-9, found.predicted - 0.5)


@dataclass(frozen=True)
class Outcome:
    estimator: Any
    on_training: Predictions
    on_validation: Predictions
    z: Array | None
    """Across the plot, if it could predict there."""


@dataclass(frozen=True, eq=False)
class Fits:
    recipe: Recipe
    values: tuple[object, ...]
    training: Dataset
    validation: Dataset
    kind: Kind
    seed: int
    axes: tuple[Axis, Axis] | None
    """Of the plot across which to predict, if the data can be drawn."""
    worker: Worker
    jobs: dict[int, Job[Outcome]] = field(default_factory=dict)

    def reach(self, k: int, deadline: float = math.inf) -> Job[Outcome] | None:
        """The job for `values[k]`, if it is over by the deadline."""
        if k not in self.jobs and (job := self.worker.start(partial(self._fit, k), deadline)):
            self.jobs[k] = job
        return self.jobs[k] if k in self.jobs and self.jobs[k].wait(deadline) else None

    def over(self) -> dict[int, Job[Outcome]]:
        return {k: job for k, job in sorted(self.jobs.items()) if job.wait(0)}

    def validation_errors(self, measure: Measure, deadline: float = math.inf) -> dict[int, float]:
        """By place, those of the fits that have succeeded by the deadline."""
        jobs = takewhile(bool, (self.reach(k, deadline) for k in range(len(self.values))))
        outcomes = {k: job.result for k, job in enumerate(jobs) if job and job.result}
        return {k: each.on_validation.error(self.validation.y, measure) for k, each in outcomes.items()}

    def scored(self, outcome: Outcome, measure: Measure) -> Fit[FittedEstimator]:
        return Fit(
            FittedEstimator(outcome.estimator, self.training, measure),
            outcome.on_training.error(self.training.y, measure),
            outcome.on_validation.error(self.validation.y, measure),
        )

    def _fit(self, k: int) -> Outcome:
        estimator, training = self.recipe.make(self.values[k], self.seed), self.training
        amounts = self.kind == "regression"
        estimator.fit(inputs(training.X, training), np.array(training.y, dtype=float if amounts else int))
        model = FittedEstimator(estimator, training, "mean squared error" if amounts else "share wrong")
        on_training, on_validation = (model.predictions(data.X, data) for data in (training, self.validation))
        z = None
        if self.axes:
            with suppress(Exception):  # the plot reaches beyond the data, where a logarithm, for one, may not
                z = model.z(DataPanel("", *self.axes, training.X.shape[1], self.kind).probes)
        return Outcome(estimator, on_training, on_validation, z)
