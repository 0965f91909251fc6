"""Lesson 12. Long runs differ between machines, so their numbers are held loosely."""

from functools import cache

import numpy as np
import pytest

import labutils as lab
from labutils.network import Adam
from labutils.widgets.network.runs import LAMBDAS
from tests.lessons.harness import load

lesson = load("12")


def error(model, data):
    return model.error(data.X, data.y)


@cache
def errors_by_cure(name):
    """On rows that chose nothing, for 20 samples."""
    found = {}
    for seed in range(20):
        data, validation = lab.make_data(name, seed=seed), lab.make_validation_data(name, seed=seed)
        run = lab.NetworkTrainer(data.X, data.y, seed=seed)
        checks = [run.train(10) for _ in range(30)]
        best, _ = lab.EXERCISES["stop_early"].solution([error(each, validation) for each in checks], 5)
        models = {
            "none": run.train(1000 - run.steps),
            "penalty": lab.fit_network(data.X, data.y, lambda_=1 if name == "bend" else 0.3, seed=seed),
            "stopping": checks[best],
            "dropout": lab.fit_network(data.X, data.y, dropout=0.5, seed=seed),
        }
        if name == "wave":
            models["polynomial"] = lab.fit_polynomial(data.X, data.y, 12)
        test = lab.make_validation_data(name, seed=100 + seed)
        for cure, model in models.items():
            found.setdefault(cure, []).append(error(model, test))
    return found


def row(cure):
    """For each data set: the median error, and the number of samples on which the cure helped."""
    for found in map(errors_by_cure, ("bend", "wave")):
        yield from (np.median(found[cure]), np.sum(np.less(found[cure], found["none"])))


def test_the_table_of_cures():
    lesson.says("steps|<<1.7>>|<<0.15>>|", *list(row("none"))[::2], rel=0.06)
    lesson.says("|<<0.25>> (<<20>>)|<<0.12>> (<<18>>)|", *row("penalty"), rel=0.06)
    lesson.says("|<<0.25>> (<<20>>)|<<0.11>> (<<20>>)|", *row("stopping"), rel=0.06)
    lesson.says("|<<0.47>> (<<19>>)|<<0.13>> (<<14>>)|", *row("dropout"), rel=0.08)
    lesson.says("scores <<0.61>>", np.median(errors_by_cure("wave")["polynomial"]))
    lesson.says("alone gives <<0.09>>", lab.make_data("wave").noise ** 2)


def test_the_first_run_is_best_early_and_ends_with_every_point_right():
    widget = lesson.widget("first-widget")
    lesson.says("Near step <<40>>", widget.best_step)
    widget.step = 1000
    assert np.array_equal(widget.model.predict(widget.X), widget.y)
    assert widget.model.weight_count > 1000


def test_the_best_lambda_makes_the_last_step_as_good_as_any():
    widget, errors = lesson.widget("penalty-widget"), []
    for widget.lambda_ in LAMBDAS:
        errors.append(widget.validation_error)
    assert (lesson["size"](widget.model), widget.verdict) == (pytest.approx(0, abs=0.01), "underfitting")
    lesson.says(r"$\lambda = <<1>>$. The pockets", LAMBDAS[np.argmin(errors)])
    widget.lambda_, widget.stop_early = 1, True
    assert min(errors) < 1.05 * widget.validation_error


def test_dropout_only_slows_the_climb_and_more_points_beat_stopping():
    widget = lesson.widget("compare-widget")
    plain = widget.validation_error
    widget.dropout = 0.5
    last = widget.validation_error
    widget.stop_early = True
    assert 1.5 * widget.validation_error < last < plain / 2
    widget.dropout = 0
    stopped = widget.validation_error
    widget.stop_early = False
    widget.act("m", 1000)
    assert widget.validation_error < stopped


@pytest.mark.parametrize("seed", range(4))
def test_more_steps_and_a_smaller_lambda_both_grow_the_weights_through_a_valley(seed):
    data, validation = lab.make_data("bend", seed=seed), lab.make_validation_data("bend", seed=seed)
    run = lab.NetworkTrainer(data.X, data.y, seed=seed)
    by_step = [run.train(step - run.steps) for step in (10, 40, 200, 500)]
    by_lambda = [lab.fit_network(data.X, data.y, lambda_=each, steps=500) for each in (10, 1, 0.1, 0)]
    for path in (by_step, by_lambda):
        assert np.all(np.diff([lesson["size"](model) for model in path]) > 0)
        assert np.argmin([error(model, validation) for model in path]) in (1, 2)
    if seed == 0:
        assert 3.5 < error(by_step[3], validation) / error(by_step[1], validation) < 4


def test_under_adam_the_penalty_shrinks_the_quiet_weight_faster():
    w, adam = np.ones(2), Adam(2, alpha=0.01)
    for step in range(50):
        w -= adam.step(np.array([1, 0.001]) * (-1) ** step + 0.01 * w)
    assert 1 - w[1] > 5 * (1 - w[0]) > 0


def test_the_whole_network_does_as_well_as_the_mean_of_its_thinned_ones():
    loss, thinned = lesson["log_loss"], np.array(lesson["thinned_logits"])
    assert loss(thinned.mean(axis=0)) < 0.9 * loss(thinned)
    assert error(lesson["whole"], lesson["validation"]) == pytest.approx(loss(thinned.mean(axis=0)), rel=0.1)
