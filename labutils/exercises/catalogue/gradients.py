"""The exercises on the two gradients, and on checking a gradient numerically."""

from functools import partial

import numpy as np

from labutils.costs import sigmoid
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
from labutils.validation.inputs import Array, Rows


def linear_gradient(
    X: Array,
    y: Array,
    w: Array,
    b: float,
    lambda_: float,
    *,
    z: Function = weighted_sum,
    g: Function = unchanged,
    miss: Function = lambda f, y: f - y,
    rows: Function = every_row,
    combine: Function = lambda X, misses: X.T @ misses,
    w_divisor: Function = lambda m, n: m,
    b_divisor: Function = lambda m, n: m,
    strength: Function = lambda lambda_, m, n: lambda_ / m,
    pull: Function = lambda w, m: w,
    pull_on_b: Function = lambda b: 0,
) -> tuple[float, Array]:
    """The gradient, cut into the parts that a mistake can replace."""
    m, n = X.shape
    misses, shrink = miss(g(z(X, w, b)), y)[rows(m, n)], strength(lambda_, m, n)
    dj_db = misses.sum() / b_divisor(m, n) + shrink * pull_on_b(b)
    dj_dw = combine(X[rows(m, n)], misses) / w_divisor(m, n) + shrink * pull(w, m)
    return dj_db, dj_dw


def numerical_slope(
    J: Function, w: Array, j: int, h: float, up: float = 1, down: float = 1, run: float = 2
) -> float:
    nudge = h * np.eye(len(w))[j]
    return (J(w + up * nudge) - J(w - down * nudge)) / (run * h)


def _lopsided_bowl(w: Array) -> float:
    """the function (Σ wⱼ)³ + Σ wⱼ²"""
    return np.sum(w) ** 3 + np.sum(np.square(w))


def _only(w: Array, entries: Rows | int) -> Array:
    kept = np.zeros_like(w)
    kept[entries] = w[entries]
    return kept


def _both_divided_by(message: str, divisor: Function) -> Mistake:
    return Mistake(message, w_divisor=divisor, b_divisor=divisor)


SHARED_MISTAKES = [
    Mistake(
        "The penalty is missing. Add (λ/m)·wⱼ to each entry of `dj_dw`.", strength=lambda lambda_, m, n: 0
    ),
    Mistake("b is penalised. `dj_db` gets no term from the penalty.", pull_on_b=unchanged),
    Mistake(
        "The penalty's term uses λ/(2m), where the gradient needs λ/m. The slope of wⱼ² cancels the 2.",
        strength=lambda lambda_, m, n: lambda_ / (2 * m),
    ),
    Mistake(
        "The penalty's term is twice too large. The 2 from wⱼ² cancels the cost's 1/2, leaving λ/m.",
        strength=lambda lambda_, m, n: 2 * lambda_ / m,
    ),
    Mistake(
        "The penalty's term is m times too large. Its 1/m is missing, or it is added once for each example.",
        strength=lambda lambda_, m, n: lambda_,
    ),
    Mistake(
        "The penalty's term is divided by m twice. Add it after the data's term has been averaged.",
        strength=lambda lambda_, m, n: lambda_ / m**2,
    ),
    Mistake(
        f"m and n are confused: the penalty's term uses λ/n, where it needs λ/m. {ORDER_OF_SHAPE}",
        strength=lambda lambda_, m, n: lambda_ / n,
    ),
    Mistake(
        "The sign of the penalty's term is flipped. Add it: the minus comes later, in the descent step.",
        strength=lambda lambda_, m, n: -lambda_ / m,
    ),
    Mistake("The penalty's term is not multiplied by `lambda_`.", strength=lambda lambda_, m, n: 1 / m),
    Mistake(
        "The penalty's term uses wⱼ², as the cost does. Its slope needs plain wⱼ.", pull=lambda w, m: w**2
    ),
    Mistake("The penalty's term uses |wⱼ|. It needs wⱼ with its sign.", pull=lambda w, m: np.abs(w)),
    Mistake("The penalty's term uses only the sign of wⱼ. It needs wⱼ itself.", pull=lambda w, m: np.sign(w)),
    Mistake("The penalty's term sums the weights. Entry j needs only its own wⱼ.", pull=lambda w, m: w.sum()),
    Mistake("The penalty's term is not multiplied by wⱼ.", pull=lambda w, m: 1),
    Mistake(
        "The penalty skips `w[0]`. Here b is kept apart from w, so every entry of w is penalised.",
        pull=lambda w, m: w - _only(w, 0),
    ),
    Mistake(
        "Only the first weight is penalised. Is `return` inside the loop over the weights?",
        pull=lambda w, m: _only(w, 0),
    ),
    Mistake(
        "Only the last weight is penalised. That line belongs inside a loop over the weights.",
        pull=lambda w, m: _only(w, -1),
    ),
    Mistake(
        f"m and n are confused: the loop over the weights runs m times. {ORDER_OF_SHAPE}",
        pull=lambda w, m: _only(w, np.arange(m)),
    ),
    _both_divided_by("The 1/m is missing: the sums over the examples are not divided by m.", lambda m, n: 1),
    _both_divided_by(
        "The sums over the examples are divided by 2m. The gradient needs m.", lambda m, n: 2 * m
    ),
    _both_divided_by(
        "The sums over the examples are twice too large. They need 1/m, not 2/m.", lambda m, n: m / 2
    ),
    _both_divided_by(f"m and n are confused: the sums are divided by n. {ORDER_OF_SHAPE}", lambda m, n: n),
    Mistake(
        f"m and n are confused: every term is divided by n. {ORDER_OF_SHAPE}",
        w_divisor=lambda m, n: n,
        b_divisor=lambda m, n: n,
        strength=lambda lambda_, m, n: lambda_ / n,
    ),
    Mistake("The 1/m is missing from the data's term of `dj_dw`.", w_divisor=lambda m, n: 1),
    Mistake("The 1/m is missing from `dj_db`.", b_divisor=lambda m, n: 1),
    Mistake(
        "`dj_db` is n times too large. Add to it in the loop over examples, outside the loop over features.",
        b_divisor=lambda m, n: m / n,
    ),
    Mistake("The sign is flipped: the gradient needs f − y, not y − f.", miss=lambda f, y: y - f),
    Mistake("f − y is squared, as in the cost. The gradient needs it plain.", miss=lambda f, y: (f - y) ** 2),
    Mistake(
        "`dj_dw` does not multiply f − y by the feature xⱼ.",
        combine=lambda X, misses: np.full(X.shape[1], misses.sum()),
    ),
    Mistake(
        "Every entry of `dj_dw` uses the first feature. Entry j multiplies f − y by its own feature, xⱼ.",
        combine=lambda X, misses: np.full(X.shape[1], X[:, 0] @ misses),
    ),
    Mistake(
        "X is not transposed. Entry j of `dj_dw` sums down column j, which is `X.T @ (f - y)`.",
        combine=lambda X, misses: X @ misses,
    ),
    Mistake(
        "`dj_dw` keeps only the last example. Add to it with `+=`, inside the loop.",
        combine=lambda X, misses: X[-1] * misses[-1],
    ),
    Mistake(
        "Only the first entry of `dj_dw` is filled in. Is `return` inside the loop over the features?",
        combine=lambda X, misses: _only(X.T @ misses, 0),
        pull=lambda w, m: _only(w, 0),
    ),
    *PREDICTION_MISTAKES,
]

