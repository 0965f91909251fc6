"""Turn the chosen columns of a table into examples, and account for everything else."""

import re
import reprlib
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from labutils.aliases import Rows
from labutils.datasets.tables import Choice, Choices
from labutils.datasets.tables.account import Account
from labutils.datasets.tables.columns import Column, read_column
from labutils.datasets.tables.numerals import decimal_marks, numerals
from labutils.datasets.tables.table import Table
from labutils.datasets.tables.totals import find_totals
from labutils.display.notation import abridged, counted

MOST_LABELS, MOST_COLUMNS, LEAST_ROWS_FOR_CODES, FEW_VALUES = 20, 20_000, 10, 10
ROW_NUMBERS = re.compile(r"(.*[ _])?(id|ID|Id)|.*[a-z]I[Dd]|rownames|index|Unnamed: 0")


def as_choices(x: Choices, y: Choice | None) -> list[Choice]:
    """The inputs that were asked for, if any, and then y."""
    inputs: list[Any] = list(x) if isinstance(x, Iterable) and not isinstance(x, str) else [x]
    choices: list[Any] = [y] if x is None else [*(inputs or [x]), y]
    for choice in choices:
        if not isinstance(choice, str | int | np.integer) or isinstance(choice, bool) or choice == "":
            raise TypeError(
                f"x is {reprlib.repr(x)} and y is {reprlib.repr(y)}, but y must be one column name in quotes "
                "or one position, and x the same or a list of them."
            )
    return choices


def read_examples(
    table: Table, choices: list[Choice], decimal: str | None, day_first: bool | None
) -> dict[str, Any]:
    """The fields of a `Dataset`. `choices` ends with y. With no more, all that can be inputs are."""
    *chosen, y = table.find(choices)
    if len({*chosen, y}) < len(choices):
        raise ValueError(f"x and y name a column twice: {reprlib.repr(choices)}. Use each column once.")
    positions = [*(chosen or (position for position in range(len(table.names)) if position != y)), y]
    if not 2 <= len(positions) <= MOST_COLUMNS:
        raise ValueError(f"That makes {counted(len(positions), 'column')}. Use from 2 to {MOST_COLUMNS:,}.")
    texts = [numerals(table, position) for position in positions]
    marks = decimal_marks(texts, decimal, were_chosen=bool(chosen))
    numbers = np.array([text.values(mark) for text, mark in zip(texts, marks, strict=True)])
    totals = find_totals(table, numbers[np.isfinite(numbers).any(axis=1)].T, y)
    rows = np.delete(np.arange(len(table.lines)), totals)
    *columns, target = (
        read_column(*parts, rows, day_first) for parts in zip(texts, numbers, marks, strict=True)
    )

    lines = np.array(table.lines)
    _require_target(target, lines[rows], table.unit)
    columns = [replace(column, fault=_objection(column, bool(chosen), table)) for column in columns]
    inputs = [column for column in columns if not column.fault]
    unused = [column for column in columns if column.fault]
    if unused and (chosen or not inputs):
        raise ValueError(f"Column {unused[0].name!r} cannot be an input. {unused[0].fault}")
    complete = np.isfinite([column.values for column in (*inputs, target)]).all(axis=0)
    if not complete.any():
        emptiest = max([*inputs, target], key=lambda column: np.isnan(column.values).sum()).name
        raise ValueError(f"No row has a value in every column in use. The emptiest is {emptiest!r}.")
    target = _as_target(replace(target, values=target.values[complete]))

    roles = {"examples": lines[rows[complete]].tolist(), **table.other_lines}
    roles["left out, a value is missing"] = lines[rows[~complete]].tolist()
    roles["left out, totals or averages"] = lines[totals].tolist()
    readings = [(column.name, _how(column)) for column in (*columns, target)]
    remarks = [f"{counted(len(totals), 'row')} of totals left out"] if totals else []
    remarks += [f"not used: {abridged(', '.join(column.name for column in unused), 80)}"] if unused else []
    remarks += [f"{target.name} holds {target.how}"] if "amounts" in target.how else []
    account = Account(table.unit, {role: at for role, at in roles.items() if at}, readings, remarks)

    names, values = zip(*(pair for column in inputs for pair in _as_inputs(column)), strict=True)
    classes = (target.labels[0], target.labels[1]) if target.labels else None
    X = np.column_stack(values)[complete].astype(float, copy=False)
    examples = {"X": X, "y": target.values, "x_names": names, "y_name": target.name, "class_names": classes}
    return examples | {"rows_left_out": int(np.sum(~complete)), "account": account}


def _require_target(column: Column, lines: Rows, unit: str) -> None:
    if column.fault:
        raise ValueError(column.fault)
    if (count := len(column.labels)) not in (0, 2):
        firsts = [lines[np.argmax(column.values == code)] for code in range(min(count, 6))]
        listed = [f"{label[:40]!r} ({unit} {at})" for label, at in zip(column.labels, firsts, strict=False)]
        raise ValueError(
            f"Column {column.name!r} has {counted(count, 'label')}, but a y of text needs exactly two: "
            f"{', '.join(listed)}. Correct any slips. For three or more classes, see lesson 10."
        )


def _objection(column: Column, was_chosen: bool, table: Table) -> str:
    """Why a column cannot be an input. One that was asked for gets the benefit of the doubt."""
    labels, present = len(column.labels), np.isfinite(column.values).sum()
    if labels == 1 or labels > MOST_LABELS:
        return f"It holds {counted(labels, 'different text')}, where an input needs 2 to {MOST_LABELS}."
    if column.fault or was_chosen:
        return column.fault
    if 2 * present < len(column.values):
        return "Most of it is empty."
    is_index = ROW_NUMBERS.fullmatch(column.name) or (column.name == "column 0" and any(table.names))
    if (is_index or labels > 2) and len(np.unique(column.values)) == len(column.values):
        return "It only names or numbers the rows."
    return ""


def _as_inputs(column: Column) -> list[tuple[str, Any]]:
    """Labels become 0/1 columns: one for two labels, and otherwise one for each."""
    indicators = [
        (f"{column.name} = {label}", column.values == code) for code, label in enumerate(column.labels)
    ]
    return indicators[1:] if len(indicators) == 2 else indicators or [(column.name, column.values)]


def _as_target(column: Column) -> Column:
    """Two labels, or two whole numbers in enough rows, are the classes 0 and 1."""
    values = np.unique(column.values)
    if column.labels or not 1 < len(values) <= FEW_VALUES or (values % 1).any() or values.tolist() == [0, 1]:
        return column
    if len(values) == 2 and len(column.values) >= LEAST_ROWS_FOR_CODES:
        codes = tuple(f"{value:.0f}" for value in values)
        return Column(column.name, (column.values == values[1]).astype(float), labels=codes)
    amounts = f"{len(values)} whole numbers, taken as amounts and not as classes"
    return replace(column, how=amounts) if len(values) < len(column.values) else column


def _how(column: Column) -> str:
    if column.fault:
        return f"left out. {column.fault}"
    if len(column.labels) == 2:
        return f"0 = {column.labels[0]}, 1 = {column.labels[1]}"
    return column.how or f"a 0/1 input for each of {', '.join(column.labels)}"
