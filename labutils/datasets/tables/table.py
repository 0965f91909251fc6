"""A table as text, wherever it came from, before any column is read."""

import re
import reprlib
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Self

MISSING = re.compile(r"|na|n/a|n\.a\.|#n/a|<na>|nan|nat|null|\?+|\*+", re.IGNORECASE)
# Among numbers these mean "missing" too. Among labels they could be a class.
NO_NUMBER = re.compile(rf"{MISSING.pattern}|none|missing|[-–—.]+", re.IGNORECASE)
UNITS = "left out, units"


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

    def with_gaps_for(self, texts: Collection[str]) -> Self:
        """The table with these folded texts taken out of their cells."""
        gaps = {cell for cell in set(self.cells) if folded(cell) in texts} if texts else set()
        return replace(self, cells=["" if cell in gaps else cell for cell in self.cells]) if gaps else self

    def place(self, row: int, position: int) -> str:
        """The start of a message about one cell."""
        cell = reprlib.repr(self.cells[row * len(self.names) + position].strip())
        return f"{self.unit.capitalize()} {self.lines[row]}, column {self.name(position)!r}: {cell}"

    def find(self, choices: list[str | int]) -> list[int]:
        """The positions of these columns."""
        found = list(map(self.matches, choices))
        for choice, matches in zip(choices, found, strict=True):
            if len(matches) > 1:
                raise ValueError(f"More than one column is called {choice!r}. Give a position: {matches}.")
            if not matches:
                raise ValueError(
                    f"There is no column {choice!r}. {self.listing(str(choice))} "
                    f"You can choose columns by position, from 0 to {len(self.names) - 1}."
                )
        return [matches[0] for matches in found]

    def matches(self, choice: str | int) -> list[int]:
        """Exact spelling comes first, because t and T may be two columns."""
        return self._positions.get(choice) or self._positions.get(f"≈{name_key(str(choice))}", [])

    def listing(self, unknown: str) -> str:
        """The columns, for a message about an unknown one."""
        names = list(map(self.name, range(len(self.names))))
        hint = "".join(f" Did you mean {name!r}?" for name in get_close_matches(unknown, names, 1))
        listed = f"The columns are {repr(names[:100])[1:-1][:2000]}.{hint}"
        return listed if any(self.names) else "No row has names."

    @cached_property
    def _positions(self) -> dict[str | int, list[int]]:
        width = len(self.names)
        # −1 is the last column that holds anything, and not the gap after a trailing separator.
        is_used = (at for at in reversed(range(width)) if self.names[at] or any(self.column(at)))
        last = next(is_used, width - 1)
        known: dict[str | int, list[int]] = {}
        for position, name in enumerate(map(self.name, range(width))):
            from_end = [position - last - 1] if position <= last else []
            keys: list[str | int] = [position, *from_end, name, f"≈{name_key(name)}"]
            for key in keys:
                known.setdefault(key, []).append(position)
        return known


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
