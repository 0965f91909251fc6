"""Split the lines below the header into cells, and tell the examples from the notes around them.

The csv module does the splitting, because pandas pads short rows and keeps no line numbers.
"""

import csv
import re
import reprlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import pandas as pd

from labutils.datasets.csv_header import ALIGNED, SPACES, Header, filled_width, is_numeric, name_key

MISSING = re.compile(r"|na|n/a|n\.a\.|#n/a|<na>|nan|null|\?+|\*+", re.IGNORECASE)
_COMMENT = re.compile(r"\s*(#(?!N/A|[A-Z/0]+[!?])|//)")  # #N/A and #DIV/0! are a spreadsheet's values
_TOTAL = re.compile(r"(grand |sub-?)?totals?|sum|mean|average|avg|median", re.IGNORECASE)

Row = tuple[str, ...]


@dataclass(frozen=True)
class Table:
    header: Header
    cells: pd.DataFrame
    """The text of every example, indexed by its line in the file."""


def read_table(lines: list[str], header: Header) -> Table:
    rows = _examples(lines, header)
    if not rows:
        raise ValueError(f"There are no rows of numbers below the column names on line {header.line}.")
    if _has_row_names(lines, header, rows):
        header = replace(header, names=["", *header.names], wanted=[column + 1 for column in header.wanted])
    _even_out(rows, lines, header)
    cells = pd.DataFrame(list(rows.values()), index=pd.Index(rows.keys(), dtype=int), dtype=object)
    _refuse_totals(cells, header)
    return Table(header, cells)


