import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import sem
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold, LeaveOneOut
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import labutils as lab
from labutils.display.notation import short
from labutils.selection.splits import make_folds


def pipeline(kind, degree=1, lambda_=1):
    model = (
        Ridge(lambda_, solver="svd")
        if kind == "regression"
        else LogisticRegression(C=1 / lambda_, solver="newton-cholesky", tol=1e-12)
    )
    terms = PolynomialFeatures(degree, include_bias=False)
    return Pipeline(
        [("x", StandardScaler()), ("terms", terms), ("scale", StandardScaler()), ("model", model)]
    )


@pytest.mark.parametrize("lambda_", [1e-4, 1, 1e4])
@pytest.mark.parametrize("degree", [1, 3, 9])
@pytest.mark.parametrize("name", ["wave", "circle"])
def test_fit_matches_the_pipeline(name, degree, lambda_):
    data, new = lab.make_data(name, 40, seed=degree), lab.make_data(name, seed=99)
    X, X_new = 2000 + 30 * data.X, 2000 + 30 * new.X
    model = lab.fit_polynomial(X, data.y, degree, lambda_, data.kind)
    oracle = pipeline(data.kind, degree, lambda_).fit(X, data.y)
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


def test_scaling_matches_scikit_learn():
    X = np.random.default_rng(0).normal(7, [1, 1e6, 0], size=(9, 3))
    assert_allclose(lab.standardise(X), StandardScaler().fit_transform(X), atol=1e-12)
    assert_allclose(lab.Scaler.fit([1, 3]).transform([5]), [3])


def test_too_many_terms_are_refused_at_once():
    with pytest.raises(ValueError, match=r"30,045,014 terms.*Lower the degree"):
        lab.fit_polynomial(np.eye(20), np.ones(20), 10)


@pytest.mark.parametrize(("name", "cv"), [("wave", KFold(4)), ("wave", LeaveOneOut()), ("bend", KFold(3))])
def test_cross_validation_equals_grid_search(name, cv):
    data = lab.make_data(name, 12 if name == "wave" else 60)
    degrees, lambdas, linear = [4, 1, 2], np.array([0.1, 10, 1e-3]), name == "wave"
    grid = [
        {"terms__degree": [d], "model__alpha" if linear else "model__C": lambdas if linear else 1 / lambdas}
        for d in degrees
    ]
    scoring = "neg_mean_squared_error" if linear else "neg_log_loss"
    search = GridSearchCV(pipeline(data.kind), grid, scoring=scoring, cv=cv).fit(data.X, data.y)
    folds = "loo" if isinstance(cv, LeaveOneOut) else cv.split(data.X)
    result = lab.cross_validate(data.X, data.y, degrees, lambdas, data.kind, folds)
    expected = -search.cv_results_["mean_test_score"].reshape(3, 3)
    # scikit-learn clips probabilities, which caps the loss of a confidently wrong prediction.
    unclipped = linear | (lambdas > 0.01)
    assert_allclose(result.errors[:, unclipped], expected[:, unclipped], rtol=1e-7)
    assert result.best_degree == search.best_params_["terms__degree"]
    assert result.best_lambda == lambdas[search.best_index_ % 3]


def test_folds_are_seeded_stratified_and_cover_every_row_once():
    y = np.repeat([0.0, 1.0], [40, 10])
    first, again, other = ([v for _, v in make_folds(y, "classification", 5, seed)[1]] for seed in (0, 0, 1))
    assert sorted(np.concatenate(first)) == list(range(50))
    assert [y[rows].sum() for rows in first] == [2] * 5
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_split_keeps_rows_whole_and_classes_in_proportion():
    train, test = lab.split((np.arange(100), np.arange(100) < 20), 0.3)
    assert sorted([*train.X[:, 0], *test.X[:, 0]]) == list(range(100))
    assert_array_equal(test.y, test.X[:, 0] < 20)
    assert (len(test.y), test.y.sum()) == (30, 6)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"folds": 9}, "cannot be divided into 9 folds"),
        ({"folds": "all"}, "loo"),
        ({"folds": [([0, 1], [1])]}, "Row 1 is in both"),
        ({"folds": [([0, 1], [8])]}, "does not exist"),
        ({"degrees": []}, "empty"),
        ({"degrees": [1.5]}, "whole number"),
        ({"lambdas": [-1]}, "negative"),
        ({"kind": "logistic"}, "classification"),
        ({"kind": "classification"}, "only one class to train on"),
    ],
)
def test_bad_searches_are_refused(change, message):
    with pytest.raises(ValueError, match=message):
        lab.cross_validate(**{"x": range(6), "y": [0] * 5 + [1], "degrees": [1], "lambdas": [1]} | change)


@pytest.mark.parametrize("name", ["peak", "ripple"])
def test_more_made_up_rows_keep_the_earlier_ones(name):
    few, many = lab.make_data(name, 15, seed=3), lab.make_data(name, 400, seed=3)
    assert_array_equal(np.c_[few.X, few.y], np.c_[many.X, many.y][:15])


