"""Right and wrong answers that are built as functions, by routes other than the catalogue's."""

from operator import eq, ne

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.preprocessing import StandardScaler

from labutils import fit_polynomial


def with_ones(X):
    return np.c_[np.ones(len(X)), X]


def exempt_b(size):
    return np.diag([0] + [1] * (size - 1))


def solved(A, y, extra):
    return np.linalg.solve(A.T @ A + extra, A.T @ y)


def solving(extra, design=with_ones):
    return lambda X, y, lambda_: solved(design(X), y, extra(lambda_, design(X).shape[1], len(X)))


def ridge_theta(X, y, lambda_):
    model = Ridge(alpha=lambda_).fit(X, y)
    return [model.intercept_, *model.coef_]


def stacking(rows, targets=np.zeros):
    return lambda A, y, lambda_: (np.r_[A, rows(lambda_, len(A.T))], np.r_[y, targets(len(A.T))])


def root_rows(lambda_, size):
    return lambda_**0.5 * exempt_b(size)


def folding(train=ne, judge=eq, penalised=True, count=lambda fold: fold.max() + 1, total=np.mean):
    def answer(x, y, fold, degree, lambda_):
        errors = []
        for k in range(count(fold)):
            fit_rows, judge_rows = train(fold, k), judge(fold, k)
            model = fit_polynomial(x[fit_rows], y[fit_rows], degree, lambda_ if penalised else 0)
            errors += [np.mean((model.predict(x[judge_rows]) - y[judge_rows]) ** 2)]
        return total(errors)

    return answer


def cell(errors, value):
    return np.argwhere(errors == value)[0]


def settings(position):
    return lambda errors, degrees, lambdas: (degrees[position(errors)[0]], lambdas[position(errors)[1]])


def scores(X, y, chosen, company):
    columns = {j: X[:, [*company, j]] for j in range(X.shape[1]) if j not in chosen}
    return {j: np.var(y - LinearRegression().fit(Z, y).predict(Z)) for j, Z in columns.items()}


def choosing(pick, alone=False):
    return lambda X, y, chosen: pick(scores(X, y, chosen, [] if alone else chosen))


def towards_zero(u, step):
    return u - np.clip(u, -step, step)


RIGHT = {
    "normal_equation": ridge_theta,
    "penalty_rows": stacking(root_rows),
    "equivalent_lambda": lambda rho, m: (rho / 2) * (2 * m),
    "k_fold_error": folding(),
    "best_setting": settings(lambda e: cell(e, e.min())),
    "bias_squared": lambda fits, truth: np.mean((fits - truth) ** 2) - np.mean(np.var(fits, 0)),
    "variance": lambda fits: np.mean([(fit - sum(fits) / len(fits)) ** 2 for fit in fits]),
    "next_feature": choosing(lambda s: min(s, key=s.get)),
    "soft_threshold": lambda u, lambda_, m: towards_zero(u, lambda_ / m),
    "baseline_error": lambda train, test: np.var(test) + (test.mean() - train.mean()) ** 2,
    "scale_new_rows": lambda train, new: StandardScaler().fit(train).transform(new),
}

# For each exercise: words of a mistake's message, and an answer that makes that mistake.
WRONG = {
    "normal_equation": {
        "b is penalised": solving(lambda lambda_, size, m: lambda_ * np.identity(size)),
        "divided by m": lambda X, y, lambda_: ridge_theta(X, y, lambda_ / len(y)),
        "every entry": solving(lambda lambda_, size, m: lambda_),
        "flat array": solving(lambda lambda_, size, m: lambda_ * np.array([0] + [1] * (size - 1))),
        "ones is missing": solving(lambda lambda_, size, m: lambda_ * exempt_b(size), lambda X: X),
        "comes last": solving(
            lambda lambda_, size, m: lambda_ * exempt_b(size), lambda X: np.c_[X, np.ones(len(X))]
        ),
    },
    "penalty_rows": {
        "b is penalised": stacking(lambda lambda_, size: lambda_**0.5 * np.identity(size)),
        "need √λ": stacking(lambda lambda_, size: lambda_ * exempt_b(size)),
    },
    "equivalent_lambda": {
        "ρ is not λ": lambda rho, m: rho,
        "twice": lambda rho, m: rho * 2 * m,
        "half the answer": lambda rho, m: 0.5 * rho * m,
    },
    "k_fold_error": {
        "fitted to every row": folding(train=lambda fold, k: slice(None)),
        "training error": folding(judge=ne),
        "judged on every row": folding(judge=lambda fold, k: slice(None)),
        "swapped": folding(train=eq, judge=ne),
        "summed": folding(total=sum),
        "first fold": folding(count=lambda fold: 1),
        "last fold": folding(count=max),
    },
    "best_setting": {
        "positions": lambda errors, degrees, lambdas: tuple(cell(errors, errors.min())),
        "confused": settings(lambda e: cell(e.T, e.min())),
        "on average": settings(lambda e: (np.argmin(e.sum(1)), np.argmin(e.sum(0)))),
    },
    "bias_squared": {
        "bias² + variance": lambda fits, truth: np.square(truth - fits).mean(axis=0).mean(),
        "one number": lambda fits, truth: np.mean((np.mean(fits) - truth) ** 2),
        "not squared": lambda fits, truth: np.mean(fits - truth),
        "mean of the differences is squared": lambda fits, truth: np.mean(fits - truth) ** 2,
        "summed": lambda fits, truth: np.linalg.norm(np.mean(fits, 0) - truth) ** 2,
    },
    "variance": {
        "along x": lambda fits: np.mean([np.var(fit) for fit in fits]),
        "pools": lambda fits: np.var(fits),
        "standard deviation": lambda fits: np.std(fits, 0).mean(),
        "summed": lambda fits: sum(np.var(column) for column in fits.T),
    },
    "next_feature": {
        "alone": choosing(lambda s: min(s, key=s.get), alone=True),
        "position": choosing(lambda s: np.argmin(list(s.values()))),
        "error itself": choosing(lambda s: min(s.values())),
    },
    "soft_threshold": {
        "step is λ,": lambda u, lambda_, m: towards_zero(u, lambda_),
        "overshoot": lambda u, lambda_, m: u - np.sign(u) * lambda_ / m,
        "must shrink": lambda u, lambda_, m: np.where(abs(u) > lambda_ / m, u, 0),
        "ridge's rule": lambda u, lambda_, m: u * m / (m + lambda_),
    },
    "baseline_error": {
        "mean of `y_test`": lambda train, test: np.var(test),
        "all the rows": lambda train, test: np.mean((test - np.mean([*train, *test])) ** 2),
        "error on the training rows": lambda train, test: np.var(train),
        "summed": lambda train, test: sum((test - np.mean(train)) ** 2),
        "halved": lambda train, test: sum((test - np.mean(train)) ** 2) / (2 * len(test)),
    },
    "scale_new_rows": {
        "their own": lambda train, new: StandardScaler().fit_transform(new),
        "include the new rows": lambda train, new: StandardScaler().fit(np.r_[train, new]).transform(new),
        "share one": lambda train, new: (new - np.mean(train)) / np.std(train),
    },
}
