"""Data with its fitted curves or decision boundaries."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

import numpy as np

from labutils.aliases import Array
from labutils.datasets.dataset import Data, Dataset, as_dataset, require_alike
from labutils.models import Model
from labutils.scene.axes import linear_axis, padded
from labutils.scene.data_panel import DataPanel
from labutils.scene.plot import Figure, still
from labutils.scene.types import Panel

Function: TypeAlias = Callable[[Array], Array]
Models: TypeAlias = Mapping[str, Model | Function | None]
MOST_COLUMNS = 4
MOST_VALIDATION_POINTS = 150


def points(data: Data) -> Figure:
    """The examples alone, with the true curve or boundary where that is known."""
    return _data_plot(data, {"": None}, None, "The training examples")


def fits(data: Data | list[Dataset], models: Models, validation: Data | None = None) -> Figure:
    """A panel for each title in `models`, on shared axes that span the data. A wild curve leaves the frame.

    `data` has one input for curves or two for boundaries, and may be a list with a set for each panel.
    A model may also be a function from rows X to predictions (to logits, for a boundary).
    """
    return _data_plot(data, models, validation)


def _data_plot(
    data: Data | list[Dataset], models: Models, validation: Data | None, description: str = ""
) -> Figure:
    sets = [as_dataset(item) for item in (data if isinstance(data, list) else [data] * len(models))]
    if not 1 <= len(models) <= MOST_COLUMNS or len(sets) != len(models):
        raise ValueError(f"fits needs 1 to {MOST_COLUMNS} models, and one data set for all or one for each.")
    first, held_out = sets[0], None if validation is None else as_dataset(validation)
    boundary = first.X.shape[1] == 2 and first.kind == "classification"
    if first.X.shape[1] != 1 and not boundary:
        raise ValueError(
            f"This data has {first.X.shape[1]} inputs, but a plot needs one, or two with classes 0 and 1."
        )

    for other in sets[1:]:
        require_alike(first, other, "Another panel's data")
    if held_out:
        require_alike(first, held_out)

    unseen = [] if held_out is None else [held_out.take(slice(MOST_VALIDATION_POINTS))]
    span = np.vstack([item.X if boundary else np.column_stack([item.X, item.y]) for item in sets + unseen])
    x = linear_axis(first.x_names[0], *padded(span[:, 0], 0.03), ticks=6 if len(models) > 2 else 9)
    y_name = first.x_names[1] if boundary else first.y_name
    y = linear_axis(y_name, *padded(span[:, 1], 0.03 if boundary else 0.25), ticks=8)

    charts = []
    for training, (title, model) in zip(sets, models.items(), strict=True):
        panel = DataPanel(title, x, y, first.X.shape[1], "classification" if boundary else "regression", 2)
        marks = [each for part in unseen for each in panel.points(part, held_out=True)]
        marks += panel.points(training)
        if training.truth:
            marks.append(panel.outline(np.ravel(training.truth(panel.probes)), "truth"))
        if isinstance(model, Model):
            model.labels.require_same(training.X, training.y, "data")
        if model is not None:
            marks += panel.fitted(np.ravel((model.z if isinstance(model, Model) else model)(panel.probes)))
        legend = panel.legend(first, {mark.style for mark in marks})
        scale = float(np.interp(len(training.y), [20, 200], [0.9, 0.55]))
        charts.append((Panel(title, title, x, y, legend, marker_scale=scale), marks))
    what = "Decision boundaries" if boundary else "Fitted curves"
    size = (5.6, 3.9) if len(models) == 1 else (8.8, 3.7 if boundary else 3.3)
    return still(description or f"{what}: {'; '.join(models)}", charts, size)
