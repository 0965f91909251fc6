"""A widget's figure: what shows where no kernel runs, and what `.figure()` returns."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes

from labutils.display import palette
from labutils.scene.picture.figure import LessonFigure, plain, style_axes
from labutils.scene.picture.panel import draw_panel, legend_entries, tint
from labutils.scene.styles import TONES
from labutils.scene.types import Frame, Panel, Scene

# The layout, in inches.
WIDTH, TEXT_ROW, PANELS, FOOTER = 9.0, 0.24, 4.7, 0.42
LEFT, RIGHT, TOP, BOTTOM, LEGEND_ROW = 0.72, 0.24, 0.3, 0.42, 0.2
LEGEND_CHARACTERS = 17  # in an inch


def draw_picture(
    scene: Scene, position: Sequence[int], description: str, drafts: Mapping[str, Frame] | None = None
) -> LessonFigure:
    """`drafts` stand in for the frames with their keys."""
    frames = [(drafts or {}).get(key) or scene.frame(key) for key in scene.keys_at(position)]
    text = {slot: plain(words) for frame in frames for slot, words in frame.text.items() if words}
    shares = [1.6 if panel.action == "pick" else 1 for panel in scene.panels[1:]]  # a map needs more height
    header = 0.35 + TEXT_ROW * len(text.keys() & {"advice", "equation"})
    side = 2.1 if all(panel.y.label for panel in scene.panels[1:]) else 1.5  # a label needs height to fit in
    footer, tall = FOOTER if "note" in text else 0.06, max(PANELS, side * sum(shares))
    height = header + tall + footer
    figure = LessonFigure(figsize=(WIDTH, height))
    figure.description = description

    split = WIDTH * (0.57 if shares else 1)
    boxes, top = [(0.0, footer, split, tall)], footer + tall
    for share in shares:
        top -= tall * share / sum(shares)
        boxes.append((split, top, WIDTH - split, tall * share / sum(shares)))
    for panel, box in zip(scene.panels, boxes, strict=True):
        ax = _add_panel(figure, panel, box, height)
        draw_panel(ax, panel, [mark for frame in frames for mark in frame.marks])

    def write(x: float, y: float, words: str, **look: Any) -> None:
        figure.text(x / WIDTH, y / height, words, color=palette.INK, va="center", **look)

    verdict = text.get("verdict", "")
    badge = {"boxstyle": "round,pad=0.35", "lw": 0, "fc": tint(TONES.get(verdict, palette.GREY), 0.3)}
    write(0.15, height - 0.18, verdict, size=9.5, weight="bold", bbox=badge)
    write(1.5 if verdict else 0.1, height - 0.18, text.get("numbers", ""), size=9)
    write(0.1, height - 0.44, text.get("advice", ""), size=8.5)
    write(0.1, height - header + 0.14, text.get("equation", ""), size=9)
    write(0.1, footer / 2, textwrap.fill(text.get("note", ""), 135), size=8.5)
    return figure


def _add_panel(figure: LessonFigure, panel: Panel, box: tuple[float, ...], height: float) -> Axes:
    x, y, wide, tall = box
    characters = sum(6 + len(label) for _, label in panel.legend)
    beside_title = characters + 1.3 * len(panel.title) < LEGEND_CHARACTERS * wide
    rows = 0 if beside_title else math.ceil(characters / (LEGEND_CHARACTERS * wide))
    bottom = BOTTOM if panel.x.label else 0.6 * BOTTOM
    longest_tick = max([panel.y.name_length, *(len(label) for _, label in panel.y.ticks)])
    left = max(LEFT, (0.35 if panel.y.label else 0.2) + 0.072 * longest_tick)
    area = x + left, y + bottom, wide - left - RIGHT, tall - TOP - bottom - LEGEND_ROW * rows
    ax = figure.add_axes((area[0] / WIDTH, area[1] / height, area[2] / WIDTH, area[3] / height))
    style_axes(ax)
    for axis, spec in ((ax.xaxis, panel.x), (ax.yaxis, panel.y)):
        axis.set_label_text(plain(spec.label), size=8.5, color=palette.INK)
        axis.labelpad = 1
    ax.tick_params(labelsize=8, length=3, pad=2)

    top = y + tall - TOP / 2
    figure.text(
        (x + 0.1) / WIDTH,
        top / height,
        plain(panel.title),
        size=9,
        weight="bold",
        color=palette.INK,
        va="center",
    )
    if panel.legend:
        spacing: Any = {"handlelength": 1.6, "handletextpad": 0.35, "columnspacing": 0.9, "labelspacing": 0.2}
        middle = top if beside_title else top - LEGEND_ROW * (rows + 1) / 2
        figure.legend(
            *legend_entries(panel.legend),
            loc="center right",
            bbox_to_anchor=((x + wide) / WIDTH, middle / height),
            ncols=math.ceil(len(panel.legend) / max(rows, 1)),
            frameon=False,
            fontsize=7.5,
            **spacing,
        )
    return ax
