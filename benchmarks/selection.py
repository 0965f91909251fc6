"""Polynomials, model selection and data handling, beside their peers."""

import contextlib
import io
import tempfile
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn import linear_model, model_selection
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import labutils as lab
from benchmarks.maths import problem
from benchmarks.timing import compare, duration, in_turns, ratio, row, table

HEADINGS = "Work", "Ours", "Peer", "Its time", "Faster by"


def pipeline(kind, degree=1):
    logistic = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-8)
    model = linear_model.Ridge() if kind == "regression" else logistic
    terms = PolynomialFeatures(degree, include_bias=False)
    return Pipeline(
        [("x", StandardScaler()), ("terms", terms), ("scale", StandardScaler()), ("model", model)]
    )


def quietly(function, *arguments):
    with contextlib.redirect_stdout(io.StringIO()):
        function(*arguments)


def searches():
    table("cross_validate, 5 folds", *HEADINGS)
    cases = [("wave", 100, 15, 40), ("peak", 10_000, 15, 10), ("bend", 100, 8, 20), ("ripple", 3_000, 8, 10)]
    for name, m, top, count in cases:
        data, degrees, lambdas = lab.make_data(name, m), range(1, top + 1), np.geomspace(1e-4, 1e3, count)
        linear = data.kind == "regression"
        grid = {"terms__degree": degrees} | (
            {"model__alpha": lambdas} if linear else {"model__C": 1 / lambdas}
        )
        scoring = "neg_mean_squared_error" if linear else "neg_log_loss"
        search = model_selection.GridSearchCV(pipeline(data.kind), grid, scoring=scoring, cv=5, refit=False)
        ours = partial(quietly, lab.cross_validate, data.X, data.y, degrees, lambdas, data.kind)
        work = f"{data.kind}, {m:,} rows, {top} × {count} grid"
        compare(work, ours, "GridSearchCV", partial(search.fit, data.X, data.y), rounds=1)


def others(m):
    curve, (X, y, _), lambdas = (
        lab.make_data("wave", m),
        problem(m, 20, "correlated"),
        np.geomspace(100, 0.1, 30),
    )
    Z, sizes = lab.standardise(X), [m // 8, m // 4, m // 2]
    ridge = pipeline("regression", 6)
    yield "sigmoid", partial(lab.sigmoid, y), "expit", partial(expit, y)
    yield (
        "standardise",
        partial(lab.standardise, X),
        "StandardScaler",
        partial(StandardScaler().fit_transform, X),
    )
    terms = partial(PolynomialFeatures(6, include_bias=False).fit_transform, X[:, :2])
    yield "polynomial_features", partial(lab.polynomial_features, X[:, :2], 6), "PolynomialFeatures", terms
    ours = partial(lab.fit_polynomial, curve.X, curve.y, 6, 1)
    yield "fit_polynomial", ours, "a Ridge pipeline", partial(ridge.fit, curve.X, curve.y)
    bend = lab.make_data("bend", m)
    ours, peer = partial(lab.fit_polynomial, bend.X, bend.y, 6, 1, bend.kind), pipeline(bend.kind, 6)
    yield "fit_polynomial, classes", ours, "a logistic pipeline", partial(peer.fit, bend.X, bend.y)
    yield (
        "split",
        partial(lab.split, (X, y)),
        "train_test_split",
        partial(model_selection.train_test_split, X, y),
    )
    peer = partial(model_selection.learning_curve, ridge, curve.X, curve.y, train_sizes=sizes)
    yield "learning_curve", partial(lab.learning_curve, curve.X, curve.y, sizes, 6, 1), "learning_curve", peer
    peer = partial(linear_model.Ridge(lambdas, solver="svd").fit, Z, np.tile(y[:, None], len(lambdas)))
    yield "ridge_path", partial(lab.ridge_path, X, y, lambdas), "Ridge, all λ at once", peer
    peer = partial(linear_model.lasso_path, Z, y - y.mean(), alphas=lambdas / m, tol=1e-8, max_iter=10**5)
    yield "lasso_path", partial(lab.lasso_path, X, y, lambdas), "lasso_path", peer
    rows = [(np.arange(m), np.arange(m))]
    selector = SequentialFeatureSelector(linear_model.Ridge(), n_features_to_select=5, cv=rows)
    yield (
        "forward_selection",
        partial(lab.forward_selection, X, y, 5, 1),
        type(selector).__name__,
        partial(selector.fit, Z, y),
    )
    with tempfile.TemporaryDirectory() as folder:
        frame, path = pd.DataFrame(X[:, :5].round(4), columns=list("abcde")), Path(folder) / "table.csv"
        for label, options in [("load_csv", {}), ("load_csv, decimal commas", {"sep": ";", "decimal": ","})]:
            frame.to_csv(path, index=False, **options)
            yield (
                label,
                partial(lab.load_csv, path, "a", "e"),
                "read_csv",
                partial(pd.read_csv, path, **options),
            )


def main():
    warnings.simplefilter("ignore")
    searches()
    table(
        "Other functions: our time, and how many times faster than the peer",
        "Function",
        "Peer",
        "100 rows",
        "5,000 rows",
        "100,000 rows",
    )
    cells = {}
    for m in (100, 5_000, 100_000):
        for name, ours, peer_name, peer in others(m):
            mine, theirs = in_turns(ours, peer, rounds=2)
            cells.setdefault((name, peer_name), []).append(f"{duration(mine)}, {ratio(theirs / mine)}")
    for names, results in cells.items():
        row(*names, *results)

    with contextlib.redirect_stdout(io.StringIO()):
        example = lab.overfit_example(True)
    wave, ames = lab.make_data("wave", 100), pd.read_csv(lab.data_path("ames"))
    table("Functions with no peer", "Work", "Ours")
    for work, call in {
        "`make_data`, 100,000 rows": partial(lab.make_data, "bend", 100_000),
        "`load_data`, the largest set": partial(lab.load_data, "ames"),
        "`bias_variance`, 15 × 15 grid, 200 samples": partial(
            lab.bias_variance, "wave", range(1, 16), np.geomspace(1e-6, 10, 15)
        ),
        "`cross_validate` with the lasso, 100 rows, 15 × 40 grid": partial(
            lab.cross_validate, wave.X, wave.y, range(1, 16), np.geomspace(1e-6, 10, 40), penalty="l1"
        ),
        "`Dataset.from_table`, that set as a DataFrame": partial(
            lab.Dataset.from_table, ames, y="Sale_Price"
        ),
        "`.figure()` of `overfit_example`": example.figure,
        "`.html()`, as in `.save_html`, of the same": example.html,
        "`check`, a right answer": partial(quietly, lab.check, "linear_cost", lab.compute_cost_linear_reg),
        "`check`, an unrecognised one": partial(
            quietly, lab.check, "linear_cost", lambda X, y, w, b, lambda_: 7.0
        ),
    }.items():
        row(work, duration(*in_turns(call)))
