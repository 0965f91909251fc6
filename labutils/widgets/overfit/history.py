"""A sample with the learner's edits, and the history that lets any change to it be undone."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Kind, Rows
from labutils.datasets.dataset import Dataset
from labutils.validation.inputs import as_vector, require_finite
from labutils.widgets.overfit.samples import Sample

MOST_UNDOS = 500

Point = tuple[float, ...]  # the inputs, and then y


def as_point(values: ArrayLike, inputs: int, kind: Kind) -> Point:
    point = require_finite(as_vector(values, "The point", inputs + 1, "input, and then y"), "The point")
    if kind == "classification" and point[-1] not in (0, 1):
        raise ValueError(f"y is {point[-1]:g}, but a point's class must be 0 or 1.")
    return tuple(point.tolist())


@dataclass(frozen=True)
class EditedSample:
    sample: Sample
    edits: dict[int, Point | None] = field(default_factory=dict)
    """By id: a sampled row's number, or a negative number for an added point. None is a deletion."""

    @cached_property
    def rows(self) -> tuple[Dataset, Rows]:
        """The training rows as edited, and their ids."""
        drawn = self.sample.training
        table, kept = np.column_stack([drawn.X, drawn.y]), np.ones(len(drawn.y), dtype=bool)
        added = {id_: point for id_, point in self.edits.items() if id_ < 0 and point}
        for id_, point in self.edits.items():
            if 0 <= id_ < len(table):
                kept[id_], table[id_] = point is not None, point or 0
        table = np.vstack([table[kept], *added.values()])
        ids = np.append(np.flatnonzero(kept), list(added)).astype(np.intp)
        return replace(drawn, X=table[:, :-1], y=table[:, -1]), ids

    def with_point(self, id_: int, point: Point | None) -> Self:
        return replace(self, edits=self.edits | {id_: point})

    def with_new_point(self, point: Point) -> Self:
        return self.with_point(min([0, *self.edits]) - 1, point)

    def with_sample(self, **changes: Any) -> Self:
        """Another seed, source or spacing gives other rows, to which the edits do not apply."""
        same_rows = not changes.keys() & {"seed", "source", "spacing"}
        return replace(self, sample=replace(self.sample, **changes), edits=self.edits if same_rows else {})


class History:
    def __init__(self, start: EditedSample) -> None:
        self.start = self.now = start
        self.earlier: list[EditedSample] = []
        self._drag: int | None = None

    def push(self, data: EditedSample, drag: int | None = None) -> None:
        """All the moves of one drag are one step to undo."""
        if drag is None or drag != self._drag:
            # `replace` leaves the cached rows behind, of which the history should not keep copies.
            self.earlier = [*self.earlier[1 - MOST_UNDOS :], replace(self.now)]
        self.now, self._drag = data, drag

    def undo(self) -> None:
        if self.earlier:
            self.now, self._drag = self.earlier.pop(), None

    def release(self) -> None:
        """Keep only the recipe for the present data."""
        self.start = self.now = self.now.with_sample()
        self.earlier = []
