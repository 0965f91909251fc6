"""Lesson 4's numbers and verdicts, and its claims over many samples."""

import re

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge

from labutils import (
    EXERCISES,
    DivergenceError,
    Scaler,
    check,
    compute_cost_linear_reg,
    compute_cost_logistic_reg,
    compute_gradient_linear_reg,
    compute_gradient_logistic_reg,
    fit_linear,
    fit_logistic,
    gradient_descent,
    make_data,
    make_validation_data,
    polynomial_features,
    standardise,
)
from tests.lessons.harness import load

lesson = load("04")
SEEDS = range(30)
LINEAR = compute_cost_linear_reg, compute_gradient_linear_reg
LOGISTIC = compute_cost_logistic_reg, compute_gradient_logistic_reg
descend = EXERCISES["descend"].solution


def scaled_terms(seed, name="wave"):
    data = make_data(name, seed=seed)
    return standardise(polynomial_features(data.X, 2)), data.y


def test_the_steps_shorten_by_themselves():
    for seed in SEEDS[:10]:
        run = gradient_descent(*scaled_terms(seed), [0, 0], 0, *LINEAR, 0.1, 60)
        assert (np.diff(np.linalg.norm(np.diff(run.w_path, axis=0), axis=1)) < 0).all()


def test_each_step_multiplies_the_distance_by_the_same_factor():
    distances = np.array(list(lesson["weight_paths"].values())) - lesson["best_line"].w[0]
    for factors in (distances[:, 1:] / distances[:, :-1]).T:
        lesson.says("The four factors are <<0.98>>, <<0.5>>, <<−0.7>> and <<−1.05>>", *factors, rel=1e-6)


@pytest.mark.parametrize("lambda_", [0, 1, 100])
def test_the_largest_stable_alpha_is_two_over_the_steepest_curvature(lambda_):
    for seed in SEEDS[:5]:
        X, y = scaled_terms(seed)
        limit = 2 / (np.linalg.norm(X, 2) ** 2 / 20 + lambda_ / 20)
        costs = gradient_descent(X, y, [0, 0], 0, *LINEAR, 0.95 * limit, 60, lambda_).costs
        assert (np.diff(costs) < 0).all()
        with pytest.raises(DivergenceError):
            gradient_descent(X, y, [0, 0], 0, *LINEAR, 1.05 * limit, 500, lambda_)


def test_the_valley():
    widget = lesson.widget("valley")
    lesson.says("stable $\\alpha$ is <<1.12>>", widget.stable_alpha)
    for widget.alpha, verdict in [(1, "converges"), (1.2, "unstable")]:
        assert widget.verdict == verdict
        across = np.diff(widget.run.w_path[:10].sum(axis=1))
        assert (across[1:] * across[:-1] < 0).all()
    widget.alpha = 0.5
    assert widget.verdict == "converges"
    curvature, widget.lambda_ = 2 / widget.stable_alpha, 100
    assert 2 / widget.stable_alpha == pytest.approx(curvature + 100 / 30)
    assert widget.verdict == "unstable"


def test_no_rate_suits_the_unscaled_valley():
    widget = lesson.widget("valley")
    widget.scaled = False
    lesson.says("Above <<0.018>>", widget.stable_alpha)
    rates = widget.state.stops["alpha"].values
    for widget.alpha in rates:
        assert widget.verdict == ("unstable" if widget.alpha > 0.018 else "not there yet")


def test_with_rescaled_slopes_decay_and_a_penalty_end_in_different_places():
    for seed in SEEDS[:10]:
        X, y = scaled_terms(seed)
        rescaling = np.array([1, 0.2])
        penalised, decayed = np.zeros((2, 2))
        for _ in range(500):
            penalised -= 0.5 * rescaling * LINEAR[1](X, y, penalised, y.mean(), 3)[1]
            decayed = (1 - 0.5 * 3 / 20) * decayed - 0.5 * rescaling * LINEAR[1](X, y, decayed, y.mean(), 0)[
                1
            ]
        assert penalised == pytest.approx(fit_linear(X, y, 3).w, abs=1e-6)
        assert np.abs(decayed - penalised).max() > 0.01


def test_a_cost_can_fall_before_it_diverges():
    widget = lesson.widget("valley")
    widget.alpha = 1.2
    costs = widget.run.costs
    assert costs[-1] > costs[0] > costs[1:].min()
    assert check("rising_cost", "c").passed


def test_raw_horsepower_crawls():
    cars, lowest = lesson["cars"], lesson["lowest_cost"]
    curvature = np.mean(cars.X**2)
    lesson.says("a mean square of about <<14,500>>", curvature, rel=0.005)
    lesson.says("below $2 / 14{,}500$, or about <<0.00014>>", 2 / curvature)
    with pytest.raises(DivergenceError):
        lesson["descend_line"](cars.X, 0.00015, 200)
    lesson.says("the same cost, <<11.08>>", lowest)
    assert fit_linear(cars.X, cars.y).error(cars.X, cars.y) / 2 == pytest.approx(lowest)

    # Each step multiplies the distance from the minimum by one matrix, so a power of it skips ahead.
    A = np.column_stack([cars.X, np.ones(30)])
    best, step = np.linalg.lstsq(A, cars.y)[0], np.eye(2) - 0.0001 * A.T @ A / 30

    floor, across = np.linalg.eigvalsh(A.T @ A / 30)
    assert across == pytest.approx(curvature, rel=0.001)
    assert floor < 0.2

    def cost_after(steps):
        return np.mean((A @ (best - np.linalg.matrix_power(step, steps) @ best) - cars.y) ** 2) / 2

    assert cost_after(60) == pytest.approx(lesson["raw_run"].costs[-1])
    assert cost_after(255_000) < 1.01 * lowest < cost_after(245_000)


