import threading
import time

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

import labutils as lab


@pytest.mark.parametrize("kind", ["regression", "classification"])
@pytest.mark.parametrize("scaled", [True, False])
@pytest.mark.parametrize("lambda_", [0, 30])
def test_the_largest_stable_alpha_is_where_descent_stops_settling(kind, scaled, lambda_):
    example = lab.descent_example(kind=kind, scaled=scaled, lambda_=lambda_)
    problem = example._problem
    best = problem.minimum(lambda_)

    def distance_after(share):
        alpha, functions = share * example.stable_alpha, (problem.cost, problem.gradient)
        run = lab.gradient_descent(
            problem.X, problem.y, best.w + 1e-6, best.b, *functions, alpha, 150, lambda_
        )
        return np.linalg.norm(run.w - best.w)

    assert distance_after(0.98) < 2e-6 < 1e-4 < distance_after(1.03)
    example.alpha = 1.03 * example.stable_alpha
    assert "above the largest stable α" in repr(example)
    example.close()


def test_a_right_gradient_converges_and_a_wrong_one_walks_elsewhere():
    def no_penalty(X, y, w, b, lambda_):
        error = X @ w + b - y
        X *= 0  # and a learner's function may spoil its arguments
        return error.mean(), error @ example._problem.X / len(y)

    example = lab.descent_example(lab.compute_gradient_linear_reg, alpha=0.5, lambda_=30)
    X, y = example._problem.X, example._problem.y
    assert example.verdict == "converges"
    assert_allclose(example.run.w, Ridge(30).fit(X, y).coef_, atol=1e-8)
    wrong = lab.descent_example(no_penalty, alpha=1, lambda_=30)
    assert wrong.verdict == "off course"
    assert_allclose(wrong.run.w, Ridge(0).fit(X, y).coef_, atol=1e-4)
    wrong.lambda_ = 0
    assert wrong.verdict == "converges"


def crashing(X, y, w, b, lambda_):
    return 0.0, w[5]


def endless(X, y, w, b, lambda_):
    while True:
        w = w + 0


@pytest.mark.parametrize(
    ("gradient", "message"),
    [
        (lambda *_: None, "not attempted yet"),
        (crashing, "return 0.0, w[5]"),
        (lambda X, y, w, b, lambda_: (w, b), "dj_db (one number) first"),
        (lambda X, y, w, b, lambda_: (np.nan, w), "NaN"),
        (endless, "too slow"),
        (lambda *_: time.sleep(1), "too slow"),
    ],
)
def test_a_broken_gradient_is_explained_and_leaves_the_widget_usable(gradient, message):
    threads = set(threading.enumerate())
    example = lab.descent_example(gradient)
    assert example.verdict == "stopped"
    assert message in repr(example)
    assert example._scene.on_demand or message != "too slow"
    example.step = 3
    assert_allclose(example.run.w, example._problem.start)
    for thread in set(threading.enumerate()) - threads:
        thread.join(5)
        assert not thread.is_alive()


def test_the_penalty_pulls_the_minimum_to_zero_though_one_weight_first_grows():
    example = lab.penalty_example()
    track = []
    for example.lambda_ in (0, 1, 10, 100, 1e4):
        assert_allclose(example.w, Ridge(example.lambda_).fit(example._problem.X, example._problem.y).coef_)
        track.append(example.w)
    assert np.all(np.diff(np.linalg.norm(track, axis=1)) < 0)
    assert track[2][1] > 2 * track[0][1] > 0


def test_lambda_trades_variance_for_bias():
    example = lab.variance_example(7)
    bias, variance = example.bias_squared, example.variance
    example.lambda_ = 10
    assert example.bias_squared > 5 * bias
    assert example.variance < variance / 2
