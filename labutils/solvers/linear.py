"""Regularized linear regression, solved exactly: the normal equation, with iterative refinement.

See Björck, Numerical Methods for Least Squares Problems (1996), chapter 2.
"""

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array
from labutils.models import Model
from labutils.solvers.by_rows import RowSpace
from labutils.solvers.design import make_design, rough_centre
from labutils.solvers.normal_equation import (
    EPSILON,
    IllConditioned,
    checked_condition,
    scaled_solve,
)
from labutils.solvers.orthogonal import orthogonal_coordinates
from labutils.validation.inputs import as_lambda, as_table

GOOD_ENOUGH = 1e-12  # the relative error that is not worth another pass over the data
MOST_REFINEMENTS = 6


@np.errstate(over="ignore", invalid="ignore")  # bad values in X are found and named by `checked_condition`
def fit_linear(X: ArrayLike, y: ArrayLike, lambda_: ArrayLike = 0) -> Model:
    """The w and b that minimise the regularized linear cost on X, shape (m, n), and y, shape (m,).

    `lambda_` is one number, or one for each weight. Where many weights fit equally well, the result
    has the least ‖w‖ once the columns are scaled to unit deviation.
    """
    X, y, labels = as_table(X, y, "regression", lambda_=lambda_)
    lambda_ = as_lambda(lambda_, X.shape[1])
    centre, y_mean = rough_centre(X), y.sum() / len(y)
    y = y - y_mean
    try:
        solve = _solve_normal_equation if X.shape[1] < len(X) else _solve_by_rows
        theta = solve(X, centre, y, lambda_)
        b, w = theta[0], theta[1:]
    except IllConditioned:
        coordinates = orthogonal_coordinates(X, centre, y, lambda_)
        w = coordinates.basis @ coordinates.target
        b = y.mean() - coordinates.mean_offset @ w
    return Model(w, float(y_mean + b - centre @ w), labels=labels)


def _solve_normal_equation(X: Array, centre: Array, y: Array, lambda_: float | Array) -> Array:
    """(AᵀA + λL)θ = Aᵀy."""
    A, penalty = make_design(X, centre), np.zeros(X.shape[1] + 1)
    penalty[1:] = lambda_
    gram, right_side = A.gram(y)
    condition = checked_condition(gram, penalty, X, centre)
    matrix = gram + np.diag(penalty)
    theta, size = scaled_solve(matrix, right_side), matrix.diagonal() ** 0.5

    # Each solve multiplies the error by `contraction`. The gradient, taken from the data, measures it.
    error = contraction = condition * EPSILON
    for _ in range(MOST_REFINEMENTS):
        if error < max(GOOD_ENOUGH, EPSILON * condition**0.5):
            break
        correction = scaled_solve(matrix, A.gradient(theta, y) + penalty * theta)
        theta -= correction
        error = contraction * np.abs(correction * size).max() / np.abs(theta * size).max()
    return theta


def _solve_by_rows(X: Array, centre: Array, y: Array, lambda_: float | Array) -> Array:
    space = RowSpace(X, centre, lambda_)
    w = space.ridge(y - y.mean())
    return np.append(y.mean() - (space.means - centre) @ w, w)
