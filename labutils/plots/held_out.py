"""Which rows are held out, and what more training rows would do."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labutils.plots.lines import curves_chart
from labutils.scene.axes import axis_around, linear_axis
from labutils.scene.plot import Figure, still
from labutils.scene.types import Axis, Panel, mark
from labutils.validation.inputs import as_floats


def folds(fold: ArrayLike) -> Figure:
    """Each row's part in each round of cross-validation, given the number of its fold."""
    fold = as_floats(fold, "fold").ravel()
    numbers = np.unique(fold)
    held_out = numbers[:, None] == fold
    marks = [
        mark("main", style, *chosen.nonzero()[::-1])
        for style, chosen in (("steps", ~held_out), ("validation", held_out))
    ]
    x = linear_axis("row", -1, len(fold), ticks=10, whole=True)
    y = Axis("", len(numbers) - 0.4, -0.6, [(k, f"fold {n:g} held out") for k, n in enumerate(numbers)])
    panel = Panel("main", "", x, y, [("steps", "training"), ("validation", "validation")])
    return still("The training and validation rows of each round", [(panel, marks)], (8.8, 2.2))


def learning_curves(results: Mapping[str, Any], levels: Mapping[str, float] | None = None) -> Figure:
    """A panel for each titled result of `learning_curve`. `levels` are labelled horizontal lines."""
    charts = []
    for title, curve in results.items():
        lines = {"training": curve.train_errors, "validation": curve.validation_errors}
        charts.append(curves_chart(title, title, curve.sizes, lines, "training rows", "", "x", levels=levels))
    y = axis_around(
        "error", [y for _, marks in charts for each in marks for y in each.paths[0][:, 1]], limits=(0, None)
    )
    charts = [(replace(panel, y=y), marks) for panel, marks in charts]
    return still(f"Learning curves: {'; '.join(results)}", charts, (5.6 if len(charts) == 1 else 8.8, 3.3))
