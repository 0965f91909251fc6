"""The numbers behind a widget's sliders."""

from collections.abc import Sequence

from labutils.display.notation import short
from labutils.widgets.scene import Slider

DEGREE, LAMBDA = 0, 1  # the sliders' numbers, in a widget that has these two


def degree_and_lambda_sliders(top_degree: int, lambdas: Sequence[float]) -> list[Slider]:
    return [
        Slider("Degree", tuple(str(degree) for degree in range(1, top_degree + 1))),
        Slider("λ", tuple(map(short, lambdas))),
    ]


def with_stop(stops: Sequence[float], value: float) -> tuple[tuple[float, ...], int]:
    """The stops, with `value` among them, and its position."""
    merged = tuple(sorted({*stops, value}))
    return merged, merged.index(value)
