"""Learn a coding from a training table: which columns are inputs, and each one's fill and values."""

import reprlib
from collections import Counter
from dataclasses import replace

import numpy as np

from labutils.aliases import Array
from labutils.datasets.tables.coding import GAP, Coding, ColumnCoding
from labutils.datasets.tables.column_kinds import FEW_LABELS, ONLY_COUNTS, counts_rows, objection, read_column
from labutils.datasets.tables.columns import Cells, Column, ReadTable
from labutils.datasets.tables.numerals import decimal_marks, numerals
from labutils.datasets.tables.request import Request
from labutils.datasets.tables.table import UNITS, Table, folded
from labutils.datasets.tables.totals import example_rows
from labutils.display.notation import counted
from labutils.features import MOST_ENTRIES, MOST_TERMS
from labutils.validation.inputs import infer_kind

MOST_COLUMNS, LEAST_ROWS_FOR_CODES = 20_000, 10


def learn_coding(table: Table, request: Request) -> tuple[Coding, ReadTable]:
    """Also the table's columns as they were read on the way, so that they need no second reading."""
    positions, groups = _positions(table, request)
    texts = [numerals(table, position) for position in positions]
    marks = decimal_marks(texts, [request.decimal] * len(texts), were_chosen=bool(request.x))
    numbers = np.array([text.values(mark) for text, mark in zip(texts, marks, strict=True)])
    rows = example_rows(table, numbers, positions[-1])
    *columns, target = (
        read_column(
            Cells(table, text.position, rows), text, values[rows], mark, request, text is not texts[-1]
        )
        for text, values, mark in zip(texts, numbers, marks, strict=True)
    )
    target_cells = Cells(table, positions[-1], rows)
    _require_target(target, target_cells)
    inputs, unused = _choose_inputs(columns, bool(request.x), any(table.names))

    required = [*inputs, target] if request.x else [target]
    kept = np.logical_and.reduce([np.isfinite(column.values) for column in required])
    if not kept.any():
        emptiest = max(required, key=lambda column: column.gaps).coding.name
        raise ValueError(f"No row has a value in every column in use. The emptiest is {emptiest!r}.")
    target = _as_classes(target, np.unique(target.values[kept]), int(kept.sum()))
    coding = Coding(
        header=tuple(name.strip() for name in table.names),
        inputs=_within_limits([_with_fill(column, not request.x) for column in inputs], inputs),
        target=replace(target.coding, values=target.labels),
        kind=infer_kind(target.values[kept]),
        classes=_spellings(target, target_cells),
        groups=None if groups is None else ColumnCoding(table.name(groups), groups, "text"),
        missing=request.missing,
        has_units=UNITS in table.other_lines,
    )
    return coding, ReadTable(table, rows, kept, inputs, target, groups, unused)


def _positions(table: Table, request: Request) -> tuple[list[int], int | None]:
    """Of the columns that may be inputs and then y; and of the groups."""
    choices = request.x + request.y + request.groups
    named = table.find(choices)
    if len(set(named)) < len(named):
        raise ValueError(
            f"x, y and groups name a column twice: {reprlib.repr(choices)}. Use each column once."
        )
    inputs = named[: len(request.x)] or [at for at in range(len(table.names)) if at not in named]
    if not 2 <= len(inputs) + 1 <= MOST_COLUMNS:
        raise ValueError(f"That makes {counted(len(inputs) + 1, 'column')}. Use from 2 to {MOST_COLUMNS:,}.")
    return [*inputs, named[len(request.x)]], named[-1] if request.groups else None


