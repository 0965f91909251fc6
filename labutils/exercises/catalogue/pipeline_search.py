"""The exercise on a pipeline and a search. Its solution is in numpy, so checking needs no scikit-learn."""

from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array
from labutils.exercises.catalogue.random_inputs import numbers, positive, table
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake


def filled(X: Array, training: Array, centre: Function = np.nanmedian) -> Array:
    return np.where(np.isnan(X), centre(training, axis=0), X)


def predictions(
    X: Array, y: Array, X_new: Array, alpha: float, centre: Function = np.nanmedian, scaled: bool = True
) -> Array:
    """What the pipeline predicts for X_new, once it has been fitted to X and y."""
    X, X_new = filled(X, X, centre), filled(X_new, X, centre)
    mean, scale = X.mean(axis=0), X.std(axis=0) if scaled else 1
    Z = (X - mean) / scale
    w = np.linalg.solve(Z.T @ Z + alpha * np.eye(Z.shape[1]), Z.T @ y)
    return (X_new - mean) / scale @ w + y.mean()


def pipeline_search(
    X: Array,
    y: Array,
    X_new: Array,
    alphas: list[float],
    k: int,
    *,
    error: Function = lambda f, y: np.mean((f - y) ** 2),
    choose: Function = np.argmin,
    sign: int = 1,
    **steps: Any,
) -> tuple[Array, Array]:
    by_fold = []
    for held in np.array_split(np.arange(len(y)), k):
        rest = np.delete(X, held, axis=0), np.delete(y, held)
        by_fold.append([error(predictions(*rest, X[held], alpha, **steps), y[held]) for alpha in alphas])
    errors = np.mean(by_fold, axis=0)
    return sign * errors, predictions(X, y, X_new, alphas[choose(errors)], **steps)


def search_cases(rng: Generator) -> Cases:
    """y follows the inputs closely, so the weakest penalty wins. It is listed last, and then first."""
    for m, k, scales in [(9, 3, [10, 0.1]), (15, 2, [0.1, 100, 10])]:
        X = table(rng, m + 2, 2) + rng.uniform(size=(m + 2, 2)).round(2)
        y = np.round(X @ [2, -1] + numbers(rng, m + 2) / 3, 2)
        for j, column in enumerate(X.T):
            column[[np.abs(column[:m] - np.median(column)).argsort()[1], m + j]] = np.nan
        yield X[:m], y[:m], X[m:], [positive(rng, scale) for scale in scales], k


MISTAKES = [
    Mistake("These are the scores. Change their sign to get the errors.", sign=-1),
    Mistake('The gaps get the mean, which is the default. Ask for `strategy="median"`.', centre=np.nanmean),
    Mistake("The columns are not standardised. Put a `StandardScaler` before the model.", scaled=False),
    Mistake(
        'With no `scoring`, the score is R². Ask for `"neg_mean_squared_error"`.',
        error=lambda f, y: np.mean((f - y) ** 2) / np.var(y) - 1,
    ),
    Mistake(
        "The gaps are filled before the folds are made, so the validation rows help to choose the medians. "
        "Make the imputer the pipeline's first step.",
        lambda X, y, X_new, alphas, k: pipeline_search(filled(X, X), y, filled(X_new, X), alphas, k),
    ),
    Mistake("The predictions come from the worst `alpha`. Use the search's `predict`.", choose=np.argmax),
]

EXERCISES = {"pipeline_search": Exercise(pipeline_search, search_cases, MISTAKES, ("errors", "predictions"))}
