"""Column names in any script draw without warnings."""

import io

import pytest

from labutils.scene.picture.figure import new_figure, plain


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["面积 (m²)", "身長", "ᶁ ⌒", "\U0010fffd"])
def test_no_warning_whether_or_not_a_font_has_the_characters(name):
    figure, (ax,) = new_figure("A plot")
    ax.set(xlabel=plain(name), title=plain(name))
    ax.set_yticks([0], [plain(name)])
    figure.savefig(io.BytesIO())


def test_only_what_no_font_has_becomes_a_box():
    # Of matplotlib's own fonts, STIX has ⌒ and DejaVu Sans does not.
    assert plain("é⌒\U0010fffd") == "é⌒□"
