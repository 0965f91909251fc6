"""The house style. Figures are made without pyplot, so they change no global state."""

import io
import struct
from functools import cache
from typing import Any

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.text import Text

from labutils.display import palette

SCREEN_DPI = 96
SHARPNESS = 1.5  # pixels in the file for each pixel on the page
USUAL_FONT = "DejaVu Sans"


class LessonFigure(Figure):
    """A figure that a notebook can show whatever matplotlib's backend is."""

    description = "A plot"

    def draw(self, renderer: RendererBase) -> None:
        # matplotlib's own font has no Chinese, for one, and it tries other fonts only if they are named.
        for text in self.findobj(Text):
            needed = {family for character in text.get_text() if (family := _family_with(character))}
            if further := sorted(needed - {USUAL_FONT, *text.get_fontfamily()}):
                text.set_fontfamily([*text.get_fontfamily(), *further])
        super().draw(renderer)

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
    """A user's text, with $...$ not read as a formula, and □ (not a warning) for what no font can draw."""
    return "".join(character if _family_with(character) else "□" for character in text).replace("$", r"\$")


@cache
def _family_with(character: str) -> str | None:
    """The name of an installed font that has this character: the usual one, or else a plain one."""
    if character.isascii():
        return USUAL_FONT
    fonts = [font for font in font_manager.fontManager.ttflist if not font.name.startswith("Last Resort")]
    fonts.sort(
        key=lambda font: (font.name != USUAL_FONT, font.weight != 400, "Sans" not in font.name, font.name)
    )
    for font in fonts:
        if font.style == "normal" and ord(character) in _characters_in(font.fname):
            return font.name
    return None


@cache
def _characters_in(font_file: str) -> frozenset[int]:
    try:
        return frozenset(font_manager.get_font(font_file).get_charmap())
    except OSError:  # removed since matplotlib listed it
        return frozenset()
