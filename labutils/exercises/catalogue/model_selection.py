"""The exercises on choosing a degree and a λ by validation error."""

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array, Rows
from labutils.exercises.catalogue.random_inputs import positive, table
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake
from labutils.polynomial import fit_polynomial


def best_degree(
    degrees: Array,
    training_errors: Array,
    validation_errors: Array,
    *,
    weights: tuple[int, int] = (0, 1),
    report: str = "degree",
) -> float:
    scores = weights[0] * training_errors + weights[1] * validation_errors
    best = scores.argmin()
    return {"degree": degrees[best], "index": best, "count": best + 1, "error": scores[best]}[report]


def _errors_lowest_at(rng: Generator, shape: tuple[int, ...], best: tuple[int, ...]) -> Array:
    """No ties, and the runner-up is close. Some tables lie wholly below 0.01, above 1, or above 10,000."""
    steps = rng.permutation(np.prod(shape)).reshape(shape) + 11 + rng.integers(100, size=shape) / 100
    steps[best] = 10
    return steps * [0.0001, 0.1, 2000, 0.01][sum(shape) % 4]


def degree_cases(rng: Generator) -> Cases:
    """The training errors do not always fall, so that choosing by them differs from taking the last."""
    for count, best in [(3, 1), (3, 0), (4, 3), (4, 2), (5, 1), (5, 4), (6, 2), (7, 3), (8, 6), (9, 4)]:
        degrees = rng.choice(15, count, replace=False) + 1
        validation = _errors_lowest_at(rng, (count,), (best,))
        training = (validation * rng.uniform(0.1, 0.9, count)).round(6)
        yield degrees if count > 5 else np.sort(degrees), training, validation


DEGREE_MISTAKES = [
    Mistake("This chooses by training error, which rewards overfitting. Use validation.", weights=(1, 0)),
    Mistake("This chooses the smallest gap, but an underfit has a small gap too.", weights=(-1, 1)),
    Mistake("This counts the training error too. Use validation error alone.", weights=(1, 1)),
    Mistake("This is a position in the array, not a degree. Look it up in `degrees`.", report="index"),
    Mistake("This is the position plus 1, but `degrees` need not be 1, 2, 3. Look it up.", report="count"),
    Mistake("This is the error itself. Return the degree that has it.", report="error"),
]


def k_fold_error(
    x: Array,
    y: Array,
    fold: Rows,
    degree: int,
    lambda_: float,
    *,
    fitted: str = "rest",
    judged: str = "fold",
    average: Function = np.mean,
) -> float:
    errors = []
    for k in np.unique(fold):
        rows = {"fold": fold == k, "rest": fold != k, "all": fold >= 0}
        model = fit_polynomial(x[rows[fitted]], y[rows[fitted]], degree, lambda_)
        errors.append(model.error(x[rows[judged]], y[rows[judged]]))
    return average(errors)


def fold_cases(rng: Generator) -> Cases:
    """The folds are shuffled, and most differ in size."""
    for m, folds, degree, scale in [
        (6, 2, 1, 1),
        (10, 3, 2, 0.2),
        (13, 5, 1, 0),
        (18, 4, 3, 2),
        (14, 7, 2, 1),
    ]:
        x, y = table(rng, m, 2).T
        yield x, y, rng.permutation(np.arange(m) % folds), degree, positive(rng, scale)


FOLD_MISTAKES = [
    Mistake("The model is fitted to every row, the judging fold included. Use `fold != k`.", fitted="all"),
    Mistake("This is training error. Judge each model on the fold left out.", judged="rest"),
    Mistake("Each model is judged on every row. Use only the fold left out.", judged="all"),
    Mistake("The parts are swapped. Fit to all the folds but one, not to one.", fitted="fold", judged="rest"),
    Mistake("The folds' errors are summed. Take their mean.", average=np.sum),
    Mistake("Only the first fold counts. Is `return` inside the loop?", average=lambda errors: errors[0]),
    Mistake("The last fold is left out: it is `fold.max()`.", average=lambda errors: np.mean(errors[:-1])),
]


def _lowest(errors: Array) -> tuple[np.intp, ...]:
    return np.unravel_index(errors.argmin(), errors.shape)


def best_setting(
    errors: Array, degrees: Array, lambdas: Array, *, find: Function = _lowest, looks_up: bool = True
) -> tuple[int, float]:
    i, j = find(errors)
    return (degrees[i], lambdas[j]) if looks_up else (i, j)


def setting_cases(rng: Generator) -> Cases:
    """The best cell visits every corner, and the middle."""
    shapes = [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 4), (5, 4), (4, 6), (2, 4)]
    cells = [(1, 0), (0, 2), (0, 0), (1, 2), (2, 3), (2, 1), (4, 0), (1, 4), (0, 1)]
    for (rows, columns), best in zip(shapes, cells, strict=True):
        degrees = np.sort(rng.choice(12, rows, replace=False)) + 1
        lambdas = 10.0 ** (np.arange(columns) - rng.integers(4))
        lambdas[0] *= rows % 2
        yield _errors_lowest_at(rng, (rows, columns), best), degrees, lambdas


SETTING_MISTAKES = [
    Mistake("These are positions. Look them up in `degrees` and `lambdas`.", looks_up=False),
    Mistake("Rows and columns are confused. A row is a degree.", find=lambda errors: _lowest(errors.T)),
    Mistake(
        "This takes the best row and column on average, which need not cross at the best cell.",
        find=lambda errors: (errors.mean(axis=1).argmin(), errors.mean(axis=0).argmin()),
    ),
]

ONE_DIP = {"the errors fall all the way to their lowest": lambda _, __, e: all(np.diff(e)[: e.argmin()] < 0)}
EQUAL_FOLDS = {"the folds are all one size": lambda x, y, fold, *_: np.ptp(np.bincount(fold)) == 0}

EXERCISES = {
    "best_degree": Exercise(best_degree, degree_cases, DEGREE_MISTAKES, ("the degree",), situations=ONE_DIP),
    "k_fold_error": Exercise(k_fold_error, fold_cases, FOLD_MISTAKES, ("the error",), situations=EQUAL_FOLDS),
    "best_setting": Exercise(best_setting, setting_cases, SETTING_MISTAKES, ("degree", "lambda_")),
}
