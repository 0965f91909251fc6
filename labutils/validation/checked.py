"""The input checks of the cost and gradient functions, kept away from their formulas."""

import math
from collections.abc import Callable
from functools import wraps
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array, Kind
from labutils.validation.inputs import as_lambda, as_number, as_table, as_vector, require_finite

Result = TypeVar("Result", float, tuple[float, Array])
Result_co = TypeVar("Result_co", covariant=True)


class Checked(Protocol[Result_co]):
    def __call__(
        self, X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, lambda_: ArrayLike = 1
    ) -> Result_co: ...


def tidy_arguments(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, lambda_: ArrayLike, kind: Kind = "regression"
) -> tuple[Array, Array, Array, float, float | Array]:
    """Check everything but the values in X."""
    X, y, _ = as_table(X, y, kind, w=w, lambda_=lambda_)
    w = require_finite(as_vector(w, "w", X.shape[1], "feature (column of X)"), "w")
    return X, y, w, as_number(b, "b"), as_lambda(lambda_, len(w))


def checked(
    kind: Kind,
) -> Callable[[Callable[[Array, Array, Array, float, float | Array], Result]], Checked[Result]]:
    """Let a formula that is written for clean arrays accept whatever a learner passes."""

    def decorate(formula: Callable[[Array, Array, Array, float, float | Array], Result]) -> Checked[Result]:
        @wraps(formula)
        def with_checks(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, lambda_: ArrayLike = 1) -> Result:
            arguments = tidy_arguments(X, y, w, b, lambda_, kind)
            with np.errstate(all="ignore"):
                result = formula(*arguments)
                total = result if isinstance(result, float) else result[0] + result[1].sum()
            # Searching X takes longer than the formula, and a bad value there always shows in the result.
            if not math.isfinite(total):
                require_finite(arguments[0], "X")
            return result

        return with_checks

    return decorate
