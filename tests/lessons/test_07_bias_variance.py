"""Lesson 7's numbers, and its claims over many seeds."""

import inspect

import numpy as np
import pytest
from numpy.testing import assert_allclose

from labutils import bias_variance, fit_polynomial, make_data
from labutils.exercises.catalogue.shrinkage import best_shrinkage
from tests.lessons.harness import load

lesson = load("07")
NOISE = 0.09


def test_the_garages():
    A, B, _ = (fit_polynomial(garage.X, garage.y, 6).predict([150])[0] for garage in lesson["garages"])
    lesson.says("one garage predicts <<13>> mpg and another <<46>>", A, B)
    lines = [fit_polynomial(garage.X, garage.y, 1).predict([150])[0] for garage in lesson["garages"]]
    lesson.says("with <<14>> to <<20>> mpg for a car of 150", min(lines), max(lines))
    assert np.abs(lesson["garages"][1].X - 175).min() > 35  # B's gap


def test_lines_through_cars_share_a_fault_and_curves_disagree():
    cars, rng = lesson["cars"], np.random.default_rng(0)
    samples = [cars.take(rng.choice(len(cars.y), 20, replace=False)) for _ in range(100)]
    lines, curves = (
        np.array([fit_polynomial(s.X, s.y, d).predict([150, 210]) for s in samples]) for d in (1, 6)
    )
    assert np.mean(lines[:, 1] < cars.y[cars.X[:, 0] >= 195].mean()) > 0.9
    assert curves[:, 0].var() > 10 * lines[:, 0].var()


def test_the_first_widget():
    widget, samples = lesson.widget("resampled"), inspect.signature(bias_variance).parameters["samples"]
    lesson.says("to <<200>> **samples**", samples.default)
    lesson.says("set of <<20>> rows", len(make_data().y))
    lesson.says(
        "(variance <<0.013>>) and are all wrong in the same way (bias² <<0.165>>)",
        widget.variance,
        widget.bias_squared,
    )
    widget.degree = 9
    assert widget.bias_squared < 0.0005
    lesson.says("and the variance is <<0.297>>", widget.variance)
    lesson.says("even spacing gave <<0.297>>", widget.variance)
    unpenalised, errors, stops = widget.variance, {}, widget.state.stops["lambda_"].values
    for widget.lambda_ in stops:
        errors[widget.lambda_] = widget.bias_squared + widget.variance
    widget.lambda_ = min(errors, key=errors.get)
    lesson.says("to <<0.3>> takes the variance from <<0.297>>", widget.lambda_, unpenalised)
    lesson.says("to <<0.040>>, while bias² rises only to <<0.007>>", widget.variance, widget.bias_squared)
    widget.lambda_ = 1
    lesson.says(
        "dropped to <<0.032>>, and bias² has risen to <<0.020>>", widget.variance, widget.bias_squared
    )
    widget.lambda_ = 100
    lesson.says("By $\\lambda = 100$ the fits are much too flat, and bias² is <<0.222>>", widget.bias_squared)


def test_the_cross_terms_vanish():
    f, t, y = lesson["f"], lesson["t"], lesson["y"]
    P, Q, R = f.mean() - t, f - f.mean(), t - y
    for product in (P * Q, P * R, Q * R):
        assert abs(product.mean()) < 3 * product.std() / len(f) ** 0.5
    assert f.max() < t
    wave = bias_variance("wave", 1, 0)
    lesson.says("crest near $x = <<0.3>>$", wave.x[wave.truth.argmax()])
    assert wave.truth.max() < 4


def test_the_parts_add_up():
    parts = bias_variance("wave", [1, 2, 3, 5, 7, 9], 0)
    assert_allclose(parts.bias_squared + parts.variance + NOISE, parts.error, rtol=0.01)


@pytest.mark.parametrize("seed", range(1, 5))
def test_degree_and_lambda_trade_bias_for_variance(seed):
    result = bias_variance("wave", [1, 3, 9], [0, 0.3, 10, 1000], seed=seed)
    assert_allclose(result.error, result.bias_squared + result.variance + NOISE, rtol=0.03)
    assert result.bias_squared[0, 0] > 20 * result.bias_squared[1, 0]
    assert np.all(np.diff(result.variance[:, 0]) > 0)
    assert np.all(np.diff(result.variance[2]) < 0)
    assert np.all(np.diff(result.bias_squared[2]) > 0)
    assert result.error[2].argmin() == 1


