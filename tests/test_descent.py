import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression, Ridge

import labutils as lab

LINEAR = lab.compute_cost_linear_reg, lab.compute_gradient_linear_reg
LOGISTIC = lab.compute_cost_logistic_reg, lab.compute_gradient_logistic_reg
X = np.random.default_rng(0).normal(size=(30, 2))
y = (X[:, 0] + np.random.default_rng(1).normal(size=30) > 0).astype(float)


@pytest.mark.parametrize(
    ("functions", "oracle"), [(LINEAR, Ridge(2)), (LOGISTIC, LogisticRegression(C=0.5, tol=1e-12))]
)
def test_descent_reaches_the_minimiser(functions, oracle):
    start = np.ones(2)
    run = lab.gradient_descent(X, y, start, 0, *functions, 0.8, 400, 2)
    oracle.fit(X, y)
    assert_allclose([*run.w, run.b], np.append(oracle.coef_, oracle.intercept_), atol=1e-6)
    assert (run.costs.shape, run.w_path.shape, run.b_path.shape) == ((401,), (401, 2), (401,))
    assert run.costs[0] == functions[0](X, y, [1, 1], 0, 2)
    assert_array_equal(start, 1)


def test_one_step_updates_w_and_b_together():
    run = lab.gradient_descent([[2]], [1], [3], 1, *LINEAR, 0.1, 1, 4)
    assert_allclose([*run.w, run.b], [3 - 0.1 * (6 * 2 + 4 * 3), 1 - 0.1 * 6])


@pytest.mark.parametrize(
    ("scale", "alpha", "lambda_", "cure"),
    [(100, 0.1, 0, "scale the features"), (1, 0.1, 1e4, "2m/λ = 0.006"), (1, 1e300, 0, "Lower alpha")],
)
def test_divergence_names_its_cause_and_keeps_the_steps(scale, alpha, lambda_, cure):
    with pytest.raises(lab.DivergenceError, match=cure) as caught:
        lab.gradient_descent(X * scale, y, [1, 1], 0, *LINEAR, alpha, 500, lambda_)
    run = caught.value.run
    assert 2 <= len(run.costs) == len(run.w_path) < 20
    assert run.costs[-1] > 1e6 * max(run.costs[0], 1) >= run.costs[-2]


def test_bounded_oscillation_is_not_divergence():
    run = lab.gradient_descent(X, y, [0, 0], 0, *LOGISTIC, 100, 200)
    assert np.diff(run.costs[-10:]).max() > 0.1


@pytest.mark.parametrize(
    ("gradient", "message"),
    [
        (lambda *_: None, "two things"),
        (lambda *arguments: LINEAR[1](*arguments)[::-1], "dj_db .* first"),
        (lambda *_: (0.0, np.zeros(3)), "dj_dw has shape"),
    ],
)
def test_a_malformed_gradient_is_named(gradient, message):
    with pytest.raises((TypeError, ValueError), match=message):
        lab.gradient_descent(X, y, [0, 0], 0, LINEAR[0], gradient, 0.1, 5)


def test_a_logistic_descent_that_ends_far_above_its_start_blames_alpha():
    data = lab.load_data("penguins")
    with pytest.raises(lab.DivergenceError, match=r"alpha = 0.01 is too large"):
        lab.gradient_descent(data.X, data.y, [0, 0], 0, *LOGISTIC, 0.01, 1000)
    assert "alpha is too large" in repr(lab.gradient_descent(X, y, [0, 0], 0, *LOGISTIC, 100, 200))
    assert "alpha" not in repr(lab.gradient_descent(X, y, [0, 0], 0, *LOGISTIC, 1, 200))


def test_a_swapped_cost_and_gradient_are_named():
    with pytest.raises(TypeError, match="cost first, then gradient"):
        lab.gradient_descent(X, y, [0, 0], 0, *LINEAR[::-1], 0.1, 5)
