"""A table of examples, with the names that label its plots."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labutils.aliases import Array, Kind, Rows
from labutils.datasets.tables import Choice, Choices, Missing
from labutils.datasets.tables.account import Account
from labutils.datasets.tables.coding import Coding
from labutils.datasets.tables.undo_coding import undo_coding
from labutils.display.notation import counted
from labutils.validation.inputs import as_inputs, as_targets, infer_kind
from labutils.validation.labels import READ_ALIKE, Labels, column_names, labelled_as, require_aligned

UNNAMED = {("x",), ("x1", "x2"), ("x₁", "x₂")}


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Inputs `X` of shape (m, n) and targets `y` of shape (m,)."""

    X: Array
    y: Array
    """NaN in the rows of a test table that give no y."""
    x_names: tuple[str, ...]
    y_name: str
    class_names: tuple[str, str] | None = None
    """What y = 0 and y = 1 stand for, where the classes have names."""
    rows_left_out: int = 0
    """Rows of the source that had no value for an input or for y."""
    truth: Callable[[Array], Array] | None = None
    """For made-up data: from rows X to the noiseless y, or to a score that is 0 on the true boundary."""
    noise: float | None = None
    account: Account | None = None
    """For a table that was read: what became of each of its lines and columns."""
    groups: NDArray[Any] | None = None
    """A label for each row, where rows are not independent. `split` keeps each group on one side."""
    coding: Coding | None = None
    """For a table that was read: how its cells became numbers. `like=` reads another table by it."""

    @classmethod
    def from_arrays(cls, X: ArrayLike, y: ArrayLike) -> Self:
        """Copy arrays, lists or pandas objects, keeping their labels."""
        require_aligned(X, y)
        inputs = labelled_as(X, as_inputs(X, "X").copy())
        targets = labelled_as(y, as_targets(y, len(inputs)).copy())
        n = inputs.shape[1]
        x_names = Labels.of(X).columns or (("x",) if n == 1 else tuple(f"x{j + 1}" for j in range(n)))
        return cls(inputs, targets, x_names, (column_names(y) or ("y",))[0])

    @staticmethod
    def from_table(
        table: Any,
        x: Choices = None,
        y: Choice | None = None,
        *,
        like: "Dataset | None" = None,
        groups: Choice | None = None,
        missing: Missing = (),
        decimal: str | None = None,
        day_first: bool | None = None,
    ) -> "Dataset":
        """Read columns of a pandas DataFrame by the rules of `load_csv`."""
        # The reader loads only when it is used, since every widget imports this module.
        from labutils.datasets.tables.reading import read_table
        from labutils.datasets.tables.request import Request
        from labutils.datasets.tables.table import Table

        text = Table.from_frame(table)
        request = Request.checked(x, y, coding_of(like), groups, missing, decimal, day_first)
        return Dataset(**read_table(text, request.by_label(table.columns)))

    @property
    def kind(self) -> Kind:
        """Classification if y holds only 0 and 1."""
        return self.coding.kind if self.coding and np.isnan(self.y).any() else infer_kind(self.y)

    def take(self, rows: Rows | NDArray[np.bool_] | slice) -> Self:
        """The same columns, with only these rows."""
        chosen = np.arange(len(self.y))[rows]
        X, groups = self.X[chosen], None if self.groups is None else self.groups[chosen]
        return replace(self, X=X, y=self.y[chosen], groups=groups, rows_left_out=0, account=None)

    def to_table(self) -> dict[str, NDArray[Any]]:
        """The inputs by column, for `pd.DataFrame`: text as text, and NaN for a missing number."""
        if self.coding:
            return undo_coding(self.coding, np.asarray(self.X))
        return dict(zip(self.x_names, np.array(self.X).T, strict=True))

    def __repr__(self) -> str:
        inputs = ", ".join(self.x_names) if len(self.x_names) <= 5 else f"{len(self.x_names)} inputs"
        summary = f"{counted(len(self.y), 'row')}: {self.y_name} from {inputs}"
        if self.class_names:
            summary += f" (0 = {self.class_names[0]}, 1 = {self.class_names[1]})"
        if self.rows_left_out:
            summary += f"; {counted(self.rows_left_out, 'row')} left out for missing values"
        return "; ".join([summary, *self.account.remarks]) if self.account else summary


Data: TypeAlias = Dataset | tuple[ArrayLike, ArrayLike]
"""A data set, or a pair (X, y)."""


def as_dataset(data: Data) -> Dataset:
    if isinstance(data, Dataset):
        return data
    if not (isinstance(data, tuple | list) and len(data) == 2):
        raise TypeError(
            f"data is a {type(data).__name__}, but it must be a pair (X, y) or a data set such as "
            "load_csv returns."
        )
    return Dataset.from_arrays(*data)


def coding_of(like: Dataset | None) -> Coding | None:
    if like is not None and not (isinstance(like, Dataset) and like.coding):
        raise TypeError(
            "like must be a data set that load_csv, load_data or Dataset.from_table returned, or a part of "
            'one. Read the training table first: train = load_csv("train.csv", y=...), then like=train.'
        )
    return like.coding if like else None


def require_alike(data: Dataset, other: Dataset, name: str = "validation") -> None:
    """Two data sets that are used together need the same inputs and classes, coded in the same way."""
    ours, theirs = data.x_names, other.x_names
    Labels.of(data.X, data.y).require_same(other.X, other.y, name)
    if len(ours) != len(theirs) or (ours != theirs and not {ours, theirs} & UNNAMED):
        raise ValueError(f"{name} has the inputs {list(theirs)}, but the data has {list(ours)}. {READ_ALIKE}")
    if other.class_names not in (None, data.class_names) and (data.class_names or data.kind == "regression"):
        expected = data.class_names or "amounts"
        raise ValueError(f"{name} has the classes {other.class_names}, not {expected}. {READ_ALIKE}")
    if np.isnan(other.y).any():
        raise ValueError(f"{name} has rows with no {other.y_name}, so its predictions cannot be judged.")
