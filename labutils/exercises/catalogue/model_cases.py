"""What the cost and gradient exercises share: their inputs (X, y, w, b, lambda_), slips and symptoms."""

from typing import Any

import numpy as np

from labutils.exercises.exercise import Case, Function, Mistake, Symptom
from labutils.validation.inputs import Array, Kind, random_generator

SATURATED: Case = (np.array([[40.0], [-800.0], [800.0]]), np.array([0.0, 1, 1]), np.ones(1), 0.5, 0.7)


def model_cases(kind: Kind) -> list[Case]:
    """Tall, square and wide X, in numbers short enough to work by hand."""
    rng = random_generator(0)

    def draw(*shape: int) -> Array:
        return rng.choice([-1, 1], shape) * rng.integers(2, 15, shape) / 10

    # Every w·x + b here lies between 0 and 1, so that a log loss without the sigmoid still gives a number.
    cases: list[Case] = [
        (np.array([[1.0], [2.0]]), np.array([1.0, 0.0]), np.array([-0.2]), 0.7, 3.0),
        (np.array([[1.0, 2], [0, 1], [2, 1]]), np.array([0.0, 1, 1]), np.array([0.3, -0.2]), 0.4, 5.0),
    ]
    for m, n, lambda_ in [(2, 3, 1.5), (3, 3, 0.7), (5, 2, 0.0), (4, 6, 12.0), (7, 4, 2.5)]:
        y = draw(m) if kind == "regression" else rng.permutation(np.arange(m) % 2).astype(float)
        cases.append((draw(m, n), y, draw(n), float(draw(1)[0]), lambda_))
    return cases


def weighted_sum(X: Array, w: Array, b: float) -> Array:
    return X @ w + b


def unchanged(value: Any) -> Any:
    return value


def every_row(m: int, n: int) -> Any:
    return slice(None)


def square_only(X: Array, w: Array, b: float) -> Array:
    return X.reshape(len(w), len(w)) @ w + b


ORDER_OF_SHAPE = "`m, n = X.shape`: m counts the examples (rows), and n the features (columns)."
PREDICTION_MISTAKES = [
    Mistake("b is missing from the model. Add it to w·x.", z=lambda X, w, b: X @ w),
    Mistake("b has the wrong sign: the model uses w·x + b.", z=lambda X, w, b: X @ w - b),
    Mistake(
        "b is added once for each feature. Add it once to each example's w·x, after the sum.",
        z=lambda X, w, b: X @ w + len(w) * b,
    ),
    Mistake(
        "The product is the wrong way round. `X @ w` gives w·x for each row.", z=lambda X, w, b: w @ X + b
    ),
    Mistake(f"It works only when X is square, so m and n are confused. {ORDER_OF_SHAPE}", z=square_only),
    Mistake(
        f"m and n are confused: the loop over the examples runs n times. {ORDER_OF_SHAPE}",
        rows=lambda m, n: np.arange(n),
    ),
    Mistake("The first example is left out. Python counts from 0.", rows=lambda m, n: slice(1, None)),
    Mistake("The last example is left out. `range(m)` already stops at m − 1.", rows=lambda m, n: slice(-1)),
]
SIGMOID_MISTAKES = [
    Mistake("The sigmoid is missing. In logistic regression, f = sigmoid(w·x + b).", g=unchanged),
    Mistake(
        "A sign is flipped inside the sigmoid. It is 1 / (1 + exp(−z)).", g=lambda z: 1 / (1 + np.exp(z))
    ),
]


def _same(first: Any, second: Any) -> bool:
    pairs = zip(first, second, strict=True) if isinstance(first, tuple) else [(first, second)]
    return all(np.allclose(mine, theirs, rtol=1e-6, atol=1e-9) for mine, theirs in pairs)


def _only_row(row: int, message: str) -> Symptom:
    def test(answer: Function, solution: Function, case: Case) -> bool:
        X, y, *rest = case
        chosen = np.arange(len(y)) == np.arange(len(y))[row]

        def ignores(rows: Any) -> bool:
            return _same(answer(*case), answer(X + 0.1 * rows[:, None], np.where(rows, 1 - y, y), *rest))

        return ignores(~chosen) and not ignores(chosen)

    return Symptom(message, test)


ROW_SYMPTOMS = [
    _only_row(0, "Only the first example counts. Is `return` inside the loop? It belongs after the loop."),
    _only_row(-1, "Only the last example counts. Add to the total with `+=`, inside the loop."),
]
PENALTY_SYMPTOMS = [
    Symptom(
        "It is right when `lambda_` is 0, so the fault is in the penalty.",
        lambda answer, solution, case: _same(answer(*case[:-1], 0.0), solution(*case[:-1], 0.0)),
    ),
    Symptom(
        "It is wrong even when `lambda_` is 0, so look at the data's term before the penalty.",
        lambda answer, solution, case: not _same(answer(*case[:-1], 0.0), solution(*case[:-1], 0.0)),
    ),
]
