"""Lesson 2's numbers, its algebra, and its claims over many samples."""

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from labutils import (
    EXERCISES,
    check,
    compute_cost_linear_reg,
    compute_cost_logistic_reg,
    fit_linear,
    fit_logistic,
    fit_polynomial,
    load_data,
    make_data,
    make_validation_data,
    sigmoid,
    split,
    standardise,
)
from labutils.widgets.overfit.fits import LAMBDAS
from tests.lessons.harness import load

lesson = load("02")
SEEDS = range(30)


def samples_of_cars():
    return [split(load_data("cars"), 362 / 392, seed) for seed in SEEDS]


def wave_fits(seed=0):
    data = make_data("wave", seed=seed)
    return data, *(fit_polynomial(data.X, data.y, 15, lambda_) for lambda_ in (0, 1))


def test_the_opening_tasks():
    widget = lesson.widget("curve")
    wild, before = widget.model, (widget.train_error, widget.validation_error)
    assert widget.verdict == "overfitting"
    widget.lambda_ = 1
    assert widget.verdict == "good fit"
    assert wild.w.min() < -1000 < 1000 < wild.w.max()
    lesson.says("from thousands to below <<1>>", np.ceil(np.abs(widget.model.w).max()))
    lesson.says("from <<0.027>> to <<0.068>>", before[0], widget.train_error)
    lesson.says("about <<80>> to <<0.12>>", before[1], widget.validation_error)
    lesson.says("with <<0.013>> against <<0.034>>", before[0] / 2, widget.train_error / 2)
    widget.lambda_ = LAMBDAS[-1]
    assert widget.verdict == "underfitting"
    assert widget.model.predict(widget.X) == pytest.approx(widget.y.mean())


def test_a_cell_reads_the_widget_as_it_stands():
    widget, costs = lesson.widget("curve"), []
    for widget.lambda_ in (0, 1):
        model = widget.model
        costs.append(compute_cost_linear_reg(model.features(widget.X), widget.y, model.w, model.b, 1))
        printed = lesson.run("read-widget", lesson.variables | {"curve_widget": widget}).text
        assert printed.endswith(f" {costs[-1]:,.2f}\n")
    assert costs[1] < costs[0]


def test_a_wild_curve_has_huge_weights_and_a_penalty_tames_it():
    for seed in SEEDS:
        (_, wild, tamed), new = wave_fits(seed), make_validation_data("wave", seed=seed)
        assert np.abs(wild.w).max() > 100 * np.abs(tamed.w).max()
        assert tamed.error(new.X, new.y) < wild.error(new.X, new.y) / 2
        assert np.abs(tamed.w[:5]).max() > np.abs(tamed.w[10:]).max()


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


def test_a_high_power_keeps_its_weight_if_the_data_needs_it():
    for seed in SEEDS:
        data = make_data(lambda x: 3 * (2 * x - 1) ** 8, m=60, noise=0.1, seed=seed)
        assert np.argmax(np.abs(fit_polynomial(data.X, data.y, 8, lambda_=1).w)) == 7


def test_the_worked_values():
    assert lesson.output("worked").count("0.0791723932") == 2
    assert lesson.output("logistic-worked") == "0.6850849139\n"


def test_the_wild_and_the_smooth_curve_tie():
    data, wild, tamed = wave_fits()
    X = wild.features(data.X)
    tie = EXERCISES["break_even_lambda"].solution(X, data.y, wild.w, wild.b, tamed.w, tamed.b)
    assert 0 < tie < 1e-6
    removed = len(data.y) * (tamed.error(data.X, data.y) - wild.error(data.X, data.y))
    lesson.says("removes about <<0.8>>", removed)
    first, second = (compute_cost_linear_reg(X, data.y, fit.w, fit.b, tie) for fit in (wild, tamed))
    assert first == pytest.approx(second)


def test_the_lowest_cost_is_always_at_lambda_0():
    for cars, _ in samples_of_cars():
        X = standardise(cars.X)
        fits = {each: fit_linear(X, cars.y, each) for each in (0, 0.1, 1, 100, 1e10)}
        costs = [compute_cost_linear_reg(X, cars.y, fit.w, fit.b, each) for each, fit in fits.items()]
        assert (np.diff(costs) > 0).all()
    assert check("lambda_by_lowest_cost", "c").passed


def test_the_same_lambda_matters_less_with_more_data():
    for seed in SEEDS:
        for data in (make_data("line", m, seed=seed) for m in (20, 200)):
            penalised, free = (fit_polynomial(data.X, data.y, 1, each).w[0] for each in (10, 0))
            assert penalised / free == pytest.approx(len(data.y) / (len(data.y) + 10))


