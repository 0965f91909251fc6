"""The exercises on solving for the regularized fit directly."""

from functools import partial

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array
from labutils.exercises.catalogue.linear_model import unchanged
from labutils.exercises.catalogue.random_inputs import numbers, positive, table
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake


def with_ones(X: Array) -> Array:
    return np.column_stack([np.ones(len(X)), X])


def all_but_b(size: int) -> Array:
    return np.diag(np.arange(size) > 0).astype(float)


def solve_unless_singular(left: Array, right: Array) -> Array:
    if np.linalg.cond(left) > 1e12:  # round-off hides most singular matrices from `solve`
        raise np.linalg.LinAlgError("Singular matrix")
    return np.linalg.solve(left, right).astype(float)


def normal_equation(
    X: Array,
    y: Array,
    lambda_: float,
    *,
    design: Function = with_ones,
    L: Function = all_but_b,
    penalty: Function = lambda m: 1,
) -> Array:
    A = design(X)
    return solve_unless_singular(A.T @ A + penalty(len(y)) * lambda_ * L(A.shape[1]), A.T @ y)


def equation_cases(rng: Generator) -> Cases:
    for m, n, scale in [(2, 1, 2), (3, 2, 4), (2, 3, 1), (3, 3, 0.4), (8, 2, 0), (7, 4, 10)]:
        yield table(rng, m, n), numbers(rng, m), positive(rng, scale)


B_PENALISED = Mistake("b is penalised. L is the identity with its first entry set to 0.", L=np.eye)
EQUATION_MISTAKES = [
    B_PENALISED,
    Mistake("λ is divided by m. The 1/m cancels from every term of the equation.", penalty=lambda m: 1 / m),
    Mistake("λ is added to every entry of AᵀA, not only to its diagonal. Add `lambda_ * L`.", L=np.ones),
    Mistake("L is a flat array, added to every row. Use `np.diag`.", L=lambda size: np.arange(size) > 0),
    Mistake("The column of ones is missing from A, so θ has no b.", design=unchanged),
    Mistake("The column of ones comes last. Put it first.", design=lambda X: np.roll(with_ones(X), -1, 1)),
]


def penalty_rows(
    A: Array, y: Array, lambda_: float, *, L: Function = all_but_b, root: Function = np.sqrt
) -> tuple[Array, Array]:
    size = A.shape[1]
    return np.vstack([A, root(lambda_) * L(size)]), np.append(y, np.zeros(size))


def row_cases(rng: Generator) -> Cases:
    for X, y, lambda_ in equation_cases(rng):
        yield with_ones(X), y, lambda_


ROW_MISTAKES = [
    B_PENALISED,
    Mistake("The new rows hold λ. Least squares will square them, so they need √λ.", root=unchanged),
]


def equivalent_lambda(rho: float, m: int) -> float:
    return rho * m


def rho_cases(rng: Generator) -> Cases:
    for scale, m in [(0.5, 10), (0.01, 200), (3, 7)]:
        yield positive(rng, scale), m + int(rng.integers(5))


RHO_MISTAKES = [
    Mistake("ρ is not λ, because our penalty is divided by m and this one is not.", lambda rho, m: rho),
    Mistake("This is twice too large. Our cost halves the error too.", lambda rho, m: 2 * m * rho),
    Mistake("This is half the answer. Our cost halves the penalty too.", lambda rho, m: m * rho / 2),
]

_negative_rows = partial(penalty_rows, root=lambda lambda_: -np.sqrt(lambda_))
EXERCISES = {
    "normal_equation": Exercise(normal_equation, equation_cases, EQUATION_MISTAKES, ("theta",)),
    "penalty_rows": Exercise(
        penalty_rows, row_cases, ROW_MISTAKES, ("tall_A", "tall_y"), also_right=[_negative_rows]
    ),
    "equivalent_lambda": Exercise(equivalent_lambda, rho_cases, RHO_MISTAKES, ("lambda_",)),
}
