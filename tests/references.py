"""scikit-learn's versions of our models, and data to compare them on."""

import numpy as np
from sklearn import linear_model
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

KINDS = ["regression", "classification"]


def examples(kind, m=60, n=8, seed=0):
    """Correlated columns in very different units."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, n)) + rng.normal(size=(m, 1))
    y = X[:, :3] @ [1.5, -1, 0.5] + rng.normal(size=m)
    return X * np.logspace(-3, 3, n) + 5, y + 10 if kind == "regression" else (y > 0.3).astype(float)


def scaled(X):
    return StandardScaler().fit_transform(X)


def reference_model(kind, lambda_):
    if kind == "regression":
        return linear_model.Ridge(alpha=lambda_, solver="svd")
    return linear_model.LogisticRegression(C=1 / lambda_, solver="newton-cholesky", tol=1e-12)


def reference_polynomial(kind, degree=1, lambda_=1):
    terms, model = PolynomialFeatures(degree, include_bias=False), reference_model(kind, lambda_)
    return Pipeline(
        [("x", StandardScaler()), ("terms", terms), ("scale", StandardScaler()), ("model", model)]
    )


def reference_error(model, X, y):
    if hasattr(model, "predict_proba"):
        return log_loss(y, model.predict_proba(X))
    return mean_squared_error(y, model.predict(X))


def awkward_examples(kind, seed):
    """More columns than rows, with a duplicate, a sum and a constant among them."""
    X, y = examples(kind, 15, 25, seed)
    return np.column_stack([X, X[:, 0], X[:, 1] + X[:, 2], np.full(15, 0.1)]), y
