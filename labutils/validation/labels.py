"""The one rule for labels: where both sides have them, they must be the same, in the same order.

pandas' tables have labels, and so do the X and y of a table that was read. Plain arrays and lists have none,
and go by position.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Self

import numpy as np

from labutils.aliases import Array
from labutils.display.notation import abridged

READ_ALIKE = "Read the second table as the first was read, with like=, as in load_csv(path, like=train)."


@dataclass(frozen=True)
class Labels:
    """What the numbers in an X and a y stand for, as far as that is known."""

    columns: tuple[str, ...] = ()
    codes: tuple[tuple[str, object], ...] = ()
    """For each column of a table that was read: its name, and what the names of its inputs leave unsaid."""
    classes: tuple[str, ...] | None = None
    """As the table spells them. Empty if y was read as plain numbers."""

    @classmethod
    def of(cls, X: object, y: object = None) -> Self:
        inputs, target = (each.labels if isinstance(each, Labelled) else NO_LABELS for each in (X, y))
        return cls(inputs.columns or column_names(X), inputs.codes, target.classes)

    def require_same(self, X: object, y: object = None, name: str = "X") -> None:
        given = Labels.of(X, y)
        fix = READ_ALIKE if given.codes else "Select those, or pass a plain array to go by position."
        if self.codes and not given.codes:
            fix = "Code it as the first table was coded, with Dataset.from_table(table, like=train)."
        _require_same_columns(given.columns, self.columns, name, fix)
        for ours, theirs in zip(self.codes, given.codes, strict=False):
            if ours != theirs:
                raise ValueError(f"In {name}, the gaps or values of {ours[0]!r} are coded differently. {fix}")
        if self.classes is not None and given.classes is not None:
            expected, found = (_in_words(each) for each in (self.classes, given.classes))
            if expected.casefold() != found.casefold():
                raise ValueError(
                    f"The y with {name} was read as {found}, and not as {expected}. {READ_ALIKE}"
                )


NO_LABELS = Labels()


class Labelled(np.ndarray[Any, np.dtype[np.float64]]):
    """An array that keeps its labels through a copy or a choice of rows, and loses them to anything else."""

    labels = NO_LABELS

    def __getitem__(self, key: Any) -> Any:
        part = np.asarray(self)[key]
        columns = key[-1] if isinstance(key, tuple) and len(key) > 1 else ...
        has_all_columns = columns is ... or (isinstance(columns, slice) and columns == slice(None))
        return labelled_as(self, part) if has_all_columns and part.ndim == self.ndim else part

    def __iter__(self) -> Iterator[Any]:
        return iter(np.asarray(self))

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array[()] if return_scalar else np.asarray(array)

    def copy(self, order: Any = "C") -> Any:
        return labelled_as(self, np.asarray(self).copy(order))

    def __reduce_ex__(self, protocol: Any) -> Any:
        return labelled, (np.asarray(self), self.labels)

    def __copy__(self) -> Any:
        return self.copy("K")

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy("K")

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def labelled(array: Array, labels: Labels) -> Array:
    view = array.view(Labelled)
    view.labels = labels
    return view


def labelled_as(source: object, array: Array) -> Array:
    return labelled(array, source.labels) if isinstance(source, Labelled) else array


def column_names(table: object) -> tuple[str, ...]:
    """The names in a pandas table or series."""
    names = getattr(table, "columns", [getattr(table, "name", None)])
    return tuple(str(name) for name in names if name is not None)


def require_aligned(X: Any, y: Any, **per_column: Any) -> None:
    """y must be labelled as the rows of X are, and a series such as w as its columns are."""
    if hasattr(X, "iloc") and hasattr(y, "iloc") and len(X) == len(y) and not X.index.equals(y.index):
        raise ValueError(
            "The rows of X and y have different index labels, so they may not be the same examples. "
            "Use y.loc[X.index] to pair them by label, or y.to_numpy() to pair them by position."
        )
    for name, series in per_column.items():
        if hasattr(series, "iloc") and list(series.index) != list(range(len(series))):
            _require_same_columns(tuple(map(str, series.index)), Labels.of(X).columns, name, "Select those.")


def _require_same_columns(given: tuple[str, ...], expected: tuple[str, ...], name: str, fix: str) -> None:
    if not given or not expected or given == expected:
        return
    is_reordered = sorted(given) == sorted(expected)
    if not is_reordered and tuple(map(str, range(len(given)))) in (given, expected):
        return  # pandas' default labels are only positions
    # In a wide table, show the labels from the first that differs.
    first = next(at for at, pair in enumerate(zip_longest(given, expected)) if pair[0] != pair[1])
    start = first if len(expected) > 6 else 0
    found, wanted = (abridged(repr(list(names[start:])), 90) for names in (given, expected))
    raise ValueError(
        f"{f'From column {start} on, the' if start else 'The'} labels of {name} are "
        f"{'in another order' if is_reordered else found}, but must be {wanted}. {fix}"
    )


def _in_words(classes: tuple[str, ...]) -> str:
    return f"the classes {classes}" if classes else "numbers"
