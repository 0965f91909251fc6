"""A table of examples, with the names that label its plots."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from labutils.aliases import Array, Kind, Rows
from labutils.datasets.tables import Choice, Choices
from labutils.datasets.tables.account import Account
from labutils.display.notation import counted
from labutils.validation.inputs import as_inputs, as_targets, infer_kind
from labutils.validation.labels import column_names, require_aligned


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Inputs `X` of shape (m, n) and targets `y` of shape (m,)."""

    X: Array
    y: Array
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

    @classmethod
    def from_arrays(cls, X: ArrayLike, y: ArrayLike) -> Self:
        """Copy arrays, lists or pandas objects, keeping pandas' names."""
        require_aligned(X, y)
        inputs = as_inputs(X, "X").copy()
        n = inputs.shape[1]
        x_names = column_names(X) or (("x",) if n == 1 else tuple(f"x{j + 1}" for j in range(n)))
        return cls(inputs, as_targets(y, len(inputs)).copy(), x_names, (column_names(y) or ("y",))[0])

    @staticmethod
    def from_table(
        table: Any,
        x: Choices = None,
        y: Choice | None = None,
        *,
        decimal: str | None = None,
        day_first: bool | None = None,
    ) -> "Dataset":
        """Read columns of a pandas DataFrame by the rules of `load_csv`."""
        # The reader loads only when it is used, since every widget imports this module.
        from labutils.datasets.tables.examples import as_choices, read_examples
        from labutils.datasets.tables.table import Table

        text = Table.from_frame(table)
        # A number that is a column's label means that column, as it does in pandas.
        choices = [str(choice) if choice in table.columns else choice for choice in as_choices(x, y)]
        return Dataset(**read_examples(text, choices, decimal, day_first))

    @property
    def kind(self) -> Kind:
        """Classification if y holds only 0 and 1."""
        return infer_kind(self.y)

    def take(self, rows: Rows | NDArray[np.bool_] | slice) -> Self:
        """The same columns, with only these rows."""
        chosen = np.arange(len(self.y))[rows]
        X, groups = np.take(self.X, chosen, axis=0), None if self.groups is None else self.groups[chosen]
        return replace(self, X=X, y=self.y[chosen], groups=groups, rows_left_out=0, account=None)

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
