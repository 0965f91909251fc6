"""Seeded ways to divide rows between training and checking."""

from collections.abc import Iterable, Iterator
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array, Kind, Rows
from labutils.datasets.dataset import Data, Dataset, as_dataset
from labutils.validation.inputs import as_count, as_number, random_generator

Folds: TypeAlias = int | Literal["loo"] | Iterable[tuple[ArrayLike, ArrayLike]]


def shuffled_rows(y: Array, kind: Kind, seed: int) -> Rows:
    """A random order in which, for classification, every stretch has the classes in proportion."""
    order = random_generator(seed).permutation(len(y))
    if kind == "regression":
        return order
    place = np.empty(len(y))
    for members in (y[order] < 0.5, y[order] >= 0.5):
        place[members] = np.linspace(0, 1, members.sum())  # each class has a row at both ends
    return order[np.argsort(place, kind="stable")]


def split(data: Data, held_out: float = 0.25, seed: int = 0) -> tuple[Dataset, Dataset]:
    """Shuffle the rows and return (the rest, the share `held_out`). Classes keep their proportions."""
    data, share = as_dataset(data), as_number(held_out, "held_out")
    kept = len(data.y) - round(share * len(data.y))
    if not 0 < kept < len(data.y):
        raise ValueError(
            f"held_out is {share:g}, which leaves one part of the {len(data.y)} row(s) empty. "
            "It is a share between 0 and 1, such as 0.25."
        )
    order = shuffled_rows(data.y, data.kind, seed)
    return data.take(order[:kept]), data.take(order[kept:])


def make_folds(y: Array, kind: Kind, folds: Folds, seed: int) -> tuple[int, Iterator[tuple[Rows, Rows]]]:
    """How many folds there are, and each one's (training rows, validation rows)."""
    m = len(y)
    if isinstance(folds, str) and folds != "loo":
        raise ValueError(f'folds is {folds!r}, but it must be a count, "loo", or (train, validation) pairs.')
    if isinstance(folds, Iterable) and not isinstance(folds, str):
        pairs = [_as_fold(pair, m) for pair in folds]
        if not pairs:
            raise ValueError("folds is empty, but at least one (train, validation) pair is needed.")
        return len(pairs), iter(pairs)

    count = m if folds == "loo" else as_count(folds, "folds", least=2)
    if not 2 <= count <= m:
        raise ValueError(
            f"{m} row(s) cannot be divided into {max(count, 2)} folds. Use fewer folds or more rows."
        )
    order = random_generator(seed).permutation(m)
    if kind == "classification":
        order = order[np.argsort(y[order], kind="stable")]
    fold_of = np.empty(m, dtype=int)
    fold_of[order] = np.arange(m) % count  # dealt like cards, so each class is spread evenly
    return count, ((np.flatnonzero(fold_of != k), np.flatnonzero(fold_of == k)) for k in range(count))


def _as_fold(pair: tuple[ArrayLike, ArrayLike], m: int) -> tuple[Rows, Rows]:
    parts = [np.asarray(rows) for rows in pair] if isinstance(pair, Iterable) else []
    if len(parts) != 2 or any(
        rows.ndim != 1 or rows.size == 0 or rows.dtype.kind not in "iu" for rows in parts
    ):
        raise ValueError("Each fold must be a pair (train, validation) of non-empty lists of row numbers.")
    if any(rows.min() < 0 or rows.max() >= m for rows in parts):
        raise ValueError(f"A fold names a row that does not exist. The rows are numbered 0 to {m - 1}.")
    if (shared := parts[1][np.isin(parts[1], parts[0])]).size:
        raise ValueError(f"Row {shared.min()} is in both parts of a fold. Validation rows must be unseen.")
    return parts[0], parts[1]
