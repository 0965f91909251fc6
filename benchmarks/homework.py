"""What each way of doing the homework earns. Usage: python -m benchmarks.homework [LEARNERS]"""

import sys

import numpy as np

from benchmarks.timing import row, table
from labutils import cross_validate, fit_polynomial, split
from labutils.course.homework.problems import PROBLEMS, TRAINING_ROWS

DECADES = [0.01, 0.1, 1, 10, 100, 1000, 10_000]
HALF_DECADES = np.geomspace(0.1, 1000, 9)


def by_validation(X, y, degrees):
    train, validation = split((X, y), held_out=0.25)
    settings = [(degree, lambda_) for degree in degrees for lambda_ in DECADES]
    models = {setting: fit_polynomial(train.X, train.y, *setting) for setting in settings}
    best = min(models, key=lambda setting: models[setting].error(validation.X, validation.y))
    return fit_polynomial(X, y, *best)


def searched(X, y, degrees, penalty="l2", simplest=False):
    search = cross_validate(X, y, degrees, HALF_DECADES, penalty=penalty, seed=1)
    setting = search.simplest_good_setting() if simplest else (search.best_degree, search.best_lambda)
    return fit_polynomial(X, y, *setting, penalty=penalty)


SOUND = {
    "ridge, by one validation set": by_validation,
    "ridge, by cross-validation": searched,
    "ridge, by the one-standard-error rule": lambda *given: searched(*given, simplest=True),
    "lasso, by cross-validation": lambda *given: searched(*given, penalty="l1"),
}
UNSOUND = {
    "no penalty, degree 1": lambda X, y, degrees: fit_polynomial(X, y, 1),
    "no penalty, the true degree": lambda X, y, degrees: fit_polynomial(X, y, degrees[-1]),
    "a constant": lambda X, y, degrees: fit_polynomial(X, y, 0),
}
COPIED = "a neighbour's predictions"


def credits(problem, learners, methods):
    """For each method, the share of the points that each learner earns with it."""
    earned, neighbours, m = {name: [] for name in [*methods, COPIED]}, None, TRAINING_ROWS
    for learner in range(-1, learners):
        X, y = problem.rows_for(f"learner{learner}", "simulation")
        made = {
            name: fit(X[:m], y[:m], range(1, problem.degree + 1)).predict(X[m:])
            for name, fit in methods.items()
        }
        if neighbours is not None:
            for name, predictions in (made | {COPIED: neighbours}).items():
                earned[name].append(problem.errors(X, y, predictions).credit)
        neighbours = made["ridge, by cross-validation"]
    return {name: np.array(each) for name, each in earned.items()}


def main(learners=200):
    for name, problem in PROBLEMS.items():
        table(f"{name}, {learners} learners", "Method", "Full marks", "Mean", "Least", "Most")
        for method, earned in credits(problem, learners, SOUND | UNSOUND).items():
            row(method, str(np.sum(earned == 1)), *(f"{f(earned):.0%}" for f in (np.mean, np.min, np.max)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
