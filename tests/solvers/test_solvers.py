import tracemalloc
import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression, Ridge

import labutils as lab
from labutils.solvers.design import HeldDesign
from labutils.solvers.newton import minimise, textbook_newton
from tools.exact import exact_linear, exact_logistic

UNITS = np.array([1e-8, 1, 1e8, 1e3])
HARD = {
    "easy": lambda Z: Z,
    "years": lambda Z: np.round(Z * 5) + 2000,
    "timestamps": lambda Z: np.round(Z * 1000) + 1.7e9,
    "units": lambda Z: Z * UNITS,
    "correlated": lambda Z: Z[:, :1] + 1e-3 * Z,
    "nearly dependent": lambda Z: Z[:, :1] + 1e-6 * Z,
    "nearly dependent, units": lambda Z: (Z[:, :1] + 1e-5 * Z) * UNITS,
    "duplicate": lambda Z: Z[:, [0, 1, 2, 0]],
    "duplicate, units": lambda Z: (Z * UNITS)[:, [0, 1, 2, 2]],
    "one-hot": lambda Z: np.eye(4)[np.arange(len(Z)) % 4],
}
LAMBDAS = [0, 1e-8, 1, 1e10]


def problem(name, m=24, seed=0):
    random = np.random.default_rng(seed)
    Z = random.normal(size=(m, 4))
    return HARD[name](Z), Z[:, 0] + 2 * random.normal(size=m)


def assert_same_fit(fit, exact, X, tolerance):
    scaled = exact[1:] * X.std(axis=0)
    assert_allclose(fit.w * X.std(axis=0), scaled, rtol=0, atol=tolerance * np.abs(scaled).max())
    assert_allclose(fit.b, exact[0], atol=tolerance * (1 + np.abs(exact[1:]) @ np.abs(X).max(axis=0)))


@pytest.mark.parametrize("lambda_", [*LAMBDAS, [0, 3, 0, 1e10], [1e-6, 0, 5, 5]], ids=str)
@pytest.mark.parametrize("m", [3, 24])
@pytest.mark.parametrize("name", HARD)
def test_linear_fit_is_exact(name, m, lambda_):
    X, y = problem(name, m)
    X = X + (X.std(axis=0) == 0) * np.arange(m)[:, None]
    tolerance = 1e-8 if "nearly" in name else 1e-10
    assert_same_fit(lab.fit_linear(X, y, lambda_), exact_linear(X, y, np.array(lambda_)), X, tolerance)


@pytest.mark.parametrize("name", ["units", "duplicate, units"])
def test_even_the_smallest_weight_has_its_digits(name):
    X, y = problem(name)
    assert_allclose(lab.fit_linear(X, y, 1e10).w, exact_linear(X, y, 1e10)[1:], rtol=1e-9)


@pytest.mark.parametrize("lambda_", LAMBDAS)
@pytest.mark.parametrize("name", HARD)
def test_logistic_fit_is_exact(name, lambda_):
    X, y = problem(name)
    y = (y > 0) * 1.0
    fit = lab.fit_logistic(X, y, lambda_)
    assert fit.converged
    if lambda_ == 0 and ("duplicate" in name or name == "one-hot"):
        reduced = lab.fit_logistic(X[:, :3], y)
        assert_allclose(fit.z(X), reduced.z(X[:, :3]), atol=1e-9)
    else:
        assert_same_fit(fit, exact_logistic(X, y, lambda_, [fit.b, *fit.w]), X, 1e-7)


@pytest.mark.parametrize("lambda_", [1e-12, 1e-4, 1])
@pytest.mark.parametrize("scale", [1, 1e4])
def test_logistic_fit_of_separable_data_with_a_penalty(scale, lambda_):
    X, y = problem("easy", m=4)
    X, y = scale * X, np.array([0.0, 1, 1, 0])
    fit = lab.fit_logistic(X, y, lambda_)
    assert fit.converged
    assert_same_fit(fit, exact_logistic(X, y, lambda_, [fit.b, *fit.w]), X, 1e-8)


def test_soft_labels():
    X, _ = problem("easy")
    fit = lab.fit_logistic(X, lab.sigmoid(X @ [1, -2, 0, 3] + 0.5))
    assert_allclose([*fit.w, fit.b], [1, -2, 0, 3, 0.5], atol=1e-9)


@pytest.mark.parametrize("name", ["easy", "years", "correlated", "nearly dependent", "duplicate"])
def test_many_rows_are_fitted_in_blocks_to_the_same_result(name):
    X, y = problem(name, m=30_001)
    ridge = Ridge(1e-4, solver="svd").fit(X, y)
    assert_allclose(lab.fit_linear(X, y, 1e-4).predict(X), ridge.predict(X), atol=1e-9)
    logistic = LogisticRegression(C=1e4, solver="newton-cholesky", tol=1e-13).fit(X - X[0], y > 0)
    assert_allclose(lab.fit_logistic(X, y > 0, 1e-4).z(X), logistic.decision_function(X - X[0]), atol=1e-7)


