"""Plots that suit any table: one input or many, numbers or classes."""

import math
from dataclasses import replace

import numpy as np

from labutils.aliases import Array, Kind
from labutils.datasets.dataset import Data, Dataset, as_dataset
from labutils.display.notation import counted
from labutils.models import Model
from labutils.scene.axes import axis_around, padded
from labutils.scene.plot import Figure, still
from labutils.scene.types import Axis, Chart, Panel, mark

MOST_INPUTS = 9
MOST_POINTS = 2_000
BINS = 20


def inputs(data: Data) -> Figure:
    """A panel for each of the first nine inputs: y against it, or its histogram in each class."""
    data = as_dataset(data)
    count, charts = min(len(data.x_names), MOST_INPUTS), []
    columns, rows = min(count, 3), math.ceil(count / 3)
    for j, column in enumerate(data.X.T[:count]):
        x = axis_around(data.x_names[j], column, ticks=5 if columns == 3 else 8)
        if data.kind == "regression":
            y = axis_around(data.y_name, data.y, ticks=6)
            charts.append(_scatter(Panel(f"input{j}", "", x, y), "training_cloud", column, data.y))
        else:
            charts.append(
                _histograms(f"input{j}", x, column, data, np.linspace(*padded(column, 0), BINS + 1))
            )
    size = (5.6 if columns == 1 else 8.8, 2.4 * rows if rows > 1 else 3.3)
    title = f"The first {count} of {len(data.x_names)} inputs" if count < len(data.x_names) else ""
    return still(f"{data.y_name} against each input", charts, size, columns, title)


def predictions(model: Model, data: Data) -> Figure:
    """For held-out rows: actual against predicted y, or the predicted probabilities in each class."""
    data = as_dataset(data)
    model.error(data.X, data.y)  # refuses other columns or classes than the model's, and rows with no y
    f = model.z(data.X) if model.kind == "regression" else model.predict_proba(data.X)
    chart = predictions_chart("main", f, data, model.kind)
    return still(f"Predicted and actual {data.y_name}", [chart], (5.6, 3.7))


def predictions_chart(name: str, f: Array, data: Dataset, kind: Kind, ends: Array | None = None) -> Chart:
    """`f` holds a prediction for each row or, for classes, the probability of class 1.

    With `ends`, the lowest and the highest that f can be, the axes are the same for any f.
    """
    if kind == "regression":
        ends = np.sort(np.append(f, data.y))[[0, -1]] if ends is None else ends
        x, y = (axis_around(f"{which} {data.y_name}", ends) for which in ("predicted", "actual"))
        panel, marks = _scatter(Panel(name, "", x, y), "validation_cloud", f, data.y)
        line, label = mark(name, "track", ends, ends), "a perfect prediction"
    else:
        event = f"{data.y_name} = {data.class_names[1] if data.class_names else 1}"
        x = axis_around(f"predicted probability that {event}", [0.0, 0.5, 1.0])
        panel, marks = _histograms(name, x, f, data, np.linspace(0, 1, BINS + 1), ends is not None)
        line, label = mark(name, "track", [0.5, 0.5], [0, panel.y.high]), "threshold"
    return replace(panel, legend=[*panel.legend, ("track", label)]), [*marks, line]


def _scatter(panel: Panel, style: str, across: Array, up: Array) -> Chart:
    step = math.ceil(len(up) / MOST_POINTS)
    legend = [(style, f"one row in {step}")] if step > 1 else []
    return replace(panel, legend=legend), [mark(panel.name, style, across[::step], up[::step])]


def _histograms(
    name: str, x: Axis, values: Array, data: Dataset, edges: Array, to_100: bool = False
) -> Chart:
    marks, legend = [], []
    for k, label in enumerate(data.class_names or (f"{data.y_name} = 0", f"{data.y_name} = 1")):
        counts = np.histogram(values[data.y == k], edges)[0]
        shares = counts / max(counts.sum(), 1)  # as counts, a rare class would not show
        marks.append(mark(name, f"histogram{k}", edges.repeat(2), np.r_[0, shares.repeat(2), 0]))
        legend.append((f"histogram{k}", f"{label} ({counted(counts.sum(), 'row')})"))
    tallest = 1 if to_100 else max(each.paths[0][:, 1].max() for each in marks)
    y = axis_around("share of the class", tallest, limits=(0, None), ticks=6)
    y = Axis(y.label, y.low, y.high, [(share, f"{share:.0%}") for share, _ in y.ticks])
    return Panel(name, "", x, y, legend), marks