EXERCISES = {
    "linear_gradient": Exercise(
        linear_gradient,
        model_cases("regression"),
        [*SHARED_MISTAKES, Mistake("Linear regression has no sigmoid: f is w·x + b.", g=sigmoid)],
        returns=("dj_db", "dj_dw"),
        symptoms=[*ROW_SYMPTOMS, *PENALTY_SYMPTOMS],
    ),
    "logistic_gradient": Exercise(
        partial(linear_gradient, g=sigmoid),
        model_cases("classification"),
        [
            *SHARED_MISTAKES,
            *SIGMOID_MISTAKES,
            Mistake(
                "f is rounded to a class. The gradient needs the probability.", g=lambda z: 1.0 * (z >= 0)
            ),
            Mistake(
                "b is added after the sigmoid. It belongs inside.",
                z=lambda X, w, b: sigmoid(X @ w) + b,
                g=unchanged,
            ),
            Mistake(
                "f − y is multiplied by f(1 − f). That factor cancels against the slope of the log loss.",
                miss=lambda f, y: (f - y) * f * (1 - f),
            ),
        ],
        returns=("dj_db", "dj_dw"),
        symptoms=[*ROW_SYMPTOMS, *PENALTY_SYMPTOMS],
        hard_cases=[SATURATED],
        remark="One remark: it goes wrong on a saturated logit such as z = ±800, where exp overflows. "
        "`sigmoid` from labutils is safe for any z.",
    ),
    "numerical_slope": Exercise(
        numerical_slope,
        [
            (_lopsided_bowl, np.array([1.0, 2.0]), 0, 0.1),
            (_lopsided_bowl, np.array([0.5, -1.0, 2.0]), 2, 0.25),
            (_lopsided_bowl, np.array([-1.5, 0.4, 0.3, 2.0]), 1, 0.05),
        ],
        [
            Mistake("The slope is twice too large. The two points are 2h apart.", run=1),
            Mistake("The sign is flipped. Take J below from J above.", run=-2),
            Mistake(
                "This looks one way only. Nudge wⱼ both up and down: it is more accurate.", down=0, run=1
            ),
            Mistake(
                "The slope is about half what it should be. Is the second point w itself? "
                "Adding h and then taking h off the same array only brings it back.",
                down=0,
            ),
            Mistake(
                "The slope is always 0. Does J get one array twice? `up = w` makes no copy: use `w.copy()`.",
                up=0,
                down=0,
            ),
            Mistake(
                "Every weight is nudged at once. Change only `w[j]`.",
                lambda J, w, j, h: (J(w + h) - J(w - h)) / (2 * h),
            ),
            Mistake(
                "The difference is multiplied by h. `/ 2 * h` divides by 2 only: write `/ (2 * h)`.",
                lambda J, w, j, h: numerical_slope(J, w, j, h) * h**2,
            ),
        ],
        returns=("the slope",),
    ),
}
