import numpy as np
import pytest

from labutils.display.notation import percent, read_number, short


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-0.0, "0"),
        (1e-8, "10⁻⁸"),
        (1.8e-4, "1.8×10⁻⁴"),
        (0.001, "0.001"),
        (5600, "5600"),
        (20000, "20,000"),
        (-3.2149e8, "−3.21×10⁸"),
    ],
)
def test_short_numbers(value, text):
    assert short(value) == text


def test_what_is_written_can_be_typed_back():
    random = np.random.default_rng(0)
    for value in [
        *(random.normal(size=500) * 10 ** random.uniform(-12, 12, 500)),
        *(10.0 ** np.arange(-12, 13)),
    ]:
        assert read_number(short(value)) == float(f"{value:.3g}")
    assert [read_number(text) for text in (" 0,5", "1e-6", "0,001")] == [0.5, 1e-6, 0.001]


def test_only_all_is_100_percent_and_only_none_is_0():
    written = [percent(share) for share in (0, 0.004, 0.126, 0.996, 1, float("nan"))]
    assert written == ["0%", "under 1%", "13%", "over 99%", "100%", "undefined"]
