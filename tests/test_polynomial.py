import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso

import labutils as lab
from tests.references import reference_polynomial


@pytest.mark.parametrize("lambda_", [1e-4, 1, 1e4])
@pytest.mark.parametrize("degree", [1, 3, 9])
@pytest.mark.parametrize("name", ["wave", "circle"])
def test_fit_matches_the_pipeline(name, degree, lambda_):
    data, new = lab.make_data(name, 40, seed=degree), lab.make_data(name, seed=99)
    X, X_new = 2000 + 30 * data.X, 2000 + 30 * new.X
    model = lab.fit_polynomial(X, data.y, degree, lambda_, data.kind)
    oracle = reference_polynomial(data.kind, degree, lambda_).fit(X, data.y)
    assert_allclose(model.w, np.ravel(oracle[-1].coef_), rtol=1e-6, atol=1e-8)
    assert_allclose(model.predict(X_new), oracle.predict(X_new), atol=1e-8)


def test_coefficients_are_in_the_inputs_own_units():
    X = np.random.default_rng(0).normal([5, -30], [2, 10], size=(40, 2))
    assert_allclose(lab.fit_polynomial(X[:, 0], 4 - X[:, 0] ** 3, 3).coefficients(), [4, 0, 0, -1], atol=1e-9)
    y = 1 + 2 * X[:, 1] + 3 * X[:, 0] * X[:, 1]
    assert_allclose(lab.fit_polynomial(X, y, 2).coefficients(), [1, 0, 2, 0, 3, 0], atol=1e-9)


@pytest.mark.parametrize("repeats", [1, 7, 5000])
@pytest.mark.parametrize("values", [[1990.1, 1990.3], [1, 2, 4], [0.1, 0.2, 0.3, 0.7, 0.9]])
def test_few_distinct_inputs_give_group_means_and_the_least_weights(values, repeats):
    x = np.repeat(values, repeats)
    y = np.random.default_rng(0).normal(size=len(x))
    model = lab.fit_polynomial(x, y, 15)
    means = y.reshape(len(values), -1).mean(axis=1)
    assert_allclose(model.predict(values), means, atol=1e-9)
    assert_allclose(model.w, np.linalg.pinv(model.features(values), 1e-10) @ (means - y.mean()), atol=1e-7)


def test_degree_zero_and_large_integers():
    assert_allclose(lab.fit_polynomial([1, 2, 3], [1, 2, 6], 0).predict([9]), 3)
    assert_allclose(
        lab.fit_polynomial([1, 2, 3], [1, 1, 0], 0, kind="classification").predict_proba(9), 2 / 3
    )
    assert_array_equal(
        lab.polynomial_features(np.array([2**15], np.int32), 5)[0], 2.0 ** (15 * np.arange(1, 6))
    )


@pytest.mark.parametrize("m", [300, 1000, 3000, 15_000, 100_000])
def test_round_off_is_never_fitted_however_often_rows_repeat(m):
    for seed in range(8):
        random = np.random.default_rng(seed)
        groups = random.integers(2, 7)
        group, y = np.arange(m) % groups, random.normal(size=m)
        group = np.sort(group) if seed % 2 else group
        doses, means = random.choice(20, groups, replace=False), np.bincount(group, y) / np.bincount(group)
        polynomial = lab.fit_polynomial(doses[group], y, random.integers(groups, 16))
        assert_allclose(polynomial.predict(doses), means, atol=1e-9)
        assert_allclose(lab.fit_linear(np.eye(groups)[group], y).predict(np.eye(groups)), means, atol=1e-9)


@pytest.mark.parametrize("lambda_", [0.05, 2])
def test_lasso_fits_searches_and_learning_curves_match_the_pipeline(lambda_):
    data = lab.make_data("wave", 40)
    x, y, folds = data.X, data.y, [(np.arange(30), np.arange(30, 40))]
    lasso = Lasso(lambda_ / 30, tol=1e-14, max_iter=10**6)
    oracle = reference_polynomial("regression", 6).set_params(model=lasso).fit(x[:30], y[:30])
    model = lab.fit_polynomial(x[:30], y[:30], 6, lambda_, penalty="l1")
    assert_allclose(model.w, lasso.coef_, atol=1e-7)
    assert_array_equal(model.w == 0, lasso.coef_ == 0)
    error = np.mean((oracle.predict(x[30:]) - y[30:]) ** 2)
    assert_allclose(lab.cross_validate(x, y, [6], [lambda_], folds=folds, penalty="l1").errors, error)
    assert_allclose(
        lab.learning_curve(x, y, [30], 6, lambda_, folds=folds, penalty="l1").validation_errors, error
    )


@pytest.mark.parametrize("function", [lab.fit_polynomial, lab.cross_validate])
def test_an_unknown_penalty_is_refused(function):
    with pytest.raises(ValueError, match=r"penalty is 'lasso'.*l1"):
        function(range(9), range(9), 1, 1, penalty="lasso")


@pytest.mark.filterwarnings("ignore::labutils.SeparationWarning")
@pytest.mark.parametrize("seed", range(30))
def test_classes_on_heavy_tailed_inputs_get_a_fit_that_beats_a_constant(seed):
    random = np.random.default_rng(seed)
    x, y = random.lognormal(0, 2, (70, 2)), random.random(70) < 0.5
    errors = [lab.fit_polynomial(x, y, degree).error(x, y) for degree in (0, 6, 10)]
    assert max(errors[1:]) < errors[0]
