"""A model's weights as bars."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array, Rows
from labutils.display.notation import abridged, short
from labutils.features import term_names
from labutils.models import Model
from labutils.polynomial import PolynomialModel
from labutils.scene.axes import axis_around, level, linear_axis, padded, upright
from labutils.scene.plot import Figure, still
from labutils.scene.types import Axis, Chart, Mark, Panel, rectangles
from labutils.validation.inputs import as_count, as_floats, as_vector

LONGEST_NAME = 54


def weights(panels: Mapping[str, ArrayLike], xlabel: str = "feature j") -> Figure:
    """A panel of bars for each titled w. Each panel has its own vertical scale."""
    charts = []
    for title, values in panels.items():
        w = as_floats(values, title).ravel()
        places = np.arange(1, len(w) + 1)
        x = linear_axis(xlabel, 0.3 - len(w) / 50, 0.7 + 1.02 * len(w), ticks=16, whole=True)
        x = replace(x, ticks=[tick for tick in x.ticks if 1 <= tick[0] <= len(w)])
        panel = Panel(title, title, x, axis_around("weight", np.append(w, 0)))
        bars = Mark(title, "weight_bars", rectangles(places - 0.4, places + 0.4, 0, w))
        charts.append((panel, [bars, level(panel, 0)]))
    return still(f"Weights: {'; '.join(panels)}", charts, (4.4 * len(panels), 2.8))


def named_weights(models: Mapping[str, Model | ArrayLike], names: Sequence[str], most: int = 10) -> Figure:
    """A panel for each titled model or w, with the `most` largest weights beside their names, on one scale.

    `names` are those of the inputs. A polynomial's terms are named after them.
    """
    most = as_count(most, "most", least=1)
    panels = {title: _named(model, tuple(map(str, names)), title) for title, model in models.items()}
    rows = min(most, max([1, *(int(np.count_nonzero(w)) for w, _ in panels.values())]))
    x = weight_axis(np.array([w[j] for w, _ in panels.values() for j in _largest(w, rows)]))
    charts = [bars_chart(title, title, w, labels, x, rows) for title, (w, labels) in panels.items()]
    size = (8.0, (0.7 + 0.24 * max(rows, 2)) * len(charts) + 0.4)
    return still(f"The largest weights: {'; '.join(models)}", charts, size, columns=1)


def weight_axis(w: Array) -> Axis:
    """Holds 0 and these weights, with room to write each at the end of its bar."""
    w = np.append(w[np.isfinite(w)], 0)
    low, high = padded(w, 0.28)
    return linear_axis("weight", low if w.min() < 0 else low / 10, high)


def bars_chart(
    name: str, title: str, w: Array, labels: Sequence[str], x: Axis, rows: int, numbers_at_zero: bool = False
) -> Chart:
    """The largest weights that are not 0, one to a row. The names are marks, for a slider to change.

    A weight is written at the end of its bar or, with `numbers_at_zero`, at its foot, where it stays put.
    """
    used, largest = np.count_nonzero(w), _largest(w, rows)
    names, places = [abridged(labels[j], LONGEST_NAME) for j in largest], np.arange(len(largest))
    y = Axis("", rows - 0.4, -0.6, (), name_length=max(map(len, names), default=0))
    panel = Panel(name, f"{title} (weights in use: {used:,} of {len(w):,})", x, y)
    ends = np.column_stack([w[largest], places])
    marks = [
        Mark(name, "weight_bars", rectangles(0, w[largest], places - 0.4, places + 0.4)),
        upright(panel, 0),
    ]
    before = (ends[:, 0] < 0) != numbers_at_zero
    for style, side in (("text_before", ends[before]), ("text_after", ends[~before])):
        at = side * [0, 1] if numbers_at_zero else side
        marks.append(Mark(name, style, [at], words=[short(weight) for weight in side[:, 0]]))
    return panel, [*marks, Mark(name, "names", [ends], words=names)]


def _largest(w: Array, most: int) -> Rows:
    return np.argsort(-np.abs(w), kind="stable")[: min(most, int(np.count_nonzero(w)))]


def _named(model: Model | ArrayLike, names: tuple[str, ...], title: str) -> tuple[Array, Sequence[str]]:
    labels: Sequence[str] = names
    if isinstance(model, PolynomialModel) and model.degree != 1:
        labels = term_names(tuple(f"({name})" for name in names), model.degree)
    return as_vector(model.w if isinstance(model, Model) else model, title, len(labels), "name"), labels
