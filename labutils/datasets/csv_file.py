"""Load the learner's own data from a CSV or text file."""

import os
import re
import reprlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from bs4 import UnicodeDammit

from labutils.datasets.csv_header import ALIGNED, Header, find_header
from labutils.datasets.csv_rows import read_table
from labutils.datasets.csv_values import read_labels, read_numbers
from labutils.datasets.dataset import Dataset
from labutils.validation.inputs import Array

MAX_MEGABYTES = 10


def load_csv(path: str | os.PathLike[str], x: str | Iterable[str], y: str) -> Dataset:
    """Read the input column (or list of columns) `x` and the target column `y` from a file of up to 10 MB.

    A y of two words, such as no and yes, becomes 0 and 1 in alphabetical order. Rows that lack
    an x or y are left out and counted. Anything unclear raises a ValueError that names its line.
    """
    names = _column_names(x, y)
    lines = _read_lines(path)
    header = find_header(lines, names)
    if plain := _load_plain(lines, header):
        return plain
    table = read_table(lines, header)

    *x_columns, y_column = table.header.wanted  # Row names may have moved the columns.
    x_names, inputs = zip(*(read_numbers(table, column) for column in x_columns), strict=True)
    if labels := read_labels(table, y_column):
        y_name, (class_names, targets) = table.header.name(y_column), labels
    else:
        class_names, (y_name, targets) = None, read_numbers(table, y_column)

    values = np.column_stack([*inputs, targets])
    complete = ~np.isnan(values).any(axis=1)
    if not complete.any():
        raise ValueError(f"No row has a value in every one of the columns {names}. Choose other columns.")
    if _ends_in_total(values):
        raise ValueError(
            f"Line {table.cells.index[-1]} is the total of the rows above it, not an example. "
            "Delete it, or move it up if it is a real example."
        )
    values = values[complete]
    return Dataset(
        values[:, :-1].copy(), values[:, -1].copy(), x_names, y_name, class_names, int(np.sum(~complete))
    )


def _load_plain(lines: list[str], header: Header) -> Dataset | None:
    """A quick way for a full grid of plain numbers, which is what most large files are."""
    body, separator = lines[header.last_line :], header.separator
    # Between semicolons, 1.234 is not plain: it may mean 1234. Nor is 1 234 in aligned columns.
    if separator in (";", ALIGNED) or not re.fullmatch(rf"[-+.0-9eE {separator}]+", "".join(body).strip()):
        return None
    try:
        grid = np.loadtxt(body, delimiter=separator.strip(" ") or None, ndmin=2)
    except ValueError:
        return None
    if grid.shape[1] != len(header.names) or not np.isfinite(grid).all():
        return None
    values, names = grid[:, header.wanted], [header.name(column) for column in header.wanted]
    if _ends_in_total(values):
        return None
    return Dataset(values[:, :-1].copy(), values[:, -1].copy(), tuple(names[:-1]), names[-1])


def _ends_in_total(values: Array) -> bool:
    # In a few rows, the last can be the sum of the others by chance: 1, 2, 3.
    if len(values) <= 5 or not values[-1].all():
        return False
    return np.allclose(np.nansum(values[:-1], axis=0), values[-1], rtol=1e-9, atol=0)


def _column_names(x: str | Iterable[str], y: str) -> list[str]:
    inputs = list(x) if isinstance(x, Iterable) and not isinstance(x, str) else [x]
    if not inputs or not all(isinstance(name, str) and name.strip() for name in inputs):
        raise TypeError(f"x is {reprlib.repr(x)}, but it must be a column name in quotes, or a list of them.")
    if not (isinstance(y, str) and y.strip()):
        raise TypeError(f"y is {reprlib.repr(y)}, but it must be one column name in quotes.")
    return [*inputs, y]


def _read_lines(path: str | os.PathLike[str]) -> list[str]:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f'path is {reprlib.repr(path)}, but it must be a file name, such as "data.csv".')
    file = Path(os.path.expanduser(path))
    if file.is_dir():
        raise ValueError(f"{file} is a folder. Give the name of a CSV file inside it.")
    if not file.exists():
        raise FileNotFoundError(f"There is no file {file.absolute()}. Check its name and its folder.")
    if file.stat().st_size > MAX_MEGABYTES * 1_000_000:
        raise ValueError(
            f"{file.name} is larger than the {MAX_MEGABYTES} MB that load_csv reads. "
            "Save a copy with fewer rows, or with only the columns that you need."
        )
    content = file.read_bytes()
    # As user_encodings these come after a byte-order mark, which is how UTF-16 announces itself.
    text = content and UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup
    if not text or text.isspace():
        raise ValueError(f"{file.name} is empty. It needs a row of column names, then a row per example.")
    if "\0" in text:
        raise ValueError(
            f"{file.name} is not plain text. If it is a workbook (.xlsx, .xls, .ods), open it and "
            'use Save As with the type "CSV UTF-8". If it is compressed, unpack it first.'
        )
    # splitlines would also break at characters that an editor does not count as line ends.
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
