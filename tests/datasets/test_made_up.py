import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import kstest

import labutils as lab


@pytest.mark.parametrize(
    "curve",
    [
        np.sqrt,
        math.sqrt,
        lambda x: x**0.5 if x > 0 else 0,
        lambda x, power=0.5: x**power,
        np.vectorize(math.sqrt),
    ],
)
def test_a_curve_may_be_written_for_arrays_or_for_numbers(curve):
    data = lab.make_data(curve, m=30, noise=0)
    assert_allclose(data.y, data.X[:, 0] ** 0.5)
    assert lab.overfit_example(data=curve, noise=0, degree=1).verdict == "underfitting"


@pytest.mark.parametrize("boundary", [lambda a, b: a - b, lambda a, b: a > b])
def test_a_function_of_two_inputs_is_a_boundary(boundary):
    data = lab.make_validation_data(boundary, noise=0)
    assert_array_equal(data.y, data.X[:, 0] > data.X[:, 1])
    assert lab.overfit_example(data=boundary, lambda_=1).verdict == "good fit"


def test_a_function_gives_the_same_sample_as_its_name():
    assert_allclose(lab.make_data(lambda x: 1 + 2 * x, seed=3).y, lab.make_data("line", seed=3).y)
    assert_array_equal(lab.make_data(lambda x: 2, noise=0).y, 2)


@pytest.mark.parametrize(
    ("function", "words"),
    [(lambda: 1, "takes 0"), (lambda x: np.log(x - 0.5), "must be finite"), (lambda x: x[:3], "shape")],
)
def test_a_bad_function_is_explained(function, words):
    with pytest.raises((TypeError, ValueError), match=words):
        lab.make_data(function)


def test_random_x_is_uniform_and_leaves_gaps_that_even_x_does_not():
    def widest_gap(spacing, seed):
        return np.diff(np.sort(lab.make_data(seed=seed, spacing=spacing).X[:, 0])).max()

    assert all(widest_gap("even", seed) < 0.1 for seed in range(50))
    assert np.median([widest_gap("random", seed) for seed in range(50)]) > 0.12
    assert kstest(lab.make_data(m=2000, spacing="random").X[:, 0], "uniform").pvalue > 0.01


@pytest.mark.parametrize("name", ["peak", "ripple"])
def test_more_made_up_rows_keep_the_earlier_ones(name):
    few, many = lab.make_data(name, 15, seed=3), lab.make_data(name, 400, seed=3)
    assert_array_equal(np.c_[few.X, few.y], np.c_[many.X, many.y][:15])
