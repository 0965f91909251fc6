import numpy as np
import pytest
from sklearn.linear_model import Ridge

from labutils import fit_polynomial, load_data, make_data, make_validation_data, plots
from labutils.display import palette


def line(ax, label):
    (found,) = [each for each in ax.lines if label in (each.get_label(), each.get_gid())]
    return found


def test_each_panel_draws_its_own_data_and_fit():
    samples = [make_data("wave", m) for m in (10, 30)]
    models = {f"m = {len(data.y)}": fit_polynomial(data.X, data.y, 3) for data in samples}
    figure = plots.fits(samples, models, make_validation_data("wave"))
    for ax, data in zip(figure.axes, samples, strict=True):
        x, f = line(ax, "fit").get_data()
        assert f == pytest.approx(np.polyval(np.polyfit(data.X[:, 0], data.y, 3), x))
        assert np.array_equal(line(ax, "training").get_ydata(), data.y)


def test_a_boundary_is_drawn_where_the_logit_is_zero():
    data = make_data("circle")
    (ax,) = plots.fits(data, {"costs $1 or $": lambda X: 0.25 - np.sum(X**2, axis=1)}).axes
    assert np.hypot(*line(ax, "fit").get_data()) == pytest.approx(0.5, abs=1e-3)
    ax.figure._repr_mimebundle_()  # a title's dollar signs are not a formula


def test_curves_star_the_lowest_point_and_keep_each_roles_colour():
    lines = {"validation error": [3, 1, 2], "training error": [3, 2, 1]}
    (ax,) = plots.curves([1, 10, 100], lines, "λ", "error", log="xy", lowest="validation error").axes
    assert line(ax, "lowest").get_xydata().tolist() == [[10, 1]]
    assert [line(ax, label).get_color() for label in lines] == [palette.VALIDATION, palette.TRAINING]
    assert {"1", "10", "100"} <= {label.get_text() for label in ax.get_xticklabels()}


def test_weights_are_the_heights_of_the_bars():
    (ax,) = plots.weights({"w": [2, -1]}).axes
    assert [bar.get_height() for bar in ax.patches] == [2, -1]


def test_the_two_pulls_add_up_and_the_star_is_the_minimum():
    random = np.random.default_rng(0)
    X, y, w = random.normal(3, 1, (20, 2)), random.normal(5, 1, 20), np.array([1.0, -2.0])
    axes = plots.pulls(X, y, w, 10).axes
    data, penalty, both = (np.array(ax.texts[0].xy) - w for ax in axes)
    assert data + penalty == pytest.approx(both)
    assert penalty / np.linalg.norm(penalty) == pytest.approx(-w / np.linalg.norm(w))
    assert line(axes[2], "lowest point").get_xydata()[0] == pytest.approx(Ridge(alpha=10).fit(X, y).coef_)


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda: plots.points(load_data("breast_cancer")), "30 inputs"),
        (lambda: plots.fits(make_data(), {}), "1 to 4 models"),
        (lambda: plots.curves([1, 2], {"cost": [1]}, "x", "y"), "cost has shape"),
        (lambda: plots.curves(None, {"cost": [1]}, "x", "y", lowest="J"), "the curves are cost"),
        (lambda: plots.pulls([[1]], [1], [1], 1), "two columns"),
    ],
)
def test_what_cannot_be_drawn_is_explained(draw, words):
    with pytest.raises(ValueError, match=words):
        draw()
