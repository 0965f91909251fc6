"""Read one column's cells as numbers, dates or text."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from labutils.aliases import Array, Rows
from labutils.datasets.tables.coding import ColumnCoding
from labutils.datasets.tables.dates import date_readings, years_in_form
from labutils.datasets.tables.table import MISSING, NO_NUMBER, Table, folded

NINES = re.compile(r"-(99+\.(0|9+)|9\.99+)")  # as Python writes −99, −999, −99.99 and −9.99


@dataclass(frozen=True)
class Column:
    coding: ColumnCoding
    values: Array  # a number for each row, or an index into `labels`, or NaN in a gap
    labels: tuple[str, ...] = ()
    nines: tuple[float, ...] = ()  # those that were taken for gaps
    doubt: str = ""  # why a column that looks like numbers was read as text
    fault: str = ""  # why it cannot be used, as with ticket numbers that mix text and numbers

    @cached_property
    def gaps(self) -> int:
        return int(np.isnan(self.values).sum())

    @property
    def counts(self) -> Rows:
        """How many rows have each label."""
        return np.bincount(self.values[np.isfinite(self.values)].astype(int), minlength=len(self.labels))


@dataclass(frozen=True)
class Cells:
    """One column, in the rows that are not totals."""

    table: Table
    position: int
    rows: Rows

    @cached_property
    def texts(self) -> list[str]:
        column = self.table.column(self.position)
        return column if len(column) == len(self.rows) else [column[row] for row in self.rows.tolist()]

    def place(self, text: str) -> str:
        return self.table.place(self.rows[self.texts.index(text)], self.position)

    def looked_up(self, values: dict[str, float]) -> Array:
        return np.array([values.get(text, np.nan) for text in self.texts], dtype=float)

    def words(self, numbers: Array) -> list[str]:
        """The different texts that are neither one of these `numbers`, row for row, nor a gap."""
        others = dict.fromkeys(self.texts[row] for row in np.flatnonzero(~np.isfinite(numbers)).tolist())
        return [text for text in others if not NO_NUMBER.fullmatch(text)]


@dataclass(frozen=True)
class ReadTable:
    """A table whose columns have been read, but not yet turned into inputs."""

    table: Table
    rows: Rows  # those that are not totals
    kept: NDArray[np.bool_]  # which of `rows` become examples
    inputs: list[Column]
    target: Column
    groups: int | None  # that column's position
    unused: Sequence[Column] = ()
    is_test: bool = False  # whether it was read by another table's coding


def read_numbers(cells: Cells, coding: ColumnCoding, numbers: Array) -> Column:
    if coding.sign == "%":
        for text, number in zip(cells.texts, numbers.tolist(), strict=True):
            if "%" not in text and not math.isnan(number):
                raise ValueError(
                    f"{cells.place(text)} has no % sign, unlike others. Write them all the same way."
                )
    nines = sorted(filter(is_nines, set(numbers[numbers < -9].tolist()))) if coding.nines_are_gaps else []
    return Column(
        coding, np.where(np.isin(numbers, nines), np.nan, numbers) if nines else numbers, nines=tuple(nines)
    )


def read_dates(cells: Cells, coding: ColumnCoding, texts: list[str], day_first: bool | None) -> Column | None:
    """In the coding's form if it fits all these `texts`, or else in the one that does. None for no dates."""
    form = coding.date_form
    years = years_in_form(texts, form) if form and texts else np.full(len(texts), np.nan)
    if np.isnan(years).any():
        readings = date_readings(texts, day_first)
        if not readings and not form:
            return None
        form, *rivals = sorted(readings, key=lambda form: np.isnan(readings[form]).sum()) or [form]
        years = readings.get(form, years)
        if np.isnan(years).any():
            raise ValueError(
                f"{cells.place(texts[np.isnan(years).argmax()])} is not a date like the others "
                f"({date_order(form)}). Write it as they are written, or write NA if it is missing."
            )
        for other in (readings[rival] for rival in rivals):
            if np.isfinite(other).all() and (other != years).any():
                raise ValueError(
                    f"{cells.place(texts[(other != years).argmax()])} could have the day or the month first, "
                    "and no other date settles it. Say which: day_first=True or day_first=False. "
                    "If the year comes first, write it with four digits."
                )
    values = cells.looked_up(dict(zip(texts, years.tolist(), strict=True)))
    return Column(replace(coding, kind="dates", date_form=form), values)


def read_text(cells: Cells, coding: ColumnCoding, missing: Iterable[str] = ()) -> Column:
    keys = {text: folded(text) for text in set(cells.texts) if not MISSING.fullmatch(text)}
    # A spreadsheet drops the zero of the code 02134, and pandas may make it 2134.0.
    known = dict.fromkeys(coding.values + coding.rare)
    by_value = {as_float(value): value for value in known if as_float(value) is not None}
    if by_value:
        keys = {text: key if key in known else by_value.get(as_float(key), key) for text, key in keys.items()}
    if stand_ins := _numbers_in(missing):
        keys = {text: key for text, key in keys.items() if as_float(key) not in stand_ins}
    codes = {label: code for code, label in enumerate(sorted(set(keys.values())))}
    values = cells.looked_up({text: codes[key] for text, key in keys.items()})
    return Column(replace(coding, kind="text"), values, tuple(codes))


def date_order(form: str) -> str:
    return "-".join({"d": "day", "y": "year"}.get(code[1].lower(), "month") for code in form.split())


def is_nines(number: float) -> bool:
    return bool(NINES.fullmatch(repr(number)))


def without(numbers: Array, missing: Iterable[str]) -> Array:
    """NaN in place of each number that the caller named as `missing`."""
    return np.where(np.isin(numbers, named), np.nan, numbers) if (named := _numbers_in(missing)) else numbers


def _numbers_in(texts: Iterable[str]) -> list[float]:
    return [number for number in map(as_float, texts) if number is not None]


def as_float(text: str) -> float | None:
    return float(text) if re.fullmatch(r"[-+]?\d+(\.\d*)?(e[-+]?\d+)?", text) else None
