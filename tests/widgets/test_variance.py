import numpy as np
import pytest
from numpy.testing import assert_allclose

import labutils as lab


def test_lambda_trades_variance_for_bias():
    example = lab.variance_example(7)
    bias, variance = example.bias_squared, example.variance
    example.lambda_ = 10
    assert example.bias_squared > 5 * bias
    assert example.variance < variance / 2


@pytest.mark.parametrize(("data", "spacing"), [("wave", "even"), (np.sin, "random")])
def test_the_widget_and_the_table_agree(data, spacing):
    example, table = lab.variance_example(9, data=data), lab.bias_variance(data, [9, 2], [0], spacing=spacing)
    example.act("spacing", spacing)
    for i, example.degree in enumerate(table.degrees):
        assert_allclose(
            [example.bias_squared, example.variance],
            [table.bias_squared[i, 0], table.variance[i, 0]],
            atol=1e-12,
        )
