"""What the exercises on the model w·x + b share: inputs (X, y, w, b, lambda_), and mistakes."""

from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array
from labutils.exercises.catalogue.random_inputs import numbers, positive
from labutils.exercises.exercise import Case, Cases, Function, Mistake

SATURATED: Case = (np.array([[40.0], [-800.0], [800.0]]), np.array([0.0, 1, 1]), np.ones(1), 0.5, 0.7)


def regression_cases(rng: Generator) -> Cases:
    """Tall, square and wide X, with λ from 0 to more than m."""
    for m, n, scale in [(2, 1, 2.0), (3, 2, 4.0)]:
        # Every w·x + b lies between 0 and 1, so that a log loss without the sigmoid still gives a number.
        X, w = rng.integers(1, 4, (m, n)).astype(float), rng.choice([-0.2, -0.1, 0.1, 0.2], n, replace=False)
        yield X, numbers(rng, m), w, round(0.5 - float(max(X @ w) + min(X @ w)) / 2, 2), positive(rng, scale)
    sizes = [(2, 3, 1), (3, 3, 0.4), (5, 2, 0), (4, 6, 10), (7, 4, 2)]
    for (m, n, scale), b in zip(sizes, [*numbers(rng, 3).tolist(), 0.0, -0.7], strict=True):
        yield numbers(rng, m, n), numbers(rng, m), numbers(rng, n), b, positive(rng, scale)


def classification_cases(rng: Generator) -> Cases:
    for X, y, *rest in regression_cases(rng):
        yield X, (y > 0).astype(float), *rest


def weighted_sum(X: Array, w: Array, b: float) -> Array:
    return X @ w + b


def unchanged(value: Any) -> Any:
    return value


M_NOT_N = "Divide by m, the number of rows. n counts the weights, and a mean over `w` divides by it."
OUTER_PRODUCT = (
    "One of f and y is a column and the other is flat, so numpy pairs every prediction with every target, "
    "in a table of shape (m, m). Keep both flat, with shape (m,)."
)
PREDICTION_MISTAKES = [
    Mistake("b is missing from the model. Add it to w·x.", z=lambda X, w, b: X @ w),
    Mistake("b is added once for each feature, not once in all.", z=lambda X, w, b: X @ w + len(w) * b),
]
NO_SIGMOID = Mistake("The sigmoid is missing. In logistic regression, f = sigmoid(w·x + b).", g=unchanged)


def shared_mistakes(formula: str, term: Function) -> list[Mistake]:
    """For a cost or a gradient whose penalty has the `terms` `term(w)`.

    `data` and `penalty` give the factor by which a mistake multiplies each of the two terms.
    """
    return [
        *PREDICTION_MISTAKES,
        Mistake("The 1/m is missing: the sums over the examples are not divided by m.", data=lambda m, n: m),
        Mistake("The losses are divided by m twice. `np.mean` already divides.", data=lambda m, n: 1 / m),
        Mistake(f"The penalty is missing. Add {formula}.", penalty=lambda m, n: 0),
        Mistake("The penalty's sign is flipped. Add it.", penalty=lambda m, n: -1),
        Mistake("The penalty is m times too large: no 1/m, or added m times.", penalty=lambda m, n: m),
        Mistake("The penalty is divided by m twice. Add it after averaging.", penalty=lambda m, n: 1 / m),
        Mistake("b is penalised. The penalty is on the weights only.", penalises_b=True),
        Mistake("The penalty skips `w[0]`. It is not b.", terms=lambda w, m: term(np.append(0, w[1:]))),
        Mistake(f"The sums over the examples are divided by n. {M_NOT_N}", data=lambda m, n: m / n),
        Mistake(f"The penalty is divided by n. {M_NOT_N}", penalty=lambda m, n: m / n),
    ]
