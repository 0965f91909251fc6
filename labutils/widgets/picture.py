"""A scene as a matplotlib figure: what shows where no kernel runs, and what `.figure()` returns."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path

from labutils.display import palette
from labutils.plots.figure import SCREEN_DPI, LessonFigure, plain, style_axes
from labutils.widgets.scene import Mark, Panel, Scene
from labutils.widgets.styles import STYLES, TONES, Style

POINTS_PER_PIXEL = 72 / SCREEN_DPI
# The layout, in inches.
WIDTH, HEADER, UPPER_ROW, LOWER_ROW, FOOTER = 9.0, 0.62, 4.7, 2.6, 0.42
LEFT, RIGHT, TOP, BOTTOM = 0.72, 0.14, 0.3, 0.42


def draw_picture(scene: Scene, position: Sequence[int], description: str) -> LessonFigure:
    frames = [scene.frame(key) for key in scene.keys_at(position)]
    text = {slot: plain(words) for frame in frames for slot, words in frame.text.items()}
    below = LOWER_ROW * any(panel.place == "below" for panel in scene.panels)
    footer = FOOTER if text.get("note") else 0.06
    height = HEADER + UPPER_ROW + below + footer
    figure = LessonFigure(figsize=(WIDTH, height))
    figure.description = description

    sides = [panel for panel in scene.panels if panel.place == "side"]
    main_width = WIDTH * (0.59 if sides else 1)
    for panel in scene.panels:
        if panel.place == "side":
            tall = UPPER_ROW / len(sides)
            box = main_width, height - HEADER - tall * (sides.index(panel) + 1), WIDTH - main_width, tall
        else:
            box = (
                (0, footer + below, main_width, UPPER_ROW)
                if panel.place == "main"
                else (0, footer, WIDTH, below)
            )
        ax = _add_panel(figure, panel, box, height)
        for mark in (mark for frame in frames for mark in frame.marks if mark.panel == panel.name):
            _add_mark(ax, mark)

    def write(x: float, y: float, words: str, **look: Any) -> None:
        figure.text(x / WIDTH, y / height, words, color=palette.INK, va="center", **look)

    verdict = text.get("verdict", "")
    badge = {"boxstyle": "round,pad=0.35", "lw": 0, "fc": _tint(TONES.get(verdict, palette.GREY), 0.3)}
    write(0.15, height - 0.18, verdict, size=9.5, weight="bold", bbox=badge)
    write(1.5 if verdict else 0.1, height - 0.18, text.get("numbers", ""), size=9)
    write(0.1, height - 0.46, text.get("equation", ""), size=9)
    write(0.1, footer / 2, textwrap.fill(text.get("note", ""), 135), size=8.5)
    return figure


def _add_panel(figure: LessonFigure, panel: Panel, box: tuple[float, ...], height: float) -> Axes:
    x, y, wide, tall = box
    legend_row = 0.22 * (panel.place == "main" or (panel.place == "side" and len(panel.legend) > 3))
    bottom = BOTTOM if panel.x.label else 0.6 * BOTTOM
    left = max(
        LEFT,
        0.35 + 0.072 * max((len(label) for _, label in panel.y.ticks), default=0) * (panel.place == "main"),
    )
    area = x + left, y + bottom, wide - left - RIGHT, tall - TOP - bottom - legend_row
    ax = figure.add_axes((area[0] / WIDTH, area[1] / height, area[2] / WIDTH, area[3] / height))
    style_axes(ax)
    for axis, spec in ((ax.xaxis, panel.x), (ax.yaxis, panel.y)):
        axis.set_ticks([value for value, _ in spec.ticks], [label for _, label in spec.ticks])
        axis.set_label_text(plain(spec.label), size=8.5, color=palette.INK)
        axis.labelpad = 1
    ax.tick_params(labelsize=8, length=3, pad=2)
    ax.set(xlim=(panel.x.low, panel.x.high), ylim=(panel.y.low, panel.y.high))
    if panel.square:
        ax.set_box_aspect(1)

    top = (y + tall - TOP / 2) / height
    figure.text(
        (x + 0.1) / WIDTH, top, plain(panel.title), size=9, weight="bold", color=palette.INK, va="center"
    )
    if panel.legend:
        figure.legend(
            [_swatch(styles) for styles, _ in panel.legend],
            [plain(label) for _, label in panel.legend],
            loc="center right",
            bbox_to_anchor=((x + wide) / WIDTH, top - legend_row / height),
            ncols=len(panel.legend),
            frameon=False,
            fontsize=7.5,
            handlelength=1.6,
            handletextpad=0.35,
            columnspacing=0.9,
        )
    return ax


def _add_mark(ax: Axes, mark: Mark) -> None:
    style, layer = STYLES[mark.style], list(STYLES).index(mark.style) / len(STYLES)
    if not mark.paths:
        return
    if style.fill:
        area = Path.make_compound_path(*(Path(path) for path in mark.paths))
        ax.add_artist(
            PathPatch(area, fc=_tint(style.colour, style.fill), lw=0, zorder=layer, aa=style.fill < 1)
        )
    else:
        gap = np.full((1, 2), np.nan)
        points = np.vstack([part for path in mark.paths for part in (gap, path)][1:])
        ax.add_line(_line(style, points[:, 0], points[:, 1], zorder=layer, gid=mark.style))


def _line(style: Style, x: Any = (), y: Any = (), **more: Any) -> Line2D:
    dashes: Any = (0, [length / style.width for length in style.dash]) if style.dash else "-"
    return Line2D(
        x,
        y,
        color=style.colour,
        alpha=style.opacity,
        linewidth=style.width * POINTS_PER_PIXEL,
        linestyle=dashes if style.width else "none",
        marker=style.marker or "none",
        markersize=style.size * POINTS_PER_PIXEL * (0.9 if style.marker == "s" else 1.1),
        markerfacecolor="white" if style.hollow else style.colour,
        markeredgecolor=style.colour if style.hollow else "white",
        markeredgewidth=1.4 if style.hollow else 0.5,
        **more,
    )


def _swatch(styles: str) -> Any:
    """The styles laid over each other, as one entry of a legend."""
    looks = [STYLES[name] for name in styles.split()]
    return tuple(
        Patch(facecolor=_tint(look.colour, look.fill)) if look.fill else _line(look) for look in looks
    )


def _tint(colour: str, share: float) -> tuple[float, float, float]:
    red, green, blue = (1 - share * (1 - channel) for channel in to_rgb(colour))
    return red, green, blue
