"""Find the rows that sum up other rows, and would pass for examples."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from labutils.aliases import Array, Rows
from labutils.datasets.tables.table import Table

WORDS = (
    "total|sum|summe|gesamt|ergebnis|somme|итого|合计|合計"
    "|mean|average|avg|mittelwert|durchschnitt|moyenne|promedio"
)
LABEL = re.compile(rf"\b(sub|gesamt|ins)?({WORDS})s?\b:?")
# "Total Recall" and "below average" may well be examples, but these are too doubtful to pass for one.
DOUBTFUL = re.compile(
    r"((?!above|below)\S+ ){1,2}(total|average|mean)s?\W*|(sub-?)?totals?(\W*| (for|of|all|\().*)"
)
LAST_ROWS, LABELLED_COLUMNS = 10, 10
STATISTICS: dict[str, list[Callable[[Array], Any]]] = {
    "max|maximum|highest": [np.max],
    "min|minimum|lowest": [np.min],
    "median": [np.median],
    "std?[. ]*dev|std|standard ?(deviation|abweichung)": [np.std, partial(np.std, ddof=1)],
    "variance": [np.var, partial(np.var, ddof=1)],
    "count": [len],
    "all|overall": [np.sum, np.mean],
}
"""What a spreadsheet puts under a table, beside totals and averages."""


def example_rows(table: Table, columns: Array, y: int) -> Rows:
    """The rows that are not totals. `columns` has the numbers of each column in use, and NaN for the rest."""
    numbers = columns[np.isfinite(columns).any(axis=1)].T
    return np.delete(np.arange(len(table.lines)), _find_totals(table, numbers, y))


@np.errstate(over="ignore", invalid="ignore")
def _find_totals(table: Table, numbers: Array, y: int) -> list[int]:
    """Rows labelled as a summary whose `numbers` are one, and a last row that is the sum."""
    labelled = _labelled_rows(table)
    breaks = sorted({row for rows in labelled.values() for row in rows})
    statistics = _statistics_rows(table, numbers, breaks, y)
    group_start = dict(zip(breaks, [0, *(row + 1 for row in breaks)], strict=False))
    examples = np.delete(numbers, breaks + statistics, axis=0)
    overall, totals = _figures(examples), set(statistics)

    def sums_up(row: int) -> bool:
        group = _figures(numbers[group_start[row] : row])
        return _agrees(numbers[row], group) or _agrees(numbers[row], overall)

    for (position, label), rows in labelled.items():
        first = numbers[rows[0]]
        is_last = LABEL.fullmatch(label) and rows[0] >= len(numbers) - len(statistics) - 3
        nearly_adds_up = (
            len(examples) > 2 and "total" in label and np.isclose(first, overall[0], 0.02, 0).any()
        )
        is_doubtful = DOUBTFUL.fullmatch(label) or is_last or nearly_adds_up
        is_repeat = (first == numbers[rows[0] - 1]).all()  # and so its neighbour's mean, by chance
        if (is_doubtful or not is_repeat) and all(map(sums_up, rows)):
            totals.update(rows)
        elif (
            is_doubtful
            and position < 2
            and position != y
            and not _are_grades(labelled, position, len(numbers))
        ):
            raise _does_not_add_up(table, rows[0], position)
    return sorted(totals | ({len(numbers) - 1} if _last_is_the_sum(numbers) else set()))


def _last_is_the_sum(numbers: Array) -> bool:
    """In a few rows, or among zeros, it can be by chance: 1, 2, 3."""
    filled = numbers[:, np.isfinite(numbers[-1])]
    if filled.shape[1] < min(2, numbers.shape[1]) or not filled[-1].any():
        return False
    could_tell = (np.abs(filled[:-1]) > 0).sum(axis=0).min() >= 5
    return could_tell and np.allclose(np.nansum(filled[:-1], axis=0), filled[-1], rtol=1e-9, atol=0)


def _statistics_rows(table: Table, numbers: Array, totals: list[int], y: int) -> list[int]:
    """Those of the last rows that are named for a statistic of the rows above, and agree with it."""
    found: dict[int, bool] = {}
    for position in set(range(len(table.names))[:2]) - {y}:
        labels = [label.lower().rstrip(".:") for label in table.column(position)]
        last_rows = range(max(2, len(labels) - LAST_ROWS), len(labels))
        named = {row: _rules_for(labels[row]) for row in last_rows}
        for row, rules in named.items():
            if not rules or labels.count(labels[row]) > 1:
                continue
            above = np.delete(numbers[:row], [each for each in (*totals, *found) if each < row], axis=0)
            columns = [column[np.isfinite(column)] for column in above.T]
            figures = [[rule(column) if len(column) > 1 else np.nan for column in columns] for rule in rules]
            may_be_a_name = rules[0] in (np.max, np.min)
            if _agrees(numbers[row], np.array(figures)):
                found[row] = may_be_a_name
            elif not may_be_a_name and all(
                named[later] or later in totals for later in range(row, len(labels))
            ):
                raise _does_not_add_up(table, row, position)
    # A pupil called Max may equal the best of the others.
    return [row for row in found if not found[row] or {row - 1, row + 1} & {*totals, *found}]


def _rules_for(label: str) -> list[Callable[[Array], Any]]:
    return next((rules for names, rules in STATISTICS.items() if re.fullmatch(names, label)), [])


def _are_grades(labelled: dict[tuple[int, str], list[int]], position: int, rows: int) -> bool:
    """Whether "high average" and the like recur too often in this column to be summaries of groups."""
    groups = [each for (at, _), each in labelled.items() if at == position]
    repeats = [np.diff(each) for each in groups if len(each) > 1]
    return bool(repeats) and (2 * sum(map(len, groups)) >= rows or any(1 in gaps for gaps in repeats))


def _does_not_add_up(table: Table, row: int, position: int) -> ValueError:
    return ValueError(
        f"{table.place(row, position)} seems to sum up other rows, but its numbers do not "
        "agree with theirs. Delete the row, or rename it if it is a real example."
    )


def _labelled_rows(table: Table) -> dict[tuple[int, str], list[int]]:
    """The rows that have a telling word in one of the first columns, by that column and its text."""
    labelled: dict[tuple[int, str], list[int]] = {}
    for position in range(min(len(table.names), LABELLED_COLUMNS)):
        text = "\n".join(table.cells[position :: len(table.names)]).lower()
        if any(word in text for word in WORDS.split("|")):
            for row, cell in enumerate(text.split("\n")):
                if len(cell) < 60 and LABEL.search(cell):
                    labelled.setdefault((position, cell.strip()), []).append(row)
    return labelled


def _figures(group: Array) -> Array:
    """The sum and the mean of each column."""
    sums = np.nansum(group, axis=0)
    return np.array([sums, sums / np.maximum(np.isfinite(group).sum(axis=0), 1)])


def _agrees(row: Array, figures: Array) -> bool:
    """Whether each number is one of its column's figures, as far as it is written and to within 5%."""
    places = np.array([len(f"{value:.6f}".rstrip("0").partition(".")[2]) for value in row])
    is_off = np.abs(figures - row).min(axis=0) > np.minimum(0.51 * 10.0**-places, 0.05 * np.abs(row))
    return bool(np.isfinite(row).any() and not is_off.any())
