import numpy as np
import pytest
from numpy.testing import assert_allclose

from labutils import (
    fit_polynomial,
    load_data,
    make_data,
    plots,
)
from tests.plots.reading import area, drawn, line

pytestmark = pytest.mark.filterwarnings("error")
WAVE = make_data("wave")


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
    assert_allclose(line(ax, "validation_cloud").get_data(), [model.predict(WAVE.X), WAVE.y])

    data = load_data("penguins")
    model = fit_polynomial(data.X, data.y, 1, kind="classification")
    (ax,) = drawn(plots.predictions(model, data))
    called_male = [area(ax, f"histogram{k}")[1:-1:2, 1][10:].sum() for k in (0, 1)]
    assert_allclose(called_male, [model.predict(data.X[data.y == value]).mean() for value in (0, 1)])
    assert ax.get_xlabel() == "predicted probability that sex = male"
