"""Correct digits on ill-conditioned fits, against mpmath."""

import warnings

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge

import labutils as lab
from benchmarks.timing import row, table
from tools.exact import exact_linear, exact_logistic


def problems():
    random = np.random.default_rng(7)
    Z = random.normal(size=(60, 6))
    columns = {
        "years, years² and years³": (1990 + np.arange(60.0)[:, None] / 2) ** [1, 2, 3],
        "x to x¹⁰ on [0, 1]": np.linspace(0, 1, 60)[:, None] ** np.arange(1, 11),
        "units from 10⁻⁸ to 10⁸": Z * np.geomspace(1e-8, 1e8, 6),
        "columns equal to 7 digits": Z[:, :1] + 1e-7 * Z,
        "timestamps": 1.7e9 + np.round(1000 * Z),
    }
    y = Z[:, 0] + np.sin(np.arange(60) / 8) + 2 * random.normal(size=60)
    for name, X in columns.items():
        for lambda_ in (0, 1e-6):
            yield name, X, y, lambda_


def digits(w, exact):
    """Of the least accurate weight."""
    return f"{np.clip(-np.log10(np.abs(np.ravel(w) / exact[1:] - 1).max() + 1e-16), 0, 16):z.1f}"


def by_lstsq(X, y, lambda_):
    stacked = np.vstack([X - X.mean(axis=0), lambda_**0.5 * np.eye(X.shape[1])])
    return np.linalg.lstsq(stacked, np.append(y - y.mean(), np.zeros(X.shape[1])))[0]


def main():
    warnings.simplefilter("ignore")
    linear = "fit_linear", "Ridge", "Ridge (svd)", "numpy lstsq"
    table(
        "Correct digits in the worst weight",
        "Columns",
        "λ",
        *linear,
        "fit_logistic",
        "lbfgs",
        "newton-cholesky",
    )
    for name, X, y, lambda_ in problems():
        ridges = [Ridge(lambda_, solver=solver).fit(X, y).coef_ for solver in ("auto", "svd")]
        exact = exact_linear(X, y, lambda_)
        cells = [
            digits(w, exact) for w in (lab.fit_linear(X, y, lambda_).w, *ridges, by_lstsq(X, y, lambda_))
        ]

        labels = (y > 0).astype(float)
        ours = lab.fit_logistic(X, labels, lambda_)
        exact, C = exact_logistic(X, labels, lambda_, [ours.b, *ours.w]), 1 / lambda_ if lambda_ else np.inf
        peers = [
            LogisticRegression(C=C, solver=solver, tol=1e-8).fit(X, labels).coef_
            for solver in ("lbfgs", "newton-cholesky")
        ]
        row(name, f"{lambda_:g}", *cells, *(digits(w, exact) for w in (ours.w, *peers)))
