"""A panel's axes, marks and legend in matplotlib."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.ticker import Locator, NullFormatter

from labutils.display.notation import short
from labutils.scene.axes import linear_axis, log_axis
from labutils.scene.picture.figure import SCREEN_DPI, plain
from labutils.scene.styles import STYLES, Style
from labutils.scene.types import Axis, Mark, Panel

POINTS_PER_PIXEL = 72 / SCREEN_DPI


def draw_panel(ax: Axes, panel: Panel, marks: Iterable[Mark]) -> None:
    """The axes in true units, and those of the marks that belong to this panel."""
    ax.set(xscale="log" if panel.x.log else "linear", yscale="log" if panel.y.log else "linear")
    for axis, spec in ((ax.xaxis, panel.x), (ax.yaxis, panel.y)):
        axis.set_major_locator(ticks := _Ticks(spec))
        axis.set_major_formatter(ticks.label)
        axis.set_minor_formatter(NullFormatter())
    unused = list(panel.legend)
    for mark in marks:
        if mark.panel == panel.name and mark.paths:
            # With labels on the artists, a user who adds a line can call ax.legend().
            entry = next((entry for entry in unused if entry[0].split()[0] == mark.style), None)
            label = plain(unused.pop(unused.index(entry))[1]) if entry else None
            _draw_mark(ax, mark, panel.marker_scale, label=label, gid=mark.style)
    ax.set_xlim(panel.x.low, panel.x.high, auto=panel.x.grows)
    ax.set_ylim(panel.y.low, panel.y.high, auto=panel.y.grows)
    if panel.square:
        ax.set_box_aspect(1)


class _Ticks(Locator):
    """The scene's ticks, as many as have room. They are chosen afresh if a user changes the limits."""

    def __init__(self, spec: Axis) -> None:
        self._spec, self._labels = spec, dict(spec.ticks)

    def __call__(self) -> Any:
        axis: Any = self.axis
        spec, ends = self._spec, tuple(axis.get_view_interval())
        if spec.numeric and ends != (spec.low, spec.high):
            spec = (log_axis if spec.log else linear_axis)("", *ends)
        self._labels = dict(spec.ticks)
        places = axis.get_transform().transform(np.array([*ends, *self._labels]))
        gap = np.abs(np.diff(places[2:]) / (places[1] - places[0])).min(initial=1)
        width, height = gap * axis.axes.bbox.size / axis.axes.figure.dpi  # inches
        longest = max(map(len, self._labels.values()), default=0)
        crowding = 0.08 * (longest + 0.5) / width if axis.axis_name == "x" else 0.13 / height
        return np.array(list(self._labels))[:: math.ceil(crowding)]

    def label(self, value: float, _: float) -> str:
        return plain(self._labels.get(value) or short(value, 6))


def _draw_mark(ax: Axes, mark: Mark, marker_scale: float, **naming: Any) -> None:
    style, layer = STYLES[mark.style], list(STYLES).index(mark.style) / len(STYLES)
    if style.text == "margin":
        ax.set_yticks(mark.paths[0][:, 1], [plain(words) for words in mark.words])
    elif style.text:
        offset, side = ((3, 0), "left") if style.text == "after" else ((-3, 0), "right")
        look: Any = {"ha": side, "va": "center", "size": 8, "color": style.colour, "in_layout": False}
        for (x, y), words in zip(mark.paths[0], mark.words, strict=True):
            ax.annotate(plain(words), (x, y), offset, textcoords="offset points", **look)
    elif style.fill:
        area = Path.make_compound_path(*(Path(path) for path in mark.paths))
        ax.update_datalim(area.vertices)  # add_patch would do this slowly
        ax.add_artist(PathPatch(area, **_area(style), zorder=layer, in_layout=False, **naming))
    else:
        gap = np.full((1, 2), np.nan)
        x, y = np.vstack([part for path in mark.paths for part in (gap, path)][1:]).T
        ax.add_line(_line(style, x, y, marker_scale, zorder=layer, **naming))


def legend_entries(legend: Sequence[tuple[str, str]]) -> tuple[list[Any], list[str]]:
    """Handles and labels for a legend. An entry's styles are laid over each other."""
    handles = [tuple(_swatch(STYLES[name]) for name in styles.split()) for styles, _ in legend]
    return handles, [plain(label) for _, label in legend]


def tint(colour: str, share: float) -> tuple[float, float, float]:
    red, green, blue = (1 - share * (1 - channel) for channel in to_rgb(colour))
    return red, green, blue


def _swatch(style: Style) -> Patch | Line2D:
    return Patch(**_area(style)) if style.fill else _line(style, (), (), 0.85)


def _stroke(style: Style) -> dict[str, Any]:
    dashes = (0, [length / style.width for length in style.dash]) if style.dash else "-"
    return {"linewidth": style.width * POINTS_PER_PIXEL, "linestyle": dashes if style.width else "none"}


def _area(style: Style) -> dict[str, Any]:
    smooth = style.fill < 1 or style.width > 0  # smoothing would leave seams between a map's cells
    colour = (*tint(style.colour, style.fill), style.opacity)
    return {"fc": colour, "ec": style.colour, "aa": smooth, "joinstyle": "round", **_stroke(style)}


def _line(style: Style, x: Any, y: Any, marker_scale: float, **more: Any) -> Line2D:
    return Line2D(
        x,
        y,
        color=style.colour,
        alpha=style.opacity,
        marker=style.marker or "none",
        markersize=marker_scale * style.size * POINTS_PER_PIXEL * (0.9 if style.marker == "s" else 1.1),
        markerfacecolor="white" if style.hollow else style.colour,
        markeredgecolor=style.colour if style.hollow else "white",
        markeredgewidth=1.4 if style.hollow else 0.4 if style.opacity == 1 else 0,
        **_stroke(style),
        **more,
    )
