"""Read a column of text as numbers, without ever guessing at one.

A column is handled as one string, with a line end on each side of every cell, since that is many times
quicker than a regular expression for each cell.
"""

import re
import reprlib
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from labutils.aliases import Array
from labutils.datasets.tables.table import NO_NUMBER, Table

LOOKALIKES = dict(zip("−–－．\xa0\u202f\u2009’￥\u200b\u200e\ufeff", [*"---.   '¥", "", "", ""], strict=True))
AMBIGUOUS = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"
NUMBER = {
    decimal: rf"[-+]?(?:\d++|[1-9]\d{{0,2}}(?:(?:[{thousands}]\d{{3}})+|(?:[ ']\d{{3}})+)|(?=[{decimal}]\d)"
    rf"|[1-9]\d?(?:[{thousands}]\d\d)+[{thousands}]\d{{3}})"  # India's 1,20,000
    rf"(?:[{decimal}]\d*+)?(?:[eE][-+]?\d+)?"
    for decimal, thousands in (".,", ",.")
}
MONTHS = re.compile(r"(?:\D*\n(?:0[1-9]|1[0-2])\.(?:19|20)\d\d(?=\n)){2,}+\D*")  # 01.2020 is no number
GAP = re.compile(rf"\n(?:{NO_NUMBER.pattern})(?=\n)", re.IGNORECASE)
UNSETTLED = re.compile(rf"\n({AMBIGUOUS})\n")
PROOF = re.compile(rf"\n(?=[^\n.,]*+[.,])(?!{AMBIGUOUS}\n)(?:({NUMBER['.']})|{NUMBER[',']})(?=\n)")


@dataclass(frozen=True)
class Numerals:
    """A column's text, without its currency or percent sign."""

    table: Table
    position: int
    text: str
    sign: str

    @cached_property
    def are_months(self) -> bool:
        return bool(MONTHS.fullmatch(self.text))

    def values(self, decimal: str) -> Array:
        """NaN for each cell that is not a number with this decimal mark."""
        if self.are_months:
            return np.full(len(self.table.lines), np.nan)
        text = re.sub(rf"\n(?!{NUMBER[decimal]}\n)[^\n]*+(?=\n)", "\nnan", self.text)
        for thousands in {".", ",", " ", "'"} - {decimal}:
            text = text.replace(thousands, "")
        return np.fromiter(map(float, text.replace(",", ".").split()), float)

    def proven_mark(self) -> str | None:
        """The decimal mark of the first number that can be read in one way only."""
        if self.are_months:
            return None
        if ("." in self.text or "," in self.text) and (proof := PROOF.search(self.text)):
            return "." if proof[1] else ","
        # Dollars, pounds, yen and rupees are written with a decimal point, so $326,300 has none.
        is_english = self.sign in ("$", "£", "¥", "₹") and self.table.separator != ";"
        return "." if is_english and re.search(r"\d,\d{3}\n", self.text) else None

    def fault(self, cell: str, decimal: str) -> str:
        """Why a cell among numbers is not one."""
        bare = cell.strip(f"{self.sign} ")
        if re.fullmatch(rf"{NUMBER[decimal]}|[-+]?(inf|infinity|∞)", bare, re.IGNORECASE):
            return "is infinite. Replace it with a finite number, or with NA for a gap."
        if any(re.fullmatch(number, bare) for number in NUMBER.values()):
            return f"does not use the decimal mark {decimal!r}. Write all of the column's numbers in one way."
        return (
            "is not a number. Write a plain number, or if it means a gap, write NA or pass "
            f"missing=[{reprlib.repr(cell)}]. Start a note with #."
        )


def numerals(table: Table, position: int) -> Numerals:
    text = "\n".join(["", *table.column(position), ""])
    for lookalike, meant in LOOKALIKES.items():
        text = text.replace(lookalike, meant)
    sign = min((sign for sign in "%$€£¥₹" if sign in text), key=text.index, default="")
    if sign and sign != "%":  # Accountants write 0 as $ - and −5 as $(5).
        text = re.sub(rf"\n(?:[{sign}] *-[? ]*|-[? ]*[{sign}])(?=\n)", "\n0", text)
        text = re.sub(rf"\n(?:[{sign}] *\(|\((?=.*[{sign}]))(.*)\)(?=\n)", r"\n-\1", text)
    if sign:
        for start in ("\n", "\n-", "\n+"):
            text = re.sub(rf"{re.escape(start + sign)} *(?=[-\d.,])", start, text)
        text = re.sub(rf"(?<! ) *+[{sign}]\n", "\n", text)
    return Numerals(table, position, text, sign)


def decimal_marks(columns: list[Numerals], given: list[str | None], were_chosen: bool) -> list[str]:
    """Each column's mark: the one given, or the one it proves, or the one that the others agree on."""
    marks = [mark or column.proven_mark() for column, mark in zip(columns, given, strict=True)]
    pairs = list(zip(columns, marks, strict=True))
    found = [(column, at) for column, mark in pairs if not mark and (at := UNSETTLED.search(column.text))]
    if not found:
        return [mark or "." for mark in marks]
    proven = {mark for column, mark in pairs if mark and (were_chosen or _has_a_say(column, mark))}
    agreed, table = min(proven) if len(proven) == 1 else None, columns[0].table
    # 14.30 among semicolons may be a time, and "1,2" among commas a list.
    is_usual = (agreed == ".") == (table.separator == ",")
    # An unused column cannot settle the mark, but a decimal comma there is reason to ask.
    in_doubt = cache(lambda: table.separator == ";" or _has_decimal_comma(table))  # it reads every cell
    for column, at in found:
        # Beside 954, or as an amount of money, 326.300 may well be a whole number.
        may_be_whole = column.sign not in ("", "%") or re.search(r"\n-?[1-9]\d\d\n", column.text)
        if agreed and (is_usual or agreed not in at[1] or (were_chosen and not may_be_whole)):
            continue
        if may_be_whole or "," in column.text or in_doubt():
            place = table.place(column.text.count("\n", 0, at.start()), column.position)
            raise ValueError(
                f"{place} could mean {re.sub('[.,]', '', at[1])} or {at[1].replace(',', '.')}, and the "
                'columns in use do not settle it. Name the decimal mark: decimal="." or decimal=",".'
            )
    return [mark or agreed or "." for mark in marks]


def _has_a_say(column: Numerals, mark: str) -> bool:
    """A column that nobody asked for must be one of numbers, and show its mark more than once."""
    filled = len(column.table.lines) - len(GAP.findall(column.text))
    return np.isfinite(column.values(mark)).sum() >= 0.95 * filled and column.text.count(mark) != 1


def _has_decimal_comma(table: Table) -> bool:
    return bool(re.search(r"\n *-?[\d.]+,(\d\d?|\d{4,})\W*\n", "\n".join(["", *table.cells, ""])))
