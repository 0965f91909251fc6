"""Find the row of column names, and with it the separator, from the names that the caller asks for."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

ALIGNED, SPACES = "  ", " "
SEPARATORS = (",", ";", "\t", "|", ALIGNED, SPACES)
SEARCHED_LINES = 1000

# In aligned columns a single space belongs to the value, as in New York.
_CELL = {
    ALIGNED: re.compile(r'"[^"]*"|[^ \t]+(?: [^ \t"]+)*'),
    SPACES: re.compile(r'"[^"]*"|[^ \t]+'),
}
_TEXT_THEN_GAP = re.compile(r"[^\W\d] \d+ {3,}\d")
_NUMERIC = re.compile(r"[^\w#]*\d[\d\W]*(?:[eE][-+−]?\d+\s*)?")


@dataclass(frozen=True)
class Header:
    line: int
    """Its line in the file, counted from 1."""
    text: str
    separator: str
    names: list[str]
    wanted: list[int]
    """Where the inputs and, last, y stand among the names."""

    @property
    def last_line(self) -> int:
        return self.line + self.text.count("\n")

    def name(self, column: int) -> str:
        return " ".join(self.names[column].split())

    def split(self, line: str) -> list[str]:
        """The cells of a line below the header."""
        cells = split(line, self.separator)
        # A wide value leaves only one space before it, so single spaces may have to separate.
        # But where the row has a gap, the 7 of "Plot 7" would then slip into that gap.
        if self.separator == ALIGNED and len(cells) < len(self.names):
            return cells if len(cells) > 1 and self._has_gap(line) else split(line, SPACES)
        if self.separator == SPACES and "   " in line and _TEXT_THEN_GAP.search(line) and self._has_gap(line):
            return split(line, ALIGNED)
        return cells

    def _has_gap(self, line: str) -> bool:
        names = _CELL[self.separator].finditer(self.text)
        return not all(line[name.start() : name.end()].strip() for name in names)

    def fits(self, cells: Sequence[str]) -> bool:
        """Whether these cells look like an example under these names."""
        named = filled_width(self.names)
        wide_enough = len(cells) >= named and filled_width(cells) <= len(self.names)
        return wide_enough and is_numeric(cells[self.wanted[0]])


def find_header(lines: list[str], names: list[str]) -> Header:
    """The last line that holds all the names before the data starts. An earlier one is a title."""
    seen: list[Header] = []
    plain: list[Header] = []
    commented: list[Header] = []  # numpy.savetxt writes its header as a comment
    for index, line in enumerate(lines[:SEARCHED_LINES]):
        if found := list(_headers_at(lines, index, names)):
            seen += found
            plain, commented = (plain, found) if line.lstrip().startswith("#") else (found, [])
        elif fitting := [header for header in plain + commented if header.fits(header.split(line))]:
            best, other = fitting[0], fitting[-1]
            if best.line != other.line and best.wanted != other.wanted:
                raise ValueError(
                    f"Lines {best.line} and {other.line} could each be the column names. Delete one of them."
                )
            break
    else:
        if not seen:
            raise ValueError(_unknown_column(lines, names))
        best = (plain or commented)[0]  # Reading its rows will show what is wrong with them.

    # Where the header is repeated, the table starts at its first copy.
    best = next(header for header in seen if (header.names, header.separator) == (best.names, best.separator))
    for name in names:
        if len(_columns_called(name, best.names)) > 1:
            raise ValueError(f"Line {best.line} has more than one column called {name!r}. Rename one.")
    if len(set(best.wanted)) < len(names):
        raise ValueError(f"x and y name a column twice: {names}. Use each column once.")
    above = best.split(lines[best.line - 2]) if best.line > 1 else []
    if best.fits(above) and all(is_numeric(above[column]) for column in best.wanted):
        raise ValueError(f"Line {best.line - 1} holds data above the column names. Move the names up.")
    return best


def split(line: str, separator: str) -> list[str]:
    if separator in _CELL:
        return [cell.strip('"') for cell in _CELL[separator].findall(line)]
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # one enormous cell
        return [line]


def name_key(name: str) -> str:
    """A name without the differences that nobody means: case, padding and how an accent is stored."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).lstrip("#\ufeff ").strip("'")


def is_numeric(cell: str) -> bool:
    """Digits and signs only: meant as a number, whether or not it is a valid one."""
    return _NUMERIC.fullmatch(cell) is not None


def filled_width(cells: Sequence[str]) -> int:
    """The number of cells, not counting empty ones at the end."""
    width = len(cells)
    while width and not cells[width - 1].strip():
        width -= 1
    return width


def _headers_at(lines: list[str], index: int, names: list[str]) -> Iterator[Header]:
    """Each way to split this line that gives all the names."""
    text = lines[index]
    if text.count('"') % 2:  # A name may wrap onto further lines inside its quotes.
        for following in lines[index + 1 : index + 10]:
            text += "\n" + following
            if text.count('"') % 2 == 0:
                break
    folded = name_key(text.replace('"', ""))
    if not all(name_key(name.replace('"', "")) in folded for name in names):
        return
    text = re.sub(r"^\s*#(?= )", lambda mark: " " * len(mark[0]), text)
    for separator in SEPARATORS:
        cells = split(text, separator)
        columns = [_columns_called(name, cells) for name in names]
        if all(columns) and (separator != ALIGNED or re.search(r"\S(  |\t)", text.strip())):
            yield Header(index + 1, text, separator, cells, [matches[0] for matches in columns])


def _columns_called(name: str, cells: list[str]) -> list[int]:
    """Exact spelling comes first, because t and T may be two columns."""
    exact = [column for column, cell in enumerate(cells) if cell.strip() == name.strip()]
    return exact or [column for column, cell in enumerate(cells) if name_key(cell) == name_key(name)]


def _unknown_column(lines: list[str], names: list[str]) -> str:
    """Without the names to go by, guess the header from the shape of the table, and list it."""
    sample = [line[:10_000] for line in lines[:SEARCHED_LINES] if line.strip() and line[0] != "#"][:100]
    guesses = []
    for separator in SEPARATORS:
        rows = [[cell.strip() for cell in split(line, separator) if cell.strip()] for line in sample]
        widths = Counter(len(row) for row in rows if len(row) > 1 and any(map(is_numeric, row)))
        width, support = widths.most_common(1)[0] if widths else (1, 0)
        for row in rows:
            if len(row) >= width and not all(map(is_numeric, row)):
                known = sum(bool(_columns_called(name, row)) for name in names)
                words = sum(not is_numeric(cell) for cell in row)
                guesses.append(((words >= width, support, len(row) == width, known, words), row))
    columns = max(guesses, key=lambda guess: guess[0], default=((), []))[1]
    unknown = [name for name in names if not _columns_called(name, columns)]
    if not columns or not unknown:
        return (
            f"None of the first {SEARCHED_LINES:,} lines holds the column names {names}. "
            "Put a row of names above the data, with the same separator as the data."
        )
    close = get_close_matches(unknown[0], columns, n=1)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    if any(map(is_numeric, columns)):
        hint += " If those are data, add a row of column names above them."
    listed = ", ".join(repr(column[:60]) for column in columns[:100]) + (", ..." if columns[100:] else "")
    return f"There is no column {unknown[0]!r}. The columns are {listed}.{hint}"
