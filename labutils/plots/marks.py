"""A scene's marks in matplotlib."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path

from labutils.plots.figure import SCREEN_DPI, plain
from labutils.scene.styles import STYLES, Style
from labutils.scene.types import Mark

POINTS_PER_PIXEL = 72 / SCREEN_DPI


def draw_mark(ax: Axes, mark: Mark, marker_scale: float = 1) -> None:
    style, layer = STYLES[mark.style], list(STYLES).index(mark.style) / len(STYLES)
    if not mark.paths:
        return
    if style.fill:
        area = Path.make_compound_path(*(Path(path) for path in mark.paths))
        colour = tint(style.colour, style.fill)
        ax.add_artist(PathPatch(area, fc=colour, lw=0, zorder=layer, aa=style.fill < 1, in_layout=False))
    else:
        gap = np.full((1, 2), np.nan)
        x, y = np.vstack([part for path in mark.paths for part in (gap, path)][1:]).T
        ax.add_line(_line(style, x, y, marker_scale, zorder=layer, gid=mark.style))


def legend_entries(legend: Sequence[tuple[str, str]]) -> tuple[list[Any], list[str]]:
    """Handles and labels for a panel's legend. An entry's styles are laid over each other."""
    handles = [tuple(_swatch(STYLES[name]) for name in styles.split()) for styles, _ in legend]
    return handles, [plain(label) for _, label in legend]


def tint(colour: str, share: float) -> tuple[float, float, float]:
    red, green, blue = (1 - share * (1 - channel) for channel in to_rgb(colour))
    return red, green, blue


def _swatch(style: Style) -> Patch | Line2D:
    return Patch(facecolor=tint(style.colour, style.fill)) if style.fill else _line(style, (), (), 0.85)


def _line(style: Style, x: Any, y: Any, marker_scale: float, **more: Any) -> Line2D:
    dashes: Any = (0, [length / style.width for length in style.dash]) if style.dash else "-"
    return Line2D(
        x,
        y,
        color=style.colour,
        alpha=style.opacity,
        linewidth=style.width * POINTS_PER_PIXEL,
        linestyle=dashes if style.width else "none",
        marker=style.marker or "none",
        markersize=marker_scale * style.size * POINTS_PER_PIXEL * (0.9 if style.marker == "s" else 1.1),
        markerfacecolor="white" if style.hollow else style.colour,
        markeredgecolor=style.colour if style.hollow else "white",
        markeredgewidth=1.4 if style.hollow else 0.4,
        **more,
    )
