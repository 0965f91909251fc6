"""Load the learner's own data from a CSV or text file, and save predictions to one."""

import csv
import os
import re
import reprlib
from pathlib import Path

from bs4 import UnicodeDammit

from labutils.datasets.dataset import Dataset, coding_of
from labutils.datasets.tables import Choice, Choices, Missing
from labutils.datasets.tables.csv_rows import read_rows
from labutils.datasets.tables.reading import read_table
from labutils.datasets.tables.request import Request
from labutils.datasets.unlikely_encodings import UNLIKELY_ENCODINGS
from labutils.models import Model

MAX_MEGABYTES = 10


def load_csv(
    path: str | os.PathLike[str],
    x: Choices = None,
    y: Choice | None = None,
    *,
    like: Dataset | None = None,
    groups: Choice | None = None,
    missing: Missing = (),
    decimal: str | None = None,
    day_first: bool | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Read the inputs `x` (by default, all other columns) and the target `y` from a file of up to 10 MB.

    Give columns by name, or by position from 0. The result's `.account` says what became of each line and
    column. Anything unclear raises a ValueError that names the cause, and the option that would settle it.

    `like=train` reads a test file as `train` was read, with a row of X for each of its rows. `groups` is a
    column that says which rows belong together, and is no input. `missing` lists values that mean a gap.
    """
    request = Request.checked(x, y, coding_of(like), groups, missing, decimal, day_first)
    table = read_rows(_read_lines(path, encoding), request.names, request.like)
    return Dataset(**read_table(table, request))


def save_predictions(path: str | os.PathLike[str], model: Model, data: Dataset) -> None:
    """Write a CSV file with y's name and then a prediction for each row of `data`. Classes go by name."""
    if not isinstance(data, Dataset):
        raise TypeError(f"data is {reprlib.repr(data)}, but it must be a data set such as load_csv returns.")
    predictions = model.predict(data.X, names=True).tolist()
    with open(os.path.expanduser(path), "w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([cell] for cell in [data.y_name, *predictions])


def csv_columns(path: str | os.PathLike[str], *, encoding: str | None = None) -> list[str]:
    """The names of a file's columns, in order. One without a name is "column 0", "column 1" and so on."""
    table = read_rows(_read_lines(path, encoding), {})
    return [table.name(position) for position in range(len(table.names))]


def _read_lines(path: str | os.PathLike[str], encoding: str | None) -> list[str]:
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
    content = re.sub(rb"\n\x1a\s*\Z", b"\n", file.read_bytes())  # without DOS's end-of-file mark
    text = (content.decode(encoding) if encoding else _decoded(content)).removeprefix("\ufeff")
    if "\0" in text:
        raise ValueError(
            f"{file.name} is not plain text. If it is a workbook (.xlsx, .xls, .ods), open it and "
            'use Save As with the type "CSV UTF-8". If it is compressed, unpack it first.'
        )
    if not text.strip():
        raise ValueError(f"{file.name} is empty. It needs a row for each example.")
    # splitlines would also break at characters that an editor does not count as line ends.
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")


def _decoded(content: bytes) -> str:
    """By a byte-order mark, else as UTF-8, else by chardet's guess, else as Windows-1252."""
    reader = UnicodeDammit(content, user_encodings=["utf-8"], exclude_encodings=UNLIKELY_ENCODINGS)
    return reader.unicode_markup if content and reader.unicode_markup else ""  # some versions give "b''"
