"""Regularized linear regression, solved exactly."""

import numpy as np
from numpy.typing import ArrayLike

from labutils.inputs import as_lambda, as_matrix, as_targets
from labutils.models import Model
from labutils.solvers.design import make_design, rough_centre
from labutils.solvers.normal_equation import factor_if_safe
from labutils.solvers.orthogonal import orthogonal_coordinates

NEEDS_CORRECTION = 1e3
"""Below this condition number the first solution already has 13 digits."""


@np.errstate(over="ignore", invalid="ignore")  # bad values in X are found and named by factor_if_safe
def fit_linear(X: ArrayLike, y: ArrayLike, lambda_: ArrayLike = 0) -> Model:
    """The w and b that minimise the regularized linear cost on X, shape (m, n), and y, shape (m,).

    `lambda_` is one number, or one for each weight. Where many weights fit equally well, the result
    has the least ‖w‖ once the columns are scaled to unit deviation.
    """
    X = as_matrix(X)
    y, lambda_ = as_targets(y, len(X)), as_lambda(lambda_, X.shape[1])
    centre, y_mean = rough_centre(X), y.sum() / len(y)
    A, y = make_design(X, centre), y - y_mean

    if equation := factor_if_safe(X, A, centre, y, lambda_):
        theta = equation.solve(equation.right_side)
        if equation.condition > NEEDS_CORRECTION:
            # The gradient, taken from the data itself, shows what round-off cost the first solution.
            theta -= equation.solve(A.transpose_times(A.times(theta) - y) + equation.penalty * theta)
        b, w = theta[0], theta[1:]
    else:
        coordinates = orthogonal_coordinates(X, centre, y, lambda_)
        w = coordinates.basis @ coordinates.target
        b = y.mean() - coordinates.mean_offset @ w
    return Model(w, float(y_mean + b - centre @ w))
