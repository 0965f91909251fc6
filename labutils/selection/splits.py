"""Seeded ways to divide rows between training and checking."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any, Literal, Protocol, TypeAlias, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array, Kind, Rows
from labutils.datasets.dataset import Data, Dataset, as_dataset
from labutils.selection.groups import Groups, as_groups
from labutils.validation.inputs import as_count, as_number, random_generator

FORWARD_FOLDS = 5
QUICK_WORK: dict[Kind, int] = {"regression": 2 * 10**9, "classification": 4 * 10**8}  # rows × inputs²
FEWEST_SAMPLED, FEWEST_OF_A_CLASS = 450, 10

Pairs: TypeAlias = Iterable[tuple[ArrayLike, ArrayLike]]


@runtime_checkable
class Splitter(Protocol):
    """What scikit-learn's splitters have in common."""

    def split(self, X: Any, y: Any, groups: Any = None, /) -> Pairs: ...


Folds: TypeAlias = int | Literal["loo", "forward"] | Splitter | Pairs


def shuffled_rows(y: Array, kind: Kind, seed: int) -> Rows:
    """A random order in which, for classification, every stretch has the classes in proportion."""
    order = random_generator(seed).permutation(len(y))
    if kind == "regression":
        return order
    place = np.empty(len(y))
    for members in (y[order] < 0.5, y[order] >= 0.5):
        place[members] = np.linspace(0, 1, members.sum())  # each class has a row at both ends
    return order[np.argsort(place, kind="stable")]


def split(
    data: Data,
    held_out: float = 0.25,
    seed: int = 0,
    *,
    groups: ArrayLike | None = None,
    shuffle: bool = True,
) -> tuple[Dataset, Dataset]:
    """Shuffle the rows and return (the rest, the share `held_out`). Classes keep their proportions.

    Rows with the same label in `groups`, which defaults to the data set's own, stay in one part, so the
    shares are as near as whole groups allow. With `shuffle=False`, the last rows are held out.
    """
    given = data if isinstance(data, tuple | list) else ()
    data, share = as_dataset(data), as_number(held_out, "held_out")
    m = len(data.y)
    kept = m - round(share * m)
    if not 0 < kept < m:
        raise ValueError(
            f"held_out is {share:g}, which leaves one part of the {m} row(s) empty. "
            "It is a share between 0 and 1, such as 0.25."
        )
    order = shuffled_rows(data.y, data.kind, seed) if shuffle else np.arange(m)
    if grouped := as_groups(data.groups if groups is None else groups, m, *given):
        data = replace(data, groups=grouped.labels)
        if shuffle:
            held = grouped.hold_out(share, data.y, data.kind, seed)[order]
            return data.take(order[~held]), data.take(order[held])
        cuts = grouped.starts()[1:]
        kept = cuts[np.abs(cuts - kept).argmin()]
    return data.take(order[:kept]), data.take(order[kept:])


def quick_sample(data: Data, seed: int = 0) -> Dataset:
    """All the rows or, where a search on them would take more than seconds, a random sample in their order.

    Classes keep their proportions, except that a rare one keeps at least ten rows.
    """
    data = as_dataset(data)
    (m, n), kind = data.X.shape, data.kind
    most = max(QUICK_WORK[kind] // n**2, FEWEST_SAMPLED)
    if m <= most:
        return data
    order, is_kept = shuffled_rows(data.y, kind, seed), np.zeros(m, dtype=bool)
    is_kept[order[:most]] = True
    if kind == "classification":
        for label in (0, 1):
            is_kept[order[data.y[order] == label][:FEWEST_OF_A_CLASS]] = True
    return data.take(is_kept)


def make_folds(
    x: Array, y: Array, kind: Kind, folds: Folds, seed: int, groups: Groups | None = None
) -> tuple[int, Iterator[tuple[Rows, Rows]]]:
    """How many folds there are, and each one's (training rows, validation rows)."""
    m = len(y)
    units, noun = (groups.count, "group") if groups else (m, "row")
    if isinstance(folds, str):
        if folds == "forward":
            return FORWARD_FOLDS, _forward_folds(groups.starts() if groups else np.arange(m), m, noun)
        if folds != "loo":
            raise ValueError(
                f'folds is {folds!r}, but it must be a count, "loo", "forward", a scikit-learn splitter, '
                "or (train, validation) pairs."
            )
        folds = max(units, 2)
    if isinstance(folds, type):
        raise TypeError(
            f"folds is the class {folds.__name__}. Call it to make a splitter: {folds.__name__}()."
        )
    if isinstance(folds, Splitter):
        folds = folds.split(x, y, groups.labels) if groups else folds.split(x, y)
    if isinstance(folds, Iterable):
        pairs = [_as_fold(pair, m, groups) for pair in folds]
        if not pairs:
            raise ValueError("folds is empty, but at least one (train, validation) pair is needed.")
        return len(pairs), iter(pairs)

    count = as_count(folds, "folds", least=2)
    if count > units:
        raise ValueError(
            f"{units} {noun}(s) cannot be divided into {count} folds. Use fewer folds or more {noun}s."
        )
    fold_of = groups.deal(count, y, kind, seed) if groups else _deal_rows(count, y, kind, seed)
    return count, ((np.flatnonzero(fold_of != k), np.flatnonzero(fold_of == k)) for k in range(count))


def _deal_rows(folds: int, y: Array, kind: Kind, seed: int) -> Rows:
    """Each row's fold. The rows are dealt like cards, a class at a time, so each class is spread evenly."""
    order = random_generator(seed).permutation(len(y))
    if kind == "classification":
        order = order[np.argsort(y[order], kind="stable")]
    fold_of = np.empty(len(y), dtype=int)
    fold_of[order] = np.arange(len(y)) % folds
    return fold_of


def _forward_folds(starts: Rows, m: int, noun: str) -> Iterator[tuple[Rows, Rows]]:
    """scikit-learn's TimeSeriesSplit, over the rows or groups that begin at `starts`."""
    size = len(starts) // (FORWARD_FOLDS + 1)
    if size == 0:
        raise ValueError(f'folds="forward" needs at least {FORWARD_FOLDS + 1} {noun}s, not {len(starts)}.')
    cuts = [*starts[-FORWARD_FOLDS * size :: size], m]
    return ((np.arange(start), np.arange(start, end)) for start, end in pairwise(cuts))


def _as_fold(pair: tuple[ArrayLike, ArrayLike], m: int, groups: Groups | None) -> tuple[Rows, Rows]:
    parts = [np.asarray(rows) for rows in pair] if isinstance(pair, Iterable) else []
    if len(parts) != 2 or any(
        rows.ndim != 1 or rows.size == 0 or rows.dtype.kind not in "iu" for rows in parts
    ):
        raise ValueError("Each fold must be a pair (train, validation) of non-empty lists of row numbers.")
    if any(rows.min() < 0 or rows.max() >= m for rows in parts):
        raise ValueError(f"A fold names a row that does not exist. The rows are numbered 0 to {m - 1}.")
    if (shared := parts[1][np.isin(parts[1], parts[0])]).size:
        raise ValueError(f"Row {shared.min()} is in both parts of a fold. Validation rows must be unseen.")
    if groups:
        groups.require_unbroken(*parts)
    return parts[0], parts[1]
