"""What the caller of `load_csv` or `Dataset.from_table` asked for, checked."""

import reprlib
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Self

import numpy as np

from labutils.datasets.tables import Choice, Choices, Missing
from labutils.datasets.tables.coding import Coding
from labutils.datasets.tables.table import folded, name_key


@dataclass(frozen=True)
class Request:
    x: list[Choice]  # empty for all the columns that can be inputs
    y: list[Choice]  # one column, or with `like`, perhaps none
    groups: list[Choice]  # one column, or none
    like: Coding | None
    missing: frozenset[str]
    decimal: str | None
    day_first: bool | None

    @classmethod
    def checked(
        cls,
        x: Choices,
        y: Choice | None,
        like: Coding | None,
        groups: Choice | None,
        missing: Missing,
        decimal: str | None,
        day_first: bool | None,
    ) -> Self:
        inputs = [] if x is None else _listed(x) or [x]
        target: list[Any] = [] if like and y is None else [y]
        if not all(map(_is_choice, inputs + target)):
            raise TypeError(
                f"x is {reprlib.repr(x)} and y is {reprlib.repr(y)}, but y must be one column name in quotes "
                "or one position, and x the same or a list of them. For a test file, give like= instead."
            )
        if groups is not None and not _is_choice(groups):
            raise TypeError(
                f"groups is {reprlib.repr(groups)}, but it must be one column's name or position."
            )
        stand_ins = [] if missing is None else _listed(missing)
        if isinstance(missing, Mapping) or not all(isinstance(each, str | Real) for each in stand_ins):
            raise TypeError(
                f'missing is {reprlib.repr(missing)}, but it must be a list such as [-1, "n.d."].'
            )
        if decimal not in (None, ".", ","):
            raise ValueError(f'decimal is {decimal!r}, but it must be "." or ",".')
        texts = frozenset(folded(str(each)) for each in stand_ins).union(like.missing if like else ())
        return cls(inputs, target, [] if groups is None else [groups], like, texts, decimal, day_first)

    @property
    def names(self) -> dict[str, str]:
        """The names that the table's header must hold, under their keys."""
        wanted = (
            [self.like.header[each.position] for each in self.like.inputs] if self.like else self.x + self.y
        )
        return {name_key(name): name for name in wanted if name and isinstance(name, str)}

    def by_label(self, labels: Container[object]) -> Self:
        """A number that is a column's label means that column, as it does in pandas."""
        x, y, groups = (
            [str(choice) if choice in labels else choice for choice in choices]
            for choices in (self.x, self.y, self.groups)
        )
        return replace(self, x=x, y=y, groups=groups)


def _listed(value: object) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _is_choice(value: object) -> bool:
    return isinstance(value, str | int | np.integer) and not isinstance(value, bool) and value != ""