def test_some_shrinking_always_helps_an_unbiased_method():
    for seed in range(20):
        rng = np.random.default_rng(seed)
        truth, scatter = rng.normal(size=5), rng.normal(size=(30, 5))
        scatter -= scatter.mean(axis=0)
        (c, error), (wilder_c, _) = (best_shrinkage(truth + size * scatter, truth, 0) for size in (1, 2))
        assert 0 < wilder_c < c < 1
        assert error < np.mean(scatter**2)


@pytest.mark.parametrize(("t", "V"), [(2, 1), (-0.5, 3)])
def test_the_best_factor_at_one_point(t, V):
    c, fits = np.linspace(0, 1, 1001), t + np.sqrt(V) * np.array([[-1], [1]])
    errors = np.mean((c * fits - t) ** 2, axis=0)
    assert_allclose(errors, (c - 1) ** 2 * t**2 + c**2 * V)
    assert c[errors.argmin()] == pytest.approx(t**2 / (t**2 + V), abs=0.001)


def test_more_rows_remove_variance_and_leave_bias():
    for seed in range(1, 4):
        few, some, many = (bias_variance("wave", 2, 0, m=m, seed=seed) for m in (4, 40, 400))
        assert min(few.bias_squared.item(), few.variance.item(), many.bias_squared.item()) > NOISE
        assert many.bias_squared == pytest.approx(some.bias_squared, rel=0.05)
        assert 7 < some.variance.item() / many.variance.item() < 15


def test_the_question_on_ten_times_the_rows():
    bias_squared, variance, noise = 2, 10, 4
    total = bias_squared + variance + noise
    lesson.says("bias² 2, variance 10 and noise 4, for an expected error of <<16>>", total)
    lesson.says("About <<1.6>>", total / 10)
    lesson.says("**c.** About <<7>>", bias_squared + variance / 10 + noise)
    lesson.says("About <<16>>", total)


def test_the_widget_with_random_x():
    widget, even = lesson.widget("random-x"), bias_variance("wave", [3, 9], [0, 1]).variance
    lesson.says("a variance of <<0.020>>", even[0, 0])
    lesson.says("It has doubled, to <<0.040>>", widget.variance)
    widget.degree = 9
    assert 1000 < widget.variance < 10_000
    widget.lambda_ = 1
    lesson.says("the variance falls to <<0.33>>. That is still about ten times", widget.variance)
    assert widget.variance / even[1, 1] == pytest.approx(10, rel=0.1)


@pytest.mark.parametrize("seed", range(1, 5))
def test_random_x_adds_variance_at_the_ends_and_a_penalty_removes_most(seed):
    even, random = (bias_variance("wave", 9, [0, 1], seed=seed, spacing=each) for each in ("even", "random"))
    assert random.variance[0, 0] > 100 * max(even.variance[0, 0], random.variance[0, 1])
    assert random.variance[0, 1] > even.variance[0, 1]
    assert random.x[random.fits[0, 0].var(axis=0).argmax()] in (0, 1)


def test_the_double_descent_on_show():
    errors = dict(zip(lesson["degrees"], lesson["medians"]["λ = 0"], strict=True))
    assert (min(errors, key=errors.get), max(errors, key=errors.get)) == (3, 19)
    lesson.says("a second time, to <<0.14>>", errors[80])
    lesson.says("cubic's <<0.11>>", errors[3])
    lesson.says("climbs to about <<7>> million at the threshold", errors[19] / 1e6)
    lesson.says(
        "At degree 19, a polynomial has <<20>> parameters, just enough to pass through 20 examples",
        lesson["legendre_features"](np.zeros((1, 1)), 19).size,
    )
    sample = lesson["samples"][0]
    for name in ("degree 19", "degree 80"):
        assert_allclose(lesson["legendre_fits"][name](sample.X), sample.y, atol=1e-6)


def test_a_legendre_feature_of_high_degree_is_mostly_small():
    low, high = (np.median(np.abs(values)) for values in lesson["two_features"].values())
    assert high < low / 3


def test_double_descent_needs_the_legendre_features_and_a_penalty_removes_its_peak():
    samples, new = lesson["samples"][100:125], lesson["new"].take(slice(300))

    def error(degree, lambda_):
        fits = [lesson["fit_legendre"](data, degree, lambda_) for data in samples]
        return np.median([np.mean((fit(new.X) - new.y) ** 2) for fit in fits])

    cubic, before, peak, after, far = (error(degree, 0) for degree in (3, 17, 19, 21, 80))
    assert peak > 10 * max(before, after)
    assert cubic < far < 2 * NOISE
    assert max(error(degree, 1) for degree in (15, 19, 23)) < 2 * NOISE
    assert np.median([fit_polynomial(data.X, data.y, 80).error(new.X, new.y) for data in samples]) > 1000
