"""The exercises on the two regularized costs."""

from functools import partial
from typing import Any

import numpy as np

from labutils.aliases import Array
from labutils.costs import compute_cost_logistic_reg, sigmoid
from labutils.exercises.catalogue import linear_model as model
from labutils.exercises.catalogue.linear_model import (
    SATURATED,
    classification_cases,
    regression_cases,
    unchanged,
)
from labutils.exercises.exercise import Exercise, Function, Mistake


def linear_cost(
    X: Array,
    y: Array,
    w: Array,
    b: float,
    lambda_: float,
    *,
    z: Function = model.weighted_sum,
    g: Function = unchanged,
    targets: Function = unchanged,
    loss: Function = lambda f, y: (f - y) ** 2 / 2,
    data: Function = lambda m, n: 1,
    penalty: Function = lambda m, n: 1,
    terms: Function = lambda w, m: w**2,
    penalises_b: bool = False,
) -> float:
    m, n = X.shape
    losses = loss(g(z(X, w, b)), targets(y))
    strength = penalty(m, n) * lambda_ / (2 * m)
    return data(m, n) * losses.sum() / m + strength * (terms(w, m).sum() + (b**2 if penalises_b else 0))


def log_loss(f: Array, y: Array, log: Function = np.log) -> Array:
    return np.asarray(-y * log(f) - (1 - y) * log(1 - f))


def logistic_cost(X: Array, y: Array, w: Array, b: float, lambda_: float, **parts: Any) -> float:
    if not parts:  # the right answer must survive saturated logits
        return compute_cost_logistic_reg(X, y, w, b, lambda_)
    return partial(linear_cost, g=sigmoid, loss=log_loss)(X, y, w, b, lambda_, **parts)


BRACKETS = "`/ 2 * m` halves and then multiplies by m: use brackets."
COST_MISTAKES = [
    *model.shared_mistakes("λ/(2m) · Σ wⱼ²", np.square),
    Mistake(
        "The penalty is twice too large: it uses λ/m, where the cost needs λ/(2m).", penalty=lambda m, n: 2
    ),
    Mistake("The penalty is not divided by 2m.", penalty=lambda m, n: 2 * m),
    Mistake(f"The penalty is multiplied by m. {BRACKETS}", penalty=lambda m, n: m**2),
    Mistake(f"The losses are multiplied by m. {BRACKETS}", data=lambda m, n: m**2),
    Mistake("The penalty squares the sum of the weights. Square first.", terms=lambda w, m: w.sum() ** 2),
    Mistake("The penalty sums |wⱼ|, where it needs wⱼ².", terms=lambda w, m: np.abs(w)),
    Mistake("The penalty uses the length of w. It needs its square.", terms=lambda w, m: np.linalg.norm(w)),
    Mistake("The penalty takes the mean of wⱼ², where it needs the sum.", terms=lambda w, m: np.mean(w**2)),
    Mistake(model.OUTER_PRODUCT, targets=lambda y: y[:, None]),
    Mistake(model.OUTER_PRODUCT, targets=lambda y: y[:, None], data=lambda m, n: 1 / m),
]
LINEAR_MISTAKES = [
    *COST_MISTAKES,
    Mistake("The 1/2 is missing from the squared errors. Divide by 2m.", loss=lambda f, y: (f - y) ** 2),
    Mistake(
        "The sum of the differences is squared. Square each f − y first, then sum.",
        loss=lambda f, y: (f - y) * np.sum(f - y) / 2,
    ),
]
LOGISTIC_MISTAKES = [
    *COST_MISTAKES,
    model.NO_SIGMOID,
    Mistake(
        "The two classes have changed places. Check the sign of z, and that y multiplies log(f).",
        targets=lambda y: 1 - y,
    ),
    Mistake("The log loss is halved. Divide its sum by m, not by 2m.", data=lambda m, n: 1 / 2),
    Mistake("The loss's sign is flipped. Both of its terms need a minus.", data=lambda m, n: -1),
    Mistake("The y = 0 term is missing: −(1 − y)·log(1 − f).", loss=lambda f, y: -y * np.log(f)),
    Mistake("The loss needs the natural logarithm.", loss=partial(log_loss, log=np.log2)),
    Mistake("The loss needs the natural logarithm.", loss=partial(log_loss, log=np.log10)),
    Mistake("This is the squared error. Use the log loss.", loss=lambda f, y: (f - y) ** 2 / 2),
]
SATURATION = (
    "One remark: it goes wrong on a saturated logit such as z = 40, where the sigmoid rounds to 1 and "
    "log(1 − f) is lost. `np.logaddexp(0, z) - y * z` is the same loss, and safe for any z."
)
REMARKS = [(SATURATED, SATURATION)]

_exercise = partial(Exercise, returns=("the cost",))
EXERCISES = {
    "linear_cost": _exercise(linear_cost, regression_cases, LINEAR_MISTAKES),
    "logistic_cost": _exercise(logistic_cost, classification_cases, LOGISTIC_MISTAKES, remarks=REMARKS),
}
