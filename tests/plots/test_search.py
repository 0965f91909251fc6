import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from labutils import (
    cross_validate,
    make_data,
)
from labutils.selection.cross_validation import CrossValidation
from tests.plots.reading import drawn, line, ticks

pytestmark = pytest.mark.filterwarnings("error")
WAVE = make_data("wave")


def test_the_map_is_sorted_and_its_star_is_on_the_best_cell():
    search = cross_validate(WAVE.X, WAVE.y, [15, 1, 4, 4], [1e10, 0, 0.01])
    ax = drawn(search.plot())[0]
    assert (ticks(ax.xaxis), ticks(ax.yaxis)) == (["0", "0.01", "10¹⁰"], ["1", "4", "15"])
    assert_array_equal(ax.images[0].get_array(), search.errors[np.ix_([1, 2, 0], [1, 2, 0])])
    column, row = ax.lines[0].get_xydata()[0].astype(int)
    assert ([1, 4, 15][row], [0, 0.01, 1e10][column]) == (search.best_degree, search.best_lambda)
    assert search.errors.max() > 1000 * search.best_error
    assert ax.images[0].norm.vmax == pytest.approx(3 * search.best_error)


@pytest.mark.parametrize(
    ("degrees", "lambdas", "label", "order"),
    [
        ([15, 1, 4], 0, "degree, at λ = 0", [1, 2, 0]),
        (15, [1, 0, 0.01], "λ, at degree 15", [1, 2, 0]),
        (3, 0.5, "λ, at degree 3", [0]),
    ],
)
def test_one_varying_setting_gives_a_validation_curve(degrees, lambdas, label, order):
    search = cross_validate(WAVE.X, WAVE.y, degrees, lambdas)
    (ax,) = drawn(search.plot())
    assert ax.get_xlabel() == label
    assert_allclose(line(ax, "validation").get_xydata()[:, 1], search.errors.ravel()[order])
    assert_allclose(line(ax, "training").get_xydata()[:, 1], search.train_errors.ravel()[order])
    assert ax.get_ylim()[0] < line(ax, "lowest").get_xydata()[0, 1] == search.best_error < ax.get_ylim()[1]


@pytest.mark.parametrize("errors", [[0, 0, 0, 0], [0, 1, 2, 1e300], [np.inf, 1, np.nan, 1e-30], [np.inf] * 4])
@pytest.mark.parametrize("shape", [(2, 2), (4, 1)])
def test_extreme_errors_are_drawn(errors, shape):
    table = np.reshape(errors, shape).astype(float)
    search = CrossValidation(list(range(shape[0])), np.arange(shape[1]), table[None], table, "regression")
    assert np.isfinite(drawn(search.plot())[0].get_ylim()).all()
