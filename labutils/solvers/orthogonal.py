"""The QR route: new coordinates in which a fit is perfectly conditioned.

It copes with nearly dependent, duplicate and constant columns, with any units, and with m < n.
Only QR factorizations are used, so the condition number is never squared. They pivot on columns
(Businger and Golub, 1965), and sort the rows by size (Cox and Higham, 1998).
"""

from dataclasses import dataclass

import numpy as np

from labutils.aliases import Array, Rows
from labutils.solvers.normal_equation import EPSILON, TINY, weight_scale


@dataclass(frozen=True)
class Coordinates:
    """With w = basis @ u, the regularized linear cost is ‖u − target‖²/(2m) plus a constant."""

    basis: Array
    target: Array
    penalty: Array
    """uᵀ·penalty·u equals Σ λⱼwⱼ²."""
    mean_offset: Array
    """The column means, less the centre."""


def round_off_level(m: int, n: int) -> float:
    """A direction smaller than this, relative to the data, is round-off and must not be fitted."""
    # Where rows repeat, their rounding errors pile up to about 2√m units. This leaves a margin above that.
    return EPSILON * (10 + 10 * m**0.5 + min(m, n))


def triangular_factor(X: Array, centre: Array, y: Array) -> Array:
    """R from the QR factorization of [1, X − centre, y]: all that least squares needs of the m rows.

    Its first row holds the means. The rest is the R of the centred columns.
    """
    R = np.empty((0, 1 + X.shape[1] + y[0].size))
    step = max(20_000 // (X.shape[1] + 2), 8 * X.shape[1])  # few enough rows to stay in the cache
    for start in range(0, len(X), step):
        rows = slice(start, start + step)
        block = np.column_stack([np.ones(len(y[rows])), X[rows] - centre, y[rows]])
        R = np.asarray(np.linalg.qr(np.vstack([R, block]), mode="r"))
    return R


def orthogonal_coordinates(X: Array, centre: Array, y: Array, lambda_: float | Array) -> Coordinates:
    m, n = X.shape
    factor = triangular_factor(X, centre, y)
    offset, R, target = factor[0, 1:-1] / factor[0, 0], factor[1:, 1:-1], factor[1:, -1]
    spread = np.linalg.norm(R, axis=0)
    size, noise = np.hypot(spread, m**0.5 * (centre + offset)), round_off_level(m, n)
    varying = np.flatnonzero(spread > noise * size)
    if len(varying) == 0:
        return Coordinates(np.zeros((n, 0)), np.zeros(0), np.zeros((0, 0)), offset)

    # A weight of size scaleⱼ costs 1 in penalty, and moves the predictions by about influenceⱼ.
    scale = weight_scale(np.broadcast_to(lambda_, n)[varying], spread[varying])
    influence = size[varying] * scale

    # Keep independent columns, and write the others in terms of them: R = Q @ independent @ mixing.
    Q, independent, mixing = _independent_columns(R[:, varying] / size[varying], influence, noise)
    rank = len(independent)

    # Weights that the data cannot tell apart are settled by the penalty: w = scale·(span @ v) costs ‖v‖².
    span, T, order = _graded_qr((mixing * influence).T)
    effect, target = independent[:, order] @ T.T, target @ Q

    # What is left is ‖effect @ v − target‖² + ‖v‖²: least squares, with a row added for each weight.
    stacked, T, order = _graded_qr(np.vstack([effect, np.eye(rank)]))
    inverse = np.linalg.inv(T)  # triangular, so this is plain back substitution
    u = target @ stacked[:rank]
    v, effect = inverse @ u, effect[:, order]
    u -= ((effect @ v - target) @ effect + v) @ inverse  # one refinement makes tiny weights accurate
    basis = np.zeros((n, rank))
    basis[varying] = scale[:, None] * (span[:, order] @ inverse)
    return Coordinates(basis, u, inverse.T @ inverse, offset)


def _independent_columns(R: Array, influence: Array, noise: float) -> tuple[Array, Array, Array]:
    Q, T, order = _pivoted_qr(R)
    rank = max(1, int(np.sum(np.abs(T.diagonal()) > noise)))
    kept, lengths = order[:rank].copy(), np.linalg.norm(R, axis=0)
    mixing = np.empty((rank, R.shape[1]))
    mixing[:, order] = np.hstack([np.eye(rank), np.linalg.solve(T[:rank, :rank], T[:rank, rank:])])
    while rank < R.shape[1]:
        # Zero the coefficients that are round-off, so that a duplicate depends on its original alone.
        mixing[(np.abs(mixing) * lengths[kept, None] < 10 * noise) & (np.abs(mixing) < 0.5)] = 0
        # Swap in the columns of most influence, whose round-off would otherwise swamp the rest.
        gain = np.abs(mixing) * influence / influence[kept, None]
        i, j = np.unravel_index(gain.argmax(), gain.shape)
        if gain[i, j] < 10:
            break
        row = mixing[i] / mixing[i, j]
        mixing -= np.outer(mixing[:, j], row)
        mixing[i], kept[i] = row, j
    return Q[:, :rank], Q[:, :rank].T @ R[:, kept], mixing


def _graded_qr(matrix: Array) -> tuple[Array, Array, Rows]:
    """matrix[:, order] = Q @ T. Taking the largest rows first keeps the small ones accurate."""
    rows = np.argsort(-np.abs(matrix).max(axis=1), kind="stable")
    Q, T, order = _pivoted_qr(matrix[rows])
    return Q[np.argsort(rows)], T, order


def _pivoted_qr(matrix: Array) -> tuple[Array, Array, Rows]:
    """matrix[:, order] = Q @ T, where each column in turn is the one that those before it explain least."""
    order, settled, rest = np.arange(matrix.shape[1]), 0, matrix
    while True:
        leading = _leading_columns(rest)
        order[settled:] = order[settled:][[*leading, *np.delete(np.arange(rest.shape[1]), leading)]]
        settled += len(leading)
        Q, T = (np.asarray(part, float) for part in np.linalg.qr(matrix[:, order]))
        rest = T[settled:, settled:]
        if not (leading and rest.size):
            return Q, T, order


def _leading_columns(matrix: Array) -> list[int]:
    """The first pivots, by pivoted Cholesky, which is quicker. It stops once half the digits are lost."""
    unexplained = np.einsum("ij,ij->j", matrix, matrix)
    floor, leading = max(unexplained.max() * EPSILON**0.5, TINY), list[int]()
    T = np.empty((min(matrix.shape), matrix.shape[1]))
    for k in range(len(T)):
        j = int(unexplained.argmax())
        if not unexplained[j] > floor:
            break
        T[k] = (matrix[:, j] @ matrix - T[:k, j] @ T[:k]) / unexplained[j] ** 0.5
        unexplained -= T[k] ** 2
        leading.append(j)
    return leading
