"""The exercises on shrinking: how much of it pays, and how the lasso does it."""

from functools import partial

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array
from labutils.exercises.catalogue.features import soft_threshold
from labutils.exercises.catalogue.random_inputs import numbers, positive, table
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake
from labutils.features import standardise


def best_shrinkage(
    fits: Array,
    truth: Array,
    sigma: float,
    *,
    factor: Function = lambda match, size: np.mean(match) / np.mean(size),
    in_factor: int = 1,
    noise: Function = np.square,
    variance_power: int = 2,
    ddof: int = 0,
) -> tuple[float, float]:
    mean_fit, variance = fits.mean(axis=0), fits.var(axis=0, ddof=ddof)
    c = factor(mean_fit * truth, mean_fit**2 + in_factor * variance)
    return c, np.mean((c * mean_fit - truth) ** 2 + c**variance_power * variance) + noise(sigma)


def shrinkage_cases(rng: Generator) -> Cases:
    """Fits that are too small call for a c above 1, and fits of the wrong sign for one below 0."""
    sizes = [(2, 2, 0.1, 1), (3, 4, 1, 1), (5, 3, 0, 1), (6, 5, 0.3, 0.3), (4, 6, 2, -1)]
    for samples, points, scale, gain in sizes:
        truth = 2 * numbers(rng, points) + 0.5
        fits = gain * (truth + table(rng, samples, points) / points)
        yield fits.round(2), truth, positive(rng, scale)


SHRINKAGE_MISTAKES = [
    Mistake(
        "This c minimises bias² alone. The variance depends on c too, and belongs in the denominator.",
        in_factor=0,
    ),
    Mistake(
        "This is the mean of each point's own best c. Average over the points first, and divide last.",
        factor=lambda match, size: np.mean(match / size),
    ),
    Mistake("The error adds σ. The noise's part is σ².", noise=lambda sigma: sigma),
    Mistake("The variance is multiplied by c. It is a mean of squares, so it needs c².", variance_power=1),
    Mistake("The variance is that of the fits before shrinking. Multiply it by c².", variance_power=0),
]


def lasso_sweep(
    X: Array,
    y: Array,
    w: Array,
    lambda_: float,
    *,
    in_turn: bool = True,
    own_share: float = 1,
    rule: Function = soft_threshold,
) -> Array:
    m, new = len(y), w.astype(float)
    for j, column in enumerate(X.T):
        unexplained = y - X @ (new if in_turn else w)
        match = column @ unexplained + own_share * w[j] * m  # a standardised column's squares add up to m
        new[j] = rule(match / m, lambda_, m)
    return new


def sweep_cases(rng: Generator) -> Cases:
    """Standardised columns and a centred y. Weights start and end at 0, and on each side of it."""
    for m, n, scale in [(3, 2, 0.3), (4, 3, 1), (5, 2, 0), (8, 5, 2), (7, 6, 3)]:
        y, w = 2 * numbers(rng, m), numbers(rng, n) * (np.arange(n) % 3 < 2)
        yield standardise(table(rng, m, n)), y - y.mean(), w, positive(rng, scale)


SWEEP_MISTAKES = [
    Mistake("Every weight is updated from the old w. Each must see the updates before it.", in_turn=False),
    Mistake("r must leave out feature j's own share. Add `w[j] * X[:, j]` back to `y - X @ w`.", own_share=0),
    Mistake("Negative weights lose their sign.", rule=lambda *given: abs(soft_threshold(*given))),
    Mistake("The step is λ, where it needs λ/m.", rule=lambda u, lambda_, m: soft_threshold(u, lambda_, 1)),
    Mistake(
        "Small weights overshoot 0 and change sign. They should stop at 0.",
        rule=lambda u, lambda_, m: soft_threshold(u, lambda_, m, shrink=np.subtract),
    ),
]

NO_ZEROS = {"no weight should become 0": lambda *case: lasso_sweep(*case).all()}

EXERCISES = {
    "best_shrinkage": Exercise(
        best_shrinkage,
        shrinkage_cases,
        SHRINKAGE_MISTAKES,
        ("c", "error"),
        also_right=[partial(best_shrinkage, ddof=1)],
    ),
    "lasso_sweep": Exercise(lasso_sweep, sweep_cases, SWEEP_MISTAKES, ("the weights",), situations=NO_ZEROS),
}
