import io

import numpy as np
import pytest

from labutils import fit_polynomial, plots
from tests.plots.reading import area, ticks


def bars(ax):
    return list(zip(ticks(ax.yaxis), area(ax, "weight_bars")[1::4, 0] if ax.patches else [], strict=True))


def test_the_largest_come_first_and_zeros_are_only_counted():
    few, none = plots.named_weights({"few": [1, 0, -3, 2], "none": [0] * 4}, list("abcd"), most=2).axes
    assert bars(few) == [("c", -3), ("d", 2)]
    assert few.get_title() == "few (weights in use: 3 of 4)"
    assert bars(none) == []


def test_a_polynomials_terms_are_named_after_its_inputs():
    X = np.random.default_rng(0).normal(size=(200, 2))
    model = fit_polynomial(X, 5 * X[:, 0] * X[:, 1] + X[:, 1] ** 2, degree=2)
    (ax,) = plots.named_weights({"fit": model}, ["area", "age"], most=2).axes
    assert [name for name, _ in bars(ax)] == ["(area)(age)", "(age)²"]


@pytest.mark.filterwarnings("error")
def test_long_names_and_dollar_signs_are_drawn():
    plots.named_weights({"$a^$": [1e12, -1e-9]}, ["W" * 500, "$\\nonsense$"]).savefig(io.BytesIO())


def test_each_weight_needs_a_name():
    with pytest.raises(ValueError, match="name"):
        plots.named_weights({"fit": [1, 2, 3]}, ["a", "b"])


def test_weights_are_the_heights_of_the_bars():
    (ax,) = plots.weights({"w": [2, -1]}).axes
    assert area(ax, "weight_bars")[2::4].tolist() == [[1.4, 2], [2.4, -1]]
