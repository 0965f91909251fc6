"""Say what became of a table's lines and columns, with what needs attention first."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import compress

import numpy as np

from labutils.aliases import Array
from labutils.datasets.tables.account import Account
from labutils.datasets.tables.coding import GAP, Coding, ColumnCoding
from labutils.datasets.tables.column_kinds import ONLY_COUNTS, ONLY_NAMES
from labutils.datasets.tables.columns import Column, ReadTable, as_float, date_order
from labutils.display.notation import abridged, counted, short

FEW_VALUES, MOST_LISTED, MOST_REASONS = 10, 40, 5


def write_account(coding: Coding, read: ReadTable, were_chosen: bool) -> Account:
    table, target, lines = read.table, read.target, np.array(read.table.lines)
    totals = np.delete(lines, read.rows).tolist()
    roles = {"examples": lines[read.rows[read.kept]].tolist(), **table.other_lines}
    roles["left out, a value is missing"] = lines[read.rows[~read.kept]].tolist()
    roles["left out, totals or averages"] = totals

    pairs = list(zip(coding.inputs, read.inputs, strict=True))
    are_filled = read.is_test or not were_chosen
    unseen = {each.name: values for each, column in pairs if (values := _unseen(each, column))}
    readings = {each.position: (each.title, _how(each, column, are_filled)) for each, column in pairs}
    if read.unused:
        readings |= {
            each.coding.position: (each.coding.title, f"left out. {each.fault}") for each in read.unused
        }
        readings = dict(sorted(readings.items()))
    columns = list(readings.values())
    columns += [] if read.groups is None else [(table.name(read.groups), "the groups, and no input")]
    amounts = "" if read.is_test else _few_amounts(target.values[read.kept])
    columns += [(coding.target.title, amounts or _how(coding.target, target, are_filled=False))]

    remarks = [f"{counted(len(totals), 'row')} of totals left out"] if totals else []
    if read.unused:
        remarks.append(f"not used: {abridged(', '.join(each.coding.title for each in read.unused), 80)}")
    if unseen:
        remarks.append(f"values never seen in {abridged(', '.join(unseen), 80)}")
    if amounts:
        remarks.append(f"{coding.target.title} holds {amounts}")
    if read.is_test and target.gaps:
        remarks.append(f"{counted(target.gaps, 'row')} with no {coding.target.title}")
    gaps = {column.coding.title: column.gaps for column in (*read.inputs, target) if column.gaps}
    repeats = _count_repeats(read)
    attention = _attention(coding, read, are_filled, unseen)
    attention += [f"rows that repeat an earlier one: {repeats:,}"] * bool(repeats)
    roles = {role: at for role, at in roles.items() if at}
    return Account(table.unit, roles, columns, remarks, attention, gaps, unseen, repeats)


def _attention(coding: Coding, read: ReadTable, are_filled: bool, unseen: dict[str, list[str]]) -> list[str]:
    """One line for each kind of thing, however many columns it concerns."""

    def gaps_in(columns: list[Column]) -> list[str]:
        ranked = sorted(((column.gaps, column.coding.title) for column in columns), key=lambda pair: -pair[0])
        return [f"{name} ({gaps:,})" for gaps, name in ranked if gaps]

    used = [*read.inputs, read.target]
    findings = {
        "gaps that cost their rows": gaps_in([] if read.is_test else [read.target] if are_filled else used),
        "values never seen in the training table": [
            f"{name} ({_listed((repr(abridged(value, 30)) for value in values), 5)})"
            for name, values in unseen.items()
        ],
        "taken for gaps": [
            f"{' and '.join(f'{number:.15g}' for number in column.nines)} in {column.coding.title}"
            for column in used
            if column.nines
        ],
        "gaps that were filled": gaps_in(read.inputs if are_filled else []),
        "read as text, not as amounts": [f"{each.coding.name} ({each.doubt})" for each in used if each.doubt],
        "rare values that share one input": [
            f"{each.name} ({len(each.rare):,})"
            for each in coding.inputs
            if each.rare[1:] and not read.is_test
        ],
    }
    lines = [f"{what}: {_listed(items, MOST_LISTED)}" for what, items in findings.items() if items]
    by_reason = defaultdict(list)
    for column in read.unused:
        by_reason[column.fault].append(repr(column.coding.title))
    reasons = list(by_reason.items())
    for reason, names in reasons[:MOST_REASONS]:
        which = f"each of {_listed(names, MOST_LISTED)}" if names[1:] else f"column {names[0]}"
        lines.append(f"{which}: left out. {reason}")
    if others := [name for _, names in reasons[MOST_REASONS:] for name in names]:
        lines.append(f"also left out: {_listed(others, MOST_LISTED)}")
    return lines


def _how(coding: ColumnCoding, column: Column, are_filled: bool) -> str:
    """`column.coding` has this table's decimal mark and date order, which may not be those of `coding`."""
    values = ["a gap" if value == GAP else value for value in coding.values]
    if column.gaps == len(column.values):
        how = "no values"
    elif coding.is_binary:
        how = f"0 = {values[0]}, 1 = {values[1]}"
    elif coding.kind == "text":
        how = f"a 0/1 input for each of {_listed(values, MOST_LISTED)}"
        how += f", and one for {counted(len(coding.rare), 'rare value')}" if coding.rare else ""
    elif coding.kind == "dates":
        first, last = np.nanmin(column.values), np.nanmax(column.values)
        how = f"dates ({date_order(column.coding.date_form)}), as years from {first:.2f} to {last:.2f}"
    else:
        how = f"numbers in {coding.sign}" if coding.sign else "numbers"
        how += f" with the decimal mark {column.coding.decimal!r}" if column.coding.decimal else ""
    if not column.gaps:
        return how
    is_filled = are_filled and coding.kind != "text"
    return f"{how}; {counted(column.gaps, 'gap')}" + (
        f", filled with {short(coding.fill, 6)}" if is_filled else ""
    )


def _unseen(coding: ColumnCoding, column: Column) -> list[str]:
    known = {*coding.values, *coding.rare}
    # A DataFrame's floats arrive as 15e-1 and the like.
    return [
        f"{as_float(each):.15g}" if "e" in each and as_float(each) is not None else each
        for each in column.labels
        if each not in known
    ]


def _few_amounts(y: Array) -> str:
    """A y such as 1, 2, 3 may have been meant as classes."""
    values = np.unique(y)
    is_few = 1 < len(values) <= min(FEW_VALUES, len(y) - 1) and values.tolist() != [0, 1]
    if is_few and not (values % 1).any():
        return f"{len(values)} whole numbers, taken as amounts and not as classes"
    return ""


def _count_repeats(read: ReadTable) -> int:
    """Examples that equal an earlier one in every column, but for any that name or number the rows."""
    names = {column.coding.position for column in read.unused if column.fault in (ONLY_NAMES, ONLY_COUNTS)}
    table, width = read.table, len(read.table.names)
    columns = [table.cells[at::width] for at in range(width) if at not in names]
    is_example = np.zeros(len(table.lines), bool)
    is_example[read.rows[read.kept]] = True
    return int(is_example.sum()) - len(set(compress(zip(*columns, strict=True), is_example.tolist())))


def _listed(items: Iterable[str], most: int) -> str:
    listed = list(items)
    return ", ".join(listed[:most]) + (f" and {len(listed) - most:,} more" if listed[most:] else "")
