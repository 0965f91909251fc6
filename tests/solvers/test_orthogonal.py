import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import qr

from labutils.solvers.orthogonal import _pivoted_qr


@pytest.mark.parametrize("seed", range(40))
def test_the_pivots_are_lapacks(seed):
    random = np.random.default_rng(seed)
    m, n = random.integers(1, 40, 2)
    matrix = random.normal(size=(m, n)) * 10 ** random.uniform(-seed, seed, n)
    Q, T, order = _pivoted_qr(matrix)
    _, expected, expected_order = qr(matrix, mode="economic", pivoting=True)
    assert order[: len(T)].tolist() == expected_order[: len(T)].tolist()
    assert_allclose(np.abs(T.diagonal()), np.abs(expected.diagonal()), rtol=1e-9)
    assert_allclose(Q @ T / matrix[:, order], 1, rtol=1e-9)
