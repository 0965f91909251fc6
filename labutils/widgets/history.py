"""The steps that Undo takes back."""

from dataclasses import dataclass
from typing import Generic, TypeVar

MOST_UNDOS = 500

Work = TypeVar("Work")


@dataclass(frozen=True, eq=False)
class Step(Generic[Work]):
    before: Work
    wiped: str = ""
    """If the step was a new run of the cell: the work that it wiped, as code."""


class History(Generic[Work]):
    def __init__(self) -> None:
        self.steps: list[Step[Work]] = []
        self._drag: int | None = None

    def push(self, before: Work, drag: int | None = None) -> None:
        """All the moves of one drag are one step."""
        if drag is None or drag != self._drag:
            self.steps = [*self.steps[1 - MOST_UNDOS :], Step(before)]
        self._drag = drag

    def pop(self) -> Work:
        self._drag = None
        return self.steps.pop().before
