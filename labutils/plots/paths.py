"""How every weight moves as a method's setting changes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from labutils.plots.lines import curves_chart
from labutils.scene.axes import axis_around
from labutils.scene.plot import Figure, still
from labutils.scene.styles import DASHES
from labutils.scene.types import Axis, Chart, Mark


def weight_paths(paths: Sequence[Any], named: dict[str, int] | None = None) -> Figure:
    """A panel for each result of `ridge_path`, `lasso_path` or `forward_selection`.

    `named` maps labels to the columns to pick out. The others are grey.
    """
    named = named or {}
    if len(named) > len(DASHES):
        raise ValueError(f"named has {len(named)} columns, but only {len(DASHES)} can be told apart.")
    y = axis_around("weight", [end for path in paths for end in (path.W.min(), path.W.max())])
    charts = [paths_chart(f"paths{k}", path, named, y) for k, path in enumerate(paths)]
    size = (5.6 if len(paths) == 1 else 8.8, 3.3)
    return still(f"Weight paths: {'; '.join(path.method for path in paths)}", charts, size)


def paths_chart(name: str, path: Any, named: Mapping[str, int], y: Axis) -> Chart:
    """`path` has a `method`, a `setting_name`, `settings`, and a row of `W` for each setting."""
    order = path.settings.argsort()
    settings, W = path.settings[order], path.W[order]
    panel, marks = curves_chart(
        name, path.method, settings, {label: W[:, j] for label, j in named.items()}, "", ""
    )
    others = [np.column_stack([settings, w]) for w in np.delete(W, list(named.values()), axis=1).T]
    legend = [("other_paths", f"the other {len(others)}" if named else "a weight")] if others else []
    x = axis_around(path.setting_name, settings, log=bool(settings[0] > 0), ticks=6)
    return replace(panel, x=x, y=y, legend=[*legend, *panel.legend]), [
        Mark(name, "other_paths", others),
        *marks,
    ]
