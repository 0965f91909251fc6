"""What lessons 05 to 09 say about a method holds over many seeds, and not only the one that they show."""

import numpy as np
import pytest
from numpy.polynomial.legendre import legvander
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression, Ridge

from labutils import (
    Scaler,
    bias_variance,
    compute_cost_linear_reg,
    compute_gradient_linear_reg,
    cross_validate,
    fit_linear,
    fit_logistic,
    fit_polynomial,
    forward_selection,
    gradient_descent,
    lasso_path,
    learning_curve,
    load_data,
    make_data,
    make_validation_data,
    polynomial_features,
    ridge_path,
    split,
    standardise,
)

DEGREES, LAMBDAS = range(1, 13), np.logspace(-4, 2, 13)
NEW = make_validation_data("wave", seed=1)
NOISE = 0.09


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def exempt_b(size):
    return np.diag([0] + [1] * (size - 1))


# 05: the normal equation


@pytest.mark.parametrize("lambda_", [0.01, 1, 50])
def test_lambda_is_ridges_alpha_and_one_over_c(lambda_):
    for seed in range(5):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(30 + 20 * seed, 4)) * [1, 10, 0.3, 2] + 3
        y = X[:, 0] + rng.normal(size=len(X))
        ridge = Ridge(alpha=lambda_, solver="svd").fit(X, y)
        logistic = LogisticRegression(C=1 / lambda_, solver="newton-cholesky", tol=1e-12).fit(X, y > 3)
        for ours, theirs in [(fit_linear(X, y, lambda_), ridge), (fit_logistic(X, y > 3, lambda_), logistic)]:
            assert_allclose([ours.b, *ours.w], np.append(theirs.intercept_, theirs.coef_), atol=1e-7)
    assert Ridge().alpha == LogisticRegression().C == 1


def test_any_penalty_gives_one_solution_where_there_were_many():
    for seed in range(20):
        rng = np.random.default_rng(seed)
        tall = rng.normal(size=(30, 3))
        for X in (rng.normal(size=(6, 6)), rng.normal(size=(4, 9)), tall[:, [0, 1, 2, 0]]):
            A, y, size = with_ones(X), rng.normal(size=len(X)), X.shape[1] + 1
            left, model = A.T @ A + 0.001 * exempt_b(size), fit_linear(X, y, 0.001)
            assert np.linalg.matrix_rank(A.T @ A) < np.linalg.matrix_rank(left) == size
            assert_allclose(np.linalg.solve(left, A.T @ y), [model.b, *model.w], atol=1e-7)
        assert model.w[0] == pytest.approx(model.w[3])  # the repeated column shares its weight evenly


def test_the_inverse_is_far_worse_than_solve_and_solve_than_lstsq():
    misses = []
    for seed in range(20):
        A = with_ones(polynomial_features(np.random.default_rng(seed).random(50), 10))
        y = A.sum(axis=1)
        left, right = A.T @ A, A.T @ y
        thetas = np.linalg.inv(left) @ right, np.linalg.solve(left, right), np.linalg.lstsq(A, y)[0]
        misses.append([np.abs(A @ theta - y).max() for theta in thetas])
    inverse, solve, lstsq = np.median(misses, axis=0)
    assert inverse > 1e4 * solve > 1e8 * lstsq


def test_a_tenth_of_the_penalty_takes_descent_about_ten_times_the_steps():
    for seed in range(5):
        data, steps = make_data("wave", seed=seed), []
        X, linear = standardise(polynomial_features(standardise(data.X), 9)), compute_cost_linear_reg
        for lambda_ in (10, 1):
            run = gradient_descent(
                X, data.y, [0] * 9, 0, linear, compute_gradient_linear_reg, 0.2, 700, lambda_
            )
            steps.append(np.argmax(np.abs(run.w_path - fit_linear(X, data.y, lambda_).w).max(axis=1) < 0.001))
        assert 6 < steps[1] / steps[0] < 15


# 06: choosing λ


