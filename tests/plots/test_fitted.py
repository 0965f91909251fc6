import numpy as np
import pytest

from labutils import fit_polynomial, make_data, make_validation_data, plots
from tests.plots.reading import line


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
