"""A model's weights as bars."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array
from labutils.display import palette
from labutils.display.notation import abridged, short
from labutils.features import term_names
from labutils.models import Model
from labutils.plots.figure import LessonFigure, new_figure, plain
from labutils.polynomial import PolynomialModel
from labutils.validation.inputs import as_count, as_floats, as_vector

LONGEST_NAME = 54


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


def named_weights(
    models: Mapping[str, Model | ArrayLike], names: Sequence[str], most: int = 10
) -> LessonFigure:
    """A panel for each titled model or w, with the `most` largest weights beside their names, on one scale.

    `names` are those of the inputs. A polynomial's terms are named after them.
    """
    most = as_count(most, "most", least=1)
    panels = {title: _named(model, tuple(map(str, names)), title) for title, model in models.items()}
    heights = [max(2, min(most, int(np.count_nonzero(w)))) for w, _ in panels.values()]
    size = (8.0, sum(0.6 + 0.21 * bars for bars in heights) + 0.4)
    description = f"The largest weights: {'; '.join(models)}"
    figure, axes = new_figure(description, rows=len(panels), size=size, sharex=True, height_ratios=heights)
    for ax, height, (title, (w, labels)) in zip(axes, heights, panels.items(), strict=True):
        used = np.count_nonzero(w)
        largest = np.argsort(-np.abs(w), kind="stable")[: min(most, used)]
        bars = ax.barh(range(len(largest)), w[largest], color=palette.PENALTY)
        ax.bar_label(bars, [short(weight) for weight in w[largest]], padding=3, fontsize=8)
        ax.set_yticks(range(len(largest)), [plain(abridged(labels[j], LONGEST_NAME)) for j in largest])
        ax.axvline(0, color=palette.GREY, lw=0.8)
        ax.use_sticky_edges = False
        ax.margins(x=0.16)
        ax.set_ylim(height - 0.4, -0.6)
        ax.set_title(plain(f"{title} (weights in use: {used:,} of {len(w):,})"), fontsize=10)
    axes[-1].set_xlabel("weight")
    axes[-1].locator_params("x", nbins=5)
    axes[-1].xaxis.set_major_formatter(lambda value, _: short(value))
    return figure


def _named(model: Model | ArrayLike, names: tuple[str, ...], title: str) -> tuple[Array, Sequence[str]]:
    labels: Sequence[str] = names
    if isinstance(model, PolynomialModel) and model.degree != 1:
        labels = term_names(tuple(f"({name})" for name in names), model.degree)
    return as_vector(model.w if isinstance(model, Model) else model, title, len(labels), "name"), labels
