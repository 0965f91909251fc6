"""Find a file's separator, what an example looks like, and the column names above the first one."""

import csv
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from labutils.datasets.tables.table import NO_NUMBER, name_key

ALIGNED, SPACES, NO_SEPARATOR = "  ", " ", "\x1f"
SEPARATORS = ("\t", ";", "|", ",", ALIGNED, SPACES)  # from the least likely to stand inside a value
# In aligned columns a single space belongs to the value, as in New York.
CELL = {ALIGNED: re.compile(r'"[^"]*"|[^ \t]+(?: [^ \t"]+)*'), SPACES: re.compile(r'"[^"]*"|[^ \t]+')}
COMMENT = re.compile(r"\s*(#(?!N/A|[A-Z/0]+[!?])|//)")  # #N/A and #DIV/0! are a spreadsheet's values
YEAR = re.compile(r"(19|20)\d\d")
SAMPLED_ROWS, SAMPLED_COLUMNS = 60, 100
# Digits and signs only: meant as a number or a date, whether or not it is a valid one.
is_numeric = re.compile(r"[^\w#]*+(?:\d++[^\w;|\t]*+)++(?:[eE][-+−]?\d+\s*)?").fullmatch


@dataclass
class Layout:
    separator: str
    width: int  # the usual number of cells in a row
    is_ragged: bool
    names: list[str]
    numeric: list[int] = field(default_factory=list)  # the columns that mostly hold numbers
    labels: set[tuple[int, str]] = field(default_factory=set)  # the texts seen in the other columns
    has_tags: bool = False  # whether every example starts with #, as in #1 and #2
    start: int = 0  # the line above the table's rows: the header if there is one, or else the last note
    header_text: str = ""

    def is_example(self, cells: list[str]) -> bool:
        """Whether these cells have the table's width, and mostly its numbers (or else its labels)."""
        if not filled_width(cells) <= self.width <= len(cells):
            return False
        if not self.numeric:
            return 2 * len(self.labels.intersection(enumerate(cells))) > min(self.width, SAMPLED_COLUMNS)
        others = [cells[column].strip() for column in self.numeric if not is_numeric(cells[column])]
        return len(self.numeric) - len(others) > sum(1 for cell in others if not NO_NUMBER.fullmatch(cell))

    def cells(self, line: str) -> list[str]:
        if self.separator not in CELL:
            return split(line, self.separator)
        # A wide value leaves a single space before it. But the 7 of "Plot 7" must not slip into a gap.
        cells, names = split(line, SPACES), CELL[self.separator].finditer(self.header_text)
        may_slip = "   " in line and re.search(r"[^\W\d] \d+ {3,}\d", line)
        has_gap = may_slip and not all(line[name.start() : name.end()].strip() for name in names)
        return split(line, ALIGNED) if has_gap or (len(cells) != self.width and ALIGNED in line) else cells


class SeparatorMerits(NamedTuple):
    """What speaks for a separator. Each point outweighs all those below it."""

    has_likely_header_with_asked_names: bool
    has_asked_names: bool
    is_table_with_numbers: bool
    is_table: bool
    is_not_spaces: bool
    rows_of_usual_width: int


class HeaderMerits(NamedTuple):
    """What speaks for a line as the header. Each point outweighs all those below it."""

    has_asked_names: bool = False
    is_likely: bool = False  # it fits the table, and is neither prose nor a distant comment
    is_not_comment: bool = False
    is_not_caption: bool = False  # as "Units: C" is
    words: int = 0


def find_layout(top: dict[int, str], asked: dict[str, str]) -> Layout:
    """The best reading of a file's first lines. Any names that were `asked` for point to the header."""
    text = "".join(top.values())
    readings = [_reading(top, mark, asked) for mark in SEPARATORS if mark in text or mark == SPACES]
    return max(readings, key=lambda reading: reading[0])[1]


def single_column(top: dict[int, str], asked: dict[str, str]) -> Layout | None:
    """A test file for one input may have no other column. Its header is then that name alone."""
    for at, line in top.items():
        if name_key(name := line.strip().strip('"')) in asked:
            return Layout(NO_SEPARATOR, 1, False, [name], start=at, header_text=line)
    return None


def split(line: str, separator: str) -> list[str]:
    if separator in CELL:
        return [cell.strip('"') for cell in CELL[separator].findall(line)]
    if '"' not in line:
        return line.split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # one enormous cell
        return [line]


def filled_width(cells: list[str]) -> int:
    """The number of cells, not counting empty ones at the end."""
    return next((at + 1 for at in reversed(range(len(cells))) if cells[at].strip()), 0)


def holds(cells: list[str], asked: dict[str, str]) -> bool:
    return len(cells) > 1 and bool(asked) and asked.keys() <= set(map(name_key, cells))