def _records(lines: list[str], header: Header) -> Iterator[tuple[int, Row]]:
    """The line number and cells of each row below the header, without comments."""
    start = header.last_line
    body = lines[start:]
    # Comments go first, as a quote inside one would swallow the rows after it.
    marked = [index for index, line in enumerate(body) if "#" in line or "//" in line]
    marked = [index for index in marked if _COMMENT.match(body[index])]
    tagged = {index for index in marked if _has_tag(body[index], header)}
    if tagged and any(header.fits(header.split(line)) for line in body if not _COMMENT.match(line)):
        raise ValueError(
            f"Line {start + min(tagged) + 1} starts with #, but looks like an example. "
            "Remove the # to keep it, or put a space after the # to leave it out."
        )
    for index in set(marked) - tagged:
        # A line of quoted text may start with # too, and must keep the quote that ends it.
        if not (re.search(r'\S"(?:[,;\t|]|$)', body[index]) and body[index].count('"') % 2):
            body[index] = ""

    if header.separator in (ALIGNED, SPACES):
        yield from enumerate((tuple(header.split(line)) for line in body), start + 1)
        return
    reader = csv.reader((line + "\n" for line in body), delimiter=header.separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1 and _swallows_rows(body[done : reader.line_num], header):
                raise csv.Error
            yield start + done + 1, tuple(cells)
            done = reader.line_num
    except csv.Error:
        raise ValueError(
            f'Line {start + done + 1} opens a quote (") that is not closed, or holds a very long text: '
            f"{reprlib.repr(body[done])}. Close the quote or remove it."
        ) from None


def _has_tag(line: str, header: Header) -> bool:
    """Whether the # may belong to a first column with values such as #12."""
    return 0 not in header.wanted and bool(re.match(r"\s*#\w", line)) and header.fits(header.split(line))


def _swallows_rows(lines: list[str], header: Header) -> bool:
    """Quoted text may span lines, but then no more than one of them looks like an example."""
    column = header.wanted[0]
    rows = (line.replace('"', "").split(header.separator) for line in lines)
    inputs = (row[column].strip() for row in rows if len(row) >= filled_width(header.names))
    return sum(bool(is_numeric(cell) or MISSING.fullmatch(cell)) for cell in inputs) > 1


def _examples(lines: list[str], header: Header) -> dict[int, Row]:
    """The rows by line number, without empty rows, repeated headers, units and footnotes."""
    keys = [name_key(name) for name in header.names if name.strip()]
    column = header.wanted[0]
    rows = {}
    for line, cells in _records(lines, header):
        plainly_data = len(cells) > column and cells[column][-1:].isdigit() and cells[column][0].isdigit()
        if (plainly_data and cells[column] != header.names[column]) or _has_content(cells, keys):
            rows[line] = cells

    first = next(iter(rows), 0)
    top = takewhile(
        lambda at: _is_note(rows[at], header) or (at == first and _is_units(rows[at], header)), rows
    )
    remarks = {*top, *takewhile(lambda at: _is_note(rows[at], header), reversed(rows))}
    y = slice(header.wanted[-1], header.wanted[-1] + 1)
    targets = {cells[y] for line, cells in rows.items() if line not in remarks} if remarks else set()
    for line in remarks:
        # A row that shares its y with an example is an example too, with a mistyped x.
        if not (any(rows[line][y]) and rows[line][y] in targets):
            del rows[line]
    return rows


def _has_content(cells: Row, header_keys: list[str]) -> bool:
    """False for an empty row, a ruled line, an end-of-file mark and a copy of the header."""
    filled = [cell for cell in cells if cell.strip(" \t\xa0\x1a")]
    if not filled or all(re.fullmatch(r"[-=_+:| ]{3,}|```\w*", cell.strip()) for cell in filled):
        return False
    return name_key(filled[0]) != header_keys[0] or list(map(name_key, filled)) != header_keys


def _is_units(cells: Row, header: Header) -> bool:
    """A row such as cm,kg/m2 just below the names."""
    texts = [name_key(cell) for cell in cells]
    names = {name_key(header.names[column]) for column in header.wanted}
    return not (
        any(re.search(r"(?<![\w^])(?<![a-z^][-−])\d(?!/[a-z])|^\W*inf", text) for text in texts)
        or all(MISSING.fullmatch(texts[column]) for column in header.wanted if column < len(texts))
        # These would be the real column names, and the header only a title.
        or any(len(name) > 2 and text.startswith(name) for name in names for text in texts)
    )


def _is_note(cells: Row, header: Header) -> bool:
    """A remark such as "Source: NOAA", rather than an example with something wrong."""
    text = " ".join(cells).strip()
    if header.fits(re.split(r"[\s;|(]+", text)) or not re.match(
        r"(?!inf|nan|null)\D.*[^\W\d]{2}", text, re.I
    ):
        return False
    wanted = [cells[column].strip() for column in header.wanted if column < len(cells)]
    if header.separator == SPACES or len(cells) < filled_width(header.names):
        return not any(map(is_numeric, wanted))
    is_sentence = (
        bool(re.search(r": |^\D+ \D+$", cells[0].strip()))
        and 0 in header.wanted
        and not any(map(is_numeric, wanted))
    )
    return is_sentence or (filled_width(cells) == 1 and (0 in header.wanted or ":" in text))


def _has_row_names(lines: list[str], header: Header, rows: dict[int, Row]) -> bool:
    """R's write.table starts each row with a quoted name, for which the header has no cell."""
    return header.text.startswith('"') and all(
        filled_width(cells) == len(header.names) + 1
        and lines[line - 1].startswith('"')
        and lines[line - 1].count('"') < 2 * len(cells)
        for line, cells in rows.items()
    )


def _even_out(rows: dict[int, Row], lines: list[str], header: Header) -> None:
    """Give every row the header's width, where they differ by trailing separators only."""
    width, named = len(header.names), filled_width(header.names)
    widths = set(map(len, rows.values()))
    if widths == {width}:
        return
    # Under x,y,note the row 1,5,2, may have a decimal comma and no note, not a spare comma.
    may_be_shifted = header.separator == "," and named - 1 not in header.wanted and len(widths) > 1
    for line, cells in rows.items():
        if len(cells) == width:
            continue
        if len(cells) < named or filled_width(cells) > named or (may_be_shifted and len(cells) > width):
            raise ValueError(
                f"Line {line} has {len(cells)} value{'s' * (len(cells) != 1)}, but line {header.line} "
                f"names {named} columns: {lines[line - 1][:80]!r}. {_advice(cells, header)}"
            )
        rows[line] = (cells + ("",) * width)[:width]


def _advice(cells: Sequence[str], header: Header) -> str:
    if header.separator in (ALIGNED, SPACES):
        return "Write NA in each gap, put text with spaces in quotes, and give every column a name."
    if len(cells) < len(header.names):
        return (
            f"Separate the values with {header.separator!r} and write NA for a missing one. "
            "If the line is a note, start it with #."
        )
    if header.separator == ",":
        return (
            "A comma inside a value splits it in two: write 1.5 for 1,5 and 1234 for 1,234, "
            "and put text in quotes. Or, if a column has no name, give it one."
        )
    return f"Put text that holds {header.separator!r} in quotes, and give every column a name."


def _refuse_totals(cells: pd.DataFrame, header: Header) -> None:
    """A row of totals would pass for an example. But Total may be a name, so it is not just dropped."""
    column = next(column for column, name in enumerate(header.names) if name.strip())
    for first in {0, column} - {header.wanted[-1]}:
        for text in filter(_TOTAL.fullmatch, (cell.strip(" :") for cell in cells[first].unique())):
            found = cells.index[cells[first].str.strip(" :") == text]
            # "average" may well be one of a column's ordinary values.
            if "total" in text.lower() or (len(found) == 1 and found[0] in cells.index[-3:]):
                raise ValueError(
                    f"Line {found[0]} starts with {text!r}, so it seems to sum up other rows. "
                    "Delete it, or rename it if it is a real example."
                )
