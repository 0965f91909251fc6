"""The two terms of a linear cost over two weights, and the way that each pulls."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from labutils.aliases import Array
from labutils.costs import compute_gradient_linear_reg
from labutils.display import palette
from labutils.plots.figure import LessonFigure, new_figure
from labutils.scene.contours import cost_terms
from labutils.solvers.linear import fit_linear
from labutils.validation.checked import tidy_arguments

LONGEST_ARROW = 0.33  # as a share of a panel's width


def pulls(X: ArrayLike, y: ArrayLike, w: ArrayLike, lambda_: float) -> LessonFigure:
    """Contours of the data's term, the penalty and their sum, with minus each one's gradient at `w`.

    X has two columns. At every point, b takes its best value.
    """
    X, y, w, _, _ = tidy_arguments(X, y, w, 0, lambda_)
    if len(w) != 2 or lambda_ <= 0:
        raise ValueError("pulls needs X with exactly two columns, and a lambda_ above 0.")
    X, y = X - X.mean(axis=0), y - y.mean()  # the best b is now 0, whatever w is
    by_data, by_both = (-compute_gradient_linear_reg(X, y, w, 0, each)[1] for each in (0, lambda_))
    arrows = [(by_data, palette.TRAINING), (by_both - by_data, palette.PENALTY), (by_both, palette.INK)]
    lowest = [fit_linear(X, y).w, np.zeros(2), fit_linear(X, y, lambda_).w]

    landmarks = np.array([w, *lowest])
    centre, half = (
        (landmarks.min(axis=0) + landmarks.max(axis=0)) / 2,
        0.72 * np.ptp(landmarks, axis=0).max() or 1,
    )
    mesh = np.meshgrid(*(np.linspace(middle - half, middle + half, 120) for middle in centre))
    data_term, penalty = cost_terms(X, y, np.stack(mesh, axis=-1), 0, lambda_, "regression")
    stretch = LONGEST_ARROW * 2 * half / (max(float(np.hypot(*pull)) for pull, _ in arrows) or 1)

    figure, axes = new_figure(
        "The data's pull, the penalty's pull and their sum", 3, size=(8.8, 3.7), sharex=True, sharey=True
    )
    surfaces = {"the data's term": data_term, "the penalty": penalty, "their sum, J": data_term + penalty}
    for ax, (title, surface), best, (pull, colour) in zip(
        axes, surfaces.items(), lowest, arrows, strict=True
    ):
        levels = surface.min() + np.ptp(surface) * np.geomspace(0.002, 0.7, 8)
        ax.contour(*mesh, surface, levels, colors=colour, linewidths=0.8, alpha=0.4)
        ax.plot(*best, palette.BEST_MARKER, color=palette.BEST, ms=12, label="lowest point")
        ax.plot(*w, "o", color=palette.INK, ms=5, zorder=5, label="w")
        _draw_arrow(ax, w, stretch * pull, colour)
        ax.set(xlabel="w₁", aspect="equal")
        ax.set_title(title, fontsize=10)
    (first, first_colour), (second, second_colour), _ = arrows
    _draw_arrow(axes[2], w, stretch * first, first_colour)
    _draw_arrow(axes[2], w + stretch * first, stretch * second, second_colour)
    axes[0].set_ylabel("w₂")
    figure.legend_below(*axes[0].get_legend_handles_labels())
    return figure


def _draw_arrow(ax: Axes, start: Array, step: Array, colour: str) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "lw": 2, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tuple(start + step), tuple(start), arrowprops=style, annotation_clip=False)
