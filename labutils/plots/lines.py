"""Labelled curves over one axis: errors against degree, costs against steps, and the like."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from labutils.scene.axes import Limits, axis_around, level
from labutils.scene.plot import Figure, still
from labutils.scene.styles import DASHES, ROLES, SERIES, STYLES
from labutils.scene.types import Chart, Panel, mark
from labutils.validation.inputs import as_floats, as_vector

MOST_MARKERS = 25


def curves(
    x: ArrayLike | None,
    lines: Mapping[str, ArrayLike],
    xlabel: str,
    ylabel: str,
    *,
    log: str = "",
    ylim: Limits | None = None,
    levels: Mapping[str, float] | None = None,
    lowest: str | None = None,
) -> Figure:
    """A curve for each label in `lines`. With x=None, each is drawn against 0, 1, 2 and so on.

    `log` is "x", "y" or "xy". `levels` are labelled horizontal lines, and `lowest` names the curve whose
    minimum gets a star. A label that starts with training, validation or penalty gets that role's colour.
    """
    chart = curves_chart("main", "", x, lines, xlabel, ylabel, log, ylim, levels, lowest)
    return still(f"{ylabel} against {xlabel}: {'; '.join(lines)}", [chart], (7.2, 3.3))


def curves_chart(
    name: str,
    title: str,
    x: ArrayLike | None,
    lines: Mapping[str, ArrayLike],
    xlabel: str,
    ylabel: str,
    log: str = "",
    ylim: Limits | None = None,
    levels: Mapping[str, float] | None = None,
    lowest: str | None = None,
) -> Chart:
    if log not in ("", "x", "y", "xy"):
        raise ValueError(f'log is {log!r}, but it must be "x", "y" or "xy".')
    if lowest is not None and lowest not in lines:
        raise ValueError(f"lowest is {lowest!r}, but the curves are {', '.join(lines)}.")
    marks, legend, levels = [], [], levels or {}
    for k, (label, values) in enumerate(lines.items()):
        across = np.arange(np.size(values), dtype=float) if x is None else as_floats(x, "x").ravel()
        up = as_vector(values, label, len(across), "value of x")
        role = label.lower().partition(" ")[0]
        styles = [f"{role}_curve{k % len(DASHES)}" if role in ROLES else f"series{k % SERIES}"]
        if f"{role}_dots" in STYLES and len(up) <= MOST_MARKERS:
            styles.append(f"{role}_dots")
        elif len(up) == 1:  # too short for a line
            styles.append("current")
        marks += [mark(name, style, across, up) for style in styles]
        legend.append((" ".join(styles), label))
        if label == lowest:
            marks.append(mark(name, "best", across[best := np.nanargmin(up)], up[best]))
            legend.append(("best", "lowest"))

    across, up = np.vstack([np.empty((0, 2)), *(each.paths[0] for each in marks)]).T
    x_axis = axis_around(xlabel, across, "x" in log, ticks=10)
    y_axis = axis_around(ylabel, np.append(up, list(levels.values())), "y" in log, ylim)
    legend += [(f"level{k % len(DASHES)}", label) for k, label in enumerate(levels)]
    panel = Panel(name, title, x_axis, y_axis, legend)
    return panel, marks + [level(panel, y, f"level{k % len(DASHES)}") for k, y in enumerate(levels.values())]
