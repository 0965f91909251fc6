"""Data with its fitted curves or decision boundaries."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from labutils.datasets.dataset import Dataset, as_dataset
from labutils.display import palette
from labutils.models import Model
from labutils.plots.figure import LessonFigure, new_figure, plain
from labutils.validation.inputs import Array

Data: TypeAlias = Dataset | tuple[ArrayLike, ArrayLike]
Function: TypeAlias = Callable[[Array], Array]
MOST_COLUMNS = 4
MOST_VALIDATION_POINTS = 150


def points(data: Data) -> LessonFigure:
    """The examples alone, with the true curve or boundary where that is known."""
    figure = fits(data, {"": None})
    figure.description = "The training examples"
    return figure


def fits(
    data: Data | list[Dataset], models: Mapping[str, Model | Function | None], validation: Data | None = None
) -> LessonFigure:
    """A panel for each title in `models`, on shared axes that span the data. A wild curve leaves the frame.

    `data` has one input for curves or two for boundaries, and may be a list with a set for each panel.
    A model may also be a function from rows X to predictions (to logits, for a boundary).
    """
    sets = [as_dataset(item) for item in (data if isinstance(data, list) else [data] * len(models))]
    if not 1 <= len(models) <= MOST_COLUMNS or len(sets) != len(models):
        raise ValueError(f"fits needs 1 to {MOST_COLUMNS} models, and one data set for all or one for each.")
    first, held_out = sets[0], None if validation is None else as_dataset(validation)
    boundary = first.X.shape[1] == 2 and first.kind == "classification"
    if first.X.shape[1] != 1 and not boundary:
        raise ValueError(
            f"This data has {first.X.shape[1]} inputs, but a plot needs one, or two with classes 0 and 1."
        )

    what = "Decision boundaries" if boundary else "Fitted curves"
    size = (5.6, 3.9) if len(models) == 1 else (8.8, 3.7 if boundary else 3.3)
    figure, axes = new_figure(
        f"{what}: {'; '.join(models)}", len(models), size=size, sharex=True, sharey=True
    )
    shown = sets if held_out is None else [*sets, held_out.take(slice(MOST_VALIDATION_POINTS))]
    span = np.vstack([item.X if boundary else np.column_stack([item.X, item.y]) for item in shown])
    across = _padded(span[:, 0], 0.03)
    up = _padded(span[:, 1], 0.03 if boundary else 0.25)

    for ax, training, (title, model) in zip(axes, sets, models.items(), strict=True):
        if held_out is not None:
            _draw_points(ax, shown[-1], boundary, faint=True)
        _draw_points(ax, training, boundary)
        predict = model.z if isinstance(model, Model) else model
        if boundary:
            _draw_boundaries(ax, predict, training.truth, across, up)
        else:
            _draw_curves(ax, predict, training.truth, across)
        ax.set(xlim=across, ylim=up, xlabel=plain(first.x_names[0]))
        ax.set_title(plain(title), fontsize=10)
    axes[0].set_ylabel(plain(first.x_names[1] if boundary else first.y_name))
    entries = {
        label: handle for ax in axes for handle, label in zip(*ax.get_legend_handles_labels(), strict=True)
    }
    figure.legend(
        entries.values(),
        entries,
        loc="outside lower center",
        ncols=6 if len(axes) > 1 else 3,
        frameon=False,
        fontsize=9,
    )
    return figure


def _padded(values: Array, share: float) -> tuple[float, float]:
    margin = share * np.ptp(values) or 1
    return values.min() - margin, values.max() + margin


def _draw_points(ax: Axes, data: Dataset, boundary: bool, faint: bool = False) -> None:
    size, alpha = (9, 0.45) if faint else (24 if len(data.y) <= 100 else 10, 1)
    if not boundary:
        label, colour, marker = (
            ("validation", palette.VALIDATION, palette.VALIDATION_MARKER)
            if faint
            else ("training", palette.TRAINING, palette.TRAINING_MARKER)
        )
        ax.scatter(
            data.X[:, 0],
            data.y,
            size,
            colour,
            marker=marker,
            alpha=alpha,
            lw=0,
            label=label,
            zorder=3 - 2 * faint,
        )
        return
    for value, name in enumerate(data.class_names or ("y = 0", "y = 1")):
        across, up = data.X[data.y == value].T
        label = plain(name) + (", validation" if faint else "")
        colour, marker = palette.CLASSES[value], palette.CLASS_MARKERS[value]
        ax.scatter(across, up, size, colour, marker=marker, alpha=alpha, lw=0, label=label, zorder=3)


def _draw_curves(ax: Axes, predict: Function | None, truth: Function | None, across: Sequence[float]) -> None:
    X = np.linspace(across[0], across[1], 500)[:, None]
    if truth:
        ax.plot(X, truth(X), "--", color=palette.TRUTH, lw=1.5, label="true curve")
    if predict:
        ax.plot(X, predict(X), color=palette.FIT, lw=1.8, label="fit")


def _draw_boundaries(
    ax: Axes, predict: Function | None, truth: Function | None, across: Sequence[float], up: Sequence[float]
) -> None:
    mesh = np.meshgrid(np.linspace(across[0], across[1], 220), np.linspace(up[0], up[1], 220))
    X = np.column_stack([grid.ravel() for grid in mesh])
    for score, colour, dashes, label in (
        (truth, palette.TRUTH, "--", "true boundary"),
        (predict, palette.FIT, "-", "fitted boundary"),
    ):
        if score is None:
            continue
        z = np.reshape(score(X), mesh[0].shape)
        if score is predict:
            ax.contourf(*mesh, z, [-np.inf, 0, np.inf], colors=palette.CLASSES, alpha=0.11)
        ax.contour(*mesh, z, [0], colors=colour, linestyles=dashes, linewidths=1.5)
        ax.plot([], [], dashes, color=colour, lw=1.5, label=label)  # a contour has no legend entry of its own
