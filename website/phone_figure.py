"""A figure laid out again for a phone, where shrinking it would leave its labels too small to read."""

import io
import textwrap
from copy import deepcopy
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend

WIDTH, PANEL_HEIGHT = 3.7, 2.7  # inches, which at 96 pixels each fill a phone's page
DPI = 240
TITLE_LETTERS, LEGEND_LETTERS, NAME_LETTERS = 40, 48, 20  # as many as fit across


def for_a_phone(original: Figure) -> bytes:
    """A PNG with the panels under each other, and the legends under them."""
    figure = deepcopy(original)
    panels = [ax for ax in figure.axes if ax.get_subplotspec() and ax.get_visible() and ax.axison]
    grid = figure.add_gridspec(len(panels), 1)
    for unused in [ax for ax in figure.axes if ax.get_subplotspec() and ax not in panels]:
        unused.remove()
    for row, ax in enumerate(panels):
        ax.set_subplotspec(grid[row])
        _label_fully(ax, panels[0])

    legends = [*figure.legends, *(ax.get_legend() for ax in panels if _has_legend_outside(ax))]
    rows = _gather_below(figure, legends) if legends else 0
    figure.set_size_inches(WIDTH, min(PANEL_HEIGHT, original.get_figheight()) * len(panels) + 0.2 * rows)
    figure.get_layout_engine().set(hspace=0.08)
    figure.draw_without_rendering()
    for ax in panels:
        _thin_ticks(ax)
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=DPI, facecolor="white", bbox_inches="tight", pad_inches=0.04)
    return file.getvalue()


def _label_fully(ax: Axes, first: Axes) -> None:
    """In a row, a panel could lean on the first one's labels."""
    ax.tick_params(labelleft=True, labelbottom=True)
    if not ax.get_ylabel() and (
        ax.get_shared_y_axes().joined(ax, first) or ax.get_ylim() == first.get_ylim()
    ):
        ax.set_ylabel(first.get_ylabel(), fontsize=first.yaxis.label.get_fontsize())
    names = [label.get_text() for label in ax.get_yticklabels()]
    if max(map(len, names), default=0) > NAME_LETTERS:  # or they would leave the plot no room
        ax.set_yticks(
            ax.get_yticks(), [textwrap.fill(name, NAME_LETTERS) for name in names], linespacing=0.85
        )
        ax.set_title(textwrap.fill(ax.get_title(), NAME_LETTERS), fontsize=ax.title.get_fontsize())
    for text in (ax.title, ax._left_title, ax.xaxis.label):
        if "$" not in text.get_text():
            text.set_text(
                "\n".join(textwrap.fill(line, TITLE_LETTERS) for line in text.get_text().split("\n"))
            )


def _thin_ticks(ax: Axes) -> None:
    """Keep every other tick of the x axis, if their labels run together."""
    low, high = sorted(ax.get_xlim())
    ticks = [
        (x, label)
        for x, label in zip(ax.get_xticks(), ax.get_xticklabels(), strict=False)
        if low <= x <= high
    ]
    boxes = [label.get_window_extent().padded(1) for _, label in ticks if label.get_text()]
    if any(left.overlaps(right) for left, right in pairwise(boxes)):
        ax.set_xticks([x for x, _ in ticks[::2]], [label.get_text() for _, label in ticks[::2]])


def _has_legend_outside(ax: Axes) -> bool:
    legend = ax.get_legend()
    return legend is not None and legend.get_bbox_to_anchor().bounds != ax.bbox.bounds


def _gather_below(figure: Figure, legends: list[Legend]) -> int:
    """Replace these legends by one under the panels, and return how many rows it has."""
    entries = {}
    for legend in legends:
        entries |= zip((text.get_text() for text in legend.get_texts()), legend.legend_handles, strict=True)
        legend.set_visible(False)
    figure.legends.clear()
    columns = max(1, min(3, LEGEND_LETTERS // (max(map(len, entries), default=0) + 6)))
    title = legends[0].get_title().get_text() or None
    look = {"frameon": False, "fontsize": 9, "title_fontsize": 9, "columnspacing": 1.2}
    figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns, title=title, **look)
    return -(-len(entries) // columns)
