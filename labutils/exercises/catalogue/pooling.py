"""The exercise on fitting rows that are known only by their totals."""

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array
from labutils.exercises.catalogue.normal_equation import B_PENALISED, all_but_b, with_ones
from labutils.exercises.catalogue.random_inputs import numbers, positive, table
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake


def pooled_fit(
    AtA: Array,
    Aty: Array,
    yty: Array,
    lambda_: float,
    *,
    pooled: bool = True,
    penalties: Function = lambda sites: 1,
    L: Function = all_but_b,
    divisor: Function = lambda m, sites: m,
) -> tuple[Array, float]:
    left, right, sites = AtA.sum(axis=0), Aty.sum(axis=0), len(yty)
    penalty = penalties(sites) * lambda_ * L(len(right))
    if pooled:
        theta = np.linalg.solve(left + penalty, right)
    else:
        theta = np.linalg.solve(AtA + penalty, Aty[..., None]).mean(axis=0).ravel()
    squared_residuals = theta @ left @ theta - 2 * theta @ right + yty.sum()
    return theta, squared_residuals / divisor(left[0, 0], sites)


def pooling_cases(rng: Generator) -> Cases:
    """Most sites differ in size, so that their fits do not deserve equal shares."""
    shapes = [
        ((2, 3), 1, 2),
        ((5, 3, 4), 2, 0.5),
        ((4, 7), 2, 0),
        ((6, 4, 9, 5), 3, 10),
        ((3,), 4, 1),
        ((4, 4), 2, 1),
    ]
    for (sizes, n, scale), level in zip(shapes, [1, -1, 0, 2, 1, 0], strict=True):
        sites = [(with_ones(table(rng, m, n) + numbers(rng, n)), numbers(rng, m) + level) for m in sizes]
        totals = [(A.T @ A, A.T @ y, y @ y) for A, y in sites]
        AtA, Aty, yty = (np.array(total).round(6) for total in zip(*totals, strict=True))
        yield AtA, Aty, yty, positive(rng, scale)


POOLING_MISTAKES = [
    B_PENALISED,
    Mistake("This averages a separate fit for each site. Add up the totals, and solve once.", pooled=False),
    Mistake(
        "The penalty counts once for each site. Sum the totals (do not average them), then add λL once.",
        penalties=lambda sites: sites,
    ),
    Mistake("The error is a sum. Divide it by m, which is an entry of AᵀA.", divisor=lambda m, sites: 1),
    Mistake("The error is divided by the number of sites, not of rows.", divisor=lambda m, sites: sites),
]

ALIKE = {"the sites all have the same number of rows": lambda AtA, *_: np.ptp(AtA[:, 0, 0]) == 0}

EXERCISES = {
    "pooled_fit": Exercise(pooled_fit, pooling_cases, POOLING_MISTAKES, ("theta", "error"), situations=ALIKE)
}
