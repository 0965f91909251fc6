"""A model's weights as bars."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from labutils.display import palette
from labutils.plots.figure import LessonFigure, new_figure, plain
from labutils.validation.inputs import as_floats


def weights(panels: Mapping[str, ArrayLike], xlabel: str = "feature j") -> LessonFigure:
    """A panel of bars for each titled w. Each panel has its own vertical scale."""
    figure, axes = new_figure(f"Weights: {'; '.join(panels)}", len(panels), size=(4.4 * len(panels), 2.8))
    for ax, (title, values) in zip(axes, panels.items(), strict=True):
        w = as_floats(values, title).ravel()
        places = np.arange(1, len(w) + 1)
        ax.bar(places, w, color=palette.PENALTY)
        ax.axhline(0, color=palette.GREY, lw=0.8)
        ax.set(xlabel=plain(xlabel), ylabel="weight", xticks=places[:: 1 + len(w) // 16])
        ax.set_title(plain(title), fontsize=10)
    return figure
