"""The exercises on the two regularized costs."""

from functools import partial, reduce
from typing import Any

import numpy as np

from labutils.costs import compute_cost_logistic_reg, sigmoid
from labutils.exercises.catalogue.model_cases import (
    ORDER_OF_SHAPE,
    PENALTY_SYMPTOMS,
    PREDICTION_MISTAKES,
    ROW_SYMPTOMS,
    SATURATED,
    SIGMOID_MISTAKES,
    every_row,
    model_cases,
    unchanged,
    weighted_sum,
)
from labutils.exercises.exercise import Exercise, Function, Mistake
from labutils.validation.inputs import Array


def linear_cost(
    X: Array,
    y: Array,
    w: Array,
    b: float,
    lambda_: float,
    *,
    z: Function = weighted_sum,
    g: Function = unchanged,
    loss: Function = lambda f, y: (f - y) ** 2 / 2,
    rows: Function = every_row,
    average: Function = lambda losses, m, n: losses.sum() / m,
    strength: Function = lambda lambda_, m, n: lambda_ / (2 * m),
    size: Function = lambda w, m: w @ w,
    size_of_b: Function = lambda b: 0,
) -> float:
    """The cost, cut into the parts that a mistake can replace."""
    m, n = X.shape
    losses = loss(g(z(X, w, b)), y)[rows(m, n)]
    return average(losses, m, n) + strength(lambda_, m, n) * (size(w, m) + size_of_b(b))


def log_loss(f: Array, y: Array, log: Function = np.log) -> Array:
    return -y * log(f) - (1 - y) * log(1 - f)


def logistic_cost(X: Array, y: Array, w: Array, b: float, lambda_: float, **parts: Any) -> float:
    if not parts:  # the right answer must survive saturated logits
        return compute_cost_logistic_reg(X, y, w, b, lambda_)
    return partial(linear_cost, g=sigmoid, loss=log_loss)(X, y, w, b, lambda_, **parts)


AVERAGE_MISTAKES = [
    Mistake(
        "The 1/m is missing: the losses are summed, but not divided by m.",
        average=lambda losses, m, n: losses.sum(),
    ),
    Mistake(
        f"m and n are confused: the losses are divided by n. {ORDER_OF_SHAPE}",
        average=lambda losses, m, n: losses.sum() / n,
    ),
    Mistake(
        "The losses are divided by m twice. `np.mean` already divides by m.",
        average=lambda losses, m, n: losses.sum() / m**2,
    ),
    Mistake(
        "The losses are multiplied by m, not divided. `x / 2 * m` means `(x / 2) * m`: use brackets.",
        average=lambda losses, m, n: losses.sum() * m,
    ),
]
PENALTY_MISTAKES = [
    Mistake("The penalty is missing. Add λ/(2m) · Σ wⱼ².", strength=lambda lambda_, m, n: 0),
    Mistake("b is penalised. The penalty sums over the weights only.", size_of_b=np.square),
    Mistake(
        "The penalty is twice too large: it uses λ/m, where the cost needs λ/(2m).",
        strength=lambda lambda_, m, n: lambda_ / m,
    ),
    Mistake(
        "The penalty is half what it should be. Divide it by 2 once: λ/(2m).",
        strength=lambda lambda_, m, n: lambda_ / (4 * m),
    ),
    Mistake(
        "The penalty is m times too large. Its 1/m is missing, or it is added inside the loop over examples.",
        strength=lambda lambda_, m, n: lambda_ / 2,
    ),
    Mistake("The penalty is not divided by 2m.", strength=lambda lambda_, m, n: lambda_),
    Mistake(
        "The penalty is multiplied by m. `lambda_ / 2 * m` means `(lambda_ / 2) * m`: write `/ (2 * m)`.",
        strength=lambda lambda_, m, n: lambda_ / 2 * m,
    ),
    Mistake(
        "The penalty is divided by m twice. Add it after the losses have been averaged.",
        strength=lambda lambda_, m, n: lambda_ / (2 * m**2),
    ),
    Mistake(
        f"m and n are confused: the penalty is divided by 2n, where it needs 2m. {ORDER_OF_SHAPE}",
        strength=lambda lambda_, m, n: lambda_ / (2 * n),
    ),
    Mistake(
        "The penalty's sign is flipped, which rewards large weights. Add it.",
        strength=lambda lambda_, m, n: -lambda_ / (2 * m),
    ),
    Mistake("The penalty is not multiplied by `lambda_`.", strength=lambda lambda_, m, n: 1 / (2 * m)),
    Mistake(
        "The penalty squares the sum of the weights. Square each weight first, then sum.",
        size=lambda w, m: w.sum() ** 2,
    ),
    Mistake("The penalty sums |wⱼ|, where it needs wⱼ².", size=lambda w, m: np.abs(w).sum()),
    Mistake("The penalty sums the weights without squaring them.", size=lambda w, m: w.sum()),
    Mistake(
        "The penalty uses the length of w. It needs that length squared.", size=lambda w, m: (w @ w) ** 0.5
    ),
    Mistake("The penalty takes the mean of wⱼ², where it needs the sum.", size=lambda w, m: np.mean(w**2)),
    Mistake(
        "The penalty skips `w[0]`. Here b is kept apart from w, so every entry of w is penalised.",
        size=lambda w, m: w[1:] @ w[1:],
    ),
    Mistake(
        "Only the first weight is penalised. Is `return` inside the loop over the weights?",
        size=lambda w, m: w[0] ** 2,
    ),
    Mistake(
        "Only the last weight is penalised. Add to the penalty with `+=`, inside the loop.",
        size=lambda w, m: w[-1] ** 2,
    ),
    Mistake(
        f"m and n are confused: the loop over the weights runs m times. {ORDER_OF_SHAPE}",
        size=lambda w, m: np.sum(w[np.arange(m)] ** 2),
    ),
]
SHARED_MISTAKES = [
    *PENALTY_MISTAKES,
    *AVERAGE_MISTAKES,
    *PREDICTION_MISTAKES,
    Mistake(
        f"m and n are confused: both terms are divided by n. {ORDER_OF_SHAPE}",
        average=lambda losses, m, n: losses.sum() / n,
        strength=lambda lambda_, m, n: lambda_ / (2 * n),
    ),
]
DIVIDED_IN_LOOP = (
    "The running total is divided inside the loop, again at every example. Divide once, after it."
)

