"""The exercises of lessons 05 to 09."""

from collections.abc import Sequence

import numpy as np

from labutils.exercises.catalogue.model_cases import model_cases, unchanged
from labutils.exercises.exercise import Case, Exercise, Function, Mistake
from labutils.polynomial import fit_polynomial
from labutils.solvers.linear import fit_linear
from labutils.validation.inputs import Array, Rows, random_generator


def _table(rows: int, columns: int) -> Array:
    """Short numbers, with a different mean and spread in each column."""
    digits = random_generator(0, rows, columns).integers(-15, 25, (rows, columns))
    return digits * np.arange(1, columns + 1) / 10


def _all_but_b(size: int) -> Array:
    return np.diag(np.arange(size) > 0).astype(float)


def normal_equation(
    X: Array,
    y: Array,
    lambda_: float,
    *,
    design: Function = lambda X: np.column_stack([np.ones(len(X)), X]),
    L: Function = _all_but_b,
    strength: Function = lambda lambda_, m: lambda_,
) -> Array:
    A = design(X)
    return np.linalg.solve(A.T @ A + strength(lambda_, len(y)) * L(A.shape[1]), A.T @ y)


def penalty_rows(
    A: Array, y: Array, lambda_: float, *, L: Function = _all_but_b, root: Function = np.sqrt, aim: float = 0
) -> tuple[Array, Array]:
    size = A.shape[1]
    return np.vstack([A, root(lambda_) * L(size)]), np.append(y, np.full(size, aim))


def equivalent_lambda(rho: float, m: int) -> float:
    return rho * m


def k_fold_error(
    x: Array,
    y: Array,
    fold: Rows,
    degree: int,
    lambda_: float,
    *,
    fitted: Function = np.logical_not,
    judged: Function = unchanged,
    strength: Function = unchanged,
    average: Function = np.mean,
) -> float:
    errors = []
    for k in np.unique(fold):
        train, validation = fitted(fold == k), judged(fold == k)
        model = fit_polynomial(x[train], y[train], degree, strength(lambda_))
        errors.append(model.error(x[validation], y[validation]))
    return average(errors)


def best_setting(
    errors: Array,
    degrees: Array,
    lambdas: Array,
    *,
    find: Function = lambda errors: np.unravel_index(errors.argmin(), errors.shape),
    look_up: Function = lambda values, position: values[position],
) -> tuple[int, float]:
    i, j = find(errors)
    return look_up(degrees, i), look_up(lambdas, j)


def bias_squared(
    fits: Array,
    truth: Array,
    *,
    axis: int | None = 0,
    size: Function = np.square,
    average: Function = np.mean,
) -> float:
    return average(size(fits.mean(axis=axis) - truth))


def variance(
    fits: Array, *, axis: int | None = 0, ddof: int = 0, power: float = 1, average: Function = np.mean
) -> float:
    return average(fits.var(axis=axis, ddof=ddof) ** power)


def next_feature(
    X: Array,
    y: Array,
    chosen: Sequence[int],
    *,
    tried: Function = lambda chosen, j: [*chosen, j],
    pick: Function = np.argmin,
    report: Function = lambda unused, errors, best: unused[best],
) -> int:
    unused = [j for j in range(X.shape[1]) if j not in chosen]
    tables = [X[:, tried(chosen, j)] for j in unused]
    errors = [fit_linear(table, y).error(table, y) for table in tables]
    return report(unused, errors, pick(errors))


def soft_threshold(
    u: Array,
    lambda_: float,
    m: int,
    *,
    step: Function = lambda lambda_, m: lambda_ / m,
    shrink: Function = lambda size, step: np.maximum(size - step, 0),
    sign: Function = np.sign,
) -> Array:
    return sign(u) * shrink(np.abs(u), step(lambda_, m))


def baseline_error(
    y_train: Array,
    y_test: Array,
    *,
    guess: Function = lambda train, test: train.mean(),
    judged: Function = lambda train, test: test,
    average: Function = np.mean,
) -> float:
    return average((guess(y_train, y_test) - judged(y_train, y_test)) ** 2)


