"""The exercises on the two gradients."""

from functools import partial

import numpy as np

from labutils.aliases import Array
from labutils.costs import sigmoid
from labutils.exercises.catalogue import linear_model as model
from labutils.exercises.catalogue.linear_model import (
    SATURATED,
    classification_cases,
    regression_cases,
    unchanged,
)
from labutils.exercises.exercise import Exercise, Function, Mistake


def linear_gradient(
    X: Array,
    y: Array,
    w: Array,
    b: float,
    lambda_: float,
    *,
    z: Function = model.weighted_sum,
    g: Function = unchanged,
    miss: Function = np.subtract,
    sums: Function = lambda X, r: X.T @ r,
    data: Function = lambda m, n: 1,
    penalty: Function = lambda m, n: 1,
    terms: Function = lambda w, m: w,
    penalises_b: bool = False,
) -> tuple[float, Array]:
    """r holds the residuals. `data` may give one factor for `dj_db` and another for `dj_dw`."""
    m, n = X.shape
    r, strength = miss(g(z(X, w, b)), y), penalty(m, n) * lambda_ / m
    b_factor, w_factor = np.full(2, data(m, n))
    dj_db = b_factor * r.sum() / m + (strength * b if penalises_b else 0)
    return dj_db, w_factor * sums(X, r) / m + strength * terms(w, m)


GRADIENT_MISTAKES = [
    *model.shared_mistakes("(λ/m)·wⱼ to each entry of `dj_dw`", unchanged),
    Mistake("The penalty's term uses λ/(2m), but the slope of wⱼ² cancels the 2.", penalty=lambda m, n: 0.5),
    Mistake("The penalty's term is twice too large. The cost's 1/2 leaves λ/m.", penalty=lambda m, n: 2),
    Mistake("The penalty's term uses wⱼ², as the cost does. Its slope needs wⱼ.", terms=lambda w, m: w**2),
    Mistake("The penalty's term sums the weights. Entry j needs only wⱼ.", terms=lambda w, m: w.sum()),
    Mistake("The sums over the examples are divided by 2m. The gradient needs m.", data=lambda m, n: 0.5),
    Mistake("The sums over the examples are twice too large. They need 1/m, not 2/m.", data=lambda m, n: 2),
    Mistake("The 1/m is missing from the data's term of `dj_dw`.", data=lambda m, n: (1, m)),
    Mistake("The sign is flipped: the gradient needs f − y, not y − f.", miss=lambda f, y: y - f),
    Mistake("f − y is squared, as in the cost. The gradient needs it plain.", miss=lambda f, y: (f - y) ** 2),
    Mistake("`dj_dw` does not multiply f − y by the feature xⱼ.", sums=lambda X, r: r.sum()),
]


def _outer_products(g: Function, message: str = model.OUTER_PRODUCT) -> list[Mistake]:
    """y, f or w is made a column, and `dj_db` divides the table's sum by m or takes its mean."""
    return [
        Mistake(message, partial(linear_gradient, g=g, miss=miss, sums=sums, terms=terms, data=data))
        for sums in (lambda X, r: X.T @ r, lambda X, r: r @ X)
        for miss in (lambda f, y: f - y[:, None], lambda f, y: f[:, None] - y)
        for terms in (lambda w, m: w, lambda w, m: w[:, None])
        for data in (lambda m, n: 1, lambda m, n: (1 / m, 1))
    ]


logistic_gradient = partial(linear_gradient, g=sigmoid)
LINEAR_MISTAKES = [
    *GRADIENT_MISTAKES,
    *_outer_products(unchanged),
    Mistake("Linear regression has no sigmoid: f is w·x + b.", g=sigmoid),
]
LOGISTIC_MISTAKES = [
    *GRADIENT_MISTAKES,
    *_outer_products(sigmoid),
    model.NO_SIGMOID,
    Mistake("f is rounded to a class. The gradient needs the probability.", g=lambda z: 1.0 * (z >= 0)),
    Mistake("f − y is multiplied by f(1 − f), which cancels.", miss=lambda f, y: (f - y) * f * (1 - f)),
]
SATURATION = (
    "One remark: it goes wrong on a saturated logit such as z = ±800, where exp overflows. "
    "`sigmoid` from labutils is safe for any z."
)
REMARKS = [(SATURATED, SATURATION)]

_exercise = partial(Exercise, returns=("dj_db", "dj_dw"))
EXERCISES = {
    "linear_gradient": _exercise(linear_gradient, regression_cases, LINEAR_MISTAKES),
    "logistic_gradient": _exercise(
        logistic_gradient, classification_cases, LOGISTIC_MISTAKES, remarks=REMARKS
    ),
}
