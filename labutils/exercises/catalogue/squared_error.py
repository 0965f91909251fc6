"""The exercises on measuring an error, and on choosing a model by it."""

from typing import Any

import numpy as np

from labutils.exercises.catalogue.model_cases import (
    PREDICTION_MISTAKES,
    ROW_SYMPTOMS,
    model_cases,
    weighted_sum,
)
from labutils.exercises.exercise import Exercise, Function, Mistake
from labutils.validation.inputs import Array


def mean_squared_error(
    f: Array, y: Array, *, loss: Function = np.square, average: Function = np.mean, share: float = 1
) -> float:
    return float(share * average(loss(f - y)))


def validation_error(
    X: Array,
    y: Array,
    w: Array,
    b: float,
    lambda_: float,
    *,
    z: Function = weighted_sum,
    penalty: float = 0,
    **parts: Any,
) -> float:
    return mean_squared_error(z(X, w, b), y, **parts) + penalty * lambda_ * float(w @ w) / len(y)


def best_degree(
    degrees: Array,
    training_errors: Array,
    validation_errors: Array,
    *,
    score: Function = lambda training, validation: validation,
    report: Function = lambda degrees, scores: degrees[np.argmin(scores)],
) -> int:
    return report(degrees, score(training_errors, validation_errors))


SQUARED_ERROR_MISTAKES = [
    Mistake("The 1/m is missing: this is the sum of the squares, not their mean.", average=np.sum),
    Mistake("The result is halved. An error is the plain mean of the squares, with no 1/2.", share=0.5),
    Mistake("The differences are not squared, so misses above and below cancel.", loss=np.positive),
    Mistake("This averages |f − y|, where it needs (f − y)².", loss=np.abs),
    Mistake(
        "This is the root of the mean squared error. Leave the root out.",
        average=lambda squares: np.mean(squares) ** 0.5,
    ),
    Mistake(
        "The mean of the differences is squared. Square each one first, then average.",
        loss=np.positive,
        average=lambda misses: np.mean(misses) ** 2,
    ),
    Mistake(
        "The sum of the differences is squared. Square each one first, then average.",
        loss=np.positive,
        average=lambda misses: np.sum(misses) ** 2 / len(misses),
    ),
]
PENALTY_LEFT_IN = (
    "The penalty is left in. An error measures only the predictions, so it has no use for `lambda_`."
)

EXERCISES = {
    "mean_squared_error": Exercise(
        mean_squared_error,
        [
            (np.array([1.0, 5.0]), np.array([3.0, 2.0])),
            (np.array([0.5, 2.0, -1.0]), np.array([2.0, 1.5, 1.0])),
            (np.array([2.1, 0.3, 1.7, -0.4, 3.0]), np.array([1.8, 0.9, 1.2, 0.4, 2.9])),
        ],
        [
            *SQUARED_ERROR_MISTAKES,
            Mistake(
                "Only the first example counts. Is `return` inside the loop? It belongs after the loop.",
                average=lambda squares: squares[0] / len(squares),
            ),
            Mistake(
                "Only the last example counts. Add to the total with `+=`, inside the loop.",
                average=lambda squares: squares[-1] / len(squares),
            ),
            Mistake("Only y is squared. Put brackets round `f - y`.", lambda f, y: np.mean(f - y**2)),
        ],
        returns=("the error",),
    ),
    "best_degree": Exercise(
        best_degree,
        [
            (np.array([1, 3, 9]), np.array([0.5, 0.1, 0.0]), np.array([0.6, 0.3, 0.9])),
            (np.array([1, 2, 3, 4]), np.array([0.9, 0.4, 0.3, 0.1]), np.array([0.95, 0.7, 0.5, 0.55])),
            (
                np.array([2, 4, 6, 8, 10]),
                np.array([0.6, 0.3, 0.2, 0.15, 0.1]),
                np.array([0.7, 0.5, 0.6, 0.4, 2.0]),
            ),
            (np.array([5, 6, 7]), np.array([0.3, 0.2, 0.1]), np.array([0.4, 0.8, 0.7])),
            (np.array([2, 3, 4]), np.array([0.6, 0.4, 0.2]), np.array([0.9, 0.6, 0.3])),
        ],
        [
            Mistake(
                "This chooses by training error, which favours the highest degree. Use validation error.",
                score=lambda training, validation: training,
            ),
            Mistake(
                "This chooses the smallest gap between the two errors, but an underfit has a small gap too.",
                score=lambda training, validation: validation - training,
            ),
            Mistake(
                "This counts the training error too, which rewards overfitting. Use validation error alone.",
                score=lambda training, validation: validation + training,
            ),
            Mistake(
                "This chooses the largest error. Choose the smallest.",
                score=lambda training, validation: -validation,
            ),
            Mistake(
                "This is a position in the array, not a degree. Look it up in `degrees`.",
                report=lambda degrees, scores: np.argmin(scores),
            ),
            Mistake(
                "This is the position plus 1, but `degrees` need not be 1, 2, 3. Look the position up in it.",
                report=lambda degrees, scores: np.argmin(scores) + 1,
            ),
            Mistake(
                "This is the error itself. Return the degree that has it.",
                report=lambda degrees, scores: scores.min(),
            ),
        ],
        returns=("the degree",),
    ),
    "validation_error": Exercise(
        validation_error,
        model_cases("regression"),
        [
            Mistake(PENALTY_LEFT_IN, penalty=0.5),
            Mistake(PENALTY_LEFT_IN, penalty=1),
            *SQUARED_ERROR_MISTAKES,
            *[mistake for mistake in PREDICTION_MISTAKES if "z" in mistake.parts],
        ],
        returns=("the error",),
        symptoms=ROW_SYMPTOMS,
    ),
}
