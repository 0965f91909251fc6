"""Sort every line of a file: an example, the column names, or left out for a reason."""

import re
from collections import defaultdict
from itertools import islice, pairwise

from labutils.datasets.tables.coding import Coding
from labutils.datasets.tables.csv_layout import (
    COMMENT,
    Layout,
    filled_width,
    find_layout,
    holds,
    is_numeric,
    single_column,
)
from labutils.datasets.tables.table import NO_NUMBER, UNITS, Table, name_key
from labutils.display.notation import counted

SEARCHED_LINES = 1060  # a thousand for the header, and some examples below it
OPEN_QUOTE = re.compile(r'(?:^|[,;\t|]) *"(?:[^"]|"")*+$')
RULE = re.compile(r"[-=_+:| ]{3}(?<=--|==|__)[-=_+:|,;\s]*|\|[-:| ]+|```\w*")
AMOUNT = re.compile(r"(?<![\w^])(?<![a-z^][-−])\d(?!/[a-z])|^\W*inf")  # the digits of m2 and s-1 are none


def read_rows(lines: list[str], asked: dict[str, str], like: Coding | None = None) -> Table:
    """`asked` has the column names that the caller gave, if any, under their keys."""
    records, wrapped, unclosed = _records(lines)
    top = dict(islice(records.items(), SEARCHED_LINES))
    layout = find_layout(top, asked)
    if like and not holds(layout.names, asked):
        layout = single_column(top, asked) or layout
    for number, start in wrapped.items():  # Quoted text may wrap, but not from one example into another.
        alone = lines[start - 1] + '"', lines[number - 1].replace('"', "", 1)
        if all(layout.is_example(layout.cells(line)) for line in alone):
            unclosed = min(start, unclosed or start)
    if unclosed > layout.start:
        raise ValueError(f'Line {unclosed} opens a quote (") that is not closed. Close it or remove it.')

    for number, (line, below) in enumerate(pairwise(lines[: layout.start]), 1):
        has_data = not COMMENT.match(below) and sum(1 for cell in layout.cells(below) if is_numeric(cell)) > 1
        if has_data and holds(layout.cells(line), asked):
            raise ValueError(f"Lines {number} and {layout.start} each start a table. Keep one in each file.")

    others = defaultdict(list, {"continuing a quoted text": list(wrapped)})
    width, probe = len(layout.names), min([*layout.numeric, len(layout.names) - 1])
    name, cells, numbers = layout.names[probe], list[str](), list[int]()
    # A row that went missing from a test file would put every later prediction beside the wrong row.
    last = next((at for at in reversed(records) if _is_filled(records[at], layout)), 0) if like else 0
    may_have_units = not like or like.has_units
    for number, line in records.items():
        row = layout.cells(line)
        # A full row with a number or a known label in the right place needs no closer look.
        cell = row[probe] if len(row) == width and line.lstrip()[:1] not in "#/" else name
        if number <= layout.start or cell == name or not (is_numeric(cell) or (probe, cell) in layout.labels):
            role = _role(number, line, row, layout, may_have_units and not numbers and UNITS not in others)
            is_all_gaps = layout.start < number <= last and len(row) == width and not filled_width(row)
            if role and not is_all_gaps:
                others[role].append(number)
                continue
            if numbers and number < SEARCHED_LINES and holds(row, asked):
                raise ValueError(f"Line {numbers[0]} holds data, above the column names on line {number}.")
            row = _evened_out(number, line, row, layout)
        cells += row
        numbers.append(number)
    if not numbers:
        raise ValueError("There are no rows of numbers or labels below the column names.")
    return Table(layout.names, cells, numbers, others, layout.separator)