def scale_new_rows(
    X_train: Array,
    X_new: Array,
    *,
    source: Function = lambda train, new: train,
    axis: int | None = 0,
    spread: Function = np.std,
) -> Array:
    rows = source(X_train, X_new)
    return (X_new - rows.mean(axis=axis)) / spread(rows, axis=axis)


def _k_fold_case(m: int, count: int, degree: int, lambda_: float) -> Case:
    return np.arange(m) / 2, _table(m, 1).ravel(), np.arange(m) % count, degree, lambda_


def _search_case(errors: list[list[int]]) -> Case:
    rows, columns = np.shape(errors)
    return np.array(errors) / 10, 2 + 3 * np.arange(rows), 10.0 ** np.arange(-2, columns - 2)


def _selection_case(m: int, n: int, chosen: list[int]) -> Case:
    """The last column nearly copies the first chosen one: strong alone, and of little use beside it."""
    X = _table(m, n)
    X[:, -1] = X[:, chosen[0]] + _table(m, 1).ravel() / 10
    return X, (4 * X[:, chosen[0]] + X[:, -2]).round(1), chosen


_SOLVABLE = [(X, y, lambda_) for X, y, _, _, lambda_ in model_cases("regression")]
_B_PENALISED = Mistake("b is penalised. L is the identity with its first entry set to 0.", L=np.eye)
_FITS = [_table(rows, points) for rows, points in [(2, 3), (3, 3), (5, 4)]]
_SUMMED_OVER_X = Mistake("The values at the points x are summed. Take their mean.", average=np.sum)

