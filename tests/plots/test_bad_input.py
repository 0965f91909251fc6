import pytest

from labutils import load_data, make_data, plots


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