@pytest.mark.parametrize(
    ("name", "shape"), [("cars", (392, 1)), ("penguins", (333, 2)), ("breast_cancer", (569, 30))]
)
def test_bundled_data_reads_the_same_through_load_csv(name, shape):
    data = lab.load_data(name)
    again = lab.load_csv(lab.data_path(name), list(data.x_names), data.y_name)
    assert data.X.shape == shape
    assert_allclose(np.c_[data.X, data.y], np.c_[again.X, again.y], rtol=1e-15)
    assert repr(data) == repr(again)


@pytest.mark.parametrize(("name", "rows"), [("ames", 2930), ("ames_2010", 341)])
def test_a_mixed_bundled_table_agrees_with_pandas(name, rows):
    data, table = lab.load_data(name), pd.read_csv(lab.data_path(name))
    complete = table.dropna()
    assert len(table) == len(data.y) + data.rows_left_out == rows
    assert_array_equal(data.y, complete["Sale_Price"])
    assert_array_equal(data.X[:, data.x_names.index("Alley = paved")], complete["Alley"] == "Paved")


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


@pytest.mark.parametrize("seed", range(8))
def test_a_tie_goes_to_the_simpler_model(seed):
    random, x = np.random.default_rng(seed), np.arange(90) % 3
    degrees = random.permutation(range(1, 8)).tolist()
    for y in (3 * (x == 1) + random.normal(size=90), random.random(90) < 0.2 + 0.6 * (x == 1)):
        assert lab.cross_validate(x, y, degrees, [0], seed=seed).best_degree == 2
    x = random.normal(size=30)
    assert lab.cross_validate(x, 1000 + x**3, degrees, [0, 1], seed=seed).best_degree == 3
    assert lab.cross_validate(x, x**3, [0], [1, 5, 0]).best_lambda == 5
    X = random.normal(size=(30, 6))
    assert np.count_nonzero(lab.forward_selection(X, X[:, 2], 6).best(X, X[:, 2]).w) == 1


def test_separable_folds_are_never_recommended_in_silence():
    x = np.r_[0:10, 20:30]
    search = lab.cross_validate(x, x > 15, [1], [0, 1])
    assert search.errors.argmin() == 0
    assert (search.best_lambda, search.best_error) == (1, search.errors[0, 1])
    assert "separable" in repr(search)
    with pytest.warns(lab.SeparationWarning):
        assert "try λ above 0" in repr(lab.cross_validate(x, x > 15, [1], [0]))


def test_a_learning_curve_prints_its_digits_in_any_units():
    data = lab.make_data("wave", 50)
    curve = lab.learning_curve(data.X, data.y / 1000, [3, 40], 3)
    *_, exact, last = (line.split() for line in repr(curve).splitlines())
    assert exact[1] == "below"
    assert last == ["40", short(curve.train_errors[1]), short(curve.validation_errors[1])]


def test_an_overflow_is_blamed_on_the_power():
    with pytest.raises(ValueError, match="too large to raise to the power 9"):
        lab.polynomial_features([1, 1e40], 9)
    with pytest.raises(ValueError, match="too large to raise to the power 9"):
        lab.fit_polynomial(range(12), range(12), 9).predict([1e40])


@pytest.mark.parametrize("lambda_", [0.05, 2])
def test_lasso_fits_searches_and_learning_curves_match_the_pipeline(lambda_):
    data = lab.make_data("wave", 40)
    x, y, folds = data.X, data.y, [(np.arange(30), np.arange(30, 40))]
    lasso = Lasso(lambda_ / 30, tol=1e-14, max_iter=10**6)
    oracle = pipeline("regression", 6).set_params(model=lasso).fit(x[:30], y[:30])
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


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("name", ["wave", "circle"])
def test_the_one_standard_error_rule_takes_the_lowest_degree_and_then_the_largest_lambda(name, seed):
    data, degrees, lambdas = lab.make_data(name, 60, seed=seed), [5, 1, 3, 2], [0.1, 10, 0.01, 1]
    search = lab.cross_validate(data.X, data.y, degrees, lambdas)
    at_best = search.fold_errors.reshape(5, -1)[:, search.errors.argmin()]
    assert_allclose(search.standard_error, sem(at_best))
    good = [(degrees[i], lambdas[j]) for i, j in np.argwhere(search.errors <= at_best.mean() + sem(at_best))]
    assert search.simplest_good_setting() == min(good, key=lambda setting: (setting[0], -setting[1]))


def test_one_fold_has_no_standard_error():
    with pytest.raises(ValueError, match="at least two folds"):
        lab.cross_validate(range(4), range(4), 1, 1, folds=[([0, 1], [2, 3])]).simplest_good_setting()


@pytest.mark.filterwarnings("ignore::labutils.SeparationWarning")
@pytest.mark.parametrize("seed", range(30))
def test_classes_on_heavy_tailed_inputs_get_a_fit_that_beats_a_constant(seed):
    random = np.random.default_rng(seed)
    x, y = random.lognormal(0, 2, (70, 2)), random.random(70) < 0.5
    errors = [lab.fit_polynomial(x, y, degree).error(x, y) for degree in (0, 6, 10)]
    assert max(errors[1:]) < errors[0]
