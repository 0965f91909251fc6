"""The one rule for pandas' labels: where both sides have labels, they must be the same, in the same order.

Arrays and lists have none, and go by position.
"""

import reprlib
from typing import Any


def column_names(table: object) -> tuple[str, ...]:
    """The names in a pandas table or series."""
    names = getattr(table, "columns", [getattr(table, "name", None)])
    return tuple(str(name) for name in names if name is not None)


def require_same_columns(given: tuple[str, ...], expected: tuple[str, ...], name: str = "X") -> None:
    if given and expected and given != expected:
        fault = "in another order" if sorted(given) == sorted(expected) else reprlib.repr(list(given))
        raise ValueError(f"The labels of {name} are {fault}, but must be {list(expected)}. Select those.")


def require_aligned(X: Any, y: Any, **per_column: Any) -> None:
    """y must be labelled as the rows of X are, and a series such as w as its columns are."""
    if hasattr(X, "iloc") and hasattr(y, "iloc") and len(X) == len(y) and not X.index.equals(y.index):
        raise ValueError(
            "The rows of X and y have different index labels, so they may not be the same examples. "
            "Use y.loc[X.index] to pair them by label, or y.to_numpy() to pair them by position."
        )
    for name, series in per_column.items():
        if hasattr(series, "iloc") and list(series.index) != list(range(len(series))):
            require_same_columns(tuple(map(str, series.index)), column_names(X), name)
