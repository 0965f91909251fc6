"""Rows that belong together, such as one patient's visits, and ways to divide rows without parting them."""

import reprlib
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labutils.aliases import Array, Kind, Rows
from labutils.validation.inputs import random_generator


@dataclass(frozen=True, eq=False)
class Groups:
    labels: NDArray[Any]
    """One for each row, as given."""
    of_row: Rows
    """Each row's group, numbered from 0 in order of first appearance."""
    count: int

    def name(self, row: int) -> str:
        return reprlib.repr(str(self.labels[row]))

    def require_unbroken(self, train: Rows, validation: Rows) -> None:
        if (shared := validation[np.isin(self.of_row[validation], self.of_row[train])]).size:
            raise ValueError(
                f"Group {self.name(shared[0])} is in both parts of a fold. Give folds as a count, or as a "
                "splitter that keeps groups whole, such as GroupKFold."
            )

    def starts(self) -> Rows:
        """The first row of each group, for cutting the rows in their own order."""
        steps = np.diff(self.of_row, prepend=-1)
        if (returns := np.flatnonzero(steps < 0)).size:
            raise ValueError(
                f"Group {self.name(returns[0])} comes back at row {returns[0]}, after other groups, so the "
                "rows cannot keep both their order and their groups. To test on later rows, leave out the "
                "groups. To test on unseen groups, let the rows be shuffled."
            )
        return np.flatnonzero(steps)

    def hold_out(self, share: float, y: Array, kind: Kind, seed: int) -> NDArray[np.bool_]:
        """Which rows to hold out. In a random order, take each group that brings them nearer to `share`."""
        shares, order = self._shares(y, kind), random_generator(seed).permutation(self.count)
        wanted, held = share * shares.sum(axis=0), np.zeros(self.count, dtype=bool)
        for group in order:
            if shares[group] @ (2 * wanted - shares[group]) > 0:
                held[group], wanted = True, wanted - shares[group]
        if held.all() or not held.any():
            held[order[shares[order, 0].argmin()]] ^= True
        return held[self.of_row]

    def deal(self, folds: int, y: Array, kind: Kind, seed: int) -> Rows:
        """Each row's fold. Every group goes to the fold that has least of what it brings."""
        shares, order = self._shares(y, kind), random_generator(seed).permutation(self.count)
        # Large groups go first, so that small ones can even the folds out. Similar sizes stay shuffled.
        order = order[np.argsort(-np.log2(shares[order, 0] / shares[:, 0].min()).astype(int), kind="stable")]
        filled, fold_of = np.zeros((folds, shares.shape[1])), np.empty(self.count, dtype=int)
        for group in order:
            fold_of[group] = fold = (filled @ shares[group]).argmin()
            filled[fold] += shares[group]
        return fold_of[self.of_row]

    def _shares(self, y: Array, kind: Kind) -> Array:
        """A row for each group: its share of all the rows and, for classification, of each class."""
        members = [np.ones(len(y)), *([y < 0.5, y >= 0.5] if kind == "classification" else [])]
        return np.column_stack([np.bincount(self.of_row, rows) / max(rows.sum(), 1) for rows in members])


def as_groups(groups: Any, rows: int, *tables: Any) -> Groups | None:
    """One label for each row. A pandas series must be indexed as the pandas objects among `tables` are."""
    if groups is None:
        return None
    if isinstance(groups, str):
        raise TypeError(
            f"groups is {reprlib.repr(groups)}, but it must hold a label for each row. Name the column in "
            "load_csv(..., groups=...), and pass that data set's .groups."
        )
    labels = np.asarray(
        groups, dtype=None if hasattr(groups, "__array__") else object
    )  # or NaN turns to text
    if labels.shape not in ((rows,), (rows, 1)):
        raise ValueError(f"groups has shape {labels.shape}, but it needs shape ({rows},): one label per row.")
    indexes = [table.index for table in (groups, *tables) if hasattr(table, "iloc")]
    if hasattr(groups, "iloc") and not all(indexes[0].equals(index) for index in indexes):
        raise ValueError(
            "groups and the examples have different index labels, so they may not be the same rows. "
            "Use groups.loc[X.index] to pair them by label, or groups.to_numpy() to pair them by position."
        )
    labels, numbers = labels.ravel(), dict[Any, int]()
    of_row = np.array([numbers.setdefault(label, len(numbers)) for label in labels.tolist()])
    for label, number in numbers.items():
        if label is None or type(label).__name__ == "NAType" or label != label or not str(label).strip():
            raise ValueError(
                f"groups[{np.argmax(of_row == number)}] is a missing value. Give that row its group, or a "
                "label of its own if it belongs to none."
            )
    if len(numbers) < 2:
        raise ValueError("Every row is in the same group, so none can be held out. Two groups are the least.")
    return Groups(labels, of_row, len(numbers))
