import numpy as np
import pytest
from matplotlib.path import Path
from numpy.testing import assert_allclose

from labutils import (
    cross_validate,
    make_data,
)
from labutils.display.notation import read_number
from labutils.selection.cross_validation import CrossValidation
from tests.plots.reading import area, drawn, line, ticks

pytestmark = pytest.mark.filterwarnings("error")
WAVE = make_data("wave")


def test_each_cell_of_the_map_lies_at_its_setting_in_the_colour_that_the_legend_gives_its_error():
    search = cross_validate(WAVE.X, WAVE.y, [15, 1, 4, 4], [1e10, 0, 0.01])
    (ax,) = drawn(search.plot())
    assert (ax.get_xscale(), ticks(ax.xaxis)[0], ax.get_xticks()[0]) == ("log", "0", 0.001)
    assert line(ax, "best").get_xydata().tolist() == [[search.best_lambda or 0.001, search.best_degree]]
    for (i, j), error in np.ndenumerate(search.errors):
        place = search.lambdas[j] or 0.001, search.degrees[i]
        (label,) = (
            shade.get_label()
            for shade in ax.patches
            for cell in shade.get_path().vertices.reshape(-1, 4, 2)
            if Path(cell).contains_point(place)
        )
        words, _, bound = label.rpartition(" ")
        assert (words == "over") == (error > 3 * search.best_error)
        assert words == "over" or read_number(bound) / 1.6 < error < read_number(bound) * 1.01


def test_the_band_is_one_standard_error_wide():
    search = cross_validate(WAVE.X, WAVE.y, 3, [0.001, 0.01, 0.1])
    x, y = area(drawn(search.plot())[0], "band").T
    assert_allclose(y[x == search.best_lambda] - search.best_error, np.array([-1, 1]) * search.standard_error)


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
