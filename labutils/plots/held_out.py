"""Which rows are held out, and what more training rows would do."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labutils.display import palette
from labutils.plots.figure import LessonFigure, new_figure, plain
from labutils.plots.lines import draw_curves
from labutils.validation.inputs import as_floats


def folds(fold: ArrayLike) -> LessonFigure:
    """Each row's part in each round of cross-validation, given the number of its fold."""
    fold = as_floats(fold, "fold").ravel()
    numbers = np.unique(fold)
    figure, (ax,) = new_figure("The training and validation rows of each round", size=(8.8, 2.2))
    held_out = numbers[:, None] == fold
    for chosen, label, colour, marker, size in (
        (~held_out, "training", palette.TRAINING, palette.TRAINING_MARKER, 14),
        (held_out, "validation", palette.VALIDATION, palette.VALIDATION_MARKER, 42),
    ):
        rounds, rows = chosen.nonzero()
        ax.scatter(rows, rounds, size, colour, marker=marker, lw=0, label=label)
    ax.set_yticks(range(len(numbers)), [f"fold {number:g} held out" for number in numbers])
    ax.set(xlabel="row", xlim=(-1, len(fold)), ylim=(len(numbers) - 0.4, -0.6))
    figure.legend(loc="outside upper center", ncols=2, frameon=False, fontsize=9)
    return figure


def learning_curves(results: Mapping[str, Any], levels: Mapping[str, float] | None = None) -> LessonFigure:
    """A panel for each titled result of `learning_curve`. `levels` are labelled horizontal lines."""
    figure, axes = new_figure(f"Learning curves: {'; '.join(results)}", len(results), sharey=True)
    for ax, (title, curve) in zip(axes, results.items(), strict=True):
        lines = {"training": curve.train_errors, "validation": curve.validation_errors}
        draw_curves(ax, curve.sizes, lines, log="x", levels=levels)
        ax.set_title(plain(title), fontsize=10)
        ax.set_xlabel("training rows")
    axes[0].set(ylabel="error", ylim=(0, None))
    figure.legend_below(*axes[0].get_legend_handles_labels(), columns=4)
    return figure
