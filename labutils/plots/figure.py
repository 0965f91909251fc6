"""The house style. Figures are made without pyplot, so they change no global state."""

import io
import struct
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from labutils.display import palette

SCREEN_DPI = 96
SHARPNESS = 1.5  # pixels in the file for each pixel on the page


class LessonFigure(Figure):
    """A figure that a notebook can show whatever matplotlib's backend is."""

    description = "A plot"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=SCREEN_DPI * SHARPNESS, facecolor="white")
        png = file.getvalue()
        (pixels,) = struct.unpack(">I", png[16:20])  # the width, from the PNG's header
        metadata = {"width": round(pixels / SHARPNESS), "alt": self.description}
        return {"image/png": png, "text/plain": f"<{self.description}>"}, {"image/png": metadata}


def new_figure(
    description: str, columns: int = 1, rows: int = 1, size: tuple[float, float] | None = None, **sharing: Any
) -> tuple[LessonFigure, list[Axes]]:
    """A figure and its axes, row by row. `description` says what it shows, to those who cannot see it."""
    figure = LessonFigure(figsize=size or (5.6 if columns == 1 else 8.8, 3.3 * rows), layout="constrained")
    figure.description = description
    axes = list(figure.subplots(rows, columns, squeeze=False, **sharing).flat)
    for ax in axes:
        style_axes(ax)
    return figure, axes


def style_axes(ax: Axes) -> None:
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(palette.GREY)
    ax.tick_params(which="both", color=palette.GREY, labelcolor=palette.INK, labelsize=9)


def plain(text: str) -> str:
    """A user's text, escaped so that matplotlib does not read $...$ as a formula."""
    return text.replace("$", r"\$")
