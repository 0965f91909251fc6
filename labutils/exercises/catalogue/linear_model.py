"""What the exercises on the model w·x + b share: inputs (X, y, w, b, lambda_), mistakes and symptoms."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array, Rows
from labutils.exercises.calls import close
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
    for (m, n, scale), b in zip(sizes, numbers(rng, 5).tolist(), strict=True):
        yield numbers(rng, m, n), numbers(rng, m), numbers(rng, n), b, positive(rng, scale)


def classification_cases(rng: Generator) -> Cases:
    for X, y, *rest in regression_cases(rng):
        yield X, (y > 0).astype(float), *rest


def weighted_sum(X: Array, w: Array, b: float) -> Array:
    return X @ w + b


def unchanged(value: Any) -> Any:
    return value


def only(w: Array, entries: Rows | int) -> Array:
    kept = np.zeros_like(w)
    kept[entries] = w[entries]
    return kept


def confused(symptom: str, **parts: Any) -> Mistake:
    advice = "`m, n = X.shape`: m counts the examples (rows), and n the features (columns)."
    return Mistake(f"m and n are confused: {symptom}. {advice}", **parts)


OUTER_PRODUCT = (
    "One of f and y is a column and the other is flat, so numpy pairs every prediction with every target, "
    "in a table of shape (m, m). Keep both flat, with shape (m,)."
)
PREDICTION_MISTAKES = [
    Mistake("b is missing from the model. Add it to w·x.", z=lambda X, w, b: X @ w),
    Mistake("b has the wrong sign: the model uses w·x + b.", z=lambda X, w, b: X @ w - b),
    Mistake("b is added once for each feature, not once in all.", z=lambda X, w, b: X @ w + len(w) * b),
    Mistake("The product is the wrong way round. Write `X @ w`.", z=lambda X, w, b: w @ X + b),
    confused("it works only when X is square", z=lambda X, w, b: X.reshape(len(w), len(w)) @ w + b),
]
NO_SIGMOID = Mistake("The sigmoid is missing. In logistic regression, f = sigmoid(w·x + b).", g=unchanged)


def shared_mistakes(formula: str, term: Function) -> list[Mistake]:
    """For a cost or a gradient whose penalty has the `terms` `term(w)`.

    `data` and `penalty` give the factor by which a mistake multiplies each of the two terms.
    """
    return [
        *PREDICTION_MISTAKES,
        Mistake("The first example is left out. Python counts from 0.", rows=lambda m, n: slice(1, m)),
        Mistake("The last example is left out. `range(m)` stops at m − 1.", rows=lambda m, n: slice(m - 1)),
        Mistake("The 1/m is missing: the sums over the examples are not divided by m.", data=lambda m, n: m),
        Mistake("The losses are divided by m twice. `np.mean` already divides.", data=lambda m, n: 1 / m),
        Mistake(f"The penalty is missing. Add {formula}.", penalty=lambda m, n: 0),
        Mistake("The penalty's sign is flipped. Add it.", penalty=lambda m, n: -1),
        Mistake("The penalty is m times too large: no 1/m, or added m times.", penalty=lambda m, n: m),
        Mistake("The penalty is divided by m twice. Add it after averaging.", penalty=lambda m, n: 1 / m),
        Mistake("The penalty is not multiplied by `lambda_`.", uses_lambda=False),
        Mistake("b is penalised. The penalty is on the weights only.", penalises_b=True),
        Mistake("The penalty skips `w[0]`. It is not b.", terms=lambda w, m: term(w - only(w, 0))),
        Mistake(
            "Only the first weight is penalised. Is `return` inside the loop over the weights?",
            terms=lambda w, m: term(only(w, 0)),
        ),
        Mistake(
            "Only the last weight is penalised. Add each one's term with `+=`, inside a loop over them.",
            terms=lambda w, m: term(only(w, -1)),
        ),
        confused("the loop over the examples runs n times", rows=lambda m, n: np.arange(n)),
        confused("the loop over the weights runs m times", terms=lambda w, m: term(only(w, np.arange(m)))),
        confused("the sums are divided by n", data=lambda m, n: m / n),
        confused("the penalty is divided by n", penalty=lambda m, n: m / n),
        confused("every term is divided by n", data=lambda m, n: m / n, penalty=lambda m, n: m / n),
    ]


def unequal_examples(answer: Function, solution: Function, cases: Sequence[Case]) -> str | None:
    """Give the answer one example three times, and see how much a change to each copy's target counts."""
    inputs, _, *rest = cases[-1]
    copies = inputs[[0, 0, 0]]
    first, second, last = (abs(answer(copies, y, *rest) - answer(copies, 0 * y, *rest)) for y in np.eye(3))
    if first.any() and not (second.any() or last.any()):
        return "Only the first example counts. Is `return` inside the loop? It belongs after the loop."
    if last.any() and not (first.any() or second.any()):
        return "Only the last example counts. Add to the total with `+=`, inside the loop."
    # Each further division shrinks an earlier example by the same factor.
    if np.any((second > 2 * first) & np.isclose(second / first, last / second, rtol=1e-3)):
        return "The running total is divided inside the loop, again at every example. Divide once, after it."
    return None


def faulty_term(answer: Function, solution: Function, cases: Sequence[Case]) -> str:
    if all(close(answer(*case[:-1], 0.0), solution(*case[:-1], 0.0)) for case in cases):
        return "It is right when `lambda_` is 0, so the fault is in the penalty."
    return "It is wrong even when `lambda_` is 0, so look at the data's term before the penalty."


SYMPTOMS = [unequal_examples, faulty_term]