def _records(lines: list[str]) -> tuple[dict[int, str], dict[int, int], int]:
    """Lines by number, with wrapped text joined up; where each joined line went; and a quote left open."""
    records, wrapped, start = dict(enumerate(lines, 1)), dict[int, int](), 0
    for number in [number for number, line in records.items() if '"' in line and line.count('"') % 2]:
        if start:
            joined = range(start + 1, number + 1)
            wrapped |= dict.fromkeys(joined, start)
            records[start] = " ".join([records[start], *map(records.pop, joined)])
            start = 0
        elif OPEN_QUOTE.search(records[number]) and not COMMENT.match(records[number]):
            start = number
    return records, wrapped, start


def _role(number: int, line: str, row: list[str], layout: Layout, may_be_units: bool) -> str | None:
    """What a line is, if it is not an example."""
    if number == layout.start and layout.header_text:
        return "column names"
    if number <= layout.start:
        return "left out, above the table"
    if not filled_width(row) or RULE.fullmatch(line.strip()):
        return "left out, empty or ruled"
    if COMMENT.match(line):
        if line.lstrip()[0] == "/" or 0 in layout.numeric or not layout.is_example(row):
            return "left out, comments"
        if not layout.has_tags:
            raise ValueError(
                f"Line {number} starts with #, but looks like an example: {line[:80]!r}. "
                "Put its first value in quotes to keep it, or start it with // to leave it out."
            )
    names = layout.names[: filled_width(layout.names)]
    if 0 < len(names) <= len(row) and all(map(str.__eq__, map(name_key, row), map(name_key, names))):
        return "left out, the column names again"
    values = [row[column].strip() for column in layout.numeric if column < len(row)]
    is_full = filled_width(row) <= len(layout.names) and len(row) >= len(names or layout.names)
    if is_full and (any(map(is_numeric, values)) or not layout.labels.isdisjoint(enumerate(row))):
        return None
    has_amount = any(map(AMOUNT.search, values))
    if may_be_units and is_full and not has_amount and not all(map(NO_NUMBER.fullmatch, values)):
        return UNITS
    return "left out, notes" if _is_note(line, row, values, is_full, layout) else None


def _is_filled(line: str, layout: Layout) -> bool:
    """Whether this is an example with a value in it, or with a gap that was written in quotes."""
    return line == '""' or not _role(layout.start + 1, line, layout.cells(line), layout, may_be_units=False)


def _is_note(line: str, row: list[str], values: list[str], is_full: bool, layout: Layout) -> bool:
    """A remark such as "Source: NOAA", rather than an example with something wrong."""
    # With as many numbers as an example, it may be one that has the wrong separator.
    numbers = sum(1 for word in re.split(r"[\s;|,]+", line) if is_numeric(word))
    if (values or not is_full) and re.match(r"\W*[^\W\d][^,;\t|]*:[ \t,;]", line):
        is_too_wide = filled_width(row) > layout.width and layout.separator[0] != " "
        return not is_too_wide or numbers < len(layout.numeric)
    has_words = re.match(r"(?i)(?!inf|nan|null|#)\D.*[^\W\d]{2}", line)
    if not has_words or numbers >= max(len(layout.numeric), 1) or any(map(is_numeric, values)):
        return False
    if filled_width(row) == 1:
        return not is_full or 0 in layout.numeric
    return bool(layout.numeric) and (not is_full or (0 in layout.numeric and " " in row[0] and ", " in line))


def _evened_out(number: int, line: str, row: list[str], layout: Layout) -> list[str]:
    """The row at the header's width, where they differ by trailing separators only."""
    width = len(layout.names)
    named = filled_width(layout.names) or width
    # Under x,y,note the row 1,5,2, may have a decimal comma and no note, not a spare comma.
    may_be_shifted = layout.separator == "," and layout.is_ragged and named - 1 not in layout.numeric
    if len(row) == width or (filled_width(row) <= named <= len(row) and not (may_be_shifted and row[width:])):
        return (row + [""] * width)[:width]
    raise ValueError(
        f"Line {number} has {counted(len(row), 'value')}, but the table has {counted(named, 'column')}: "
        f"{line[:80]!r}. Write NA in each gap, put quotes around a value that holds {layout.separator[0]!r}, "
        "give every column a name, and start a note with #."
    )