def _choose_inputs(
    columns: list[Column], were_chosen: bool, has_header: bool
) -> tuple[list[Column], list[Column]]:
    """The inputs, and the other columns with their faults."""
    faults = [objection(column, were_chosen, has_header) for column in columns]
    counters = [
        at
        for at, each in enumerate(columns)
        if not (were_chosen or each.labels or each.fault) and counts_rows(each.values)
    ]
    only_input = min(counters, key=lambda at: bool(faults[at]), default=None)  # a week rather than an ID
    for at in counters:
        faults[at] = faults[at] or ONLY_COUNTS
    if all(faults) and only_input is not None:
        faults[only_input] = ""
    unused = [replace(column, fault=fault) for column, fault in zip(columns, faults, strict=True) if fault]
    if unused and (were_chosen or all(faults)):
        raise ValueError(f"Column {unused[0].coding.name!r} cannot be an input. {unused[0].fault}")
    return [column for column, fault in zip(columns, faults, strict=True) if not fault], unused


def _with_fill(column: Column, keeps_gaps: bool) -> ColumnCoding:
    filled, has_gaps = column.values[np.isfinite(column.values)], keeps_gaps and column.gaps > 0
    if column.coding.kind != "text":
        return replace(column.coding, fill=float(np.median(filled)), marks_gaps=has_gaps)
    values = (GAP, *column.labels) if has_gaps else column.labels
    share = column.counts[-1] / (len(column.values) if keeps_gaps else len(filled))
    return replace(column.coding, values=values, fill=float(share) if len(values) == 2 else 0)


def _within_limits(codings: list[ColumnCoding], columns: list[Column]) -> tuple[ColumnCoding, ...]:
    """In text with many values, pool those seen once, and then the rarest until a model can take the rest."""
    many = [at for at, column in enumerate(columns) if len(column.labels) > FEW_LABELS]
    # A fit holds several copies of X, so X takes only a part of the room for one.
    room = min(MOST_TERMS, MOST_ENTRIES // (4 * len(columns[0].values)))
    room -= sum(len(coding.input_names) for coding in codings)
    counts = Counter[tuple[int, str]]()
    for at in many:
        room += len(columns[at].labels) - 1  # its values compete for the room, and its pool takes one place
        pairs = zip(columns[at].labels, columns[at].counts.tolist(), strict=True)
        counts.update({(at, label): count for label, count in pairs if count > 1})
    common = dict(counts.most_common(max(room, FEW_LABELS)))
    for at in many:
        values = tuple(value for value in codings[at].values if value == GAP or (at, value) in common)
        rare = tuple(label for label in columns[at].labels if (at, label) not in common)
        codings[at] = replace(codings[at], values=values, rare=rare)
    return tuple(codings)


def _require_target(column: Column, cells: Cells) -> None:
    if column.fault:
        raise ValueError(column.fault)
    if (count := len(column.labels)) not in (0, 2):
        firsts = [
            cells.table.lines[cells.rows[np.argmax(column.values == code)]] for code in range(min(count, 6))
        ]
        listed = [
            f"{label[:40]!r} ({cells.table.unit} {at})"
            for label, at in zip(column.labels, firsts, strict=False)
        ]
        raise ValueError(
            f"Column {column.coding.name!r} has {counted(count, 'label')}, but a y of text needs exactly "
            f"two: {', '.join(listed)}. Correct any slips. For three or more classes, see lesson 10. "
            "Read a test file with like=."
        )


def _as_classes(column: Column, values: Array, rows: int) -> Column:
    """Two whole numbers in enough rows are the classes 0 and 1."""
    are_codes = len(values) == 2 and not (values % 1).any() and rows >= LEAST_ROWS_FOR_CODES
    if column.labels or not are_codes or values.tolist() == [0, 1]:
        return column
    classes = np.where(np.isnan(column.values), np.nan, column.values == values[1])
    labels = tuple(f"{value:.0f}" for value in values)
    return replace(column, coding=replace(column.coding, kind="text"), values=classes, labels=labels)


def _spellings(target: Column, cells: Cells) -> tuple[str, ...]:
    """Each class as the table writes it most often."""
    spellings = Counter(cells.texts).most_common() if target.labels else []
    written = {folded(text): text for text, _ in reversed(spellings)}
    return tuple(written.get(label, label) for label in target.labels)
