"""Read one column as numbers, dates or labels."""

import re
from dataclasses import dataclass

import numpy as np

from labutils.aliases import Array, Rows
from labutils.datasets.tables.dates import date_readings
from labutils.datasets.tables.numerals import Numerals
from labutils.datasets.tables.table import MISSING, NO_NUMBER, folded


@dataclass(frozen=True)
class Column:
    name: str
    values: Array  # a number for each row, or an index into `labels`, or NaN where it is missing
    how: str = ""
    labels: tuple[str, ...] = ()
    fault: str = ""  # why it cannot be used, as with ticket numbers that mix text and numbers


def read_column(column: Numerals, numbers: Array, decimal: str, rows: Rows, day_first: bool | None) -> Column:
    """These rows of a column. `numbers` has the value of each cell that is a number."""
    table, position, name = column.table, column.position, column.table.name(column.position)
    is_number, cells = np.isfinite(numbers[rows]), table.column(position)
    others = [cells[row] for row in rows[~is_number].tolist()]
    texts = [text for text in dict.fromkeys(others) if not NO_NUMBER.fullmatch(text)]

    def place(text: str) -> str:
        return table.place(cells.index(text), position)

    def looked_up(values: dict[str, float]) -> Array:
        return np.array([values.get(cell, np.nan) for cell in others], dtype=float)

    if not texts:
        if column.sign == "%" and (bare := [cells[row] for row in rows[is_number] if "%" not in cells[row]]):
            raise ValueError(f"{place(bare[0])} has no % sign, unlike others. Write them all the same way.")
        how = f"numbers in {column.sign}" if column.sign else "numbers"
        how += f" with the decimal mark {decimal!r}" if "." in column.text or "," in column.text else ""
        return Column(f"{name} (%)" if column.sign == "%" and "%" not in name else name, numbers[rows], how)
    readings = {} if is_number.any() else date_readings(texts, day_first)
    if is_number.any() or (not readings and _are_measurements(texts, len(others))):
        count = sum(map(set(texts).__contains__, others))
        fault = f"{place(texts[0])} {column.fault(texts[0], decimal)}"
        if count > is_number.sum() > 0:
            fault = f"{place(cells[rows[is_number.argmax()]])} is a number among text."
        if count <= max(1, is_number.sum() / 20):  # a slip, in what is plainly a column of numbers
            raise ValueError(fault)
        return Column(name, numbers[rows], fault=fault)
    if readings:
        form, *rivals = sorted(readings, key=lambda form: np.isnan(readings[form]).sum())
        years = readings[form]
        if np.isnan(years).any():
            raise ValueError(f"{place(texts[np.isnan(years).argmax()])} is not a date like the others.")
        for other in (readings[rival] for rival in rivals):
            if np.isfinite(other).all() and (other != years).any():
                raise ValueError(
                    f"{place(texts[(other != years).argmax()])} could have the day or the month first, and "
                    "no other date settles it. Say which: day_first=True or day_first=False. "
                    "If the year comes first, write it with four digits."
                )
        order = "-".join({"d": "day", "y": "year"}.get(code[1].lower(), "month") for code in form.split())
        how = f"dates ({order}), as years from {years.min():.2f} to {years.max():.2f}"
        return Column(name, looked_up(dict(zip(texts, years.tolist(), strict=True))), how)
    keys = {text: folded(text) for text in set(others) if not MISSING.fullmatch(text)}
    codes = {label: code for code, label in enumerate(sorted(set(keys.values())))}
    return Column(name, looked_up({text: codes[key] for text, key in keys.items()}), labels=tuple(codes))


def _are_measurements(texts: list[str], rows: int) -> bool:
    """5 kg, 6 kg and 7 kg are numbers with a unit, not three labels."""
    form, *other_forms = {re.sub(r"-?\d[\d.,]*", "0", text.replace(" ", "")) for text in texts[:100]}
    is_amount = re.fullmatch(r"([^a-zA-Z0]|[A-Z]*\$|USD|EUR|CHF)?0[^0]*", form)
    return bool(is_amount) and not other_forms and len(texts) >= min(3, rows)