def test_larger_numbers_escape_the_penalty():
    X, y = lesson["cars"].X, lesson["cars"].y
    lesson.says("from <<22.2>> to <<59.6>>", *(fit_linear(x, y, 1).error(x, y) for x in (X, X / 1000)))
    for cars, _ in samples_of_cars():
        free, in_thousands = (fit_linear(x, cars.y).w[0] for x in (cars.X, cars.X / 1000))
        lesson.says("needs a weight <<1,000>> times larger", in_thousands / free)
        small, large = (fit_linear(cars.X * unit, cars.y, 1).w[0] * unit / free for unit in (0.001, 1))
        assert small < 0.1 < 0.99 < large
    assert check("change_of_units", "a").passed


def test_the_grid_finds_what_scikit_learn_does_with_b_penalised():
    X, y = lesson["scaled_hp"], lesson["cars"].y
    exempt = Ridge(alpha=5).fit(X, y)
    w, b = Ridge(alpha=5, fit_intercept=False).fit(np.column_stack([X, np.ones(30)]), y).coef_
    assert f"w = {exempt.coef_[0]:.1f}, b = {exempt.intercept_:.1f}" in lesson.output("penalised-b")
    assert (lesson["slope"], lesson["intercept"]) == pytest.approx((w, b), abs=0.05)
    assert w == pytest.approx(exempt.coef_[0])
    lesson.says("lowered every prediction by <<3.1>> mpg", exempt.intercept_ - b)
    assert fit_linear(X, y + 273, 5).predict(X) == pytest.approx(exempt.predict(X) + 273)


def test_the_log_loss_and_its_shorter_form():
    good, bad = (log_loss([1], [f], labels=[0, 1]) for f in (0.9, 0.01))
    lesson.says("right class 0.9 costs <<0.11>>, and giving it 0.01 costs <<4.6>>", good, bad)
    z, y = np.linspace(-8, 8, 20), np.arange(20) % 2
    assert np.mean(np.logaddexp(0, z) - y * z) == pytest.approx(log_loss(y, sigmoid(z)))
    assert sigmoid(40) == 1


def test_the_penalty_on_a_boundary():
    widget, new = lesson.widget("boundary"), make_validation_data("bend")
    free, widget.lambda_ = widget.model, 1
    before, after = (np.mean(model.predict(new.X) == new.y) for model in (free, widget.model))
    lesson.says("from about <<65%>> to <<90%>>", before, after)
    assert np.abs(free.w).max() > 1000
    assert np.abs(widget.model.w).max() < 2 < np.abs(widget.model.coefficients()).max()

    X = free.features(widget.X)
    once, doubled = (compute_cost_logistic_reg(X, widget.y, k * free.w, k * free.b, 0) for k in (1, 2))
    assert doubled < once

    training, validation = [], []
    for widget.lambda_ in LAMBDAS[1:]:
        training.append(widget.train_error)
        validation.append(widget.validation_error)
    assert (np.diff(training) > 0).all()
    assert LAMBDAS[1 + np.argmin(validation)] == 1


def test_a_huge_lambda_predicts_the_share_of_class_1():
    lesson.says("**b.** <<0.5>>, since the sigmoid of zero", sigmoid(0))
    X, y = np.random.default_rng(0).normal(size=(50, 3)), np.arange(50) < 40
    for probability in fit_logistic(X, y, lambda_=1e10).predict_proba(X):
        lesson.says("**d.** <<0.8>>, whatever", probability, rel=1e-6)
    lesson.says("is zero at f = <<0.8>>", min(np.arange(1, 100) / 100, key=lambda f: log_loss(y, [f] * 50)))
    assert check("huge_lambda_classifier", "d").passed


def test_a_useless_feature_gets_a_small_weight():
    for seed, (cars, _) in enumerate(samples_of_cars()):
        X = standardise(np.column_stack([cars.X, np.random.default_rng(seed + 100).normal(size=30)]))
        useful, useless = np.abs(fit_linear(X, cars.y, lambda_=1).w)
        assert 0 < useless < useful / 2
    assert check("useless_feature", "b").passed


def test_scaling_only_after_the_powers_gives_another_fit():
    wave, new = lesson["wave"], lesson["new_wave"]

    def error(*first_steps, alpha=1, degree=15):
        steps = PolynomialFeatures(degree, include_bias=False), StandardScaler(), Ridge(alpha, solver="svd")
        return np.mean((make_pipeline(*first_steps, *steps).fit(wave.X, wave.y).predict(new.X) - new.y) ** 2)

    lesson.says("the first number, <<0.163>>, where we get <<0.121>>", error(), error(StandardScaler()))
    assert lesson["from_scaled"] == pytest.approx(lesson["built_in"])
    assert error(alpha=0, degree=8) == pytest.approx(error(StandardScaler(), alpha=0, degree=8))
