"""Lesson 11's numbers, and its claims over many samples."""

import numpy as np
import pytest
from sklearn.model_selection import GroupKFold

from labutils import EXERCISES, check, cross_validate, fit_polynomial, make_data, make_validation_data, split
from tests.lessons.harness import load

lesson = load("11")
SEEDS = range(30)


def error(model, data):
    return model.error(data.X, data.y)


def forecast_error(degree):
    return error(fit_polynomial(lesson["past"].X, lesson["past"].y, degree), lesson["future"])


def test_the_two_widgets():
    widget, promises = lesson.widget("past-slider"), []
    for widget.degree in range(1, 16):
        promises.append(widget.validation_error)
    assert 0.9 < min(promises) < max(promises) < 1.4
    lesson.says("Degree <<3>> is the lowest, with <<0.909>>", 1 + np.argmin(promises), min(promises))
    widget, delivered = lesson.widget("future-slider"), []
    for widget.degree in range(1, 16):
        delivered.append(widget.validation_error)
    lesson.says("its error is <<4.9>>", delivered[2])
    lesson.says("degree 9 is about <<60,000>>", delivered[8], rel=0.02)
    lesson.says("line does best, with <<1.6>>", min(delivered))
    assert np.argmin(delivered) == 0
    assert (len(lesson["future"].y), lesson["future"].X.min() > lesson["past"].X.max()) == (36, True)


def test_random_folds_always_fool_a_forecast():
    past = lesson["past"]
    searches = [cross_validate(past.X, past.y, range(1, 13), 0, seed=seed) for seed in SEEDS]
    assert all(forecast_error(search.best_degree) > 7 * search.best_error for search in searches)
    lesson.says(
        "promise <<1.0>> and get <<8.9>>", searches[3].best_error, forecast_error(searches[3].best_degree)
    )
    assert 0.25 < np.mean([search.best_degree == 12 for search in searches]) < 0.45
    lesson.says("whose error is about <<200,000>>", forecast_error(12), rel=0.02)


def test_forward_folds_of_any_length_choose_a_safe_forecast():
    past = lesson["past"]
    search = cross_validate(past.X, past.y, range(1, 13), 0, folds=lesson["forward_folds"])
    lesson.says("promise <<2.0>> and get <<1.6>>", search.best_error, forecast_error(search.best_degree))
    for months in range(12, 31, 3):
        starts = 151 - months * np.arange(1, 5)
        folds = [(np.arange(start), np.arange(start, start + months)) for start in starts]
        assert cross_validate(past.X, past.y, range(1, 13), 0, folds=folds).best_degree <= 2


def test_the_concrete():
    concrete, by_row, by_mix = lesson["concrete"], lesson["by_row"], lesson["by_mix"]
    lesson.says("has <<1,030>> crushing tests", len(concrete.y))
    lesson.says("only <<427>> mixes", len(np.unique(concrete.X[:, :7], axis=0)))
    assert (
        len(set(concrete.groups))
        == len(set(zip(concrete.groups, map(tuple, concrete.X[:, :7]), strict=True)))
        == 427
    )
    on_new_mixes = by_mix.errors.flat[by_row.errors.argmin()]
    lesson.says("promise <<21>>, and their choice scores <<98>>", by_row.best_error, on_new_mixes)
    lesson.says("a simpler model, with <<43>>", by_mix.best_error)
    assert np.mean([np.sum(concrete.groups == mix) > 1 for mix in concrete.groups]) > 0.7


@pytest.mark.parametrize("seed", range(1, 4))
def test_other_folds_of_the_concrete_agree(seed):
    X, y, mixes = lesson["concrete"].X, lesson["concrete"].y, lesson["concrete"].groups
    by_row = cross_validate(X, y, [1, 2, 3, 4], lesson["lambdas"], seed=seed)
    folds = GroupKFold(5, shuffle=True, random_state=seed)
    by_mix = cross_validate(X, y, [1, 2, 3, 4], lesson["lambdas"], folds=folds, groups=mixes)
    assert by_mix.errors.flat[by_row.errors.argmin()] > max(1.8 * by_row.best_error, by_mix.best_error)


