"""Minimisers to 80 digits, by mpmath: the oracle for the tests and the accuracy benchmark."""

import mpmath
import numpy as np


def _design(X):
    return mpmath.matrix(np.column_stack([np.ones(len(X)), X]).tolist())


def _floats(vector):
    return np.array([float(entry) for entry in vector])


@mpmath.workdps(160)
def exact_linear(X, y, lambda_):
    """[b, *w]. At λ = 0, a vanishing penalty picks the least scaled weights."""
    A = _design(X)
    lambdas = np.broadcast_to(lambda_, X.shape[1])
    penalty = mpmath.diag([0, *np.where(lambdas > 0, lambdas, 1e-70 * X.var(axis=0))])
    return _floats(mpmath.lu_solve(A.T * A + penalty, A.T * mpmath.matrix(y.tolist())))


@mpmath.workdps(80)
def exact_logistic(X, y, lambda_, start):
    """[b, *w], by Newton's method from a point near it. The cost is convex, so the start cannot bias it."""
    A, theta = _design(X), mpmath.matrix(list(start))
    penalty = mpmath.diag([0] + [lambda_] * X.shape[1])
    for _ in range(40):
        f = (A * theta).apply(mpmath.sigmoid)
        weighted = mpmath.matrix(
            [[p * (1 - p) * a for a in row] for p, row in zip(f, A.tolist(), strict=True)]
        )
        step = mpmath.lu_solve(
            A.T * weighted + penalty, A.T * (f - mpmath.matrix(y.tolist())) + penalty * theta
        )
        theta -= step
        if mpmath.norm(A * step) < 1e-12:
            return _floats(theta)
    raise ArithmeticError("The start was not near a minimum.")