EXERCISES = {
    "linear_cost": Exercise(
        linear_cost,
        model_cases("regression"),
        [
            *SHARED_MISTAKES,
            Mistake(
                "The 1/2 is missing from the squared errors. Divide their sum by 2m.",
                loss=lambda f, y: (f - y) ** 2,
            ),
            Mistake("The differences f − y are not squared.", loss=lambda f, y: (f - y) / 2),
            Mistake("The loss uses |f − y|, where it needs (f − y)².", loss=lambda f, y: np.abs(f - y) / 2),
            Mistake(
                "The sum of the differences is squared. Square each f − y first, then sum.",
                loss=np.subtract,
                average=lambda differences, m, n: differences.sum() ** 2 / (2 * m),
            ),
            Mistake(
                DIVIDED_IN_LOOP,
                average=lambda losses, m, n: reduce(lambda total, loss: (total / 2 + loss) / m, losses, 0),
            ),
        ],
        returns=("the cost",),
        symptoms=[*ROW_SYMPTOMS, *PENALTY_SYMPTOMS],
    ),
    "logistic_cost": Exercise(
        logistic_cost,
        model_cases("classification"),
        [
            *SHARED_MISTAKES,
            *SIGMOID_MISTAKES[:1],
            Mistake(
                "The two classes have changed places. Check the sign of z, and that y multiplies log(f).",
                loss=lambda f, y: log_loss(f, 1 - y),
            ),
            Mistake(
                "The log loss is halved. Divide it by m: only the squared error and the penalty have a 1/2.",
                average=lambda losses, m, n: losses.sum() / (2 * m),
            ),
            Mistake(
                "The loss's sign is flipped. A probability's log is negative, so both terms need a minus.",
                loss=lambda f, y: -log_loss(f, y),
            ),
            Mistake(
                "The sign of the y = 0 term is flipped. It is −(1 − y)·log(1 − f).",
                loss=lambda f, y: (2 * y - 1) * log_loss(f, y),
            ),
            Mistake("The y = 0 term is missing: −(1 − y)·log(1 − f).", loss=lambda f, y: -y * np.log(f)),
            Mistake("The loss needs the natural logarithm, `np.log`.", loss=partial(log_loss, log=np.log10)),
            Mistake(
                "This is the squared error. Logistic regression uses the log loss.",
                loss=lambda f, y: (f - y) ** 2 / 2,
            ),
            Mistake(
                DIVIDED_IN_LOOP,
                average=lambda losses, m, n: reduce(lambda total, loss: (total + loss) / m, losses, 0),
            ),
        ],
        returns=("the cost",),
        symptoms=[*ROW_SYMPTOMS, *PENALTY_SYMPTOMS],
        hard_cases=[SATURATED],
        remark="One remark: it goes wrong on a saturated logit such as z = 40, where the sigmoid rounds to "
        "1 and log(1 − f) is lost. `np.logaddexp(0, z) - y * z` is the same loss, and safe for any z.",
    ),
}
