import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

import labutils as lab
from labutils.solvers.gram_ridge import gram_suits


@pytest.mark.parametrize("seed", range(4))
def test_collinear_columns_get_the_weights_of_an_svd_down_to_the_least_lambda(seed):
    random = np.random.default_rng(seed)
    dummies = [code[:, None] == np.arange(30) for code in random.zipf(1.5, (3, 300)) % 30]
    powers = lab.polynomial_features(random.random(300), 15)
    X = np.column_stack([*dummies, dummies[0], powers, np.ones(300)])
    y, lambdas = X @ random.normal(size=X.shape[1]) + random.normal(size=300), np.array([4e-5, 1, 1e4])
    assert gram_suits(X, lambdas)
    assert not gram_suits(X, lambdas / 2)
    for w, lambda_ in zip(lab.ridge_path(X, y, lambdas).W, lambdas, strict=True):
        expected = Ridge(lambda_, solver="svd").fit(lab.standardise(X), y).coef_
        assert_allclose(w, expected, rtol=0, atol=1e-9 * np.abs(expected).max())
        assert not w[X.std(axis=0) == 0].any()
