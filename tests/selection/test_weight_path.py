import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model

from labutils import (
    lasso_path,
    load_data,
    ridge_path,
)
from tests.references import KINDS, awkward_examples, examples, reference_error, reference_polynomial, scaled


@pytest.mark.parametrize("kind", KINDS)
def test_ridge_path_equals_scikit_learn_and_validation_picks_from_it(kind):
    X, y = examples(kind, m=100)
    lambdas = [30, 0.01, 1, 1000]
    path = ridge_path(X[:40], y[:40], lambdas, kind)
    models = [reference_polynomial(kind, 1, lambda_).fit(X[:40], y[:40]) for lambda_ in lambdas]
    errors = [reference_error(model, X[40:], y[40:]) for model in models]
    assert_allclose(path.W, [model[-1].coef_.ravel() for model in models], atol=1e-7)
    assert_allclose(path.errors(X[40:], y[40:]), errors, rtol=1e-7)
    assert_allclose(path.best(X[40:], y[40:]).predict(X), models[np.argmin(errors)].predict(X))


@pytest.mark.parametrize(("m", "n"), [(60, 8), (20, 50), (5, 1)])
def test_lasso_is_scikit_learns_with_alpha_equal_to_lambda_over_m(m, n):
    X, y = examples("regression", m, max(n, 3))
    X, lambdas = X[:, :n], [3, 1000, 0.2, 20]
    path = lasso_path(X, y, lambdas)
    for w, b, lambda_ in zip(path.W, path.fits.b, lambdas, strict=True):
        reference = linear_model.Lasso(alpha=lambda_ / m, tol=1e-13, max_iter=10**6).fit(scaled(X), y)
        assert_allclose(w, reference.coef_, atol=1e-8)
        assert_array_equal(w == 0, reference.coef_ == 0)
        assert b == pytest.approx(reference.intercept_)


@pytest.mark.parametrize("lambda_", [0.3, 4])
def test_logistic_lasso_is_scikit_learns_with_c_equal_to_one_over_lambda(lambda_):
    X, y = examples("classification")
    old = linear_model.LogisticRegression().get_params().get("penalty") == "l2"  # before version 1.8
    l1 = {"penalty": "l1"} if old else {"l1_ratio": 1}
    reference = linear_model.LogisticRegression(C=1 / lambda_, solver="saga", tol=1e-11, max_iter=10**5, **l1)
    reference.fit(scaled(X), y)
    path = lasso_path(X, y, lambda_, "classification")
    assert_allclose(path.W, reference.coef_, atol=1e-6)
    assert_allclose(path.fits.b, reference.intercept_, atol=1e-6)


def assert_is_lasso_minimum(X, y, kind):
    """At the minimum the data pulls on a used weight with force λ, and on an unused one with less."""
    path = lasso_path(X, y, np.logspace(-3, 3, 13), kind)
    for w, b, lambda_ in zip(path.W, path.fits.b, path.settings, strict=True):
        z = scaled(X) @ w + b
        residual = y - (z if kind == "regression" else (1 + np.tanh(z / 2)) / 2)
        pull = residual @ scaled(X)
        assert_allclose(pull[w != 0], lambda_ * np.sign(w[w != 0]), atol=1e-6)
        assert np.abs(pull).max() < lambda_ + 1e-6
        assert abs(residual.sum()) < 1e-6


@pytest.mark.parametrize("kind", KINDS)
def test_lasso_reaches_the_minimum_with_dependent_columns(kind):
    for seed in range(10):
        assert_is_lasso_minimum(*awkward_examples(kind, seed), kind)


def test_lasso_reaches_the_minimum_on_separable_real_data():
    data = load_data("breast_cancer")
    assert_is_lasso_minimum(data.X, data.y, "classification")
