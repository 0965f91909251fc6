import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.preprocessing import StandardScaler

import labutils as lab


def test_scaling_matches_scikit_learn():
    X = np.random.default_rng(0).normal(7, [1, 1e6, 0], size=(9, 3))
    assert_allclose(lab.standardise(X), StandardScaler().fit_transform(X), atol=1e-12)
    assert_allclose(lab.Scaler.fit([1, 3]).transform([5]), [3])


def test_too_many_terms_are_refused_at_once():
    with pytest.raises(ValueError, match=r"30,045,014 terms.*Lower the degree"):
        lab.fit_polynomial(np.eye(20), np.ones(20), 10)


def test_an_overflow_is_blamed_on_the_power():
    with pytest.raises(ValueError, match="too large to raise to the power 9"):
        lab.polynomial_features([1, 1e40], 9)
    with pytest.raises(ValueError, match="too large to raise to the power 9"):
        lab.fit_polynomial(range(12), range(12), 9).predict([1e40])
