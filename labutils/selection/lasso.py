"""The lasso: a penalty on the weights' sizes, which sets some of them to exactly 0.

    lasso:  J(w, b) = mean loss + λ/m · Σ |wⱼ|       Lasso(alpha=λ/m), or C = 1/λ, in scikit-learn
    ridge:  J(w, b) = mean loss + λ/(2m) · Σ wⱼ²     Ridge(alpha=λ), or C = 1/λ

So the penalty's slope is λ/m · sign(wⱼ), where ridge has λ/m · wⱼ. b is never penalised.
"""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from labutils.costs import logistic_loss, sigmoid
from labutils.features import PolynomialBasis
from labutils.selection.weight_path import WeightPath, as_examples
from labutils.solvers.grid import Path
from labutils.validation.inputs import Array, Kind, as_lambdas

MOST_STEPS = 10_000
ROUND_OFF = 1e-13


def lasso_path(
    X: ArrayLike, y: ArrayLike, lambdas: float | Iterable[float], kind: Kind = "regression"
) -> WeightPath:
    """Standardise X, then minimise mean loss + λ/m · Σ |wⱼ| for each λ above 0."""
    X, y, kind = as_examples(X, y, kind)
    penalties = as_lambdas(lambdas)
    if not penalties.all():
        raise ValueError("A lambda is 0, but the lasso needs λ above 0. For no penalty, use ridge_path.")
    basis, columns = PolynomialBasis.fit(X, 1)
    W, intercepts = np.empty((len(penalties), X.shape[1])), np.empty(len(penalties))

    w, b = np.zeros(X.shape[1]), float(y.mean())
    if kind == "regression":
        gram, pull = columns.T @ columns, columns.T @ (y - b)
    else:
        b = math.log(b / (1 - b))
    for k in np.argsort(-penalties):  # from the largest λ down, each fit starting at the one before
        if kind == "regression":
            w = _quadratic_lasso(gram, pull, penalties[k], w)
        else:
            w, b = _logistic_lasso(columns, y, penalties[k], w, b)
        W[k], intercepts[k] = w, b
    return WeightPath("Lasso", "λ", penalties, Path(W, intercepts, np.ones(len(W), dtype=bool)), basis, kind)


def _quadratic_lasso(gram: Array, pull: Array, lambda_: float, w: Array) -> Array:
    """Minimise wᵀ·gram·w/2 − pull·w + λ·Σ|wⱼ| exactly, starting from w.

    Once the weights' signs are known this is a linear equation, so the search is for the signs.
    """
    signs, slack = np.sign(w), 1000 * ROUND_OFF * np.abs(pull).max(initial=0)
    for _ in range(MOST_STEPS):
        goal, used = np.zeros(len(w)), signs.nonzero()[0]
        if used.size:
            block = gram[used][:, used]
            block.flat[:: used.size + 1] *= 1 + ROUND_OFF  # dependent columns would make it singular
            goal[used] = np.linalg.solve(block, pull[used] - lambda_ * signs[used])

        if (crossing := (goal * signs < 0).nonzero()[0]).size:
            # Go only as far as the first weight that reaches 0, and drop that one.
            shares = w[crossing] / (w[crossing] - goal[crossing])
            w = w + shares.min() * (goal - w)
            signs[crossing[shares == shares.min()]] = 0
            continue

        # An unused weight stays at 0 unless the data pulls on it harder than λ.
        w, unmet = goal, pull - gram @ goal
        unmet[used] = 0
        hardest = np.argsort(-np.abs(unmet))[: 1 + used.size // 8]  # several at once saves solves
        joining = hardest[np.abs(unmet[hardest]) > lambda_ + slack]
        if not joining.size:
            return w
        signs[joining] = np.sign(unmet[joining])
    raise ArithmeticError(f"The lasso had not settled after {MOST_STEPS:,} steps. Raise the smallest λ.")


def _logistic_lasso(X: Array, y: Array, lambda_: float, w: Array, b: float) -> tuple[Array, float]:
    """Newton's method: solve the lasso on a quadratic that matches the loss at (w, b), and repeat."""

    def cost(w: Array, b: float) -> float:
        return logistic_loss(X @ w + b, y).sum() + lambda_ * np.abs(w).sum()

    for _ in range(MOST_STEPS):
        z = X @ w + b
        f = sigmoid(z)
        curvature = f * sigmoid(-z)
        centre = curvature @ X / curvature.sum()  # about this centre, b and w can be found separately
        centred = X - centre
        gram = (centred.T * curvature) @ centred
        dw = _quadratic_lasso(gram, gram @ w + (y - f) @ centred, lambda_, w) - w
        db = (y - f).sum() / curvature.sum() - centre @ dw

        move = np.abs(X @ dw + db).max()
        while move > 1 and cost(w + dw, b + db) > cost(w, b):  # only a long step can overshoot
            dw, db, move = dw / 2, db / 2, move / 2
        w, b = w + dw, b + db
        if move < 1e-4:  # each step squares the error, so about 1e-8 is left
            return w, b
    raise ArithmeticError(f"The lasso had not settled after {MOST_STEPS:,} steps. Raise the smallest λ.")