def test_the_winner_is_optimistic_and_nesting_is_not():
    promised, got = np.mean(lesson["promised"]), np.mean(lesson["got"])
    lesson.says("promise <<1.05>> on average, and get <<1.30>>", promised, got)
    lesson.says("searches <<48>> settings", lesson["search"].errors.size)
    settings = lesson["search"].degrees, lesson["search"].lambdas
    samples = [make_data("wave", 20, 1, seed) for seed in range(40)]
    nested = np.mean(
        [EXERCISES["nested_error"].solution(s.X, s.y, np.arange(20) % 5, *settings) for s in samples]
    )
    lesson.says("this averages <<1.39>>", nested)
    assert 0 < nested - got < got - promised


def test_a_penalty_steadies_the_bootstrap_on_other_cars():
    def spreads(cars, lambda_):
        models = [fit_polynomial(cars.X[rows], cars.y[rows], 5, lambda_) for rows in lesson["resamples"][:40]]
        curves = [model.predict([100, 230]) for model in models]
        return np.max(lesson["spread"]([model.w for model in models])), *lesson["spread"](curves)

    samples = [split(lesson["all_cars"], 362 / 392, seed)[0] for seed in range(8)]
    plain, penalised = (np.array([spreads(cars, lambda_) for cars in samples]) for lambda_ in (0, 1))
    assert (plain[:, 0] > 3 * penalised[:, 0]).all()
    assert (plain[:, 2] > np.maximum(10 * plain[:, 1], 2 * penalised[:, 2])).all()
    assert np.mean([len(set(rows)) for rows in lesson["resamples"]]) / 30 == pytest.approx(2 / 3, abs=0.04)


def test_bagging_helps_a_nearest_neighbour_and_harms_a_wild_polynomial():
    alone, bagged = (np.mean((lesson[name] - lesson["new_wave"].y) ** 2) for name in ("alone", "bagged"))
    lesson.says("from <<0.143>> to <<0.112>>", alone, bagged)

    def ratio(predict, seed):
        wave, new = make_data("wave", 30, seed=seed), make_validation_data("wave", seed=seed)
        bagged = np.mean([predict(wave.take(rows), new.X) for rows in lesson["resamples"][:30]], axis=0)
        return np.mean((bagged - new.y) ** 2) / np.mean((predict(wave, new.X) - new.y) ** 2)

    def polynomial(degree):
        return lambda data, X: fit_polynomial(data.X, data.y, degree).predict(X)

    assert max(ratio(lesson["nearest_target"], seed) for seed in range(10)) < 1
    assert min(ratio(polynomial(15), seed) for seed in range(10)) > 1
    assert [ratio(polynomial(1), seed) for seed in range(10)] == pytest.approx([1] * 10, abs=0.05)


def test_the_interval_covers_what_it_promises_whatever_the_noise():
    assert np.mean(lesson["covered"]) == pytest.approx(0.9, abs=0.01)
    assert len(lesson["sizes"]) == 99
    rng, interval = np.random.default_rng(0), EXERCISES["conformal_interval"].solution
    for n, coverage in [(9, 0.8), (19, 0.9), (12, 0.5)]:
        highs = np.array([interval(np.zeros(n), rng.standard_cauchy(n), 0, coverage)[1] for _ in range(3000)])
        assert coverage - 0.01 < np.mean(2 / np.pi * np.arctan(highs)) < coverage + 1 / (n + 1)


def test_an_interval_from_the_past_fails_the_future():
    future, covered = lesson["future"], []
    for seed in SEEDS:
        training, held = split(lesson["past"], 0.3, seed)
        model = fit_polynomial(training.X, training.y, 4)
        low, high = EXERCISES["conformal_interval"].solution(
            model.predict(held.X), held.y, model.predict(future.X), 0.9
        )
        covered.append(np.mean((low <= future.y) & (future.y <= high)))
    assert np.mean(covered) < 0.5
    assert check("interval_for_a_forecast", "c").passed
