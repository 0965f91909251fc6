import pytest
from numpy.testing import assert_allclose

from labutils import (
    forward_selection,
    lasso_path,
    load_data,
    plots,
    ridge_path,
)
from tests.plots.reading import drawn, line

pytestmark = pytest.mark.filterwarnings("error")


def test_weight_paths_draw_every_weight_in_order_of_the_setting():
    data = load_data("penguins")
    X, y = data.X, data.y
    paths = [lasso_path(X, y, [30, 1]), ridge_path(X, y, [5, 0]), forward_selection(X, y, 2)]
    axes = drawn(plots.weight_paths(paths, {"mass": 1}))
    assert [ax.get_xscale() for ax in axes] == ["log", "linear", "linear"]
    assert_allclose(line(axes[0], "mass").get_xydata().T, [[1, 30], paths[0].W[::-1, 1]])
    assert_allclose(line(axes[2], "the other 1").get_xydata()[:, 1], paths[2].W[:, 0])