EXERCISES = {
    "normal_equation": Exercise(
        normal_equation,
        _SOLVABLE,
        [
            _B_PENALISED,
            Mistake("The penalty is missing. Add λL to AᵀA.", strength=lambda lambda_, m: 0),
            Mistake(
                "λ is divided by m. The 1/m cancels from every term of the equation.",
                strength=lambda lambda_, m: lambda_ / m,
            ),
            Mistake("The penalty is subtracted. Add λL to AᵀA.", strength=lambda lambda_, m: -lambda_),
            Mistake(
                "λ is added to every entry of AᵀA. It belongs on the diagonal only: add `lambda_ * L`.",
                L=lambda size: np.ones((size, size)),
            ),
            Mistake(
                "L is a flat array, which is added to every row. `np.diag` makes a matrix of it.",
                L=lambda size: np.arange(size) > 0,
            ),
            Mistake("The column of ones is missing from A, so θ has no b.", design=unchanged),
            Mistake(
                "The column of ones comes last. Put it first, so that θ starts with b.",
                design=lambda X: np.column_stack([X, np.ones(len(X))]),
            ),
        ],
        returns=("theta",),
    ),
    "penalty_rows": Exercise(
        penalty_rows,
        [(np.column_stack([np.ones(len(y)), X]), y, lambda_) for X, y, lambda_ in _SOLVABLE],
        [
            _B_PENALISED,
            Mistake("The new rows hold λ. Least squares will square them, so they need √λ.", root=unchanged),
            Mistake("The new rows lack λ. Multiply L by √λ.", root=lambda lambda_: 1),
            Mistake("The new targets are 1. They must be 0, to pull the weights towards 0.", aim=1),
            Mistake(
                "y is not extended. Each new row needs a target, which is 0.",
                lambda A, y, lambda_: (penalty_rows(A, y, lambda_)[0], y),
            ),
        ],
        returns=("tall_A", "tall_y"),
    ),
    "equivalent_lambda": Exercise(
        equivalent_lambda,
        [(0.5, 10), (0.01, 200), (3.0, 7)],
        [
            Mistake(
                "ρ is not λ, because our penalty is divided by m and this one is not.", lambda rho, m: rho
            ),
            Mistake("This divides by m. Set λ/m equal to ρ, and solve for λ.", lambda rho, m: rho / m),
            Mistake(
                "This is twice too large. Our cost halves the squared error as well as the penalty.",
                lambda rho, m: 2 * m * rho,
            ),
            Mistake(
                "This is half the answer. Our cost halves the penalty as well as the squared error.",
                lambda rho, m: m * rho / 2,
            ),
        ],
        returns=("lambda_",),
    ),
    "k_fold_error": Exercise(
        k_fold_error,
        [_k_fold_case(6, 2, 1, 1.0), _k_fold_case(9, 3, 2, 0.5), _k_fold_case(16, 4, 3, 2.0)],
        [
            Mistake(
                "The model is fitted to every row, so it has seen the fold that judges it. Use `fold != k`.",
                fitted=np.ones_like,
            ),
            Mistake("This is training error. Judge each model on the fold left out.", judged=np.logical_not),
            Mistake("Each model is judged on every row. Use only the fold left out.", judged=np.ones_like),
            Mistake(
                "The parts are swapped. Fit to all the folds but one, and judge on that one.",
                fitted=unchanged,
                judged=np.logical_not,
            ),
            Mistake("`lambda_` is not passed to `fit_polynomial`.", strength=lambda lambda_: 0),
            Mistake("The folds' errors are summed. Take their mean.", average=np.sum),
            Mistake(
                "Only the first fold counts. Is `return` inside the loop?", average=lambda errors: errors[0]
            ),
            Mistake(
                "The last fold is left out. The folds run from 0 to `fold.max()`, inclusive.",
                average=lambda errors: np.mean(errors[:-1]),
            ),
        ],
        returns=("the error",),
    ),
    "best_setting": Exercise(
        best_setting,
        [
            _search_case([[5, 9], [2, 4]]),
            _search_case([[4, 5, 6], [7, 9, 1], [5, 3, 8]]),
            _search_case([[6, 4, 5, 7], [9, 8, 9, 2], [8, 3, 4, 6]]),
        ],
        [
            Mistake(
                "These are positions. Look them up in `degrees` and `lambdas`.",
                look_up=lambda values, position: position,
            ),
            Mistake(
                "This finds the largest error. Find the smallest.",
                find=lambda errors: np.unravel_index(errors.argmax(), errors.shape),
            ),
            Mistake(
                "Rows and columns are confused. A row of `errors` is a degree, and a column is a λ.",
                find=lambda errors: np.unravel_index(errors.argmin(), errors.shape)[::-1],
            ),
            Mistake(
                "This takes the best row and column on average, which need not cross at the best cell.",
                find=lambda errors: (errors.mean(axis=1).argmin(), errors.mean(axis=0).argmin()),
            ),
        ],
        returns=("degree", "lambda_"),
    ),
    "bias_squared": Exercise(
        bias_squared,
        [(fits, np.arange(fits.shape[1]) / 2) for fits in _FITS],
        [
            Mistake(
                "This squares each fit's miss, which gives bias² + variance. Average the fits first.",
                lambda fits, truth: np.mean((fits - truth) ** 2),
            ),
            Mistake("This averages along each fit. Average across the fits, with `axis=0`.", axis=1),
            Mistake("`fits.mean()` is one number. The mean fit is a curve: use `axis=0`.", axis=None),
            Mistake("The bias is not squared, so misses above and below cancel.", size=unchanged),
            Mistake(
                "The bias is averaged over x and then squared, so misses cancel. Square first.",
                size=unchanged,
                average=lambda misses: np.mean(misses) ** 2,
            ),
            _SUMMED_OVER_X,
        ],
        returns=("bias²",),
    ),
    "variance": Exercise(
        variance,
        [(fits,) for fits in _FITS],
        [
            Mistake("This measures how each fit varies along x. Compare the fits, with `axis=0`.", axis=1),
            Mistake(
                "This pools all the values, so it counts the curve's own rise and fall. Use `axis=0`.",
                axis=None,
            ),
            Mistake("This is the standard deviation. The variance is its square.", power=0.5),
            Mistake("This divides by one less than the number of fits. Use the plain mean.", ddof=1),
            _SUMMED_OVER_X,
        ],
        returns=("the variance",),
    ),
    "next_feature": Exercise(
        next_feature,
        [_selection_case(6, 3, [0]), _selection_case(8, 5, [1]), _selection_case(12, 6, [2, 0])],
        [
            Mistake(
                "Each column is tried alone. Fit it with those in `chosen`, since a near copy adds little.",
                tried=lambda chosen, j: [j],
            ),
            Mistake("This picks the largest error. Pick the smallest.", pick=np.argmax),
            Mistake(
                "This is a position among the unused columns. Return the column's own number in X.",
                report=lambda unused, errors, best: best,
            ),
            Mistake(
                "This is the error itself. Return the column that gives it.",
                report=lambda unused, errors, best: errors[best],
            ),
        ],
        returns=("the column",),
    ),
    "soft_threshold": Exercise(
        soft_threshold,
        [
            (np.array([2.0, 0.3]), 5.0, 10),
            (np.array([-1.5, -0.1, 0.8]), 4.0, 20),
            (np.array([0.0, 3.0, -0.6, -2.2, 0.9]), 30.0, 40),
        ],
        [
            Mistake("The step is λ, where it needs λ/m.", step=lambda lambda_, m: lambda_),
            Mistake(
                "The step is λ/(2m). The lasso's penalty has no 2, so its step is λ/m.",
                step=lambda lambda_, m: lambda_ / (2 * m),
            ),
            Mistake(
                "Small weights overshoot 0 and change sign. They should stop at 0.",
                shrink=lambda size, step: size - step,
            ),
            Mistake(
                "Small weights become 0, but the others must shrink by λ/m too.",
                shrink=lambda size, step: size * (size > step),
            ),
            Mistake(
                "This is ridge's rule, which divides. The lasso subtracts.",
                shrink=lambda size, step: size / (1 + step),
            ),
            Mistake("Negative weights lose their sign. Multiply by `np.sign(u)`.", sign=np.ones_like),
            Mistake(
                "Every negative weight becomes 0. Shrink `np.abs(u)`, then put the sign back.",
                sign=lambda u: u > 0,
            ),
        ],
        returns=("the weights",),
    ),
    "baseline_error": Exercise(
        baseline_error,
        [(_table(m + 2, 1).ravel(), _table(m, 1).ravel()) for m in (2, 3, 6)],
        [
            Mistake(
                "The guess is the mean of `y_test`. Even a baseline may learn only from the training rows.",
                guess=lambda train, test: test.mean(),
            ),
            Mistake(
                "The guess is the mean of all the rows, test rows included. Use `y_train` alone.",
                guess=lambda train, test: np.append(train, test).mean(),
            ),
            Mistake(
                "This is the error on the training rows. Judge on `y_test`.", judged=lambda train, test: train
            ),
            Mistake("The squares are summed. Take their mean.", average=np.sum),
            Mistake("The result is halved. An error has no 1/2.", average=lambda squares: squares.mean() / 2),
        ],
        returns=("the error",),
    ),
    "scale_new_rows": Exercise(
        scale_new_rows,
        [(_table(m + 2, n), _table(m, n)) for m, n in [(2, 1), (3, 2), (5, 3)]],
        [
            Mistake(
                "The new rows are scaled by their own mean and deviation. Use those of `X_train`.",
                source=lambda train, new: new,
            ),
            Mistake(
                "The mean and deviation include the new rows. Take them from `X_train` alone.",
                source=lambda train, new: np.vstack([train, new]),
            ),
            Mistake("All the columns share one mean and deviation. Each needs its own: `axis=0`.", axis=None),
            Mistake("This divides by the variance. Divide by the standard deviation.", spread=np.var),
            Mistake("The rows are centred, but not divided by the deviation.", spread=lambda rows, axis: 1),
        ],
        returns=("the scaled rows",),
    ),
}
