"""Lesson 5's numbers, and its claims over many seeds."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from labutils import (
    compute_cost_linear_reg,
    compute_gradient_linear_reg,
    fit_linear,
    fit_polynomial,
    gradient_descent,
    load_data,
    make_data,
    make_validation_data,
    polynomial_features,
    standardise,
)
from tests.exercises.catalogue.built_answers import exempt_b, with_ones
from tests.lessons.harness import load

lesson = load("05")


def some_cars(count, seed):
    return load_data("cars").take(np.random.default_rng(seed).choice(392, count, replace=False))


def test_the_steps_that_descent_took():
    steps = [np.argmax(gap < 0.001) + 1 for gap in lesson["gaps"].values()]
    lesson.says("descent needed from <<75>> to <<10,877>>", steps[0], steps[-1])
    lesson.says("by <<12,000>> steps", len(lesson["run"].costs) - 1)


def test_a_tenth_of_the_penalty_takes_descent_about_ten_times_the_steps():
    linear = compute_cost_linear_reg, compute_gradient_linear_reg
    for seed in range(8):
        cars, steps = some_cars(40, seed), []
        X = standardise(polynomial_features(standardise(cars.X), 6))
        for lambda_ in (10, 1):
            run = gradient_descent(X, cars.y, [0] * 6, 0, *linear, 0.3, 1500, lambda_)
            gap = np.abs(run.w_path - fit_linear(X, cars.y, lambda_).w).max(axis=1)
            steps.append(np.argmax(gap < 0.001))
        assert 6 < steps[1] / steps[0] < 15


@pytest.mark.parametrize("seed", range(5))
def test_the_penalty_multiplies_a_lone_weight_by_m_over_m_plus_lambda(seed):
    def factor(m):
        cars = some_cars(392, seed).take(np.arange(m) % 392)
        free, penalised = (fit_linear(standardise(cars.X), cars.y, lambda_) for lambda_ in (0, 40))
        assert penalised.b == pytest.approx(cars.y.mean())
        return penalised.w[0] / free.w[0]

    assert factor(40) == pytest.approx(0.5)
    lesson.says("is now 400 / 440, or <<0.91>>", factor(400))


def test_the_rows_of_the_small_equation():
    left = lesson["A"].T @ lesson["A"] + 10 * lesson["L"]
    lesson.says("that $<<40>>\\,b$ equals the sum of $y$, and the second that $<<50>>\\,w$", *left.diagonal())


def test_the_opening_tasks():
    widget, weights = lesson.widget("rescue"), []
    for widget.degree in range(1, 13):
        assert (widget.train_error < 1e-10) == (widget.degree >= 9)
        weights.append(np.pad(widget.model.w, (0, 12 - widget.degree)))
    assert np.abs(np.diff(weights[8:], axis=0)).max(axis=1).min() > 0.1  # enough to see in the bars
    assert widget.verdict == "overfitting"
    before, widget.lambda_ = widget.validation_error, 0.1
    lesson.says("from <<508>> to <<0.145>>", before, widget.validation_error)
    assert widget.train_error > 0.01
    lesson.says("the rank is <<10>>", np.linalg.matrix_rank(lesson["A_few"]))


def test_all_three_curves_are_perfect_fits():
    lesson.says("have degree <<6>> at most", lesson["extra"].degree())
    for curve in lesson["curves"].values():
        assert_allclose(curve(lesson["few_x"]), lesson["few"].y)


def test_some_penalty_rescues_any_ten_points():
    gains = []
    for seed in range(30):
        data, new = make_data("wave", 10, seed=seed), make_validation_data("wave", seed=seed)
        free, *penalised = (
            fit_polynomial(data.X, data.y, 12, each).error(new.X, new.y) for each in (0, 0.01, 0.1, 1, 10)
        )
        gains.append(free / min(penalised))
    assert min(gains) > 1
    assert np.median(gains) > 100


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


@pytest.mark.parametrize("seed", range(5))
def test_only_the_table_with_a_total_is_singular(seed):
    area, age, bedrooms, others = np.random.default_rng(seed).integers(1, 9, (4, 500))
    tables = [
        (area, area**2),
        (bedrooms, others, bedrooms + others),
        (np.tile(area[:250], 2), np.tile(age[:250], 2)),
        (area, age),
    ]
    designs = [with_ones(np.column_stack(columns)) for columns in tables]
    assert [np.linalg.matrix_rank(A.T @ A) < A.shape[1] for A in designs] == [False, True, False, False]


@pytest.mark.parametrize("seed", range(5))
def test_a_tiny_penalty_on_a_wide_table_overfits_with_every_feature(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(530, 100)), rng.normal(size=530)
    model = fit_linear(X[:30], y[:30], 1e-6)
    assert model.w.all()
    assert model.error(X[:30], y[:30]) < 1e-10
    assert model.error(X[30:], y[30:]) > np.mean(y[30:] ** 2)  # worse than predicting 0


def test_descent_can_fall_steadily_and_still_be_far_away():
    assert np.all(np.diff(lesson["run"].costs[:501]) < 0)
    assert lesson["gaps"]["λ = 0.1"][500] > 1


def test_the_digits_lost():
    lesson.says("keeps about <<16>> digits", -np.log10(np.finfo(float).eps))
    lesson.says(
        "At degree 11 the condition number of $A$ is about $10^<<8>>$",
        np.log10(np.linalg.cond(lesson["powers"])),
    )
    assert 1e-11 < lesson["round_off"]["lstsq"][-1] < 1e-7
    assert lesson["round_off"]["solve"][-1] > 1e-3
    A = with_ones(lesson["X"])
    lesson.says("has a condition number of about <<200>>", np.linalg.cond(A.T @ A + exempt_b(7)), rel=0.1)


def test_forming_the_product_loses_most_and_the_inverse_loses_more():
    errors = []
    for seed in range(30):
        A = with_ones(polynomial_features(np.random.default_rng(seed).random(50), 10))
        y = A.sum(axis=1)
        left, right = A.T @ A, A.T @ y
        thetas = np.linalg.inv(left) @ right, np.linalg.solve(left, right), np.linalg.lstsq(A, y)[0]
        errors.append([np.abs(theta - 1).max() for theta in thetas])
    inverse, solve, lstsq = np.median(errors, axis=0)
    assert inverse > solve > 1e5 * lstsq


def test_the_memory_that_a_wide_table_needs():
    lesson.says("as much as <<66,667>> steps", lesson["solving"] / lesson["one_step"])
    lesson.says("would fill <<80>> GB", lesson["columns"] ** 2 * 8 / 1e9)
