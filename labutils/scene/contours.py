"""Contour lines, and the cost over two weights whose contours the lessons draw."""

from collections.abc import Sequence

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from labutils.aliases import Array, Kind, Penalty
from labutils.models import mean_error


def contour_lines(x: Array, y: Array, heights: Array, levels: Sequence[float] | Array) -> list[Array]:
    """x, y and heights are meshes of one shape."""
    # contourpy's usual entry point spends longer looking for missing values than drawing the lines.
    contours = SerialContourGenerator(
        x,
        y,
        heights,
        np.zeros(heights.shape, dtype=bool),
        corner_mask=False,
        line_type=LineType.Separate,
        fill_type=FillType.OuterOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )
    return [np.asarray(line) for level in levels for line in contours.lines(level)]


def cost_terms(
    X: Array, y: Array, W: Array, b: float, lambda_: float, kind: Kind, penalty: Penalty = "l2"
) -> tuple[Array, Array]:
    """The data's term and the penalty, for a mesh W whose last axis holds the weights."""
    errors = mean_error(W @ X.T + b, y, kind)
    size = np.sum(W**2 / 2 if penalty == "l2" else np.abs(W), axis=-1)
    return errors / 2 if kind == "regression" else errors, lambda_ / len(y) * size
