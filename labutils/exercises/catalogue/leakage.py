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
    chosen_by: str = "rest",
    size: Function = np.abs,
    ddof: int = 0,
) -> float:
    errors = []
    for k in np.unique(fold):
        rows = {"fold": fold == k, "rest": fold != k, "all": fold >= 0}
        scaled = {name: (X - X[part].mean(0)) / X[part].std(0, ddof=ddof) for name, part in rows.items()}
        match = y[rows[chosen_by]] @ scaled[chosen_by][rows[chosen_by]]
        kept = np.argsort(size(match))[-keep:]
        training, held_out = (scaled[name][:, kept] for name in scaled_by)
        model = fit_linear(training[rows["rest"]], y[rows["rest"]], lambda_)
        errors.append(model.error(held_out[rows["fold"]], y[rows["fold"]]))
    return float(np.mean(errors))


def leak_cases(rng: Generator) -> Cases:
    """y is noise, so the columns that match it differ from fold to fold."""
    for m, n, folds, keep, scale in [(6, 3, 2, 1, 1), (9, 5, 3, 2, 0.3), (14, 8, 4, 3, 4)]:
        y = numbers(rng, m) + rng.integers(1, 100, m) / 100
        yield table(rng, m, n), y, rng.permutation(np.arange(m) % folds), keep, positive(rng, scale)


LEAK_MISTAKES = [
    Mistake("The columns are still chosen on all rows. Choose them in each round.", chosen_by="all"),
    Mistake(
        "The scaling still sees the held-out rows. Take the mean and deviation from the training rows.",
        scaled_by=("all", "all"),
    ),
    Mistake(
        "The held-out rows are scaled by their own mean and deviation. Use those of the training rows.",
        scaled_by=("rest", "fold"),
    ),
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
