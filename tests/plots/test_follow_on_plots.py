"""The figures of lessons 05 to 09 draw the numbers that they are given."""

import io

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from labutils import (
    cross_validate,
    fit_polynomial,
    forward_selection,
    lasso_path,
    learning_curve,
    load_data,
    make_data,
    plots,
    ridge_path,
)
from labutils.selection.cross_validation import CrossValidation

pytestmark = pytest.mark.filterwarnings("error")
WAVE = make_data("wave")


def drawn(figure):
    figure.savefig(io.BytesIO(), format="raw", dpi=40)
    return figure.axes


def line(ax, label):
    (found,) = (line for line in ax.lines if line.get_label() == label)
    return found.get_xydata()


def ticks(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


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
    assert_allclose(line(ax, "validation")[:, 1], search.errors.ravel()[order])
    assert_allclose(line(ax, "training")[:, 1], search.train_errors.ravel()[order])
    assert ax.get_ylim()[0] < line(ax, "lowest")[0, 1] == search.best_error < ax.get_ylim()[1]


@pytest.mark.parametrize("errors", [[0, 0, 0, 0], [0, 1, 2, 1e300], [np.inf, 1, np.nan, 1e-30], [np.inf] * 4])
@pytest.mark.parametrize("shape", [(2, 2), (4, 1)])
def test_extreme_errors_are_drawn(errors, shape):
    table = np.reshape(errors, shape).astype(float)
    search = CrossValidation(list(range(shape[0])), np.arange(shape[1]), table[None], table, "regression")
    assert np.isfinite(drawn(search.plot())[0].get_ylim()).all()


def test_folds_marks_each_row_once():
    (ax,) = drawn(plots.folds([1, 0, 2, 0]))
    assert sorted(ax.collections[1].get_offsets().tolist()) == [[0, 1], [1, 0], [2, 2], [3, 0]]


def test_learning_curves_are_drawn_against_their_sizes():
    curve = learning_curve(WAVE.X, WAVE.y, [5, 16], 2)
    (ax,) = drawn(plots.learning_curves({"a": curve}))
    assert_allclose(line(ax, "validation").T, [[5, 16], curve.validation_errors])


def test_weight_paths_draw_every_weight_in_order_of_the_setting():
    data = load_data("penguins")
    X, y = data.X, data.y
    paths = [lasso_path(X, y, [30, 1]), ridge_path(X, y, [5, 0]), forward_selection(X, y, 2)]
    axes = drawn(plots.weight_paths(paths, {"mass": 1}))
    assert [ax.get_xscale() for ax in axes] == ["log", "linear", "linear"]
    assert_allclose(line(axes[0], "mass").T, [[1, 30], paths[0].W[::-1, 1]])
    assert_allclose(line(axes[2], "the other 1")[:, 1], paths[2].W[:, 0])


def test_inputs_says_when_it_leaves_columns_or_rows_out():
    figure = plots.inputs(load_data("breast_cancer"))
    assert len(drawn(figure)) == 9
    assert figure.get_suptitle() == "The first 9 of 30 inputs"
    figure = plots.inputs((np.arange(20_000).reshape(-1, 4), np.arange(5000)))
    assert len(drawn(figure)) == 4
    assert figure.legends[0].texts[0].get_text() == "one row in 3"


def test_predictions_of_both_kinds():
    model = fit_polynomial(WAVE.X, WAVE.y, 3)
    (ax,) = drawn(plots.predictions(model, WAVE))
    assert_allclose(ax.collections[0].get_offsets().T, [model.predict(WAVE.X), WAVE.y])

    data = load_data("penguins")
    model = fit_polynomial(data.X, data.y, 1, kind="classification")
    (ax,) = drawn(plots.predictions(model, data))
    called_male = [bars.get_data().values[10:].sum() for bars in ax.patches]
    assert_allclose(called_male, [model.predict(data.X[data.y == value]).mean() for value in (0, 1)])
    assert ax.get_xlabel() == "predicted probability that sex = male"