def _reading(top: dict[int, str], separator: str, asked: dict[str, str]) -> tuple[SeparatorMerits, Layout]:
    """What speaks for this separator, and the layout that it gives."""
    # numpy.savetxt writes its header as a comment, but the # of "# of rooms" belongs to the name.
    rows = {at: split(re.sub(r"^\s*# (?!of )", "", line), separator) for at, line in top.items()}
    plain = [at for at, line in top.items() if re.match(r"(?!\s*(#(?! of )\W|//))\W*\w", line)]
    layout, is_table = _shape([rows[at] for at in plain[-SAMPLED_ROWS:]], separator)
    examples = (at for at in plain if layout.is_example(rows[at]))
    first, second = next(examples, max(top) + 1), next(examples, max(top) + 1)
    below = [rows[at] for at in plain if at >= second][:SAMPLED_ROWS]
    if first in rows and (
        _are_names(rows[first], rows.get(second, []), asked) or _counts_columns(rows[first], below)
    ):
        first = second
    layout.has_tags = all(top[at].startswith("#") for at in plain if at >= first) and first in plain

    def merits(at: int) -> HeaderMerits:
        cells, is_plain = rows[at], at in plain
        words = sum(1 for cell in cells[:SAMPLED_COLUMNS] if re.search(r"\w", cell))
        fits = filled_width(cells) <= layout.width <= len(cells) + top[at].startswith('"')
        is_prose = separator in CELL and any(map(is_numeric, cells)) and 0 in layout.numeric
        is_likely = fits and words > 1 and (at + 1 == first or (is_plain and not is_prose))
        return HeaderMerits(holds(cells, asked), is_likely, is_plain, ": " not in top[at], words)

    above = {at: merits(at) for at in rows if at < first}
    header = max(reversed(above), key=above.__getitem__, default=0)
    has_names, is_likely, *_ = above.get(header, HeaderMerits())
    while not has_names and header and above.get(header - 1) == above[header]:  # The lower line has units.
        header -= 1
    if has_names or is_likely:
        layout.start, layout.header_text, layout.names = header, top[header], rows[header]
        if asked.get(name_key(rows[header][0]), "").startswith("#"):
            layout.names = split(top[header], separator)[-len(layout.names) :]
        # R's write.table starts each row with a quoted name, for which the header has no cell.
        if top.get(first, "")[:1] == top[header][0] == '"' and filled_width(rows[first]) > len(rows[header]):
            layout.names = ["", *layout.names]
    elif 0 in layout.numeric:
        layout.start = max((at for at in above if top[at][:1].isalpha()), default=0)
    return SeparatorMerits(
        has_likely_header_with_asked_names=has_names and is_likely,
        has_asked_names=has_names,
        is_table_with_numbers=is_table and bool(layout.numeric),
        is_table=is_table,
        is_not_spaces=separator not in CELL,
        rows_of_usual_width=sum(len(rows[at]) == layout.width for at in plain),
    ), layout


def _shape(rows: list[list[str]], separator: str) -> tuple[Layout, bool]:
    """What the usual row is like, and whether enough rows are like it to make a table."""
    with_numbers = [row for row in rows if len(row) > 1 and any(map(is_numeric, row[:SAMPLED_COLUMNS]))]
    usual = with_numbers if 5 * len(with_numbers) > len(rows) else rows
    widths = Counter(map(len, usual))
    width = max(widths, key=widths.__getitem__, default=1)
    sample = [row[:SAMPLED_COLUMNS] for row in usual if len(row) == width]
    layout = Layout(separator, width, len(widths) > 1, [""] * width)
    for position, column in enumerate(zip(*sample, strict=True)):
        cells = [cell for cell in column if not NO_NUMBER.fullmatch(cell.strip())]
        if 2 * sum(1 for cell in cells if is_numeric(cell)) > len(cells):
            layout.numeric.append(position)
        else:  # A sample of words alone may include the header, whose words come only once.
            layout.labels |= {
                (position, cell) for cell in cells if usual is not rows or cells.count(cell) > 1
            }
    return layout, width > 1 and len(sample) >= min(5, len(rows) / 3)


def _are_names(cells: list[str], below: list[str], asked: dict[str, str]) -> bool:
    """Whether numbers head their columns: rising years, or names asked for beside a word."""
    numbers = [cell.strip() for cell in cells if is_numeric(cell)]
    if len(numbers) > 1 and all(map(YEAR.fullmatch, numbers)) and numbers == sorted(set(numbers)):
        return 2 * sum(1 for cell in below if YEAR.fullmatch(cell)) < len(numbers)
    words = [at for at, cell in enumerate(cells[: len(below)]) if not is_numeric(cell) and cell.strip()]
    is_header = any(is_numeric(below[at]) for at in words) or (0 in words and "." not in "".join(numbers))
    return is_header and holds(cells, asked)


def _counts_columns(cells: list[str], below: list[list[str]]) -> bool:
    """Whether this is the header of columns that had no names, as pandas writes one."""
    numbers = " ".join(cell.strip() for cell in cells if is_numeric(cell))
    if not (below and re.fullmatch(r"0 1( 2( \d+)*)?|1 2 3 4( \d+)+", numbers)):
        return False
    if not cells[0] and [row[0] for row in below[:2]] == ["0", "1"]:  # above pandas' own row numbers
        return True
    if numbers == "0 1":  # a likely example, unless it alone has no decimals
        return len(below) >= 5 and all("." in cell for row in below for cell in row[:2])
    return "." in "".join(below[0])
