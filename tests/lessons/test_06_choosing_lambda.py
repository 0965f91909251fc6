"""Lesson 6's numbers, and its claims over many seeds."""

import numpy as np
import pytest

from labutils import cross_validate, fit_polynomial, learning_curve, make_data, make_validation_data
from labutils.exercises.catalogue.leakage import leak_free_error
from tests.lessons.harness import load

lesson = load("06")
NOISE = 0.09


def test_the_sizes_of_the_sets():
    sizes = [len(lesson[name].y) for name in ("train", "validation", "test")]
    lesson.says("all three with <<120>> cars", sum(sizes))
    lesson.says("only <<120>> cars have been measured", sum(sizes))
    lesson.says("We have <<80>> to share", len(lesson["rest"].y))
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
    lesson.says("has <<272>> more cars", len(lesson["future"].y))


def test_the_first_curve_is_the_ordinary_picture():
    training, validation = map(np.array, lesson["curve"].values())
    assert np.all(np.diff(training) > 0)
    assert np.all(validation > training)
    assert min(validation[0], validation[-1]) > 2 * validation.min()
    at = dict(zip(lesson["lambdas"].round(4), validation, strict=True))
    assert at[0.01] - at[0.1] > at[100] - at[10]


def test_the_winners_validation_error_is_optimistic_and_less_so_with_more_rows():
    def optimism(size):
        claimed, delivered = np.mean([lesson["winner_errors"](size, seed) for seed in range(100, 180)], 0)
        return delivered - claimed

    few, many = optimism(5), optimism(50)
    assert few > 0.03
    assert few > 3 * abs(many)
    lesson.says("noise has variance <<0.09>>", lesson["new_wave"].noise ** 2)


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

    lesson.says(
        "for <<20>> rows of the wave, judged on <<1,000>> others",
        len(widget.y),
        len(make_validation_data().y),
    )
    stops = widget.state.stops["lambda_"].values
    errors = np.array([error for error, _ in errors_at(12, stops)])
    lowest = np.array(stops)[errors.round(3) == errors.min().round(3)]
    lesson.says(
        "From <<0.995>> to <<0.106>>, for any $\\lambda$ from about <<0.006>> to <<0.2>>",
        errors[0],
        errors.min(),
        lowest[0],
        lowest[-1],
    )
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


def test_the_premises_of_the_questions():
    lesson.says("the other <<19>> ideas", 20 - 1)


def test_the_leak_on_show():
    given = lesson["genes"], lesson["outcome"], lesson["patient_fold"], 10, 10
    lesson.says("<<60>> patients and <<2,000>> gene readings", *lesson["genes"].shape)
    assert lesson["analysts_error"](*given) < np.mean(lesson["outcome"] ** 2) / 2
    lesson.says("the mended function gives <<1.43>>", leak_free_error(*given))
    lesson.says("Among <<2,000>> random columns", lesson["genes"].shape[1])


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
    test, future = (lesson["final"].error(lesson[name].X, lesson[name].y) for name in ("test", "future"))
    lesson.says("a typical prediction is about <<4>> mpg out", test**0.5)
    assert test < lesson["search"].best_error < future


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
