"""The result of a cross-validated search: a map over degree and λ, or a curve over one of them."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import PowerNorm
from matplotlib.ticker import MaxNLocator

from labutils.aliases import Array, Kind
from labutils.display import palette
from labutils.display.notation import short
from labutils.plots.figure import LessonFigure, new_figure
from labutils.plots.lines import draw_curves
from labutils.scene.axes import setting_ticks

CHARACTERS_ACROSS = 70
DARKEST = 3
"""Errors beyond this many times the best share one colour, so that they cannot hide the valley."""
ERROR_NAMES = {"regression": "mean squared error", "classification": "log loss"}


def plot_search(
    degrees: Array, lambdas: Array, train: Array, validation: Array, kind: Kind, best: tuple[int, float]
) -> LessonFigure:
    """The degree × λ map with its best cell starred, or the validation curve if only one of them varies.

    Settings are sorted and evenly spaced, which gives λ = 0 a place beside powers of ten.
    """
    degrees, rows = np.unique(degrees, return_index=True)
    lambdas, columns = np.unique(lambdas, return_index=True)
    train, validation = (
        np.nan_to_num(errors[np.ix_(rows, columns)], nan=1e100).clip(max=1e100)
        for errors in (train, validation)
    )
    figure, (ax,) = new_figure("Cross-validated error at each degree and λ tried", size=(7.2, 3.6))
    if min(validation.shape) > 1:
        star = int(np.argmax(degrees == best[0])), int(np.argmax(lambdas == best[1]))
        _draw_map(ax, validation, ERROR_NAMES[kind], *star)
        _label(ax.xaxis, "λ", lambdas)
        _label(ax.yaxis, "degree", degrees)
        return figure

    _draw_validation_curve(ax, train.ravel(), validation.ravel(), ERROR_NAMES[kind])
    if len(degrees) > 1:
        _label(ax.xaxis, f"degree, at λ = {short(lambdas[0])}", degrees)
    else:
        _label(ax.xaxis, f"λ, at degree {degrees[0]:g}", lambdas)
    return figure


def _draw_map(ax: Axes, errors: Array, error_name: str, row: int, column: int) -> None:
    best, worst = errors.min(), errors.max()
    darkest = min(worst, DARKEST * best)
    norm = PowerNorm(0.6, best, darkest if darkest > best else best + max(best, 1))
    cells = ax.imshow(errors, cmap=palette.ERROR_MAP, norm=norm, origin="lower", aspect="auto")
    ax.plot(column, row, palette.BEST_MARKER, color=palette.BEST, mec="white", ms=16)
    bar = ax.figure.colorbar(
        cells, ax=ax, extend="max" if worst > darkest else "neither", ticks=MaxNLocator(5)
    )
    bar.set_label(f"validation {error_name}")
    bar.ax.tick_params(labelsize=9)


def _draw_validation_curve(ax: Axes, train: Array, validation: Array, error_name: str) -> None:
    best = validation.min()
    lines = {"training": train, "validation": validation}
    wide = best > 0 and validation.max() > 10 * best
    if wide:  # set first, because the ticks are chosen to suit the limits
        ax.set_ylim(max(train.min(), best / 100) / 1.5, min(validation.max(), 1000 * best) * 1.5)
    draw_curves(ax, None, lines, log="y" if wide else "", lowest="validation")
    ax.set(ylabel=error_name, ylim=None if wide else (0, 1.1 * max(train.max(), validation.max()) or 1))
    ax.yaxis.set_major_formatter(lambda value, _: short(value))
    ax.legend(loc="center left", bbox_to_anchor=(1.02, 0.5), frameon=False, fontsize=9)


def _label(axis: Axis, name: str, values: Array) -> None:
    places, labels = zip(*setting_ticks(values.tolist(), CHARACTERS_ACROSS), strict=True)
    axis.set_ticks(places, labels)
    axis.set_label_text(name)