@pytest.mark.parametrize("fit", [lab.fit_linear, lab.fit_logistic])
@pytest.mark.parametrize("shape", [(40_000, 30), (30, 20_000)])
def test_memory_grows_no_faster_than_the_data(fit, shape):
    X = np.random.default_rng(0).normal(size=shape)
    X[:, 1] = X[:, 0]
    y = np.arange(len(X)) % 2
    tracemalloc.start()
    fit(X, y, 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes * (1 if shape[0] > shape[1] else 15)


@pytest.mark.parametrize("fit", [lab.fit_linear, lab.fit_logistic])
@pytest.mark.parametrize("lambda_", [0, 1e-30, 1])
@pytest.mark.parametrize("constant", [[0] * 24, [0.7] * 24, [0.3, 0.1 + 0.2] * 12, [1e9 / 3] * 24])
def test_a_constant_column_gets_no_weight(fit, constant, lambda_):
    X, y = problem("easy")
    expected, result = fit(X, y > 0, lambda_), fit(np.column_stack([X, constant]), y > 0, lambda_)
    assert result.w[-1] == 0
    assert_allclose([*result.w[:-1], result.b], [*expected.w, expected.b], rtol=1e-9)


def test_no_information_gives_the_mean():
    assert (lab.fit_linear([[3, 4]], [7]).b, lab.fit_linear(np.empty((2, 0)), [1, 2]).b) == (7, 1.5)
    assert_allclose(lab.fit_logistic(np.ones((4, 2)), [1, 1, 1, 0]).predict_proba([[9, 9]]), 0.75)


def is_separable(X, y):
    """Whether some direction helps an example and harms none, by linear programming."""
    margins = np.column_stack([np.ones(len(X)), X]) * (2 * y - 1)[:, None]
    return linprog(-margins.sum(axis=0), -margins, np.zeros(len(X)), bounds=(-1, 1)).fun < -1e-7


@pytest.mark.parametrize("whole_numbers", [False, True], ids=["complete", "with ties"])
def test_separation_is_flagged_exactly_when_it_holds(whole_numbers, recwarn):
    warnings.simplefilter("always")
    outcomes = []
    for seed in range(150):
        random = np.random.default_rng(seed)
        X = random.normal(size=(random.integers(4, 30), random.integers(1, 5)))
        X = np.round(X) if whole_numbers else X
        y = (X[:, 0] + 0.4 * random.normal(size=len(X)) > 0) * 1.0
        y[:2] = 0, 1
        recwarn.clear()
        fit = lab.fit_logistic(X, y)
        assert fit.converged != is_separable(X, y), seed
        assert [w.category for w in recwarn] == [lab.SeparationWarning] * (not fit.converged)
        if not (fit.converged or whole_numbers):
            assert_array_equal(fit.predict(X), y)
        outcomes.append(fit.converged)
    assert 20 < sum(outcomes) < 130


@pytest.mark.parametrize("outlier", [1e6, 999_999_999, 1e12, 1e15])
@pytest.mark.parametrize("lambda_", [0, 1])
@pytest.mark.parametrize(("m", "n"), [(40, 1), (200, 3), (5000, 30)])
def test_a_far_outlier_on_its_own_side_changes_nothing(m, n, lambda_, outlier):
    random = np.random.default_rng(m)
    X = random.normal(size=(m, n))
    y = random.random(m) < lab.sigmoid(2 * X[:, 0])
    fit = lab.fit_logistic([[outlier, *X[0, 1:]], *X], [1, *y], lambda_)
    assert fit.converged
    assert_allclose(fit.w, lab.fit_logistic(X, y, lambda_).w, atol=1e-9)


def test_heavy_tails_are_not_taken_for_separation():
    for seed in range(60):
        random = np.random.default_rng(seed)
        X = random.standard_cauchy((150, random.integers(1, 5))) ** 3
        y = (random.random(150) < lab.sigmoid(np.arcsinh(X[:, 0]))) * 1.0
        central = np.abs(X).max(axis=1) < 10
        assert not is_separable(X[central], y[central])  # and then neither is the whole
        fit = lab.fit_logistic(X, y)
        assert fit.converged, seed
        misses = fit.predict_proba(X) - y
        assert np.all(np.abs(misses @ X) < 1e-5 * (np.abs(misses) @ np.abs(X))), seed


@pytest.mark.parametrize("fit", [lab.fit_linear, lab.fit_logistic])
@pytest.mark.parametrize("m", [3, 24, 30_000])
@pytest.mark.parametrize(
    ("value", "message"), [(np.nan, r"X\[1, 2\] is NaN"), (-np.inf, "infinite"), (1e200, "units")]
)
def test_bad_values_are_named(fit, m, value, message):
    X, _ = problem("easy", m)
    X[1, 2] = value
    with pytest.raises(ValueError, match=message):
        fit(X, np.arange(m) % 2, 1)


def test_misuse_is_explained():
    with pytest.raises(ValueError, match="only one class"):
        lab.fit_logistic([[1], [2]], [1, 1], 1)
    with pytest.raises(ValueError, match="fitted to 2 column"):
        lab.fit_linear(np.eye(2), [1, 2]).predict([1, 2])
    with pytest.raises(TypeError, match="not probabilities"):
        lab.fit_linear(np.eye(2), [1, 2]).predict_proba(np.eye(2))


def test_the_textbook_method_finds_the_same_minimum():
    X, y = problem("easy")
    A, y, penalty = np.column_stack([np.ones(len(X)), X]), (y > 0) * 1.0, np.diag([0.0, 2, 2, 2, 2])
    theta = textbook_newton(A, y, penalty)
    assert_allclose(theta, exact_logistic(X, y, 2, theta), rtol=1e-12)
    assert_allclose(minimise(HeldDesign(A), y, penalty)[0], theta, rtol=1e-9)


@pytest.mark.parametrize("lambda_", [1e-8, 1e-4, 1])
@pytest.mark.parametrize("units", [[1e3, 1e3, 1e3], [1e6, 1e6, 1e6], [1e6, 1, 1e3]], ids=str)
@pytest.mark.parametrize("plane", [[1, 0, 0], [1, 1, 0], [1, -2, 1]], ids=str)
def test_logistic_fit_of_classes_that_are_separable_but_for_ties(plane, units, lambda_):
    random = np.random.default_rng(plane[1] + 2)
    X = np.round(random.normal(size=(20, 3)))
    tied = X[X @ plane == 0]
    y = np.concatenate([X @ plane > 0, np.ones(len(tied))])
    X = (np.vstack([X, tied]) + 3) * units
    fit = lab.fit_logistic(X, y, lambda_)
    assert_same_fit(fit, exact_logistic(X, y, lambda_, [fit.b, *fit.w]), X, 1e-8)


@pytest.mark.parametrize("seed", range(12))
def test_a_wide_fit_is_exact_by_either_route(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(6, 14)) * 10 ** random.uniform(-3, seed / 3, 14) + random.choice([0, 2000], 14)
    X[:, 0], y = [0.3, 0.1 + 0.2] * 3, random.normal(size=6)
    model, exact = lab.fit_linear(X, y, 0.5), exact_linear(X[:, 1:], y, 0.5)
    assert model.w[0] == 0
    np.testing.assert_allclose([model.b, *model.w[1:]], exact, rtol=1e-7)


@pytest.mark.parametrize("seed", range(24))
def test_a_wide_table_is_fitted_exactly_whatever_its_units_and_penalties(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(6, 6 + seed % 7))
    if seed % 4 == 0:
        X[0] = X[-1]  # only the careful route can take two equal rows
    X = (X + random.choice([0, 100])) * 10 ** random.uniform(-seed / 8, seed / 8, X.shape[1])
    y, lambda_ = random.normal(size=6), random.choice([1e-6, 1, 1e3])
    for lambdas in (0, lambda_, lambda_ * 10 ** random.uniform(-2, 2, X.shape[1])):
        assert_same_fit(lab.fit_linear(X, y, lambdas), exact_linear(X, y, lambdas), X, 1e-10)
    labels = np.array([1.0, 0, 1, 0, 0, 1])
    fit = lab.fit_logistic(X, labels, lambda_)
    assert_same_fit(fit, exact_logistic(X, labels, lambda_, [fit.b, *fit.w]), X, 1e-8)
    with pytest.warns(lab.SeparationWarning):
        assert_array_equal(lab.fit_logistic(X, labels).predict(X), labels)


@pytest.mark.parametrize("shape", [(120, 400), (400, 120)], ids=str)
@pytest.mark.parametrize("name", ["easy", "years", "correlated", "nearly dependent"])
def test_a_fit_that_reuses_its_hessian_reaches_the_minimum(name, shape):
    random = np.random.default_rng(0)
    Z = random.normal(size=shape)
    X, y = HARD[name](Z), Z[:, 0] + random.normal(size=len(Z)) > 0
    peer = LogisticRegression(solver="newton-cholesky", tol=1e-13).fit(X - X[0], y)
    assert_allclose(lab.fit_logistic(X, y, 1).z(X), peer.decision_function(X - X[0]), atol=1e-7)
