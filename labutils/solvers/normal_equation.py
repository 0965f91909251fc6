"""The matrix AᵀA + λL of the normal equation, and the test of whether it is safe to solve with.

Forming AᵀA is by far the quickest route to a fit, but it squares the condition number.
"""

from contextlib import suppress

import numpy as np

from labutils.aliases import Array
from labutils.validation.inputs import require_finite

EPSILON = float(np.finfo(float).eps)
HARMLESS_CONDITION = 1e7
WORST_CONDITION = 3e13
"""Up to here, iterative refinement makes a solution as accurate as that of an SVD."""
LARGEST_SQUARE, TINY = 1e240, 1e-300
VANISHING = 1e-30
"""Stands in for √λ = 0. Far too small to move a fit, it picks the minimum-norm weights among equal fits."""


class IllConditioned(ArithmeticError):
    """The columns are too nearly dependent for this route."""


def scaled_solve(matrix: Array, right_side: Array) -> Array:
    """Solve a symmetric system, equilibrated so that the columns' units do not choose the pivots."""
    scale = (matrix.diagonal() + TINY) ** -0.5
    return np.asarray(np.linalg.solve(matrix * scale[:, None], right_side * scale), float)


def weight_scale(lambda_: float | Array, spread: Array) -> Array:
    """The size at which each weight's λw² is 1. `spread` is the length of its centred column."""
    return 1 / np.maximum(np.sqrt(lambda_), VANISHING * spread)


def checked_condition(gram: Array, penalty: Array, X: Array, centre: Array) -> float:
    """The condition number of gram + diag(penalty), if it is safe. Bad values in X show in `gram` too.

    A column of zeros is given a 1 on the diagonal of `gram`, so that its weight comes out as 0.
    """
    squares = gram.diagonal()
    if not (squares.max() < LARGEST_SQUARE and squares.min() > 1 / LARGEST_SQUARE):
        require_workable(X)
    constant = squares[1:] <= squares[0] * (4 * EPSILON * centre) ** 2
    if constant.any():
        if squares[1:][constant].any():  # constant but for round-off, which must not be fitted
            raise IllConditioned
        gram += np.diag(np.append(0.0, constant))

    condition = safe_condition(gram + np.diag(penalty))
    if condition > HARMLESS_CONDITION:
        safe_condition(gram)  # round-off swamps a tiny penalty that alone tells two columns apart
    return condition


def safe_condition(matrix: Array, worst: float = WORST_CONDITION) -> float:
    scale = matrix.diagonal() ** -0.5  # so that the columns' units do not count as ill-conditioning
    matrix = matrix * scale * scale[:, None]
    with suppress(np.linalg.LinAlgError):
        condition = np.abs(matrix).sum(axis=0).max() * np.abs(np.linalg.inv(matrix)).sum(axis=0).max()
        if condition < worst:
            return condition
    raise IllConditioned


def require_workable(X: Array) -> None:
    sizes = np.maximum(X.max(axis=0), -X.min(axis=0))
    if not np.isfinite(sizes).all():
        require_finite(X, "X")
    for j in np.flatnonzero((sizes > 1e110) | ((sizes < 1e-110) & (sizes > 0))):
        raise ValueError(
            f"Column {j} of X holds numbers of size {sizes[j]:.0e}, beyond the range 1e-110 to 1e110 "
            "that a fit can work with. Change its units."
        )
