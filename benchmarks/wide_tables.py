"""Ridge and the lasso on one-hot tables and near-square shapes, beside scikit-learn at equal accuracy."""

import time
import warnings
from functools import partial

import numpy as np
import pandas as pd
from sklearn import linear_model
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import labutils as lab
from benchmarks.maths import problem
from benchmarks.timing import compare, duration, in_turns, ratio, row, table

HEADINGS = "Work", "Ours", "Peer", "Its time", "Faster by"
TIGHT = {"tol": 1e-8, "max_iter": 5_000}


def ames(m):
    """m houses, with a column for every value of text. Beyond its 2,930 rows, they repeat with noise in y."""
    frame, random = pd.read_csv(lab.data_path("ames")), np.random.default_rng(0)
    rows = np.resize(random.permutation(len(frame)), m)
    y = np.log(frame.pop("Sale_Price").to_numpy())[rows] + (m > len(frame)) * random.normal(0, 0.1, m)
    return np.ascontiguousarray(pd.get_dummies(frame.iloc[rows]).fillna(0), float), y


def classes(y):
    return 1.0 * (y > np.median(y))


def lambdas_for(X, y, count):
    """scikit-learn's own range: from the λ that zeroes every weight down to a thousandth of it."""
    return np.abs((y - y.mean()) @ lab.standardise(X)).max() * np.geomspace(1, 1e-3, count)


def violation(Z, y, W, lambdas):
    """How far the worst fit is from the lasso's optimality conditions, as a share of its λ."""
    correlations = (y - y.mean() - W @ Z.T) @ Z / lambdas[:, None]
    return f"{np.where(W, np.abs(correlations - np.sign(W)), np.abs(correlations) - 1).max():.0e}"


def lasso_paths():
    table("lasso_path, 30 λs", "Table", "Ours", "scikit-learn", "Faster by", "Our violation", "Its violation")
    shapes = [(350, 420), (200, 200), (600, 500), (100, 1_000)]
    tables = [("independent", *problem(*shape)[:2]) for shape in shapes]
    for name, X, y in [*tables, *(("Ames", *ames(m)) for m in (250, 2_930, 30_000))]:
        Z, lambdas = lab.standardise(X), lambdas_for(X, y, 30)
        ours, start = partial(lab.lasso_path, X, y, lambdas), time.perf_counter()
        scaled = StandardScaler().fit_transform(X)
        W = linear_model.lasso_path(scaled, y - y.mean(), alphas=lambdas / len(y), **TIGHT)[1].T
        theirs, (mine,) = time.perf_counter() - start, in_turns(ours, rounds=2)  # the peer can take seconds
        violations = violation(Z, y, ours().W, lambdas), violation(Z, y, W, lambdas)
        work = f"{name}, {len(X):,} × {X.shape[1]:,}"
        row(work, duration(mine), duration(theirs), ratio(theirs / mine), *violations)


def one_hot_tables():
    table("Ames, one-hot coded. The peers' times include one StandardScaler", *HEADINGS)
    for m in (1_460, 30_000):
        X, y = ames(m)
        labels, lambdas, ridges = classes(y), lambdas_for(X, y, 17), np.geomspace(1e4, 0.01, 17)
        folds, lambda_ = list(KFold(5).split(X)), lambdas_for(X, labels, 4)[2]
        search, fit = partial(lab.cross_validate, X, y, 1, folds=folds), partial(lab.fit_polynomial, X)
        logistic = partial(linear_model.LogisticRegression, tol=1e-8)
        lasso_cv = linear_model.LassoCV(alphas=lambdas / (0.8 * m), cv=folds, **TIGHT)
        sparse = logistic(C=1 / lambda_, l1_ratio=1, solver="liblinear", tol=1e-6)
        for work, ours, peer, target in [
            ("lasso, 5 folds × 17 λs", partial(search, lambdas, penalty="l1"), lasso_cv, y),
            ("ridge, 5 folds × 17 λs", partial(search, ridges), linear_model.RidgeCV(ridges), y),
            ("ridge, one fit", partial(fit, y, 1, 1), linear_model.Ridge(), y),
            (
                "logistic ridge, one fit",
                partial(fit, labels, 1, 1),
                logistic(solver="newton-cholesky"),
                labels,
            ),
            ("logistic lasso, one fit", partial(fit, labels, 1, lambda_, penalty="l1"), sparse, labels),
        ]:
            theirs = partial(make_pipeline(StandardScaler(), peer).fit, X, target)
            name = getattr(peer, "solver", "auto").replace("auto", type(peer).__name__)
            compare(f"{work}, {m:,} × {X.shape[1]}", ours, name, theirs, rounds=1 if m > 2_930 else 2)


def paths_with_curves():
    X, amounts = ames(2_930)
    table(f"A path of 30 λs and its 5-fold curve, on Ames, 2,930 × {X.shape[1]}", "y", "Ridge", "Lasso")

    def both(y, lambdas, path, penalty):
        return path(X, y, lambdas), lab.cross_validate(X, y, 1, lambdas, penalty=penalty)

    for name, y in [("amounts", amounts), ("classes", classes(amounts))]:
        ridge = partial(both, y, np.geomspace(1e4, 0.01, 30), lab.ridge_path, "l2")
        lasso = partial(both, y, lambdas_for(X, y, 30), lab.lasso_path, "l1")
        row(name, *map(duration, in_turns(ridge, lasso, rounds=1)))


def main():
    warnings.simplefilter("ignore")  # the peers say when they stop short, which the violations show
    lasso_paths()
    one_hot_tables()
    paths_with_curves()
