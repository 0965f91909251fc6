"""Regularized logistic regression, solved exactly."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from labutils.models import Model
from labutils.solvers.design import make_design, rough_centre
from labutils.solvers.newton import minimise
from labutils.solvers.normal_equation import IllConditioned, factor, require_tall
from labutils.solvers.orthogonal import orthogonal_coordinates
from labutils.validation.inputs import as_matrix, as_number, as_targets, column_names, require_both_classes


class SeparationWarning(UserWarning):
    """The classes are separable and λ = 0, so the cost has no minimum."""


def warn_of_separation() -> None:
    warnings.warn(
        "The classes are separable, so with lambda_ = 0 the cost has no minimum: larger weights always "
        "lower it. This is one separating fit of many. Any lambda_ above 0 gives a single best fit.",
        SeparationWarning,
        stacklevel=3,
    )


def fit_logistic(X: ArrayLike, y: ArrayLike, lambda_: float = 0) -> Model:
    """The w and b that minimise the regularized logistic cost on X, shape (m, n), and labels y, shape (m,).

    Separable classes at λ = 0 have no minimiser. The result then separates them, has
    `converged == False`, and comes with a `SeparationWarning`.
    """
    names, X = column_names(X), as_matrix(X)
    y, lambda_ = as_targets(y, len(X), "classification"), as_number(lambda_, "lambda_", least=0)
    require_both_classes(y)
    try:
        require_tall(X)
        with np.errstate(all="ignore"):  # bad values in X are found and named by `factor`
            centre, lambdas = rough_centre(X), np.full(X.shape[1] + 1, lambda_)
            lambdas[0] = 0
            theta, converged = minimise(
                make_design(X, centre),
                y,
                np.diag(lambdas),
                condition_of=lambda gram: factor(gram, lambdas, X, centre).condition,
            )
        w = theta[1:]
    except IllConditioned:
        centre = rough_centre(X)
        coordinates = orthogonal_coordinates(X, centre, y, lambda_)
        penalty = np.pad(coordinates.penalty, (1, 0)) * (lambda_ > 0)
        theta, converged = minimise(make_design(X, centre, coordinates.basis), y, penalty)
        w = coordinates.basis @ theta[1:]

    if not converged:
        warn_of_separation()
    return Model(w, float(theta[0] - centre @ w), "classification", converged, names)
