"""The regularized costs and their gradients, written as the lessons write them.

    J(w, b) = mean loss + λ/(2m) · Σ wⱼ²

X has shape (m, n), y has shape (m,) and w has shape (n,). b is a number, and is never penalised.
`lambda_` is one number, or one for each weight. `@checked` tidies the arguments and refuses bad ones.
"""

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array
from labutils.validation.checked import checked
from labutils.validation.inputs import as_floats


def sigmoid(z: ArrayLike) -> Array:
    """g(z) = 1 / (1 + e^(-z)), for a number or for each entry of an array."""
    z = as_floats(z, "z")
    with np.errstate(over="ignore", under="ignore"):  # e^1000 becomes inf, and 1/inf is the 0 we want
        return 1 / (1 + np.exp(-z))


def logistic_loss(z: Array, y: Array) -> Array:
    """-y·log(f) - (1 - y)·log(1 - f) for f = sigmoid(z), rearranged so that it never takes log(0)."""
    return np.maximum(z, 0) - y * z + np.log1p(np.exp(-np.abs(z)))


@checked("regression")
def compute_cost_linear_reg(X: Array, y: Array, w: Array, b: float, lambda_: float | Array = 1) -> float:
    """Half the mean squared error, plus the penalty."""
    m = len(y)
    f = X @ w + b
    mean_loss = np.sum((f - y) ** 2) / (2 * m)
    penalty = np.sum(lambda_ * w**2) / (2 * m)
    return float(mean_loss + penalty)


@checked("classification")
def compute_cost_logistic_reg(X: Array, y: Array, w: Array, b: float, lambda_: float | Array = 1) -> float:
    """The mean log loss, plus the penalty."""
    m = len(y)
    z = X @ w + b
    mean_loss = np.sum(logistic_loss(z, y)) / m
    penalty = np.sum(lambda_ * w**2) / (2 * m)
    return float(mean_loss + penalty)


@checked("regression")
def compute_gradient_linear_reg(
    X: Array, y: Array, w: Array, b: float, lambda_: float | Array = 1
) -> tuple[float, Array]:
    """The slopes of the linear cost: (dj_db, dj_dw), a number and an array of shape (n,)."""
    m = len(y)
    f = X @ w + b
    error = f - y
    dj_db = np.sum(error) / m
    dj_dw = X.T @ error / m + lambda_ / m * w
    return float(dj_db), dj_dw


@checked("classification")
def compute_gradient_logistic_reg(
    X: Array, y: Array, w: Array, b: float, lambda_: float | Array = 1
) -> tuple[float, Array]:
    """The slopes of the logistic cost: (dj_db, dj_dw). Only f differs from the linear gradient."""
    m = len(y)
    f = sigmoid(X @ w + b)
    error = f - y
    dj_db = np.sum(error) / m
    dj_dw = X.T @ error / m + lambda_ / m * w
    return float(dj_db), dj_dw
