"""The two terms of a linear cost over two weights, and the way that each pulls."""

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array
from labutils.costs import compute_gradient_linear_reg
from labutils.scene.axes import linear_axis
from labutils.scene.contours import contour_lines, cost_terms
from labutils.scene.plot import Figure, still
from labutils.scene.types import Mark, Panel, mark
from labutils.solvers.linear import fit_linear
from labutils.validation.checked import tidy_arguments

LONGEST_ARROW, ARROWHEAD = 0.33, 0.03  # as shares of a panel's width


def pulls(X: ArrayLike, y: ArrayLike, w: ArrayLike, lambda_: float) -> Figure:
    """Contours of the data's term, the penalty and their sum, with minus each one's gradient at `w`.

    X has two columns. At every point, b takes its best value.
    """
    X, y, w, _, _ = tidy_arguments(X, y, w, 0, lambda_)
    if len(w) != 2 or lambda_ <= 0:
        raise ValueError("pulls needs X with exactly two columns, and a lambda_ above 0.")
    X, y = X - X.mean(axis=0), y - y.mean()  # the best b is now 0, whatever w is
    by_data, by_both = (-compute_gradient_linear_reg(X, y, w, 0, each)[1] for each in (0, lambda_))
    lowest = [fit_linear(X, y).w, np.zeros(2), fit_linear(X, y, lambda_).w]

    landmarks = np.array([w, *lowest])
    centre, half = (
        (landmarks.min(axis=0) + landmarks.max(axis=0)) / 2,
        0.72 * np.ptp(landmarks, axis=0).max() or 1,
    )
    x_axis, y_axis = (linear_axis(f"w{j}", at - half, at + half) for j, at in zip("₁₂", centre, strict=True))
    across, up = np.meshgrid(*(np.linspace(axis.low, axis.high, 120) for axis in (x_axis, y_axis)))
    data_term, penalty = cost_terms(X, y, np.stack([across, up], axis=-1), 0, lambda_, "regression")
    steps = np.array([by_data, by_both - by_data, by_both])
    steps *= LONGEST_ARROW * 2 * half / (np.hypot(*steps.T).max() or 1)

    def arrow(panel: str, term: str, start: Array, step: Array) -> Mark:
        tip, length = complex(*(start + step)), float(np.hypot(*step))
        back = -complex(*step) * min(1, ARROWHEAD * 2 * half / (length or 1))
        corners = np.array([complex(*start), tip, tip + back * (1 + 0.4j), tip + back * (1 - 0.4j), tip])
        return mark(panel, f"{term}_arrow", corners.real, corners.imag)

    charts = []
    titles = {"data": "the data's term", "penalty": "the penalty", "sum": "their sum, J"}
    surfaces = data_term, penalty, data_term + penalty
    for (term, title), surface, best, step in zip(titles.items(), surfaces, lowest, steps, strict=True):
        levels = surface.min() + np.ptp(surface) * np.geomspace(0.002, 0.7, 8)
        rings = Mark(term, f"{term}_rings", contour_lines(across, up, surface, levels))
        marks = [rings, arrow(term, term, w, step), mark(term, "best", *best), mark(term, "current", *w)]
        legend = [("best", "lowest point"), ("current", "w")]
        charts.append((Panel(term, title, x_axis, y_axis, legend, square=True), marks))
    marks += [arrow("sum", "data", w, steps[0]), arrow("sum", "penalty", w + steps[0], steps[1])]
    return still("The data's pull, the penalty's pull and their sum", charts, (8.8, 3.7))