def tuned(data, degrees, lambdas, folds=5, rows=slice(None)):
    search = cross_validate(data.X, data.y, degrees, lambdas, folds=folds)
    return search, fit_polynomial(data.X[rows], data.y[rows], search.best_degree, search.best_lambda)


def test_the_winners_validation_error_flatters_and_less_so_with_more_rows():
    def flattery(held_out, seed):
        data, folds = make_data("wave", 20 + held_out, seed=seed), [(range(20), range(20, 20 + held_out))]
        search, winner = tuned(data, DEGREES, LAMBDAS, folds, slice(20))
        return winner.error(NEW.X, NEW.y) - search.best_error

    few, many = (np.mean([flattery(held_out, seed) for seed in range(100, 200)]) for held_out in (5, 50))
    assert few > 0.03
    assert few > 3 * abs(many)


def test_either_remedy_gets_most_of_the_way_and_which_is_best_depends_on_the_curve():
    def median_errors(name):
        new, plans = make_validation_data(name, seed=1), [(DEGREES, 0), (12, LAMBDAS), (DEGREES, LAMBDAS)]
        samples = [make_data(name, 40, seed=seed) for seed in range(100, 180)]
        return [np.median([tuned(data, *plan)[1].error(new.X, new.y) for data in samples]) for plan in plans]

    wave, peak = median_errors("wave"), median_errors("peak")
    assert np.argmin(wave) == 0
    assert np.argmin(peak) == 2
    assert max(wave) < 1.15 * min(wave)
    assert max(peak) < 1.15 * min(peak)


def test_more_rows_help_the_flexible_model_only():
    for seed in range(8):
        data = make_data("wave", 500, seed=seed)
        line, curve = (learning_curve(data.X, data.y, [20, 50, 400], d, 0.1, folds=10) for d in (1, 9))
        assert line.validation_errors[2] > max(0.9 * line.validation_errors[1], 2.5 * NOISE)
        assert curve.validation_errors[0] > 1.5 * curve.train_errors[0]
        assert_allclose([curve.train_errors[2], curve.validation_errors[2]], NOISE, rtol=0.2)


def test_choosing_features_on_the_test_rows_predicts_pure_noise():
    errors = []
    for seed in range(100, 140):
        rng = np.random.default_rng(seed)
        X, y = rng.normal(size=(60, 2000)), rng.normal(size=60)
        choices = [np.argsort(np.abs(y[:rows] @ X[:rows]))[-10:] for rows in (60, 30)]
        errors.append([fit_linear(X[:30, kept], y[:30], 10).error(X[30:, kept], y[30:]) for kept in choices])
    leaky, honest = np.mean(errors, axis=0)
    assert leaky < 0.65
    assert honest > 1.05


def test_the_leak_from_scaling_is_too_small_to_see():
    errors = []
    for seed in range(60):
        data = make_data("wave", 60, seed=seed)
        X = polynomial_features(data.X, 6)
        tables = [Scaler.fit(X[:rows]).transform(X) for rows in (60, 40)]
        errors.append([fit_linear(Z[:40], data.y[:40], 0.1).error(Z[40:], data.y[40:]) for Z in tables])
    leaky, honest = np.mean(errors, axis=0)
    assert leaky == pytest.approx(honest, rel=0.01)


# 07: bias and variance


@pytest.mark.parametrize("seed", range(1, 5))
def test_degree_and_lambda_trade_bias_for_variance(seed):
    result = bias_variance("wave", [1, 3, 9], [0, 0.3, 10, 1000], seed=seed)
    assert_allclose(result.error, result.bias_squared + result.variance + NOISE, rtol=0.03)
    assert result.bias_squared[0, 0] > 20 * result.bias_squared[1, 0]
    assert np.all(np.diff(result.variance[:, 0]) > 0)
    assert np.all(np.diff(result.variance[2]) < 0)
    assert np.all(np.diff(result.bias_squared[2]) > 0)
    assert result.error[2].argmin() == 1


