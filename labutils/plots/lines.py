"""Labelled curves over one axis: errors against degree, costs against steps, and the like."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter
from numpy.typing import ArrayLike

from labutils.display import palette
from labutils.display.notation import short
from labutils.plots.figure import LessonFigure, new_figure, plain
from labutils.validation.inputs import as_floats, as_vector

DASHES = ("-", "--", "-.", ":")
MOST_MARKERS = 25
ROLES = {
    "training": (palette.TRAINING, palette.TRAINING_MARKER),
    "validation": (palette.VALIDATION, palette.VALIDATION_MARKER),
    "penalty": (palette.PENALTY, ""),
}


def curves(
    x: ArrayLike | None,
    lines: Mapping[str, ArrayLike],
    xlabel: str,
    ylabel: str,
    *,
    log: str = "",
    ylim: tuple[float, float] | None = None,
    levels: Mapping[str, float] | None = None,
    lowest: str | None = None,
) -> LessonFigure:
    """A curve for each label in `lines`. With x=None, each is drawn against 0, 1, 2 and so on.

    `log` is "x", "y" or "xy". `levels` are labelled horizontal lines, and `lowest` names the curve whose
    minimum gets a star. A label whose first word is a key of `ROLES` gets that role's colour.
    """
    figure, (ax,) = new_figure(f"{ylabel} against {xlabel}: {'; '.join(lines)}", size=(7.2, 3.3))
    draw_curves(ax, x, lines, log=log, levels=levels, lowest=lowest)
    ax.set(xlabel=plain(xlabel), ylabel=plain(ylabel), ylim=ylim)
    ax.legend(loc="center left", bbox_to_anchor=(1.02, 0.5), frameon=False, fontsize=9, handlelength=2.6)
    return figure


def draw_curves(
    ax: Axes,
    x: ArrayLike | None,
    lines: Mapping[str, ArrayLike],
    *,
    log: str = "",
    levels: Mapping[str, float] | None = None,
    lowest: str | None = None,
) -> None:
    """As `curves`, on axes of your own, with no axis labels or legend."""
    if log not in ("", "x", "y", "xy"):
        raise ValueError(f'log is {log!r}, but it must be "x", "y" or "xy".')
    if lowest is not None and lowest not in lines:
        raise ValueError(f"lowest is {lowest!r}, but the curves are {', '.join(lines)}.")
    whole = True
    for (label, values), colour, dashes in zip(lines.items(), cycle(palette.SERIES), cycle(DASHES)):
        across = np.arange(np.size(values), dtype=float) if x is None else as_floats(x, "x").ravel()
        up = as_vector(values, label, len(across), "value of x")
        whole &= bool(np.all(across == across.round()))
        colour, marker = ROLES.get(label.lower().partition(" ")[0], (colour, ""))
        marker = marker if len(up) <= MOST_MARKERS else ""
        ax.plot(across, up, ls=dashes, color=colour, marker=marker, ms=4.5, lw=1.8, label=plain(label))
        if label == lowest:
            best = np.nanargmin(up)
            ax.plot(
                across[best],
                up[best],
                palette.BEST_MARKER,
                color=palette.BEST,
                ms=13,
                label="lowest",
                zorder=4,
            )
    for (label, level), dashes in zip((levels or {}).items(), cycle(DASHES[::-1])):
        ax.axhline(level, color=palette.GREY, ls=dashes, lw=1.3, label=plain(label), zorder=1)

    if "x" in log:
        ax.set_xscale("log")
    elif whole:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    if "y" in log:
        ax.set_yscale("log")
    for axis in (ax.xaxis, ax.yaxis):
        if axis.get_scale() == "log":
            _label_log_axis(axis)


def _label_log_axis(axis: Axis) -> None:
    """Plain numbers such as 0.1 and 20, which are easier to read than powers of ten."""
    low, high = axis.get_view_interval()
    if high < 100 * low:
        axis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axis.set_major_formatter(FuncFormatter(lambda value, _: short(value)))
    axis.set_minor_formatter(NullFormatter())
