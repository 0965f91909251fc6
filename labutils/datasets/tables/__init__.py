"""The reader behind `load_csv` and `Dataset.from_table`: from lines, to cells, to columns, to examples."""

from collections.abc import Iterable

Choice = str | int  # a column's name, or its position from 0
Choices = Choice | Iterable[Choice] | None
