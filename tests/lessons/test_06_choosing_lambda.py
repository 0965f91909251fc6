"""Lesson 6's numbers, and its claims over many seeds."""

import numpy as np
import pytest

from labutils import cross_validate, fit_polynomial, learning_curve, make_data, make_validation_data
from labutils.exercises.catalogue.leakage import leak_free_error
from tests.lessons.harness import load

lesson = load("06")
NOISE = 0.09


def test_the_sizes_of_the_sets():
    lesson.says("lock <<40>> away", len(lesson["test"].y))
    lesson.says("leaves <<80>>", len(lesson["rest"].y))
    lesson.says(
        "with <<64>> rows to train on and <<16>> to judge by",
        sum(lesson["fold"] > 0),
        sum(lesson["fold"] == 0),
    )
    lesson.says(
        "<<156>> candidates (<<12>> degrees × <<13>> values",
        lesson["search"].errors.size,
        *lesson["search"].errors.shape,
    )
    lesson.says("tries that winner on <<1,000>> new rows", len(lesson["new_wave"].y))
    lesson.says("<<272>> more cars", len(lesson["future"].y))


def test_a_step_between_small_lambdas_can_matter_as_much_as_one_between_large():
    def change(data, low, high):
        errors = cross_validate(data.X, data.y, [12], [low, high]).errors[0]
        return abs(errors[1] - errors[0])

    samples = [make_data("wave", seed=seed) for seed in range(20)]
    assert np.mean([change(data, 0.001, 0.01) > change(data, 10, 100) for data in samples]) > 0.3


def test_the_winners_validation_error_is_optimistic_and_less_so_with_more_rows():
    def optimism(size):
        claimed, delivered = np.mean([lesson["winner_errors"](size, seed) for seed in range(100, 180)], 0)
        return delivered - claimed

    few, many = optimism(5), optimism(50)
    assert few > 0.03
    assert few > 3 * abs(many)
    lesson.says("gives an error of <<0.09>>", lesson["new_wave"].noise ** 2)
    claimed, delivered = (means[0] for means in lesson["scores"].values())
    lesson.says("claims <<0.083>>, and on new rows it delivers <<0.136>>", claimed, delivered)


def test_the_map_has_a_broad_valley_in_which_the_star_moves():
    search, rest = lesson["search"], lesson["rest"]
    near = search.errors < 1.1 * search.best_error
    assert near.sum() > 30
    assert not near[0].any()
    assert not near[:, -1].any()
    assert np.median(search.errors[7:, :5]) > 3 * search.best_error
    others = [cross_validate(rest.X, rest.y, search.degrees, search.lambdas, seed=seed) for seed in range(6)]
    assert len({(other.best_degree, other.best_lambda) for other in others}) > 1


def test_the_walk_on_the_map():
    widget = lesson.widget("map-widget")

    def errors_at(degree, lambdas):
        widget.degree, errors = degree, []
        for widget.lambda_ in lambdas:
            errors.append((widget.validation_error, widget.verdict))
        return errors

    lesson.says("used <<1,000>> made-up", len(make_validation_data().y))
    stops = widget.state.stops["lambda_"].values
    errors = np.array([error for error, _ in errors_at(12, stops)])
    lesson.says("From <<0.995>> to <<0.106>>", errors[0], errors.min())
    unpenalised = {degree: errors_at(degree, [0])[0][0] for degree in range(1, 13)}
    for error in (unpenalised[5], unpenalised[6], min(unpenalised.values())):
        lesson.says("degrees 5 and 6 give <<0.107>>", error)
    errors, verdicts = zip(*errors_at(2, stops), strict=True)
    lesson.says("degree 2 manages is about <<0.19>>, and it underfits at every", min(errors))
    assert set(verdicts) == {"underfitting"}


def test_more_rows_help_the_flexible_model_only():
    for seed in range(8):
        data = make_data("wave", 500, seed=seed)
        line, curve = (learning_curve(data.X, data.y, [20, 50, 400], d, 0.1, folds=10) for d in (1, 9))
        assert line.validation_errors[2] > max(0.9 * line.validation_errors[1], 2.5 * NOISE)
        assert curve.validation_errors[0] > 1.5 * curve.train_errors[0]
        assert curve.train_errors[0] < curve.train_errors[2]
        assert [curve.train_errors[2], curve.validation_errors[2]] == pytest.approx([NOISE] * 2, rel=0.2)


def test_under_a_strong_penalty_the_training_error_falls_as_rows_are_added():
    for seed in range(8):
        data = make_data("wave", 500, seed=seed)
        few, many = learning_curve(data.X, data.y, [20, 400], 9, 30, folds=10).train_errors
        assert many < few


def test_the_leak_on_show():
    given = lesson["genes"], lesson["outcome"], lesson["patient_fold"], 10, 10
    lesson.says("<<60>> patients and <<2,000>> gene readings", *lesson["genes"].shape)
    assert lesson["analysts_error"](*given) < np.mean(lesson["outcome"] ** 2) / 2
    lesson.says("with no leak gives <<1.43>>", leak_free_error(*given))


def test_choosing_on_all_rows_predicts_pure_noise_and_scaling_on_them_does_not():
    errors = []
    for seed in range(1, 26):
        rng = np.random.default_rng(seed)
        given = rng.normal(size=(60, 2000)), rng.normal(size=60), lesson["patient_fold"], 10, 10
        leaky, honest = lesson["analysts_error"](*given), leak_free_error(*given)
        errors.append([leaky, honest, leak_free_error(*given, scaled_by=("all", "all"))])
    leaky, honest, scaled_on_all = np.mean(errors, axis=0)
    assert leaky < 0.5
    assert honest > 1.1
    assert scaled_on_all == pytest.approx(honest, rel=0.01)


def test_the_final_errors():
    test = lesson["final"].error(lesson["test"].X, lesson["test"].y)
    lesson.says("the test error, <<16.6>>", test)
    lesson.says("about <<4>> miles per gallon out", test**0.5)


def test_on_another_deal_any_of_the_three_errors_may_be_the_lowest():
    cars, lowest = lesson["cars"], []
    for seed in range(30):
        rest, *others = map(cars.take, np.split(np.random.default_rng(seed).permutation(392), [80, 120]))
        search = cross_validate(rest.X, rest.y, lesson["degrees"], lesson["lambdas"])
        final = fit_polynomial(rest.X, rest.y, search.best_degree, search.best_lambda)
        lowest.append(np.argmin([search.best_error, *(final.error(rows.X, rows.y) for rows in others)]))
    assert np.bincount(lowest, minlength=3).min() >= 3


def test_either_remedy_gets_most_of_the_way_and_which_is_best_depends_on_the_curve():
    def error(data, new, degrees, lambdas):
        search = cross_validate(data.X, data.y, degrees, lambdas)
        return fit_polynomial(data.X, data.y, search.best_degree, search.best_lambda).error(new.X, new.y)

    degrees, lambdas = lesson["degrees"], lesson["lambdas"]
    plans = [(degrees, 0), (12, lambdas), (degrees, lambdas)]
    for name, best_plan in [("wave", 0), ("peak", 2)]:
        new = make_validation_data(name, seed=1)
        samples = [make_data(name, 40, seed=seed) for seed in range(100, 180)]
        medians = [np.median([error(data, new, *plan) for data in samples]) for plan in plans]
        assert np.argmin(medians) == best_plan
        assert max(medians) < 1.15 * min(medians)
