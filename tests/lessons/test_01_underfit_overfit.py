"""Lesson 1's numbers and verdicts, and its claims over many samples."""

from functools import cache

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor

from labutils import check, fit_polynomial, load_data, make_data, make_validation_data, split
from labutils.widgets.overfit.fits import LAMBDAS
from tests.lessons.harness import load

lesson = load("01")
SEEDS = range(30)
UNDER, GOOD, OVER = "underfitting", "good fit", "overfitting"


def error(model, data):
    return model.error(data.X, data.y)


@cache
def errors(degree, lambda_=0, m=None, name="wave", noise=0.3):
    """Training errors and validation errors, one for each seed."""
    rows = []
    for seed in SEEDS:
        train, validation = make_data(name, m, noise, seed), make_validation_data(name, noise, seed)
        model = fit_polynomial(train.X, train.y, degree, lambda_, train.kind)
        rows.append([error(model, train), error(model, validation)])
    return np.transpose(rows)


def verdicts(widget, slider, values):
    found = []
    for value in values:
        setattr(widget, slider, value)
        found.append(widget.verdict)
    return found


def test_the_cars():
    cars, hidden, models = lesson["cars"], lesson["hidden_cars"], lesson["car_models"]
    lesson.says("has <<392>> cars", len(load_data("cars").y))
    lesson.says("keeps <<30>> at random", len(cars.y))
    assert models["degree 8"].predict([210]) < 0
    best = error(models["degree 2"], hidden)
    lesson.says("Its error of <<21.0>> is", best)
    lesson.says("miss by about <<4.6>> mpg", best**0.5)


def test_other_samples_of_cars_rank_the_degrees_alike():
    samples = [split(load_data("cars"), 362 / 392, seed) for seed in SEEDS]
    line, parabola, wiggly = (
        np.array([error(fit_polynomial(cars.X, cars.y, degree), hidden) for cars, hidden in samples])
        for degree in (1, 2, 8)
    )
    assert np.median(parabola) < np.median(line) < np.median(wiggly)
    assert np.mean(parabola < wiggly) >= 0.9


def test_rows_that_were_fitted_favour_a_high_degree():
    cars = load_data("cars")
    models = [fit_polynomial(cars.X, cars.y, degree) for degree in range(1, 9)]
    picks = [split(cars, 100 / 392, seed)[1] for seed in SEEDS]
    assert np.median([1 + np.argmin([error(model, pick) for model in models]) for pick in picks]) >= 6
    assert check("validation_after_fitting", "c").passed


def test_the_error_curves():
    training, validation = lesson["errors"].values()
    lesson.says(
        "to about <<80>> at degree 15. The training error there is <<0.027>>", validation[14], training[14]
    )
    lesson.says("Degree 4 comes close, with <<0.109>>", validation[3])
    new = lesson["validation"]
    lesson.says("about $0.3^2 = <<0.09>>$", np.mean((new.truth(new.X) - new.y) ** 2), rel=0.1)
    assert not np.isin(new.X, lesson["train"].X).any()


def test_training_error_falls_with_the_degree_while_validation_error_turns_back():
    training, validation = np.transpose([errors(degree) for degree in (1, 4, 9, 15)], (1, 0, 2))
    assert (np.diff(training, axis=0) <= 0).all()
    assert (validation[1] < validation[0]).all()
    assert (validation[1] < validation[3]).all()
    assert training[3].min() > 1e-4  # overfitting without a training error of zero
    assert (np.diff(np.mean(validation - training, axis=1)) > 0).all()  # ever more optimistic


def test_the_degree_slider():
    widget = lesson.widget("degree-slider")
    assert verdicts(widget, "degree", range(1, 16)) == [UNDER] * 2 + [GOOD] * 7 + [OVER] * 6
    widget.degree, x = 12, np.linspace(0, 1, 101)[:, None]
    assert np.argmax(np.abs(widget.model.predict(x) - lesson["train"].truth(x))) in (0, 100)


def test_a_high_degree_depends_on_the_sample_and_most_at_the_ends():
    samples, x = [make_data("wave", seed=seed) for seed in SEEDS], [0.01, 0.5, 0.99]
    low, high = (np.std([fit_polynomial(s.X, s.y, d).predict(x) for s in samples], axis=0) for d in (4, 12))
    assert (high > low).all()
    assert min(high[0], high[2]) > 3 * high[1]


def test_the_degree_slider_for_classes():
    widget = lesson.widget("class-slider")
    assert verdicts(widget, "degree", range(1, 11)) == [UNDER] + [GOOD] * 2 + [OVER] * 7
    widget.degree = 3
    assert (widget.model.predict(widget.X) != widget.y).any()
    lesson.says(
        "degree 4. The validation error leaps from <<0.29>> to more than 100", widget.validation_error
    )
    widget.degree = 4
    assert (widget.model.predict(widget.X) == widget.y).all()
    assert widget.validation_error > 100


@pytest.mark.filterwarnings("ignore::labutils.SeparationWarning")
def test_a_boundary_underfits_and_overfits_too_and_a_penalty_mends_it():
    line, right, twisted, mended = (errors(*model, name="bend")[1] for model in [(1,), (2,), (6,), (6, 1)])
    assert np.mean(right < line) >= 0.9
    assert (right < twisted).all()
    assert (mended < twisted).all()


