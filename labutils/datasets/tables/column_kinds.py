"""Tell whether a column of a training table holds numbers, dates or text, and whether it can be an input."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from labutils.aliases import Array
from labutils.datasets.tables.coding import ColumnCoding
from labutils.datasets.tables.columns import (
    Cells,
    Column,
    is_nines,
    read_dates,
    read_numbers,
    read_text,
    without,
)
from labutils.datasets.tables.numerals import Numerals
from labutils.datasets.tables.request import Request

FEW_LABELS = 20
SLIPS = 0.05  # the share of a column's cells that may be typing errors
ROWS_TO_TELL, ROWS_TO_TELL_WITH_HOLES = 10, 30  # with fewer, a measurement may look like a row number
ROW_NUMBERS = re.compile(r"(.*[ _])?(id|ID|Id)|.*[ _][Nn][or]\.?|.*[a-z]I[Dd]|rownames|index|Unnamed: 0")
PADDED = re.compile(r"\n(0\d+)(?=\n)")
ONLY_NAMES = "It only names or numbers the rows."
ONLY_COUNTS = "It only counts the rows. To use it, name the inputs in x."


def read_column(
    cells: Cells, numerals: Numerals, numbers: Array, decimal: str, request: Request, is_input: bool
) -> Column:
    """`numbers` has the value of each cell that is a number with this `decimal` mark."""
    coding = ColumnCoding(cells.table.name(cells.position), cells.position)
    words, found = cells.words(numbers), int(np.isfinite(numbers).sum())
    if is_input and _are_padded_codes(numerals, numbers):
        return replace(read_text(cells, coding, request.missing), doubt="leading zeros")
    if not words:
        numbers = without(numbers, request.missing)
        shows_mark = request.decimal or "." in numerals.text or "," in numerals.text
        nines_are_gaps = all(map(is_nines, numbers[numbers < 0].tolist()))
        coding = replace(coding, decimal=decimal if shows_mark else None, sign=numerals.sign)
        return read_numbers(cells, replace(coding, nines_are_gaps=nines_are_gaps), numbers)
    if not found and (dates := read_dates(cells, coding, words, request.day_first)):
        return dates
    has_units = _are_measurements(words, len(numbers))
    if not found and not has_units:
        return read_text(cells, coding)

    counts = Counter(cells.texts)
    in_words = sum(counts[word] for word in words)
    are_slips = in_words <= max(1, SLIPS * found)
    # Such as 0, 1, 2, 3+ or 4, 6, rotary or 1 bed, 2 bed. A typing error is neither a word nor made twice.
    are_grades = len(counts) <= min(FEW_LABELS, max(2, 2 / 3 * len(numbers))) and (
        not found or all(counts[word] > 1 or (len(word) > 2 and word.isalpha()) for word in words)
    )
    if is_input and not (request.x and (are_slips or found == 1)):
        if in_words > found and not has_units and not are_slips:
            return read_text(cells, coding, request.missing)
        if are_grades:
            return replace(read_text(cells, coding, request.missing), doubt="numbers with text")
    fault = f"{cells.place(words[0])} {numerals.fault(words[0], decimal)}"
    if has_units and not found:
        fault = f"{cells.place(words[0])} is not a number. Move the unit from the cells to the column's name."
    elif in_words > found > 0:
        number = cells.texts[np.isfinite(numbers).argmax()]
        fault = f"{cells.place(number)} is a number among text. Write the column's cells in one way."
    if are_slips:
        raise ValueError(f"{fault} To do without the column, leave it out of x." if is_input else fault)
    return Column(coding, numbers, fault=fault)


def objection(column: Column, was_chosen: bool, has_header: bool) -> str:
    """Why a column cannot be an input. One that was asked for gets the benefit of the doubt."""
    labels, filled = len(column.labels), len(column.values) - column.gaps
    alone = np.sum(column.counts == 1) if labels else 0  # the rows whose text no other row has
    if column.fault:
        return column.fault
    if labels == 1 and (was_chosen or not column.gaps):
        return "It holds only one value."
    if was_chosen:
        return f"It holds {labels:,} different texts, and none twice." if alone == labels > FEW_LABELS else ""
    if column.gaps and filled < 2:
        return "It is empty, or nearly so."
    name = column.coding.name
    is_index = ROW_NUMBERS.fullmatch(name) or (name == "column 0" and has_header)
    if is_index and len(np.unique(column.values)) == len(column.values):
        return ONLY_NAMES
    return ONLY_NAMES if alone == labels > 2 or (labels > FEW_LABELS and 2 * alone > filled) else ""


def counts_rows(values: Array) -> bool:
    """Whether these are row numbers in any order, or at least half of a run of them, as a split leaves."""
    if len(values) < ROWS_TO_TELL or not np.isfinite(values).all() or (values % 1).any():
        return False
    steps = np.diff(np.sort(values))
    may_be_years = values.min() > 1500 and values.max() < 2100
    may_have_holes = len(values) >= ROWS_TO_TELL_WITH_HOLES and not may_be_years
    return bool(steps.min() == 1 and steps.mean() <= (2 if may_have_holes else 1))


def _are_padded_codes(numerals: Numerals, numbers: Array) -> bool:
    """02134 beside 10001 is a code. One 05 beside a 7 is an amount, and 01, 02, 03 and so on is a count."""
    padded = PADDED.findall(numerals.text)
    if not padded or numerals.sign or re.search(r"\d[.,]\d|\n-\d", numerals.text) or counts_rows(numbers):
        return False
    shorter = rf"\n\d{{1,{min(map(len, padded)) - 1}}}\n"
    return len(padded) > max(1, SLIPS * len(numbers)) or not re.search(shorter, numerals.text)


def _are_measurements(texts: list[str], rows: int) -> bool:
    """5 kg, 6 kg and 7 kg are numbers with a unit."""
    form, *other_forms = {re.sub(r"-?\d[\d.,]*", "0", text.replace(" ", "")) for text in texts[:100]}
    is_amount = re.fullmatch(r"([^a-zA-Z0]|[A-Z]*\$|USD|EUR|CHF)?0[^0]*", form)
    return bool(is_amount) and not other_forms and len(texts) >= min(3, rows)
