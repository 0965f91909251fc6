"""The caller's X, given to the estimator as it came: a pipeline may want names, text or gaps."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from labutils.aliases import Array, Kind
from labutils.datasets.dataset import Dataset
from labutils.validation.labels import column_names, require_aligned
from labutils.widgets.data_fit.samples import is_drawable


@dataclass(frozen=True, eq=False, repr=False)
class FrameRows(Dataset):
    """Numbers that came in a DataFrame, which `table` is."""

    table: Any = None


@dataclass(frozen=True, eq=False, repr=False)
class RowNumbers(Dataset):
    """For a table that cannot be drawn. `X` holds only each row's place in `table`."""

    table: Any = None


def as_given(data: Any, kind: Kind) -> Any:
    """A pair (X, y) as a data set that remembers X. Anything else passes through."""
    if not (isinstance(data, tuple | list) and len(data) == 2):
        return data
    X, y = data
    require_aligned(X, y)
    if kind == "classification" and (others := [each for each in np.ravel(y).tolist() if each not in (0, 1)]):
        raise ValueError(
            f"y holds {others[0]!r}, but for a classifier the widget takes two classes, 0 and 1. "
            f"Set one class against the others, as in y == {others[0]!r}."
        )
    table = X.copy() if hasattr(X, "shape") else np.array(X, dtype=object)
    numbered = Dataset.from_arrays(np.arange(table.shape[0]), y)
    try:
        numbers = Dataset.from_arrays(X, y)
    except (TypeError, ValueError):  # text or gaps, which are the estimator's to deal with
        numbers = None
    if numbers is None or not is_drawable(numbers, kind):
        table = table.tocsr() if hasattr(table, "tocsr") else table
        width = table.shape[1] if table.ndim > 1 else 1
        names = column_names(X) or tuple(f"x{j + 1}" for j in range(width))
        return RowNumbers(numbered.X, numbered.y, names, numbered.y_name, table=table)
    return FrameRows(**vars(numbers), table=table) if hasattr(X, "columns") else numbers


def inputs(X: Array, of: Dataset) -> Any:
    """Rows of a data set, as its estimator takes them. They are a copy, which it may overwrite."""
    if isinstance(of, RowNumbers):
        return getattr(of.table, "iloc", of.table)[X[:, 0].astype(int)]
    if isinstance(of, FrameRows):
        return type(of.table)(dict(zip(of.table.columns, np.array(X).T, strict=True)))
    return np.array(X)


def can_draw(data: Dataset, kind: Kind) -> bool:
    return is_drawable(data, kind) and not isinstance(data, RowNumbers)
