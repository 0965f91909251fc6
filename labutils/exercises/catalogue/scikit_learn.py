"""The exercise on writing our λ as scikit-learn's settings."""

import numpy as np
from numpy.random import Generator

from labutils.exercises.catalogue.random_inputs import positive
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake


def sklearn_settings(
    lambda_: float,
    m: int,
    *,
    ridge: Function = lambda lambda_, m: lambda_,
    lasso: Function = lambda lambda_, m: lambda_ / m,
    logistic: Function = lambda lambda_, m: 1 / lambda_,
) -> tuple[float, float, float]:
    return ridge(lambda_, m), lasso(lambda_, m), logistic(lambda_, m)


def translation_cases(rng: Generator) -> Cases:
    for scale, m in [(2, 10), (0.1, 4), (30, 250)]:
        yield positive(rng, scale), m


TRANSLATION_MISTAKES = [
    Mistake("`Ridge` sums its losses, so the m cancels: its `alpha` is λ.", ridge=np.divide),
    Mistake("`Lasso` averages its losses, as J does, so the m stays.", lasso=lambda lambda_, m: lambda_),
    Mistake("The lasso's penalty has no 2 in J or in `Lasso`.", lasso=lambda lambda_, m: lambda_ / (2 * m)),
    Mistake("`C` multiplies the losses, so it must fall as λ rises.", logistic=lambda lambda_, m: lambda_),
    Mistake("`C` multiplies a sum of losses, so the m cancels.", logistic=lambda lambda_, m: m / lambda_),
]


EXERCISES = {
    "sklearn_settings": Exercise(
        sklearn_settings, translation_cases, TRANSLATION_MISTAKES, ("ridge_alpha", "lasso_alpha", "C")
    )
}
