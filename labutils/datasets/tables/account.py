"""What became of each line and column of a table that was read."""

from dataclasses import dataclass

import numpy as np

from labutils.display.notation import abridged, counted

MOST_SHOWN, FIRST_SHOWN = 12, 3  # columns: all of a narrow table's, and the first of a wide one's


@dataclass(frozen=True, repr=False)
class Account:
    unit: str  # "line" for a file, counted from 1, or "row" for a DataFrame, counted from 0
    lines: dict[str, list[int]]  # each line once, under what it is
    columns: list[tuple[str, str]]  # each name, with how the column was read or why it was left out
    remarks: list[str]  # what the data set's one-line summary must not pass over
    attention: list[str]  # what to look at first
    gaps: dict[str, int]  # how many each column in use has, if any
    unseen: dict[str, list[str]]  # by column, the texts that the training table did not have
    repeats: int  # the examples that repeat an earlier one

    def __repr__(self) -> str:
        report = self.attention.copy()
        for role, lines in self.lines.items():
            runs = np.split(np.array(lines), np.flatnonzero(np.diff(lines) > 1)[:8] + 1)
            spans = [f"{run[0]}–{run[-1]}" if len(run) > 1 else f"{run[0]}" for run in runs[:8]]
            report.append(
                f"{role}: {counted(len(lines), self.unit)} ({', '.join(spans)}{', …' if runs[8:] else ''})"
            )
        used = [f"column {name!r}: {how}" for name, how in self.columns if not how.startswith("left out")]
        if len(used) > MOST_SHOWN:
            used[FIRST_SHOWN:-1] = [f"… and {len(used) - FIRST_SHOWN - 1:,} more, which .columns lists"]
        return "\n".join(report + [abridged(line, 200) for line in used])
