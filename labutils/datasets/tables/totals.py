"""Find the rows that sum up other rows, and would pass for examples."""

import re

import numpy as np

from labutils.datasets.tables.table import Table
from labutils.validation.inputs import Array

WORDS = "total|sum|summe|gesamt|ergebnis|somme|итого|合计|合計|mean|average|avg|median|mittelwert|moyenne"
LABEL = re.compile(rf"\b(sub|gesamt)?({WORDS})s?\b:?")
# "Total Recall" and "below average" may well be examples, but these are too doubtful to pass for one.
DOUBTFUL = re.compile(
    r"((?!above|below)\S+ ){1,2}(total|average|mean)s?\W*|(sub-?)?totals?(\W*| (for|of|all|\().*)"
)


@np.errstate(over="ignore", invalid="ignore")
def find_totals(table: Table, numbers: Array, y: int) -> list[int]:
    """Rows labelled as a total or an average whose `numbers` are one, and a last row that is the sum."""
    labelled = _labelled_rows(table)
    breaks = sorted({row for rows in labelled.values() for row in rows})
    group_start = dict(zip(breaks, [0, *(row + 1 for row in breaks)], strict=False))
    overall, totals = _figures(np.delete(numbers, breaks, axis=0)), set[int]()

    def sums_up(row: int) -> bool:
        return _agrees(numbers[row], _figures(numbers[group_start[row] : row])) or _agrees(
            numbers[row], overall
        )

    for (position, label), rows in labelled.items():
        is_doubtful = DOUBTFUL.fullmatch(label) or (LABEL.fullmatch(label) and rows[0] >= len(numbers) - 3)
        is_repeat = (numbers[rows[0]] == numbers[rows[0] - 1]).all()  # and so its neighbour's mean, by chance
        if (is_doubtful or not is_repeat) and all(map(sums_up, rows)):
            totals.update(rows)
        elif is_doubtful and position < 2 and position != y:
            raise ValueError(
                f"{table.place(rows[0], position)} seems to sum up other rows, but its numbers do not "
                "agree with theirs. Delete the row, or rename it if it is a real example."
            )
    # In a few rows, or among zeros, the last can be the sum of the others by chance: 1, 2, 3.
    could_tell = numbers.size and (np.abs(numbers[:-1]) > 0).sum(axis=0).min() >= 5
    if could_tell and np.allclose(np.nansum(numbers[:-1], axis=0), numbers[-1], rtol=1e-9, atol=0):
        totals.add(len(numbers) - 1)
    return sorted(totals)


def _labelled_rows(table: Table) -> dict[tuple[int, str], list[int]]:
    """The rows that have a telling word in one of the first columns, by that column and its text."""
    labelled: dict[tuple[int, str], list[int]] = {}
    for position in range(min(len(table.names), 10)):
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
