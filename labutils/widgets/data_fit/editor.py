"""All that a learner can do to a widget's data: menus and gestures."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from labutils.aliases import Kind
from labutils.datasets.dataset import Dataset
from labutils.scene.types import Axis
from labutils.widgets.data_fit.edits import EditedSample, Point, as_point
from labutils.widgets.data_fit.main_panel import data_axes
from labutils.widgets.state import Actions


class DataEditor:
    """The data of one kind. `accept` is shown each change and its drag first, and may raise to refuse it."""

    def __init__(
        self, start: EditedSample, kind: Kind, accept: Callable[[EditedSample, int | None], None]
    ) -> None:
        self.start = self.data = start
        self._kind, self._accept = kind, accept
        self.new_class = 0
        self._held_axes: tuple[Axis, Axis] | None = None

    @property
    def training(self) -> Dataset:
        return self.data.rows[0]

    @property
    def axes(self) -> tuple[Axis, Axis]:
        return self._held_axes or data_axes(self.data, self._kind)

    def free_axes(self) -> None:
        self._held_axes = None

    def restore(self, data: EditedSample) -> None:
        self.data = data
        self.free_axes()

    def release(self) -> None:
        """Keep only the recipe for the present data."""
        self.start = self.data = self.data.with_sample()

    def actions(self) -> Actions:
        data = self.data
        return {
            "new_class": self._choose_class,
            "reset": lambda _: self._change(self.start),
            "source": self._choose_source,
            "spacing": lambda spacing: self._change(data.with_sample(spacing=spacing)),
            "m": self._choose_size,
            "noise": lambda noise: self._change(data.with_sample(noise=noise)),
            "resample": lambda _: self._change(data.with_sample(seed=data.sample.seed + 1)),
            "add": lambda click: self._gesture(data.with_new_point(self._pointed_at(click, self.new_class))),
            "move": self._move_point,
            "delete": lambda click: self._gesture(data.with_point(click["id"], None)),
        }

    def add_point(self, values: list[float]) -> None:
        self._change(self.data.with_new_point(as_point(values, self.training.X.shape[1], self._kind)))

    def _change(self, data: EditedSample, drag: int | None = None) -> None:
        if data != self.data:
            self._accept(data, drag)
            self.restore(data)

    def _choose_class(self, label: int) -> None:
        self.new_class = int(bool(label))

    def _choose_source(self, name: str) -> None:
        if name not in self.data.names(self._kind):
            raise ValueError(f"There is no {self._kind} data called {name!r}.")
        self._change(replace(self.data, sample=self.data.sample_of(name)))

    def _choose_size(self, m: int) -> None:
        """The starting size stands for the starting recipe, whose rows may be in an order of their own."""
        start = self.start.sample
        as_at_start = self.data.sample.name == start.name and m == len(start.training.y)
        self._change(self.data.with_sample(m=start.m if as_at_start else m))

    def _gesture(self, data: EditedSample, drag: int | None = None) -> None:
        """The axes hold still under the pointer, or a drag would chase them."""
        axes = self.axes
        self._change(data, drag)
        self._held_axes = axes

    def _move_point(self, gesture: dict[str, Any]) -> None:
        training, ids = self.data.rows
        for label in training.y[ids == gesture["id"]]:  # none if the point has been deleted meanwhile
            moved = self.data.with_point(gesture["id"], self._pointed_at(gesture, label))
            self._gesture(moved, gesture["drag"])

    def _pointed_at(self, gesture: dict[str, Any], label: float) -> Point:
        """In classification the height of a click is a second input, or nothing: it is never the class."""
        # A ten-thousandth of the axis is finer than a pixel, and keeps the numbers in `code` short.
        at = [
            round(value, 4 - math.floor(math.log10(axis.high - axis.low)))
            for value, axis in zip(gesture["at"], self.axes, strict=True)
        ]
        inputs = self.training.X.shape[1]
        return as_point([*at[:inputs], at[1] if self._kind == "regression" else label], inputs, self._kind)
