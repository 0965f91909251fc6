"""Turn a column of text into numbers or class labels, without ever guessing at a number."""

import re
import reprlib
from collections.abc import Iterable, Iterator
from contextlib import suppress

import numpy as np

from labutils.datasets.csv_header import is_numeric
from labutils.datasets.csv_rows import MISSING, Table
from labutils.validation.inputs import Array

# Among numbers these mean "missing" too. Among labels they could be a class.
_NO_NUMBER = re.compile(rf"{MISSING.pattern}|none|missing|[-—.]+", re.IGNORECASE)
_UNIT_SIGN = re.compile("[%$€£¥₹]")
_LOOKALIKES = str.maketrans("−–－．\xa0\u202f\u2009’", "---.   '", "\u200b\u200e\ufeff")
_AMBIGUOUS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_NUMBER = {
    decimal: re.compile(
        rf"[-+]?(?:\d+|[1-9]\d{{0,2}}([{thousands} '])\d{{3}}(?:\1\d{{3}})*|(?=[{decimal}]\d))"
        rf"(?:[{decimal}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for decimal, thousands in (".,", ",.")
}


def read_labels(table: Table, column: int) -> tuple[tuple[str, str], Array] | None:
    """The two class names, and 0, 1 or NaN for each row. None if this is a column of numbers."""
    cells = table.cells[column]
    if any(map(is_numeric, cells)):
        return None
    labels = cells.map({cell: " ".join(cell.split()).casefold() for cell in cells.unique()})
    first_rows = labels.drop_duplicates()
    first_rows = first_rows[~first_rows.str.fullmatch(MISSING.pattern)]
    if len(first_rows) == 2:
        low, high = sorted(first_rows)
        return (low, high), labels.map({low: 0, high: 1}).to_numpy(float)
    if first_rows.str.match(r"\W*\d").all():  # nothing at all, or numbers with units
        return None
    listed = ", ".join(f"{reprlib.repr(label)} (line {line})" for line, label in first_rows.head(5).items())
    count = "only one value" if len(first_rows) == 1 else f"{len(first_rows):,} different values"
    raise ValueError(
        f"Column {table.header.name(column)!r} has {count}: {listed}{', ...' * (len(first_rows) > 5)}. "
        "A y of text needs exactly two, such as yes and no. Correct the labels, or choose another column."
    )


def read_numbers(table: Table, column: int) -> tuple[str, Array]:
    """The column's name for a plot, and its numbers, with NaN where one is missing."""
    name, cells = table.header.name(column), _tidy(table.cells[column].tolist())
    signs = _UNIT_SIGN.findall("".join(cells))
    if signs:
        for row, cell in enumerate(cells):
            if signs[0] == "%" and "%" not in cell and is_numeric(cell):
                raise _error(table, column, row, "has no % sign, unlike others. Write them all the same way.")
        cells = _without_sign(cells, signs[0])
    decimal = _decimal_mark(table, column, cells)

    numbers = _parse(cells, decimal)
    for row in np.flatnonzero(~np.isfinite(numbers)).tolist():
        if not _NO_NUMBER.fullmatch(cells[row]):
            raise _error(table, column, row, _fault(cells[row], decimal))
    return (f"{name} (%)" if "%" in signs and "%" not in name else name), numbers


def _tidy(cells: list[str]) -> list[str]:
    if not "".join(cells).isascii():
        cells = [cell.translate(_LOOKALIKES) for cell in cells]
    return list(map(str.strip, cells))


def _without_sign(cells: list[str], sign: str) -> list[str]:
    at_an_end = re.compile(rf"^([-+]?)[{sign}] ?| ?[{sign}]$")
    return [at_an_end.sub(r"\1", cell) for cell in cells]


def _parse(cells: list[str], decimal: str) -> Array:
    """NaN for each cell that is not a number with this decimal mark."""
    # float() is the quick way, but it also takes the likes of 1_000, so it gets plain cells only.
    is_plain = re.compile(rf"[-+0-9eE{decimal}]*").fullmatch
    if is_plain("".join(cells)):
        with suppress(ValueError):
            return np.array([float(cell.replace(",", ".") or "nan") for cell in cells])
    is_valid = _NUMBER[decimal].fullmatch
    thousands = "," if decimal == "." else "."
    bare = (
        cell.replace(thousands, "").replace(" ", "").replace("'", "") if is_valid(cell) else "nan"
        for cell in cells
    )
    return np.array([float(cell.replace(",", ".")) for cell in bare])


def _decimal_mark(table: Table, column: int, cells: list[str]) -> str:
    """Point or comma. 1,234 and 1.234 can be read either way, so other numbers have to settle it."""
    if own := next(_proven_marks(cells), None):
        return own
    row = next((row for row, cell in enumerate(cells) if _AMBIGUOUS.fullmatch(cell)), None)
    if row is None:
        return "."
    cell, header = cells[row], table.header
    written = cell[-4]
    if written == "." and header.separator != ";" and "," not in "".join(table.cells.to_numpy().flat):
        return "."

    in_wanted, in_file = set[str](), set[str]()
    for other in range(len(header.names)):
        texts = [_UNIT_SIGN.sub("", text).strip() for text in _tidy(table.cells[other].unique().tolist())]
        marks = set(_proven_marks(text for text in texts if text[-1:] != "."))  # "3." can mean third
        in_file |= marks
        if other in header.wanted:
            in_wanted |= marks
    usual = {";": ",", ",": "."}.get(header.separator)
    # An unused column may hold dates or lists, so alone it cannot overrule both the cell and the separator.
    if len(in_file) == 1 and (in_wanted or in_file <= {written, usual}):
        return in_file.pop()
    if written == "." and header.separator != ";" and not in_file and "," not in "".join(cells):
        return "."
    whole, fraction = cell.replace(written, ""), cell.replace(",", ".")
    raise _error(
        table,
        column,
        row,
        f"could mean {whole} or {fraction}, and the other numbers do not settle it. "
        f"Write the column without thousands separators ({whole}), or add a decimal place ({cell}0).",
    )


def _proven_marks(cells: Iterable[str]) -> Iterator[str]:
    """The decimal mark of each cell that can be read in one way only."""
    for cell in cells:
        if ("." in cell or "," in cell) and not _AMBIGUOUS.fullmatch(cell):
            yield from (decimal for decimal, number in _NUMBER.items() if number.fullmatch(cell))


def _fault(cell: str, decimal: str) -> str:
    if _NUMBER[decimal].fullmatch(cell) or cell.lower().lstrip("+-") in ("inf", "infinity", "∞"):
        return "is infinite. Replace it with a finite number, or with NA to leave the row out."
    if any(number.fullmatch(cell) for number in _NUMBER.values()):
        return f"does not use the decimal mark {decimal!r} as others do. Write them all the same way."
    return (
        "is not a number. Write a plain number (0 or 1 for no or yes), or NA if it is missing. "
        "If the line is a note, start it with #."
    )


def _error(table: Table, column: int, row: int, problem: str) -> ValueError:
    line, value = table.cells.index[row], reprlib.repr(table.cells[column].iloc[row].strip())
    return ValueError(f"Line {line}, column {table.header.name(column)!r}: {value} {problem}")
