"""Plots that suit any table: one input or many, numbers or classes."""

import math
import textwrap

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import PercentFormatter

from labutils.aliases import Array
from labutils.datasets.dataset import Data, Dataset, as_dataset
from labutils.display import palette
from labutils.display.notation import counted
from labutils.models import Model
from labutils.plots.figure import LessonFigure, new_figure, plain
from labutils.scene.axes import linear_axis

MOST_INPUTS = 9
MOST_POINTS = 2_000
BINS = 20


def inputs(data: Data) -> LessonFigure:
    """A panel for each of the first nine inputs: y against it, or its histogram in each class."""
    data = as_dataset(data)
    count = min(len(data.x_names), MOST_INPUTS)
    columns, rows = min(count, 3), math.ceil(count / 3)
    size = (8.8, 2.4 * rows) if rows > 1 else None
    figure, axes = new_figure(f"{data.y_name} against each input", columns, rows, size)
    for ax, name, column in zip(axes[:count], data.x_names, data.X.T, strict=False):
        if data.kind == "regression":
            _scatter(ax, column, data.y, palette.TRAINING, palette.TRAINING_MARKER)
            ax.set_ylabel(_wrapped(data.y_name))
            _write_ticks(ax.yaxis)
        else:
            _class_histograms(ax, column, data, np.histogram_bin_edges(column, BINS))
        ax.set_xlabel(_wrapped(name))
        _write_ticks(ax.xaxis, 4 if columns == 3 else 6)
    for ax in axes[count:]:
        ax.remove()
    if count < len(data.x_names):
        figure.suptitle(f"The first {count} of {len(data.x_names)} inputs", fontsize=10)
    figure.legend_below(*axes[0].get_legend_handles_labels())
    return figure


def predictions(model: Model, data: Data) -> LessonFigure:
    """For held-out rows: actual against predicted y, or the predicted probabilities in each class."""
    data = as_dataset(data)
    figure, (ax,) = new_figure(f"Predicted and actual {data.y_name}", size=(5.6, 3.7))
    if model.kind == "regression":
        f = model.z(data.X)
        _scatter(ax, f, data.y, palette.VALIDATION, palette.VALIDATION_MARKER)
        ends = [min(f.min(), data.y.min()), max(f.max(), data.y.max())]
        ax.plot(ends, ends, color=palette.FIT, lw=1.2, label="a perfect prediction")
        ax.set(xlabel=_wrapped(f"predicted {data.y_name}"), ylabel=_wrapped(f"actual {data.y_name}"))
        _write_ticks(ax.xaxis)
        _write_ticks(ax.yaxis)
    else:
        _class_histograms(ax, model.predict_proba(data.X), data, np.linspace(0, 1, BINS + 1))
        ax.axvline(0.5, color=palette.FIT, lw=1.2, label="threshold")
        event = f"{data.y_name} = {data.class_names[1] if data.class_names else 1}"
        ax.set_xlabel(f"predicted probability that {_wrapped(event)}")
    figure.legend_below(*ax.get_legend_handles_labels())
    return figure


def _scatter(ax: Axes, across: Array, up: Array, colour: str, marker: str) -> None:
    step = math.ceil(len(up) / MOST_POINTS)
    label = None if step == 1 else f"one row in {step}"
    ax.scatter(across[::step], up[::step], 16, colour, marker=marker, alpha=0.7, lw=0, label=label)


def _class_histograms(ax: Axes, values: Array, data: Dataset, edges: Array) -> None:
    for value, (name, hatch) in enumerate(zip(_class_names(data), ("", "////"), strict=True)):
        counts, colour = np.histogram(values[data.y == value], edges)[0], palette.CLASSES[value]
        shares = counts / max(counts.sum(), 1)  # as counts, a rare class would not show
        label = plain(f"{name} ({counted(counts.sum(), 'row')})")
        ax.stairs(shares, edges, fill=True, fc=(colour, 0.3), ec=colour, lw=1.2, hatch=hatch, label=label)
    ax.set_ylabel("share of the class")
    ax.locator_params("y", nbins=5, steps=[1, 2, 5, 10])
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _write_ticks(axis: Axis, most: int = 6) -> None:
    """Whole numbers such as 200,000, where matplotlib would put 1e5 in a corner."""
    low, high = axis.get_view_interval()
    ticks = linear_axis("", low, high, most).ticks
    axis.set_ticks([value for value, _ in ticks], [label for _, label in ticks])


def _class_names(data: Dataset) -> tuple[str, str]:
    return data.class_names or (f"{data.y_name} = 0", f"{data.y_name} = 1")


def _wrapped(text: str) -> str:
    return plain(textwrap.fill(text, 36, max_lines=2, placeholder="…"))
