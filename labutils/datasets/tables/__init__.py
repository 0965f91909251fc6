"""The reader behind `load_csv` and `Dataset.from_table`: from lines, to cells, to columns, to examples.

cells ─▶ learn_coding ─▶ Coding ─▶ apply_coding ─▶ Dataset
cells ─▶ read_like ◀───────┴─────▶ apply_coding ─▶ Dataset     like=
"""

from collections.abc import Iterable

Choice = str | int  # a column's name, or its position from 0
Choices = Choice | Iterable[Choice] | None
Missing = str | float | Iterable[str | float]  # values that stand for a gap
