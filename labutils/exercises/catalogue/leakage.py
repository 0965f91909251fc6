"""The exercise on keeping every step that learns from data inside the folds."""

from functools import partial

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array, Rows
from labutils.exercises.catalogue.random_inputs import numbers, positive, table
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake
from labutils.solvers.linear import fit_linear


def leak_free_error(
    X: Array,
    y: Array,
    fold: Rows,
    keep: int,
    lambda_: float,
    *,
    scaled_by: tuple[str, str] = ("rest", "rest"),
    chosen_by: tuple[str, str] = ("rest", "rest"),
    axis: int | None = 0,
    size: Function = np.abs,
    ddof: int = 0,
) -> float:
    """`scaled_by` is for the training and held-out rows. `chosen_by` is the scaling and rows of the match."""
    errors = []
    for k in np.unique(fold):
        rows = {"fold": fold == k, "rest": fold != k, "all": fold >= 0}
        scaled = {
            name: (X - X[part].mean(axis)) / X[part].std(axis, ddof=ddof) for name, part in rows.items()
        }
        scaled["none"] = X
        match = y[rows[chosen_by[1]]] @ scaled[chosen_by[0]][rows[chosen_by[1]]]
        kept = np.argsort(size(match))[-keep:]
        training, held_out = (scaled[name][:, kept] for name in scaled_by)
        model = fit_linear(training[rows["rest"]], y[rows["rest"]], lambda_)
        errors.append(model.error(held_out[rows["fold"]], y[rows["fold"]]))
    return float(np.mean(errors))


def leak_cases(rng: Generator) -> Cases:
    """y is noise, so the columns that match it differ from fold to fold."""
    for m, n, folds, keep, scale in [
        (6, 3, 2, 1, 1),
        (9, 5, 3, 2, 0.3),
        (14, 8, 4, 3, 4),
        (12, 16, 3, 5, 0.5),
    ]:
        y = numbers(rng, m) + rng.integers(1, 100, m) / 100
        yield table(rng, m, n), y, rng.permutation(np.arange(m) % folds), keep, positive(rng, scale)


CHOSEN = "The columns are still chosen on all rows. Choose them in each round, from its training rows."
SCALED = (
    "The scaling still sees the held-out rows. In each round, scale by the training rows' mean and deviation."
)
LEAK_MISTAKES = [
    Mistake(CHOSEN, chosen_by=("all", "all")),
    Mistake(CHOSEN, chosen_by=("rest", "all")),
    Mistake(SCALED, scaled_by=("all", "all")),
    Mistake(SCALED, chosen_by=("all", "rest")),
    Mistake(SCALED, scaled_by=("all", "all"), chosen_by=("all", "rest")),
    Mistake("`match` is worked out on unscaled columns. Scale them first.", chosen_by=("none", "rest")),
    Mistake("The model is fitted to unscaled columns. Scale them in each round.", scaled_by=("none", "none")),
    Mistake("The held-out rows are not scaled. Scale them as the training rows.", scaled_by=("rest", "none")),
    Mistake(
        "The held-out rows are scaled by their own mean and deviation. Use the training rows'.",
        scaled_by=("rest", "fold"),
    ),
    Mistake("All the columns share one mean and deviation. Each needs its own: `axis=0`.", axis=None),
    Mistake("A column that falls as y rises is just as useful. Rank by `np.abs`.", size=np.positive),
    Mistake("This keeps the weakest columns. `np.argsort` puts the largest last.", size=lambda x: -abs(x)),
]

EXERCISES = {
    "leak_free_error": Exercise(
        leak_free_error,
        leak_cases,
        LEAK_MISTAKES,
        ("the error",),
        also_right=[partial(leak_free_error, ddof=1)],
    )
}
