from labutils import plots
from labutils.display import palette
from tests.plots.reading import line


def test_curves_star_the_lowest_point_and_keep_each_roles_colour():
    lines = {"validation error": [3, 1, 2], "training error": [3, 2, 1]}
    (ax,) = plots.curves([1, 10, 100], lines, "λ", "error", log="xy", lowest="validation error").axes
    assert line(ax, "lowest").get_xydata().tolist() == [[10, 1]]
    assert [line(ax, label).get_color() for label in lines] == [palette.VALIDATION, palette.TRAINING]
    assert {"1", "10", "100"} <= {label.get_text() for label in ax.get_xticklabels()}
