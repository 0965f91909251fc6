"""From X back to the table's columns, for a pipeline that fills gaps and codes text itself."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from labutils.aliases import Array
from labutils.datasets.tables.coding import GAP, Coding, ColumnCoding

# The reader folds the case of every value, so none can be mistaken for these.
MISSING, RARE, UNSEEN = "(Missing)", "(Rare)", "(Unseen)"


def undo_coding(coding: Coding, X: Array) -> dict[str, NDArray[Any]]:
    columns: dict[str, NDArray[Any]] = {}
    start = 0
    for column in coding.inputs:
        name, end = column.title, start + len(column.input_names)
        while name in columns:  # a header may repeat a name
            name += "'"
        columns[name] = (_text if column.kind == "text" else _numbers)(column, X[:, start:end])
        start = end
    return columns


def _numbers(column: ColumnCoding, inputs: Array) -> Array:
    return np.where(inputs[:, 1:].any(axis=1), np.nan, inputs[:, 0])


def _text(column: ColumnCoding, inputs: Array) -> NDArray[Any]:
    names = [MISSING if value == GAP else value for value in column.values] + [RARE] * bool(column.rare)
    has_value = inputs == [0, 1] if column.is_binary else inputs == 1
    codes = np.where(has_value.any(axis=1), has_value.argmax(axis=1), -1)
    return np.array([*names, UNSEEN], dtype=object)[codes]