def test_more_rows_remove_variance_and_leave_bias():
    for seed in range(1, 4):
        few, many = (bias_variance("wave", 2, 0, m=m, seed=seed) for m in (4, 100))
        assert min(few.bias_squared.item(), few.variance.item(), many.bias_squared.item()) > NOISE
        assert many.variance.item() < 0.005


def test_double_descent_needs_the_legendre_features_and_a_penalty_removes_its_peak():
    samples, new = [make_data("wave", seed=seed) for seed in range(100, 125)], NEW.take(slice(300))

    def legendre_error(degree, lambda_):
        errors = []
        for data in samples:
            tall = np.vstack([legvander(2 * data.X[:, 0] - 1, degree), lambda_**0.5 * exempt_b(degree + 1)])
            theta = np.linalg.lstsq(tall, np.append(data.y, np.zeros(degree + 1)))[0]
            errors.append(np.mean((legvander(2 * new.X[:, 0] - 1, degree) @ theta - new.y) ** 2))
        return np.median(errors)

    cubic, before, peak, after, far = (legendre_error(degree, 0) for degree in (3, 17, 19, 21, 80))
    assert peak > 10 * max(before, after)
    assert cubic < far < 2 * NOISE
    assert max(legendre_error(degree, 1) for degree in (15, 19, 23)) < 2 * NOISE
    assert np.median([fit_polynomial(data.X, data.y, 80).error(new.X, new.y) for data in samples]) > 1000


# 08: selecting features


@pytest.mark.parametrize(
    ("true_w", "ranking"),
    [([1.5, -1.2, 1.0] + [0] * 37, [2, 1, 0]), ([0.342] * 40, [0, 1, 2])],
    ids=["a few strong", "many weak"],
)
def test_selection_wins_with_a_few_strong_features_and_ridge_with_many_weak(true_w, ranking):
    errors, lambdas = [], np.logspace(-1, 3, 41)
    for seed in range(100, 140):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(600, 40))
        y = X @ true_w + rng.normal(size=600)
        train = X[:50], y[:50]
        paths = ridge_path(*train, lambdas), lasso_path(*train, lambdas), forward_selection(*train, 40)
        errors.append([path.best(X[50:100], y[50:100]).error(X[100:], y[100:]) for path in paths])
    assert list(np.median(errors, axis=0).argsort()) == ranking
    assert np.mean(np.argmin(errors, axis=1) == ranking[0]) > 0.7


def test_a_few_tumour_features_do_as_well_as_thirty_but_not_always_the_same_few():
    scores, firsts, kind, lambdas = [], set(), "classification", np.logspace(-0.5, 2, 11)
    for seed in range(1, 11):
        rest, test = split(load_data("breast_cancer"), 0.4, seed)
        train, validation = split(rest, 0.5, seed)
        forward = forward_selection(train.X, train.y, 12, 1, kind)
        paths = (
            ridge_path(train.X, train.y, lambdas, kind),
            lasso_path(train.X, train.y, lambdas, kind),
            forward,
        )
        models = [path.best(validation.X, validation.y) for path in paths]
        scores.append(
            [(np.count_nonzero(model.w), np.mean(model.predict(test.X) == test.y)) for model in models]
        )
        firsts.add(frozenset(forward.order[:3]))
    sizes, accuracies = np.mean(scores, axis=0).T
    assert sizes[0] == 30
    assert sizes[1:].max() < 15
    assert np.ptp(accuracies) < 0.015
    assert len(firsts) >= 4


# 09: your own data


def test_two_standard_errors_cover_the_true_error_about_nineteen_times_in_twenty():
    data, rows = make_data("wave", 40), make_data("wave", 100_000, seed=1)
    model = fit_polynomial(data.X, data.y, 4)
    losses = ((model.predict(rows.X) - rows.y) ** 2).reshape(1000, 100)
    covered = np.abs(losses.mean(axis=1) - losses.mean()) < 2 * losses.std(axis=1, ddof=1) / 10
    assert 0.92 < covered.mean() < 0.97
