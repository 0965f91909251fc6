"""Learning curves, bias and variance, forward selection and the lasso, against independent references."""

import subprocess
import sys
import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import linear_model, model_selection
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.metrics import log_loss, mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from labutils import (
    SeparationWarning,
    bias_variance,
    forward_selection,
    lasso_path,
    learning_curve,
    load_data,
    make_data,
    ridge_path,
)
from labutils.datasets.made_up import sample
from labutils.selection.splits import shuffled_rows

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


def reference_polynomial(kind, degree, lambda_):
    terms = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(StandardScaler(), terms, StandardScaler(), reference_model(kind, lambda_))


def reference_error(model, X, y):
    if hasattr(model, "predict_proba"):
        return log_loss(y, model.predict_proba(X))
    return mean_squared_error(y, model.predict(X))


@pytest.mark.parametrize(("kind", "name"), [("regression", "wave"), ("classification", "bend")])
def test_learning_curve_equals_scikit_learn(kind, name):
    data, sizes = make_data(name, 80), [8, 20, 60]
    folds = list(model_selection.KFold(4).split(data.X))
    curve = learning_curve(data.X, data.y, sizes, 3, 0.2, kind, folds, seed=2)
    _, train, validation = model_selection.learning_curve(
        reference_polynomial(kind, 3, 0.2),
        data.X,
        data.y,
        train_sizes=sizes,
        cv=[(rows[shuffled_rows(data.y[rows], kind, 2)], unseen) for rows, unseen in folds],
        scoring=reference_error,
    )
    assert_allclose(curve.train_errors, train.mean(axis=1), rtol=1e-7)
    assert_allclose(curve.validation_errors, validation.mean(axis=1), rtol=1e-7)
    assert repr(curve).splitlines()[-1].split() == [
        "60",
        f"{train[2].mean():#.3g}",
        f"{validation[2].mean():#.3g}",
    ]


def test_learning_curve_copes_with_rows_sorted_by_class():
    data = make_data("circle", 100)
    order = np.argsort(data.y)
    curve = learning_curve(data.X[order], data.y[order], [2, 80], 2, 1, "classification")
    assert curve.validation_errors[1] < curve.validation_errors[0] < 2


def test_bias_and_variance_equal_those_of_scikit_learns_fits():
    result = bias_variance("peak", [6, 2], [0.5, 0], m=15, noise=0.2, samples=25, seed=3)
    sets = [sample("peak", 15, 0.2, 3, stream=k) for k in range(25)]
    x = result.x[:, None]
    for i, j in np.ndindex(2, 2):
        model = reference_polynomial("regression", result.degrees[i], result.lambdas[j])
        fits = np.array([model.fit(data.X, data.y).predict(x) for data in sets])
        assert_allclose(result.fits[i, j], fits[:20], atol=1e-8)
        mirrored = [model.fit(data.X, 2 * data.truth(data.X) - data.y).predict(x) for data in sets]
        mean = np.mean([*fits, *mirrored], axis=0)  # in which the noise cancels
        assert_allclose(result.mean_fit[i, j], mean, atol=1e-8)
        assert_allclose(result.variance[i, j], np.mean((fits - mean) ** 2))
        assert_allclose(result.bias_squared[i, j], np.mean((mean - sets[0].truth(x)) ** 2))


def test_the_variance_of_wild_fits_is_not_taken_for_bias():
    result = bias_variance("wave", 15, 0, samples=50)
    assert result.bias_squared.item() < 1e-6 < 100 < result.variance.item()


def test_a_constant_fit_to_a_line_has_the_textbook_bias_and_variance():
    result = bias_variance("line", 0, 0, m=50, noise=2, samples=1000)
    assert result.noise == 4
    assert result.bias_squared.item() == pytest.approx(4 / 12, rel=0.03)  # the variance of 2x
    assert result.variance.item() == pytest.approx(4 / 50, rel=0.12)  # that of a mean of 50 noises


def test_the_error_is_measured_and_the_parts_add_up_to_it():
    result = bias_variance("wave", [1, 3, 9], [0, 1, 1e10])
    total = result.bias_squared + result.variance + result.noise
    assert_allclose(result.error, total, rtol=0.03)
    assert np.all(np.abs(result.error - total) > 1e-8)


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


