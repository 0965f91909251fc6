"""A table as text, wherever it came from, before any column is read."""

import re
import reprlib
import unicodedata
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, Self

MISSING = re.compile(r"|na|n/a|n\.a\.|#n/a|<na>|nan|nat|null|\?+|\*+", re.IGNORECASE)
# Among numbers these mean "missing" too. Among labels they could be a class.
NO_NUMBER = re.compile(rf"{MISSING.pattern}|none|missing|[-–—.]+", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    names: list[str]
    cells: list[str]  # row after row
    lines: list[int]  # where each row stands in the source
    other_lines: dict[str, list[int]] = field(default_factory=dict)
    separator: str = ""
    unit: str = "line"

    @classmethod
    def from_frame(cls, frame: Any) -> Self:
        if not hasattr(frame, "itertuples") or frame.empty:
            raise TypeError(f"table is {reprlib.repr(frame)}, but it must be a pandas DataFrame with rows.")
        cells = [_as_text(value) for row in frame.itertuples(index=False, name=None) for value in row]
        return cls(list(map(str, frame.columns)), cells, list(range(len(frame))), unit="row")

    def column(self, position: int) -> list[str]:
        return list(map(str.strip, self.cells[position :: len(self.names)]))

    def name(self, position: int) -> str:
        return " ".join(self.names[position].split()) or f"column {position}"

    def place(self, row: int, position: int) -> str:
        """The start of a message about one cell."""
        cell = reprlib.repr(self.cells[row * len(self.names) + position].strip())
        return f"{self.unit.capitalize()} {self.lines[row]}, column {self.name(position)!r}: {cell}"

    def find(self, choices: list[str | int]) -> list[int]:
        """The positions of these columns. Exact spelling comes first, because t and T may be two columns."""
        names = list(map(self.name, range(len(self.names))))
        # −1 is the last column that holds anything, and not the gap after a trailing separator.
        last = next((at for at in reversed(range(len(names))) if self.names[at] or any(self.column(at))), 0)
        known: dict[str | int, list[int]] = {}
        for position, name in enumerate(names):
            from_end = [position - last - 1] if position <= last else []
            keys: list[str | int] = [position, *from_end, name, f"≈{name_key(name)}"]
            for key in keys:
                known.setdefault(key, []).append(position)
        found = [known.get(choice) or known.get(f"≈{name_key(str(choice))}", []) for choice in choices]
        for choice, matches in zip(choices, found, strict=True):
            if len(matches) > 1:
                raise ValueError(f"More than one column is called {choice!r}. Give a position: {matches}.")
            if not matches:
                hint = "".join(
                    f" Did you mean {name!r}?" for name in get_close_matches(str(choice), names, 1)
                )
                listed = f"The columns are {repr(names[:100])[1:-1][:2000]}.{hint}"
                raise ValueError(
                    f"There is no column {choice!r}. {listed if any(self.names) else 'No row has names.'} "
                    f"You can choose columns by position, from 0 to {len(names) - 1}."
                )
        return [matches[0] for matches in found]


def folded(text: str) -> str:
    """Without the differences that nobody means: case, padding and how an accent is stored."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def name_key(name: str) -> str:
    return folded(name).lstrip("#\ufeff ").strip("'")


def _as_text(value: object) -> str:
    # With no decimal mark, as in 15e-1, a true number can neither be misread nor settle another's mark.
    if isinstance(value, float) and (parts := re.fullmatch(r"(-?\d)\.(\d+)e(.+)", f"{value:.16e}")):
        return f"{parts[1]}{parts[2]}e{int(parts[3]) - 16}"
    return "" if value is None else str(value).replace("\n", " ")
