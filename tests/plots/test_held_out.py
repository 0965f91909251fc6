import pytest
from numpy.testing import assert_allclose

from labutils import (
    learning_curve,
    make_data,
    plots,
)
from tests.plots.reading import drawn, line

pytestmark = pytest.mark.filterwarnings("error")
WAVE = make_data("wave")


def test_folds_marks_each_row_once():
    (ax,) = drawn(plots.folds([1, 0, 2, 0]))
    assert sorted(line(ax, "validation").get_xydata().tolist()) == [[0, 1], [1, 0], [2, 2], [3, 0]]


def test_learning_curves_are_drawn_against_their_sizes():
    curve = learning_curve(WAVE.X, WAVE.y, [5, 16], 2)
    (ax,) = drawn(plots.learning_curves({"a": curve}))
    assert_allclose(line(ax, "validation").get_xydata().T, [[5, 16], curve.validation_errors])