def awkward_examples(kind, seed):
    """More columns than rows, with a duplicate, a sum and a constant among them."""
    X, y = examples(kind, 15, 25, seed)
    return np.column_stack([X, X[:, 0], X[:, 1] + X[:, 2], np.full(15, 0.1)]), y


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


@pytest.mark.parametrize(("kind", "lambda_"), [("regression", 0), ("regression", 25), ("classification", 2)])
def test_forward_selection_equals_scikit_learn(kind, lambda_):
    def minus_cost(model, X, y):
        loss = reference_error(model, X, y) / (2 if kind == "regression" else 1)
        return -loss - lambda_ / (2 * len(y)) * np.sum(model.coef_**2)

    X, y = examples(kind, seed=1)
    path, rows = forward_selection(X, y, 5, lambda_, kind), np.arange(len(y))
    assert not path.W[0].any()
    for k in (1, 2, 5):
        model = reference_model(kind, lambda_)
        selector = SequentialFeatureSelector(
            model, n_features_to_select=k, scoring=minus_cost, cv=[(rows, rows)]
        )
        used = selector.fit(scaled(X), y).get_support(indices=True)
        assert sorted(path.order[:k]) == list(used) == list(path.W[k].nonzero()[0])
        model.fit(scaled(X)[:, used], y)
        assert_allclose(path.W[k, used], model.coef_.ravel(), atol=1e-8)
        assert_allclose(path.fits.b[k], model.intercept_)


def test_forward_selection_stops_when_no_column_is_new():
    X, y = awkward_examples("regression", 0)
    path = forward_selection(X, y, X.shape[1])
    assert len(set(path.order)) == len(path.order) == 14  # with b, one parameter for each row
    assert path.errors(X, y)[-1] < 1e-15


@pytest.mark.parametrize("kind", KINDS)
def test_forward_selection_skips_copies_and_constants(kind):
    X, y = examples(kind, n=3)
    path = forward_selection(np.column_stack([X, 2 * X, np.ones(len(y))]), y, 7, kind=kind)
    assert sorted(j % 3 for j in path.order) == [0, 1, 2]
    assert 6 not in path.order


def test_separable_classes_draw_a_warning_only_without_a_penalty():
    X, y = awkward_examples("classification", 0)
    with pytest.warns(SeparationWarning):
        assert len(forward_selection(X, y, 20, kind="classification").order) < 15
    with pytest.warns(SeparationWarning):
        ridge_path(X, y, [0, 1], "classification")
    with warnings.catch_warnings(action="error"):
        assert len(forward_selection(X, y, 20, 1, "classification").order) == 20


X, Y = examples("regression", m=20, n=3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bias_variance("bend", 2, 0), "known curve: wave"),
        (lambda: bias_variance("wave", [], 0), "degrees is empty"),
        (lambda: bias_variance("wave", 2, -1), "cannot be negative"),
        (lambda: bias_variance("wave", 2, 0, samples=1), "samples is 1"),
        (lambda: bias_variance("wave", 2, 0, m=0), "m is 0"),
        (lambda: learning_curve(X, Y, [5, 17], 1), "is 17, but it must be from 2 to 16"),
        (lambda: learning_curve(X, Y, [0.5], 1), "whole number"),
        (lambda: learning_curve(X, Y, [], 1), "sizes is empty"),
        (lambda: learning_curve(X, Y, [5], 1, [1, 2]), "single number"),
        (lambda: lasso_path(X, Y, [1, 0]), "above 0"),
        (lambda: lasso_path(X, Y[1:], 1), "one per example"),
        (lambda: lasso_path(X, np.ones(20), 1, "classification"), "only one class"),
        (lambda: lasso_path(X * np.nan, Y, 1), "missing value"),
        (lambda: lasso_path(np.ones((20, 2001)), Y, 1), "limit is 2,000"),
        (lambda: ridge_path(X, Y, 1, "logistic"), "kind is 'logistic'"),
        (lambda: ridge_path(X, Y, 1).errors(X[:, :2], Y), "fitted to 3 column"),
        (lambda: forward_selection(X, Y, 4), "from 0 to 3"),
        (lambda: forward_selection(X, Y, 2, kind="classification"), "between 0 and 1"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_maths_loads_no_plotting_or_tables():
    code = (
        "import sys; from labutils import bias_variance, forward_selection, lasso_path, learning_curve; "
        "sys.exit('matplotlib' in sys.modules or 'pandas' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
