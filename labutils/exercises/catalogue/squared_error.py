"""The exercises on a mean squared error: measuring it, and parting it into bias² and variance."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array
from labutils.exercises.catalogue import linear_model as model
from labutils.exercises.catalogue.random_inputs import numbers, table
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake


def mean_square(misses: Array, loss: Function = np.square, average: Function = np.mean) -> float:
    return average(loss(misses))


def mean_squared_error(f: Array, y: Array, *, miss: Function = np.subtract, **parts: Any) -> float:
    return mean_square(miss(f, y), **parts)


def paired_cases(rng: Generator) -> Cases:
    for m in (2, 3, 6, 11):
        yield table(rng, m, 1).ravel(), numbers(rng, m)
    yield np.array([2.0, 2.0, 0.0, 50.0]), np.array([2.0, 2.0, 1.0, 0.0])  # two exact hits and a huge miss


SQUARED_LAST = "of the differences is squared, so misses cancel. Square each one first, then average."
SQUARING_MISTAKES = [
    Mistake("The squares are summed, not averaged. The 1/m is missing.", average=np.sum),
    Mistake("The result is halved. An error is a plain mean, with no 1/2.", loss=lambda r: r**2 / 2),
    Mistake("The differences are not squared, so misses above and below cancel.", loss=np.positive),
    Mistake("This averages |f − y|, where it needs (f − y)².", loss=np.abs),
    Mistake("This is the root of the mean. Leave the root out.", average=lambda r: np.mean(r) ** 0.5),
    Mistake(f"The mean {SQUARED_LAST}", loss=np.positive, average=lambda r: np.mean(r) ** 2),
    Mistake(f"The sum {SQUARED_LAST}", loss=np.positive, average=lambda r: np.sum(r) ** 2 / len(r)),
]
PAIRING_MISTAKES = [
    *SQUARING_MISTAKES,
    Mistake(model.OUTER_PRODUCT, miss=np.subtract.outer),
    Mistake(model.OUTER_PRODUCT, miss=np.subtract.outer, average=lambda r: np.sum(r) / len(r)),
]


def validation_error(
    X: Array,
    y: Array,
    w: Array,
    b: float,
    lambda_: float,
    *,
    z: Function = model.weighted_sum,
    penalty: float = 0,
    **parts: Any,
) -> float:
    return mean_squared_error(z(X, w, b), y, **parts) + penalty * lambda_ * float(w @ w) / len(y)


PENALTY_LEFT_IN = "The penalty is left in. An error measures only the predictions, and needs no `lambda_`."
VALIDATION_MISTAKES = [
    Mistake(PENALTY_LEFT_IN, penalty=0.5),
    Mistake(PENALTY_LEFT_IN, penalty=1),
    *PAIRING_MISTAKES,
    *model.PREDICTION_MISTAKES,
]


def baseline_error(
    y_train: Array, y_test: Array, *, source: str = "train", judged: str = "test", **parts: Any
) -> float:
    rows = {"train": y_train, "test": y_test, "all": np.append(y_train, y_test)}
    return mean_square(rows[source].mean() - rows[judged], **parts)


def baseline_cases(rng: Generator) -> Cases:
    for train, test in [(4, 2), (3, 3), (5, 7), (10, 4)]:
        yield table(rng, train, 1).ravel(), table(rng, test, 1).ravel()


BASELINE_MISTAKES = [
    Mistake("The guess is the mean of `y_test`. Even a baseline learns only from `y_train`.", source="test"),
    Mistake("The guess is the mean of all the rows, test rows included. Use `y_train` alone.", source="all"),
    Mistake("This is the error on the training rows. Judge on `y_test`.", judged="train"),
    *SQUARING_MISTAKES,
]


def bias_squared(fits: Array, truth: Array, *, axis: int | tuple[()] | None = 0, **parts: Any) -> float:
    return mean_square(fits.mean(axis=axis) - truth, **parts)


def bias_cases(rng: Generator) -> Cases:
    for samples, points in [(2, 3), (3, 3), (4, 7), (6, 4)]:
        yield table(rng, samples, points), numbers(rng, points)


BIAS_MISTAKES = [
    Mistake("This squares each fit's miss, which gives bias² + variance. Average the fits first.", axis=()),
    Mistake("`fits.mean()` is one number. The mean fit is a curve: use `axis=0`.", axis=None),
    *SQUARING_MISTAKES,
]


def variance(
    fits: Array, *, axis: int | None = 0, ddof: int = 0, power: float = 1, average: Function = np.mean
) -> float:
    return average(fits.var(axis=axis, ddof=ddof) ** power)


def variance_cases(rng: Generator) -> Cases:
    return ((fits,) for fits, _ in bias_cases(rng))


VARIANCE_MISTAKES = [
    Mistake("This measures how each fit varies along x. Compare the fits, with `axis=0`.", axis=1),
    Mistake("This pools all the values, the curve's own rise and fall included. Use `axis=0`.", axis=None),
    Mistake("This is the standard deviation. The variance is its square.", power=0.5),
    Mistake("The deviations are averaged, then squared. Square first.", lambda fits: fits.std(0).mean() ** 2),
    Mistake("The variances at the points x are summed. Take their mean.", average=np.sum),
]

_exercise = partial(Exercise, returns=("the error",))
EXERCISES = {
    "mean_squared_error": _exercise(mean_squared_error, paired_cases, PAIRING_MISTAKES),
    "validation_error": _exercise(validation_error, model.regression_cases, VALIDATION_MISTAKES),
    "baseline_error": Exercise(baseline_error, baseline_cases, BASELINE_MISTAKES, ("the error",)),
    "bias_squared": Exercise(bias_squared, bias_cases, BIAS_MISTAKES, ("bias²",)),
    "variance": Exercise(variance, variance_cases, VARIANCE_MISTAKES, also_right=[partial(variance, ddof=1)]),
}
