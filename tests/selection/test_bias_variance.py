import numpy as np
import pytest
from numpy.testing import assert_allclose

from labutils import (
    bias_variance,
)
from labutils.datasets.made_up import sample
from tests.references import reference_polynomial


def test_bias_and_variance_equal_those_of_scikit_learns_fits():
    result = bias_variance("peak", [6, 2], [0.5, 0], m=15, noise=0.2, samples=25, seed=3)
    sets = [sample("peak", 15, 0.2, 3, stream=k) for k in range(25)]
    x = result.x[:, None]
    for i, j in np.ndindex(2, 2):
        model = reference_polynomial("regression", result.degrees[i], result.lambdas[j])
        fits = np.array([model.fit(data.X, data.y).predict(x) for data in sets])
        assert_allclose(result.fits[i, j], fits[:20], atol=1e-8)
        mirrored = [model.fit(data.X, 2 * data.truth(data.X) - data.y).predict(x) for data in sets]
        mean = np.mean([*fits, *mirrored], axis=0)  # in which the noise cancels
        assert_allclose(result.mean_fit[i, j], mean, atol=1e-8)
        assert_allclose(result.variance[i, j], np.mean((fits - mean) ** 2))
        assert_allclose(result.bias_squared[i, j], np.mean((mean - sets[0].truth(x)) ** 2))


def test_the_variance_of_wild_fits_is_not_taken_for_bias():
    result = bias_variance("wave", 15, 0, samples=50)
    assert result.bias_squared.item() < 1e-6 < 100 < result.variance.item()


def test_a_constant_fit_to_a_line_has_the_textbook_bias_and_variance():
    result = bias_variance("line", 0, 0, m=50, noise=2, samples=1000)
    assert result.noise == 4
    assert result.bias_squared.item() == pytest.approx(4 / 12, rel=0.03)  # the variance of 2x
    assert result.variance.item() == pytest.approx(4 / 50, rel=0.12)  # that of a mean of 50 noises


def test_the_error_is_measured_and_the_parts_add_up_to_it():
    result = bias_variance("wave", [1, 3, 9], [0, 1, 1e10])
    total = result.bias_squared + result.variance + result.noise
    assert_allclose(result.error, total, rtol=0.03)
    assert np.all(np.abs(result.error - total) > 1e-8)
