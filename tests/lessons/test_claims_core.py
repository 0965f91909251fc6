"""What lessons 01 to 04 say about the methods, over many seeds and not only the one that they show."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss

from labutils import (
    DivergenceError,
    Scaler,
    compute_cost_linear_reg,
    compute_cost_logistic_reg,
    compute_gradient_linear_reg,
    compute_gradient_logistic_reg,
    fit_linear,
    fit_logistic,
    fit_polynomial,
    gradient_descent,
    load_data,
    make_data,
    make_validation_data,
    polynomial_features,
    sigmoid,
    standardise,
)

SEEDS = range(30)
LINEAR = compute_cost_linear_reg, compute_gradient_linear_reg
LOGISTIC = compute_cost_logistic_reg, compute_gradient_logistic_reg


def errors(degree, lambda_=0, m=None, name="wave"):
    """Training errors and validation errors, one for each seed."""
    rows = []
    for seed in SEEDS:
        train, validation = make_data(name, m, seed=seed), make_validation_data(name, seed=seed)
        model = fit_polynomial(train.X, train.y, degree, lambda_, train.kind)
        rows.append([model.error(part.X, part.y) for part in (train, validation)])
    return np.transpose(rows)


def scaled_terms(seed, name="wave", degree=2):
    data = make_data(name, seed=seed)
    return standardise(polynomial_features(data.X, degree)), data.y


def test_validation_rows_are_new_and_the_truth_scores_the_noise():
    train, validation = make_data("wave"), make_validation_data("wave")
    assert not np.isin(validation.X, train.X).any()
    assert np.mean((validation.truth(validation.X) - validation.y) ** 2) == pytest.approx(0.09, rel=0.1)


def test_training_error_falls_with_the_degree_while_validation_error_turns_back():
    training, validation = np.transpose([errors(degree) for degree in (1, 4, 9, 15)], (1, 0, 2))
    assert (np.diff(training, axis=0) <= 0).all()
    assert (validation[1] < validation[0]).all()
    assert (validation[1] < validation[3]).all()
    assert training[3].min() > 1e-4  # overfitting without a training error of zero


@pytest.mark.filterwarnings("ignore::labutils.SeparationWarning")
def test_a_boundary_underfits_and_overfits_too_and_a_penalty_mends_it():
    line, right, twisted, mended = (errors(*model, name="bend")[1] for model in [(1,), (2,), (6,), (6, 1)])
    assert np.mean(right < line) >= 0.9
    assert (right < twisted).all()
    assert (mended < twisted).all()


@pytest.mark.parametrize("remedy", [{"m": 200}, {"degree": 3}, {"lambda_": 0.01}])
def test_each_remedy_cures_degree_15(remedy):
    before, after = errors(15)[1], errors(**{"degree": 15} | remedy)[1]
    assert (after < before).all()
    assert np.median(after) < min(0.2, np.median(before) / 100)


def test_no_remedy_cures_a_line_and_too_much_of_one_underfits():
    for setting in [{"degree": 1, "m": 200}, {"degree": 1, "lambda_": 1}, {"degree": 2}]:
        assert errors(**setting)[1].min() > 0.17
    assert errors(15, lambda_=100)[1].min() > 0.25


def test_a_high_degree_depends_on_the_sample_and_most_at_the_ends():
    samples, x = [make_data("wave", seed=seed) for seed in SEEDS], [0.01, 0.5, 0.99]
    low, high = (np.std([fit_polynomial(s.X, s.y, d).predict(x) for s in samples], axis=0) for d in (4, 12))
    assert (high > low).all()
    assert min(high[0], high[2]) > 3 * high[1]


def test_punishing_two_weights_of_a_quartic_leaves_the_best_parabola():
    for seed in SEEDS:
        data = make_data("arch", m=12, seed=seed)
        model = fit_linear(polynomial_features(data.X, 4), data.y, [0, 0, 24_000, 24_000])
        parabola = np.polyfit(data.X[:, 0], data.y, 2)[::-1]
        assert [model.b, *model.w] == pytest.approx([*parabola, 0, 0], abs=1e-3)


@pytest.mark.parametrize(("name", "degree"), [("wave", 15), ("bend", 6)])
def test_raising_lambda_shrinks_the_sum_of_squares_to_a_flat_fit_but_removes_no_weight(name, degree):
    for seed in SEEDS[:10]:
        data = make_data(name, seed=seed)
        models = [fit_polynomial(data.X, data.y, degree, each, data.kind) for each in (0.01, 1, 100, 1e10)]
        assert (np.diff([model.w @ model.w for model in models]) < 0).all()
        assert (np.diff([model.error(data.X, data.y) for model in models]) > 0).all()
        assert all(model.w.all() for model in models[:-1])
        flat = models[-1].predict if name == "wave" else models[-1].predict_proba
        assert flat(data.X) == pytest.approx(data.y.mean(), abs=1e-6)


def test_a_single_weight_usually_grows_somewhere_along_the_way():
    paths = [
        [fit_linear(*scaled_terms(seed), each).w for each in np.geomspace(0.1, 100, 10)] for seed in SEEDS
    ]
    assert np.mean((np.diff(np.abs(paths), axis=1) > 0).any(axis=(1, 2))) >= 0.9


def test_the_same_lambda_matters_less_with_more_data():
    for seed in SEEDS:
        few, many = (make_data("line", m, seed=seed) for m in (20, 200))
        for data in (few, many):
            penalised, free = (fit_polynomial(data.X, data.y, 1, each).w[0] for each in (10, 0))
            assert penalised / free == pytest.approx(len(data.y) / (len(data.y) + 10))


def test_penalising_b_lowers_the_whole_curve_by_the_amount_that_lesson_2_draws():
    for seed in SEEDS[:5]:
        X, y = scaled_terms(seed, degree=15)
        exempt = fit_linear(X, y + 5, lambda_=1)
        with_ones = np.column_stack([np.ones(20), X])
        penalised = Ridge(alpha=1, fit_intercept=False, solver="svd").fit(with_ones, y + 5)
        assert penalised.predict(with_ones) == pytest.approx(exempt.predict(X) - exempt.b / 21)


def test_both_forms_of_the_log_loss_agree():
    z, y = np.linspace(-8, 8, 20), np.arange(20) % 2
    assert np.mean(np.logaddexp(0, z) - y * z) == pytest.approx(log_loss(y, sigmoid(z)))


@pytest.mark.parametrize(
    ("name", "model", "fit"), [("wave", LINEAR, fit_linear), ("bend", LOGISTIC, fit_logistic)]
)
def test_the_pulls_cancel_at_the_minimum(name, model, fit):
    for seed in SEEDS:
        X, y = scaled_terms(seed, name)
        best = fit(X, y, 10)
        assert -model[1](X, y, best.w, best.b, 0)[1] == pytest.approx(10 / len(y) * best.w, abs=1e-7)


def test_descent_ends_where_scikit_learn_does():
    for seed in SEEDS[:3]:
        for name, model, oracle in [
            ("wave", LINEAR, Ridge(alpha=1)),
            ("bend", LOGISTIC, LogisticRegression(C=1, tol=1e-10)),
        ]:
            X, y = scaled_terms(seed, name)
            run = gradient_descent(X, y, np.zeros(X.shape[1]), 0, *model, 0.5, 2000, lambda_=1)
            assert run.w == pytest.approx(oracle.fit(X, y).coef_.ravel(), abs=1e-5)


@pytest.mark.parametrize("lambda_", [0, 1, 100])
def test_the_largest_stable_alpha_is_two_over_the_steepest_curvature(lambda_):
    for seed in SEEDS[:5]:
        X, y = scaled_terms(seed)
        limit = 2 / (np.linalg.norm(X, 2) ** 2 / 20 + lambda_ / 20)
        costs = gradient_descent(X, y, [0, 0], 0, *LINEAR, 0.95 * limit, 60, lambda_).costs
        assert (np.diff(costs) < 0).all()
        with pytest.raises(DivergenceError):
            gradient_descent(X, y, [0, 0], 0, *LINEAR, 1.05 * limit, 500, lambda_)


def test_raw_horsepower_diverges_at_the_alpha_that_lesson_4_names():
    cars = load_data("cars")
    with pytest.raises(DivergenceError):
        gradient_descent(cars.X, cars.y, [0], 0, *LINEAR, 0.0002, 60)
    assert 10_000 < np.mean(cars.X**2) < 15_000  # the curvature along w; along b it is 1


def test_stopping_early_does_about_as_well_as_a_penalty():
    ratios = []
    for seed in SEEDS[:10]:
        train, unseen = make_data("bend", seed=seed), make_validation_data("bend", seed=seed)
        scaler = Scaler.fit(polynomial_features(train.X, 6))
        X, X_unseen = (scaler.transform(polynomial_features(part.X, 6)) for part in (train, unseen))
        run = gradient_descent(X, train.y, np.zeros(27), 0, *LOGISTIC, 0.5, 3000)
        steps = [10, 30, 100, 300, 1000, 3000]
        assert (np.diff(np.linalg.norm(run.w_path[steps], axis=1)) > 0).all()
        along = [
            compute_cost_logistic_reg(X_unseen, unseen.y, run.w_path[k], run.b_path[k], 0) for k in steps
        ]
        assert min(along) < along[-1]
        ratios.append(
            min(along)
            / min(fit_logistic(X, train.y, each).error(X_unseen, unseen.y) for each in (0.1, 0.3, 1, 3))
        )
    assert ratios == pytest.approx([1] * 10, abs=0.1)