def test_the_spam_filter_overfits_as_a_lightly_penalised_boundary_does():
    widget = lesson.widget("remedies")
    widget.kind, widget.degree, widget.lambda_ = "classification", 6, 0.01
    assert (widget.model.predict(widget.X) != widget.y).any()
    assert widget.verdict == OVER
    assert check("imperfect_training_score", "a").passed


@pytest.mark.parametrize("remedy", [{"m": 200}, {"degree": 3}, {"lambda_": 0.01}])
def test_each_remedy_cures_degree_15(remedy):
    before, after = errors(15)[1], errors(**{"degree": 15} | remedy)[1]
    assert (after < before).all()
    assert np.median(after) < min(0.2, np.median(before) / 100)


def test_more_examples_raise_the_training_error():
    few, many = (errors(15, m=m)[0][0] for m in (20, 200))
    lesson.says("falls from <<80>> to <<0.096>>", errors(15)[1][0], errors(15, m=200)[1][0])
    lesson.says("It rose from <<0.027>> to <<0.073>>", few, many)
    lesson.says("close in on the noise's <<0.09>>", lesson["train"].noise ** 2)
    assert (errors(15, m=200)[0] > errors(15)[0]).all()
    assert errors(15, m=200)[0].mean() < 0.09 < errors(15, m=200)[1].mean()


def test_dropping_the_cube_nearly_doubles_the_error():
    lesson.says("degree 3, with <<0.111>>", lesson["errors"]["validation"][2])
    assert 1.8 < lesson["errors"]["validation"][1] / lesson["errors"]["validation"][2] < 2


def test_a_penalty_rescues_degree_15_but_a_degree_that_suits_does_better():
    penalised = np.min([errors(15, lambda_)[1] for lambda_ in LAMBDAS], axis=0)
    suited = np.min([errors(degree)[1] for degree in range(1, 16)], axis=0)
    lesson.says("Over <<30>> samples", len(SEEDS))
    lesson.says(
        "error of <<0.122>>, while the best degree with no penalty has <<0.107>>",
        np.median(penalised),
        np.median(suited),
    )
    assert np.mean(suited < penalised) > 0.8


def test_the_good_range_of_lambda():
    found = verdicts(lesson.widget("remedies"), "lambda_", LAMBDAS)
    first, count = found.index(GOOD), found.count(GOOD)
    assert found == [OVER] * first + [GOOD] * count + ["can't tell"] + [UNDER] * (
        len(found) - first - count - 1
    )
    lesson.says("From about <<0.002>> to <<1>>. The top", LAMBDAS[first], LAMBDAS[first + count - 1])


def test_no_remedy_cures_a_line_and_too_much_of_one_underfits():
    widget, lowest = lesson.widget("remedies"), []
    widget.degree = 1
    for m in (20, 200):
        widget.act("m", m)
        for widget.lambda_ in LAMBDAS:
            assert widget.verdict == UNDER
            lowest.append(widget.validation_error)
    lesson.says("stays near <<0.25>> or above", min(lowest))
    for setting in [{"degree": 1, "m": 200}, {"degree": 1, "lambda_": 1}, {"degree": 2}]:
        assert errors(**setting)[1].min() > 0.17
    assert errors(15, lambda_=100)[1].min() > 0.25


@pytest.mark.parametrize(("x", "y"), [(0.75, 3.5), (0.72, 3.4), (0.72, 3.6), (0.78, 3.4), (0.78, 3.6)])
def test_a_stray_example_and_its_cure_wherever_the_click_lands(x, y):
    clean, strayed, shares = lesson.widget("remedies"), lesson.widget("remedies"), []
    strayed.add_point(x, y)
    for lambda_, verdict in [(0, OVER), (0.1, GOOD)]:
        clean.lambda_ = strayed.lambda_ = lambda_
        assert strayed.verdict == verdict
        (before,), (after,) = clean.model.predict([x]), strayed.model.predict([x])
        shares.append((after - before) / (y - before))
    assert shares == pytest.approx([0.5, 0.25], abs=0.12)
    lesson.says(
        "is about <<0.14>>, where it was <<0.11>> without",
        strayed.validation_error,
        clean.validation_error,
        rel=0.06,
    )


def test_the_unseen_curves_underfit_at_degree_3():
    assert all(curve[2] > 5 * curve[7] for curve in lesson["mystery_errors"].values())
    now, more_data, penalised, higher = (
        errors(*setting, "peak", 0.1)[1] for setting in [(3, 0, 40), (3, 0, 400), (3, 1, 40), (8, 0, 40)]
    )
    assert (higher < np.min([now, more_data, penalised], axis=0) / 2).all()
    assert check("diagnose_the_curves", "b").passed


def test_a_nearest_neighbour_scores_twice_the_noise():
    scores = []
    for seed in SEEDS[:10]:
        train, new = make_data("wave", 2000, seed=seed), make_validation_data("wave", seed=seed)
        model = KNeighborsRegressor(1).fit(train.X, train.y)
        assert (model.predict(train.X) == train.y).all()
        scores.append(np.mean((model.predict(new.X) - new.y) ** 2))
    noise = train.noise**2
    lesson.says("come down to the noise's <<0.09>>?", noise)
    lesson.says("near $<<0.09>> + <<0.09>> = <<0.18>>$", noise, noise, np.mean(scores))