def test_weight_decay_is_the_same_step():
    X, y = lesson["scaled_hp"], lesson["cars"].y
    run = lesson["descend_line"](X, 0.5, 200, lambda_=3)
    data_slope = compute_gradient_linear_reg(X, y, run.w_path[1], run.b_path[1], 0)[1]
    (factor,) = (run.w_path[2] + 0.5 * data_slope) / run.w_path[1]
    lesson.says("the factor is <<0.95>>", factor)
    lesson.says("takes <<5%>> off every weight", 1 - factor)
    lesson.says("a decay factor of <<0.95>>, every step takes <<5%>> off", factor, 1 - factor)
    assert run.w == pytest.approx(Ridge(alpha=3).fit(X, y).coef_)
    assert check("decay_to_zero", "a").passed


def test_a_large_lambda_needs_a_small_alpha():
    lesson.says("The message's bound of <<0.4>>", 2 * len(lesson["cars"].y) / 150)
    assert (np.diff(lesson["descend_line"](lesson["scaled_hp"], 0.33, 60, 150).costs) < 0).all()
    with pytest.raises(DivergenceError):
        lesson["descend_line"](lesson["scaled_hp"], 0.34, 600, 150)


def test_the_folded_loop_fits_the_penguins_as_the_reference_does():
    (solution,) = [cell.source for cell in lesson.cells if cell.id == "loop-solution"]
    variables = dict(lesson.variables)
    exec(re.search(r"(?s)```python\n(.*?)```", solution)[1], variables)
    exec("my_loop = descend\n" + lesson.code["own-loop"].partition("\n")[2], variables)
    assert variables["steps_taken"] < 5000
    assert list(variables["w"].round(4)) == list(lesson["w"].round(4))  # as the cell prints them
    oracle = LogisticRegression(C=1, tol=1e-10).fit(lesson["X_penguins"], lesson["penguins"].y)
    assert variables["w"] == pytest.approx(oracle.coef_[0], abs=1e-4)
    assert (oracle.coef_ > 0).all()
    lesson.says("<<87%>> of the hidden birds", oracle.score(lesson["X_hidden"], lesson["hidden_penguins"].y))


def test_half_the_rate_takes_twice_the_steps_to_the_same_place():
    X, y = lesson["X_penguins"], lesson["penguins"].y
    _, _, steps_at_1 = descend(X, y, LOGISTIC[1], 1, 1, 1e-7, 5000)
    w, _, steps = descend(X, y, LOGISTIC[1], 0.5, 1, 1e-7, 5000)
    assert w == pytest.approx(lesson["w"], abs=1e-5)
    assert steps == pytest.approx(2 * steps_at_1, rel=0.02)
    assert check("halve_the_rate", "d").passed


def test_descent_ends_where_scikit_learn_does():
    for seed in SEEDS[:5]:
        for name, gradient, oracle in [
            ("wave", LINEAR[1], Ridge(alpha=1)),
            ("bend", LOGISTIC[1], LogisticRegression(C=1, tol=1e-10)),
        ]:
            X, y = scaled_terms(seed, name)
            w, _, _ = descend(X, y, gradient, 0.5, 1, 1e-8, 5000)
            assert w == pytest.approx(oracle.fit(X, y).coef_.ravel(), abs=1e-5)


def test_the_best_step_to_stop_at():
    training, validation = lesson["errors"].values()
    assert (np.diff(training) < 0).all()
    best = np.argmin(validation)
    lesson.says(
        "lowest near step <<100>>, at <<0.278>>, and climbs to <<0.753>>",
        lesson["checkpoints"][best],
        validation[best],
        validation[-1],
    )
    penalised = fit_logistic(lesson["X_parts"], lesson["parts"].y, lambda_=1)
    lesson.says(
        "$\\lambda = 1$, which scores <<0.281>>", penalised.error(lesson["X_new"], lesson["new_parts"].y)
    )


def test_stopping_early_does_about_as_well_as_a_penalty():
    for seed in SEEDS[:10]:
        train, new = make_data("bend", seed=seed), make_validation_data("bend", seed=seed)
        scaler = Scaler.fit(polynomial_features(train.X, 6))
        X, X_new = (scaler.transform(polynomial_features(part.X, 6)) for part in (train, new))
        run = gradient_descent(X, train.y, np.zeros(27), 0, *LOGISTIC, 0.5, 3000)
        steps = [10, 30, 100, 300, 1000, 3000]
        assert (np.diff(np.linalg.norm(run.w_path[steps], axis=1)) > 0).all()
        along = [compute_cost_logistic_reg(X_new, new.y, run.w_path[k], run.b_path[k], 0) for k in steps]
        assert min(along) < along[-1]
        penalised = min(fit_logistic(X, train.y, each).error(X_new, new.y) for each in (0.1, 0.3, 1, 3))
        assert min(along) == pytest.approx(penalised, rel=0.1)


def test_a_gradient_without_the_penalty_goes_astray():
    widget = lesson.widget("astray")
    astray = widget.run
    assert widget.verdict == "off course"
    assert astray.costs.min() < astray.costs[-1] < astray.costs[0]
    widget.lambda_ = 0
    assert widget.verdict == "converges"
    assert astray.w == pytest.approx(widget.run.w)
    variables = dict(lesson.variables)
    exec(lesson.code["astray"].replace("residuals / m", "residuals / m + lambda_ / m * w"), variables)
    assert variables["astray_widget"].verdict == "converges"
