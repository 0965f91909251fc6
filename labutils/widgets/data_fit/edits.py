"""A sample with the learner's edits."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Kind, Rows
from labutils.datasets.dataset import Dataset
from labutils.datasets.made_up import Spacing
from labutils.validation.inputs import as_vector, require_finite
from labutils.widgets.data_fit.samples import NAMES, Sample

Point = tuple[float, ...]  # the inputs, and then y
Edits = dict[int, Point | None]
"""By id: a sampled row's number, or a negative number for an added point. None is a deletion."""


def as_point(values: ArrayLike, inputs: int, kind: Kind) -> Point:
    point = require_finite(as_vector(values, "The point", inputs + 1, "input, and then y"), "The point")
    if kind == "classification" and point[-1] not in (0, 1):
        raise ValueError(f"y is {point[-1]:g}, but a point's class must be 0 or 1.")
    return tuple(point.tolist())


@dataclass(frozen=True)
class EditedSample:
    sample: Sample
    edits_by_rows: dict[tuple[str, Spacing], Edits] = field(default_factory=dict)
    """Edits belong to the rows that they were made on, and wait there while others are on show."""
    own: Sample | None = None
    """The caller's data, which a menu can come back to."""

    @property
    def edits(self) -> Edits:
        return self.edits_by_rows.get(self.sample.rows_name, {})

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
        edited = {self.sample.rows_name: self.edits | {id_: point}}
        return replace(self, edits_by_rows=self.edits_by_rows | edited)

    def with_new_point(self, point: Point) -> Self:
        return self.with_point(min([0, *self.edits]) - 1, point)

    def with_sample(self, **changes: Any) -> Self:
        """Another seed gives other rows in every data set, to which no edit applies."""
        edits = {} if "seed" in changes else self.edits_by_rows
        return replace(self, sample=replace(self.sample, **changes), edits_by_rows=edits)

    def names(self, kind: Kind) -> list[str]:
        """Of the data sets to choose from."""
        return (
            [self.own.name, *NAMES[kind]] if self.own and self.own.name not in NAMES[kind] else [*NAMES[kind]]
        )

    def sample_of(self, name: str) -> Sample:
        """The present recipe, applied to the data set of this name."""
        if self.own and name == self.own.name:
            return replace(self.sample, source=self.own.source, own_validation=self.own.own_validation)
        return replace(self.sample, source=name, own_validation=None)
