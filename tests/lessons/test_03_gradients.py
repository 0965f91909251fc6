"""Lesson 3's numbers, its derivations, and its claims over many samples."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from labutils import (
    EXERCISES,
    check,
    compute_cost_linear_reg,
    compute_gradient_linear_reg,
    compute_gradient_logistic_reg,
    fit_linear,
    fit_logistic,
    make_data,
    polynomial_features,
    sigmoid,
    standardise,
)
from labutils.widgets.cost_surface.penalty import LAMBDAS
from labutils.widgets.cost_surface.problem import Problem
from tests.lessons.harness import load

lesson = load("03")
SEEDS = range(30)


def scaled_terms(seed, name="wave"):
    data = make_data(name, seed=seed)
    return standardise(polynomial_features(data.X, 2)), data.y


def test_the_gradient_by_hand():
    dj_db, (dj_dw,) = compute_gradient_linear_reg([[1], [3]], [2, 1], [1], 0, 4)
    lesson.says("\\frac{-1 \\cdot 1 + 2 \\cdot 3}{2} + \\frac{4}{2} \\cdot 1 = <<4.5>>", dj_dw)
    lesson.says("\\frac{-1 + 2}{2} = <<0.5>>", dj_db)


def test_the_worked_values():
    assert lesson.output("worked").count("0.6648774569   dj_dw = [0.29653215 0.49116796 0.21645878]") == 2
    assert "0.3417989950   dj_dw = [0.17380013 0.32007508 0.10776313]" in lesson.output("logistic-worked")


@pytest.mark.parametrize("x", [0.5, 2])
def test_one_slope_gives_a_direction_but_no_distance(x):
    X = np.array([[x], [-x]])
    y = (3 + 0.4 / x**2) * X[:, 0]
    assert compute_gradient_linear_reg(X, y, [3], 0, 0)[1] == pytest.approx([-0.4])
    assert compute_cost_linear_reg(X, y, [3.01], 0, 0) < compute_cost_linear_reg(X, y, [3], 0, 0)
    assert fit_linear(X, y).w[0] != pytest.approx(3.4, abs=0.2)
    assert check("read_a_slope", "b").passed


def test_zero_weights_or_no_penalty_hide_the_planted_mistake():
    X, y, w, b = (lesson[name] for name in "Xywb")
    for weights, lambda_, hidden in [(w, 0.7, False), (0 * w, 0.7, True), (w, 0, True)]:
        measured = approx_fprime(
            weights, lambda w, each: compute_cost_linear_reg(X, y, w, b, each), 1e-7, lambda_
        )
        assert np.allclose(lesson["suspect_gradient"](X, y, weights, b, lambda_)[1], measured, 1e-4) == hidden
        assert np.abs(measured).min() > 0.001
    assert check("blind_gradient_check", "d").passed
    lesson.says("measured slope, <<0.296532>>", compute_gradient_linear_reg(X, y, w, b, 0.7)[1][0])
    lesson.says("suspect says <<0.249599>>", lesson["suspect_gradient"](X, y, w, b, 0.7)[1][0])


def test_the_new_gradient_is_that_of_the_stated_cost():
    def cost(parameters, X, y, lambda_, v):
        b, w = parameters[0], parameters[1:]
        return (np.sum((np.exp(X @ w + b) - y) ** 2) + lambda_ * np.sum((w - v) ** 2)) / (2 * len(y))

    exercise = EXERCISES["exponential_gradient"]
    for X, y, w, b, lambda_, v in (case for seed in SEEDS for case in exercise.draw_cases(seed)):
        measured = approx_fprime(np.append(b, w), cost, 1e-7, X, y, lambda_, v)
        assert np.append(*exercise.solution(X, y, w, b, lambda_, v)) == pytest.approx(measured, 1e-4, 1e-4)


def test_the_sigmoids_slope_is_the_factor_that_cancels():
    z = np.linspace(-4, 4, 9)
    assert np.diag(approx_fprime(z, sigmoid)) == pytest.approx(sigmoid(z) * (1 - sigmoid(z)), abs=1e-6)


@pytest.mark.parametrize(
    ("name", "gradient", "fit"),
    [
        ("wave", compute_gradient_linear_reg, fit_linear),
        ("bend", compute_gradient_logistic_reg, fit_logistic),
    ],
)
def test_the_pulls_cancel_at_the_minimum(name, gradient, fit):
    for seed in SEEDS:
        X, y = scaled_terms(seed, name)
        best = fit(X, y, 10)
        assert -gradient(X, y, best.w, best.b, 0)[1] == pytest.approx(10 / len(y) * best.w, abs=1e-7)


def test_a_slightly_larger_weight_lowers_the_training_error():
    for seed in SEEDS:
        X, y = scaled_terms(seed)
        best = fit_linear(X, y, 1)
        larger = best.w * [1 + 1e-6, 1]
        assert compute_cost_linear_reg(X, y, larger, best.b, 0) < best.error(X, y) / 2
    assert check("slope_at_the_minimum", "a").passed


def test_the_widgets_track():
    widget, track = lesson.widget("widget"), {}
    for widget.lambda_ in LAMBDAS:
        track[widget.lambda_] = widget.w
    problem = Problem("regression", scaled=True)
    X, y = problem.X, problem.y
    assert np.corrcoef(X.T)[0, 1] > 0.7
    for lambda_, w in track.items():
        data_pull = -compute_gradient_linear_reg(X, y, w, y.mean(), 0)[1]
        assert data_pull == pytest.approx(lambda_ / len(y) * w, abs=1e-9)
    lesson.says("from $(<<1.54>>, <<0.16>>)$ to $(<<0.99>>, <<0.44>>)$", *track[0], *track[10])
    assert 2.7 < max(w[1] for w in track.values()) / track[0][1] < 3
    assert track[10] @ track[10] / (track[0] @ track[0]) == pytest.approx(0.5, abs=0.02)


def test_a_single_weight_usually_grows_somewhere_along_the_way():
    paths = [
        [fit_linear(*scaled_terms(seed), each).w for each in np.geomspace(0.1, 100, 10)] for seed in SEEDS
    ]
    assert np.mean((np.diff(np.abs(paths), axis=1) > 0).any(axis=(1, 2))) >= 0.9
    assert (np.diff(np.linalg.norm(paths, axis=2)) < 0).all()


def test_twin_features_share_their_weight():
    x = standardise(lesson["cars"].X)
    w = fit_linear(np.hstack([x, x]), 6 * x[:, 0], lambda_=0.01).w
    lesson.says("**c.** It gives each column a weight near <<3>>", w[0])
    lesson.says("<<9>> + <<9>> against <<36>> + 0", *w**2, w.sum() ** 2)
    lesson.says("$<<0.5>>^2 + <<0.5>>^2$ is half of $1^2 + 0^2$", *w / 6)
    assert check("twin_features", "c").passed
