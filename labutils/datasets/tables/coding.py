"""How a table's cells become numbers, as plain data: learned from one table, and applied to any."""

from dataclasses import dataclass
from typing import Literal

from labutils.aliases import Kind
from labutils.validation.labels import Labels

GAP = ""  # among the values of a text column


@dataclass(frozen=True)
class ColumnCoding:
    name: str
    position: int
    kind: Literal["numbers", "dates", "text"] = "numbers"
    decimal: str | None = None  # None if the numbers showed no mark
    sign: str = ""  # a currency's, or %
    nines_are_gaps: bool = False  # −999 and its like, in a column with no other negative value
    date_form: str = ""
    fill: float = 0  # the median; for text with two values, the second one's share
    marks_gaps: bool = False  # whether numbers or dates have a second input, which is 1 in the gaps
    values: tuple[str, ...] = ()  # the texts that have an input each, though two need only one
    rare: tuple[str, ...] = ()  # the texts that share one more input

    @property
    def title(self) -> str:
        return f"{self.name} (%)" if self.sign == "%" and "%" not in self.name else self.name

    @property
    def is_binary(self) -> bool:
        return len(self.values) == 2 and not self.rare

    @property
    def input_names(self) -> list[str]:
        is_missing = f"{self.title} is missing"
        if self.kind != "text":
            return [self.title, is_missing] if self.marks_gaps else [self.title]
        names = [is_missing if value == GAP else f"{self.name} = {value}" for value in self.values]
        return names[1:] if self.is_binary else names + [f"{self.name} is rare"] * bool(self.rare)


@dataclass(frozen=True, repr=False)
class Coding:
    header: tuple[str, ...]  # all of the table's names, with "" for a column that has none
    inputs: tuple[ColumnCoding, ...]
    target: ColumnCoding
    kind: Kind
    classes: tuple[str, ...] = ()  # the target's values, as the table spells them
    groups: ColumnCoding | None = None
    missing: frozenset[str] = frozenset()  # what the caller said stands for a gap
    has_units: bool = False  # whether a row of units stood under the header

    @property
    def labels(self) -> Labels:
        names = tuple(name for column in self.inputs for name in column.input_names)
        # A fill that no row needed cannot make two tables differ.
        codes = tuple(
            (column.name, (column.fill if column.marks_gaps else None, column.values, column.rare))
            for column in self.inputs
        )
        return Labels(names, codes, self.classes)

    def __repr__(self) -> str:
        return "\n".join(map(repr, (*self.inputs, self.target)))
