"""Read a test table's columns as a training table's coding says. Nothing is learned from it."""

from collections import Counter
from dataclasses import replace

import numpy as np

from labutils.aliases import Array
from labutils.datasets.tables.coding import Coding, ColumnCoding
from labutils.datasets.tables.columns import (
    Cells,
    Column,
    ReadTable,
    read_dates,
    read_numbers,
    read_text,
    without,
)
from labutils.datasets.tables.numerals import Numerals, decimal_marks, numerals
from labutils.datasets.tables.request import Request
from labutils.datasets.tables.table import Table, folded
from labutils.datasets.tables.totals import LABELLED_COLUMNS, example_rows
from labutils.display.notation import abridged


def read_like(table: Table, coding: Coding, request: Request) -> ReadTable:
    _require_same_choices(coding, request)
    places = _find_columns(table, coding)
    wanted = {
        places[each.position]: each for each in (*coding.inputs, coding.target) if each.position in places
    }
    texts = [numerals(table, at) for at, each in wanted.items() if each.kind == "numbers"]
    marks = _decimal_marks(texts, [wanted[text.position].decimal for text in texts], request.decimal)
    numbers = np.array([text.values(mark) for text, mark in zip(texts, marks, strict=True)])
    y = places.get(coding.target.position, -1)
    rows = example_rows(_without_known_texts(table, wanted), numbers.reshape(len(texts), len(table.lines)), y)

    columns = {}
    for text, values, mark in zip(texts, numbers, marks, strict=True):
        cells = Cells(table, text.position, rows)
        columns[text.position] = _numbers(cells, wanted[text.position], text, values[rows], mark, request)
    for at, each in wanted.items():
        if each.kind == "dates":
            columns[at] = _dates(Cells(table, at, rows), each, request.day_first)
        elif each.kind == "text":
            columns[at] = read_text(Cells(table, at, rows), each, request.missing)
    target = columns.get(y, Column(coding.target, np.full(len(rows), np.nan)))
    target = _in_known_classes(target, Cells(table, y, rows), coding)
    inputs = [columns[places[each.position]] for each in coding.inputs]
    groups = places.get(coding.groups.position) if coding.groups else None
    groups = table.find(request.groups)[0] if request.groups else groups
    return ReadTable(table, rows, np.ones(len(rows), bool), inputs, target, groups, is_test=True)


def _require_same_choices(coding: Coding, request: Request) -> None:
    training = Table(list(coding.header), [], [])
    for choices, columns in ((request.x, coding.inputs), (request.y, [coding.target])):
        if choices and training.find(choices) != [column.position for column in columns]:
            raise ValueError(
                "With like=, the inputs and y are those of the training table. Leave out x and y."
            )


def _find_columns(table: Table, coding: Coding) -> dict[int, int]:
    """From positions in the training table to positions in this one. Only y and the groups may be absent."""
    header, names = list(coding.header), [name.strip() for name in table.names]
    positions, y = list(range(len(header))), coding.target.position
    # Columns with no name, or with the same one, can be told apart only by position.
    for present in (positions, positions[:y] + positions[y + 1 :]):
        if names == [header[at] for at in present]:
            return {at: place for place, at in enumerate(present)}
    if not any(header):
        raise ValueError(
            f"The training table has no column names, so this one needs none, and the same {len(header)} "
            f"columns in the same order, with or without y. It has {len(names)}."
        )
    places, exact = {}, {table.name(at) for at in range(len(names))}
    in_training = Counter(header)
    for each in filter(None, (*coding.inputs, coding.target, coding.groups)):
        # With t and T in the training table, a t here is not that T in another case.
        matches = [
            at for at in table.matches(each.name) if each.name in exact or names[at] not in in_training
        ]
        if len(matches) > 1 or (matches and in_training[each.name] > 1):
            raise ValueError(f"More than one column is called {each.name!r}. Give each a name of its own.")
        if matches:
            places[each.position] = matches[0]
    if absent := [each.name for each in coding.inputs if each.position not in places]:
        raise ValueError(
            f"This table has no column {abridged(repr(absent)[1:-1], 300)}, which the training table has as "
            f"input. {table.listing(absent[0])} Add or rename it here, or leave it out of x there."
        )
    return places


def _decimal_marks(texts: list[Numerals], learned: list[str | None], decimal: str | None) -> list[str]:
    """The training table's, unless this one proves that it was saved with another."""
    if decimal or any(
        mark and text.proven_mark() not in (None, mark) for text, mark in zip(texts, learned, strict=True)
    ):
        learned = [decimal] * len(texts)
    return decimal_marks(texts, learned, were_chosen=True)


def _without_known_texts(table: Table, wanted: dict[int, ColumnCoding]) -> Table:
    """A value of the training table, such as the grade "Average", cannot be the label of a row of totals."""
    cells = table.cells.copy()
    for at, each in wanted.items():
        if at < LABELLED_COLUMNS and (known := {*each.values, *each.rare}):
            column = table.column(at)
            unknown = {text: text for text in set(column) if folded(text) not in known}
            cells[at :: len(table.names)] = [unknown.get(text, "") for text in column]
    return replace(table, cells=cells)


def _numbers(
    cells: Cells, coding: ColumnCoding, text: Numerals, numbers: Array, decimal: str, request: Request
) -> Column:
    if words := cells.words(numbers):
        raise ValueError(f"{cells.place(words[0])} {text.fault(words[0], decimal)}")
    signs = {text.sign, coding.sign}  # An amount of money may go without its sign, but 12% is not 0.12.
    if len(signs) == 2 and ("%" in signs or "" not in signs) and np.isfinite(numbers).any():
        cell = next((cell for cell in cells.texts if cell and text.sign in cell), cells.texts[0])
        raise ValueError(
            f"{cells.place(cell)} is in other units than the training table's "
            f"{f'numbers in {coding.sign}' if coding.sign else 'plain numbers'}. Write both in the same way."
        )
    return read_numbers(
        cells, replace(coding, decimal=coding.decimal and decimal), without(numbers, request.missing)
    )


def _dates(cells: Cells, coding: ColumnCoding, day_first: bool | None) -> Column:
    learned = {"%d %m": True, "%m %d": False}.get(coding.date_form[:5])
    if day_first not in (None, learned) and coding.date_form[:5] in ("%d %m", "%m %d", "%y %m"):
        coding = replace(coding, date_form=f"{'%d %m' if day_first else '%m %d'} %Y")
    texts = cells.words(np.full(len(cells.rows), np.nan))
    column = read_dates(cells, coding, texts, learned if day_first is None else day_first)
    assert column  # it is None only for a coding with no form
    return column


def _in_known_classes(target: Column, cells: Cells, coding: Coding) -> Column:
    known = coding.target.values
    if known:
        codes = [known.index(label) if label in known else -1 for label in target.labels]
        values = np.array([*codes, np.nan])[np.nan_to_num(target.values, nan=-1).astype(int)]
        target = replace(target, values=values, labels=known)
    is_other = np.isfinite(target.values) & ~np.isin(target.values, [0, 1])
    if coding.kind == "classification" and is_other.any():
        first, second = coding.classes or ("0", "1")
        raise ValueError(
            f"{cells.place(cells.texts[is_other.argmax()])} is neither {first!r} nor {second!r}, the classes "
            "of the training table. Correct it, or write NA if the class is not known."
        )
    return target
