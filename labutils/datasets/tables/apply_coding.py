"""Turn the columns that were read into X, y and groups, as a coding says."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labutils.aliases import Array
from labutils.datasets.tables.coding import GAP, Coding, ColumnCoding
from labutils.datasets.tables.columns import Cells, Column, ReadTable, read_text
from labutils.display.notation import counted
from labutils.features import MOST_ENTRIES
from labutils.validation.labels import labelled


def apply_coding(coding: Coding, read: ReadTable) -> dict[str, Any]:
    """The fields of a `Dataset`, but for the account."""
    labels, classes = coding.labels, coding.target.values
    rows, width = int(read.kept.sum()), len(labels.columns)
    if rows * width > MOST_ENTRIES:
        raise ValueError(
            f"{rows:,} rows of {counted(width, 'input')} are more than the {MOST_ENTRIES:,} numbers that a "
            "model can take. Use fewer rows, or name fewer columns in x."
        )
    X, start = np.zeros((rows, width)), 0
    for each, column in zip(coding.inputs, read.inputs, strict=True):
        end = start + len(each.input_names)
        _write_inputs(X[:, start:end], each, column, column.values[read.kept])
        start = end
    return {
        "X": labelled(X, labels),
        "y": labelled(read.target.values[read.kept], labels),
        "x_names": labels.columns,
        "y_name": coding.target.title,
        "class_names": classes or None,
        "rows_left_out": len(read.kept) - rows,
        "groups": None if read.groups is None else _group_labels(read, read.groups),
        "coding": coding,
    }


def _write_inputs(inputs: Array, coding: ColumnCoding, column: Column, values: Array) -> None:
    is_gap = np.isnan(values)
    if coding.kind != "text":
        inputs[:, 0] = np.where(is_gap, coding.fill, values)
        inputs[:, 1:] = is_gap[:, None]
        return
    code_of = dict.fromkeys(coding.rare, len(coding.values))
    code_of |= {value: code for code, value in enumerate(coding.values)}
    codes = np.array([code_of.get(label, -1) for label in (*column.labels, GAP)])
    codes = codes[np.where(is_gap, -1, values).astype(int)]
    is_known = codes >= 0
    if coding.is_binary:  # 0 would say that a value never seen is the first of the two
        inputs[:, 0] = np.where(is_known, codes, coding.fill)
    else:
        inputs[is_known, codes[is_known]] = 1


def _group_labels(read: ReadTable, position: int) -> NDArray[Any]:
    """Whole numbers, or else each group's name as it is first spelled."""
    cells = Cells(read.table, position, read.rows[read.kept])
    column = read_text(cells, ColumnCoding("", position))
    if column.gaps and not read.is_test:
        raise ValueError(
            f"{cells.place(cells.texts[np.isnan(column.values).argmax()])} names no group. "
            "Give each row its group, and a new name to a row that belongs with no other."
        )
    _, firsts, codes = np.unique(column.values, return_index=True, return_inverse=True)
    names = [cells.texts[row] for row in firsts]
    are_numbers = all(re.fullmatch(r"0|-?[1-9]\d{0,17}", name) for name in names)
    return np.array(names, dtype=object).astype(np.int64 if are_numbers else object)[codes]
