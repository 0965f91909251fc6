"""A still plot's figure: panels of equal size, with one legend."""

import math
import textwrap
from typing import Any
from unicodedata import east_asian_width

from labutils.scene.picture.figure import LessonFigure, new_figure, plain
from labutils.scene.picture.panel import draw_panel, legend_entries
from labutils.scene.types import Scene

CHARACTERS_PER_INCH = 12


def draw_still(scene: Scene) -> LessonFigure:
    assert scene.layout
    panels, columns, (width, height) = scene.panels, scene.layout.columns, scene.layout.size
    rows, marks = math.ceil(len(panels) / columns), scene.frame("still:").marks
    sharing = {"sharex": scene.shares("x"), "sharey": scene.shares("y")}
    figure, axes = new_figure(scene.description, columns, rows, (width, height), **sharing)
    for k, (ax, panel) in enumerate(zip(axes, panels, strict=False)):
        draw_panel(ax, panel, marks)
        ax.set_title(plain(_wrapped(panel.title, (width - panel.y.name_length / 14) / columns)), fontsize=10)
        if columns > 1 or k == rows - 1 or not sharing["sharex"]:
            ax.set_xlabel(plain(_wrapped(panel.x.label, min(0.9 * width / columns, 4.2))))
            ax.tick_params(labelbottom=True)
        if k % columns == 0 or not sharing["sharey"]:
            ax.set_ylabel(plain(_wrapped(panel.y.label, 0.85 * height / rows)))
    for ax in axes[len(panels) :]:
        ax.remove()
    if scene.layout.title:
        figure.suptitle(plain(scene.layout.title), fontsize=10)

    handles, labels = legend_entries([(styles, _wrapped(label, 2.6)) for styles, label in scene.legend])
    look: Any = {"frameon": False, "fontsize": 9, "handlelength": 2.6}
    if labels and len(panels) == 1 and 6 < width < 8:  # a wide panel, with room at its side
        ncols = math.ceil(len(labels) / (4.4 * height))
        axes[0].legend(handles, labels, loc="center left", bbox_to_anchor=(1.02, 0.5), ncols=ncols, **look)
    elif labels:
        lines = math.ceil(sum(len(label) + 8 for label in labels) / (15 * width))
        ncols = math.ceil(len(labels) / lines)
        figure.legend(handles, labels, loc="outside lower center", ncols=ncols, **look)
    return figure


def _wrapped(text: str, inches: float) -> str:
    wide = sum(east_asian_width(character) in "WF" for character in text) / max(len(text), 1)
    length = max(8, round(CHARACTERS_PER_INCH * inches / (1 + 0.7 * wide)))
    return "\n".join(textwrap.fill(line, length, max_lines=3, placeholder="…") for line in text.split("\n"))
