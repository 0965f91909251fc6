"""Regularized logistic regression, solved exactly: each route prepares the columns for newton.py."""

import warnings
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array
from labutils.models import Model
from labutils.solvers.by_rows import AS_COLUMNS, RowSpace
from labutils.solvers.design import BLOCK_ROWS, make_design, rough_centre
from labutils.solvers.newton import minimise
from labutils.solvers.normal_equation import IllConditioned, checked_condition
from labutils.solvers.orthogonal import orthogonal_coordinates, round_off_level
from labutils.validation.inputs import as_number, as_table, require_both_classes

TINY_PENALTY = 1e-5  # relative to the columns' squares. Above it, round-off moves a fit by under 1e-11
CERTAIN = 10  # an example with a larger logit than this hardly counts in the fit

Solution = tuple[Array, float, bool]  # w, b, and whether the cost has a minimum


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
    X, y, labels = as_table(X, y, "classification")
    require_both_classes(y)
    w, b, converged = _solve(X, y, as_number(lambda_, "lambda_", least=0))
    if not converged:
        warn_of_separation()
    return Model(w, float(b), "classification", converged, labels)


@np.errstate(all="ignore")  # bad values in X are found and named by `checked_condition`
def _solve(X: Array, y: Array, lambda_: float) -> Solution:
    centre = rough_centre(X)
    try:
        return (_solve_by_columns if X.shape[1] < len(X) else _solve_by_rows)(X, centre, y, lambda_)
    except IllConditioned:
        return _solve_by_qr(X, centre, y, lambda_)


def _solve_by_columns(X: Array, centre: Array, y: Array, lambda_: float) -> Solution:
    A, lambdas = make_design(X, centre), np.append(0, np.full(X.shape[1], lambda_))
    condition_of = partial(checked_condition, penalty=lambdas, X=X, centre=centre)
    theta, converged = minimise(A, y, np.diag(lambdas), None, condition_of)
    w, b = theta[1:], theta[0] - centre @ theta[1:]
    if lambda_ > 0:
        w, b = _refit_with_exact_ties(X, y, lambda_, A.times(theta), w) or (w, b)
    return w, b, converged


def _solve_by_rows(X: Array, centre: Array, y: Array, lambda_: float) -> Solution:
    space = RowSpace(X, centre, lambda_)
    columns = space.as_columns()
    penalty = np.diag(np.append(0, np.full(len(y) - 1, 1.0 if lambda_ else 0.0)))
    theta, converged = minimise(
        make_design(columns, np.zeros(len(y) - 1)), y, penalty, None, lambda _: AS_COLUMNS
    )
    w = space.weights_for(columns @ theta[1:])
    return w, theta[0] - space.means @ w, converged


def _solve_by_qr(X: Array, centre: Array, y: Array, lambda_: float) -> Solution:
    coordinates = orthogonal_coordinates(X, centre, y, lambda_)
    penalty = np.pad(coordinates.penalty if lambda_ else 0 * coordinates.penalty, (1, 0))
    theta, converged = minimise(make_design(X, centre, coordinates.basis), y, penalty)
    w = coordinates.basis @ theta[1:]
    return w, theta[0] - centre @ w, converged


def _refit_with_exact_ties(
    X: Array, y: Array, lambda_: float, z: Array, w: Array
) -> tuple[Array, float] | None:
    """For quasi-complete separation, where the round-off of the tied rows would swamp a tiny penalty.

    The tied rows lie in a plane. In coordinates along and across that plane, they are exactly 0 across it.
    """
    tied = np.flatnonzero(np.abs(z) < CERTAIN)
    if not 1 < len(tied) < len(z):
        return None
    centre, size, noise = X[tied[0]], np.ptp(X[:BLOCK_ROWS], axis=0), round_off_level(BLOCK_ROWS, len(w))
    size[size == 0] = 1
    if lambda_ > TINY_PENALTY * len(tied) ** 0.5 * size.max() ** 2:
        return None
    among_ties = np.abs(X[tied[:BLOCK_ROWS]]).max(axis=0)
    np.minimum(size, among_ties, where=among_ties > 0, out=size)  # or an outlier makes all look tied
    _, s, Vt = np.linalg.svd(np.linalg.qr((X[tied[:BLOCK_ROWS]] - centre) / size, mode="r"))
    if np.sum(s > noise) >= min(int(np.count_nonzero(w)), len(tied) - 1):
        return None
    basis = np.where(np.abs(Vt) > noise, Vt, 0).T / size[:, None]
    columns = (X - centre) @ basis
    columns[np.abs(columns) < noise] = 0
    A, start = make_design(columns, np.zeros(len(w))), np.append(z[tied[0]], Vt @ (w * size))
    theta, _ = minimise(A, y, np.pad(lambda_ * basis.T @ basis, (1, 0)), start)
    return np.where(w == 0, 0, basis @ theta[1:]), theta[0] - centre @ basis @ theta[1:]
