"""The state of a widget over data that can be edited: its kind, each kind's points, and the pins."""

from abc import abstractmethod
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array, Kind
from labutils.validation.inputs import as_kind, as_number
from labutils.widgets.editable import EditableState
from labutils.widgets.overfit.editor import DataEditor
from labutils.widgets.overfit.edits import EditedSample
from labutils.widgets.overfit.pins import PinnedFit, Pins, pin_key
from labutils.widgets.state import Actions, Stops


@dataclass(frozen=True)
class Work:
    kind: Kind
    data: dict[Kind, EditedSample]
    pins: Pins | None
    """None leaves the pins as they are."""


class DataState(EditableState[Work]):
    def __init__(self, kind: Kind, start: dict[Kind, EditedSample], *stops: Stops) -> None:
        super().__init__(*stops)
        self._kind = kind
        self._editors = {each: DataEditor(data, each, self._accept) for each, data in start.items()}
        self._pins: Pins = {}
        for own in filter(None, (data.own for data in start.values())):
            self.own_objects = {"data": own.source, "validation": own.own_validation}

    @abstractmethod
    def _try_fitting(self, data: EditedSample) -> None:
        """Raise if this data cannot be fitted. It is then refused before it changes anything."""

    @abstractmethod
    def _adapt_sliders(self, kind: Kind) -> None:
        """Called just before a switch to this kind."""

    @property
    def kind(self) -> Kind:
        return self._kind

    @kind.setter
    def kind(self, kind: Kind) -> None:
        self._adapt_sliders(kind := as_kind(kind))
        self._kind = kind
        self._editor.free_axes()
        self.discard_scene()

    @property
    def X(self) -> Array:
        """A copy of the training inputs, shape (m, n)."""
        return self._editor.training.X.copy()

    @property
    def y(self) -> Array:
        return self._editor.training.y.copy()

    def add_point(self, x: ArrayLike, y: float) -> None:
        """Add a training point. For two inputs, x is a pair. For classification, y is 0 or 1."""
        self._editor.add_point([*np.ravel(x), as_number(y, "y")])
        self.discard_scene()

    def unpin(self) -> None:
        self._set_pin(None)

    def work(self) -> Work:
        # `replace` leaves the cached rows behind, of which a history should not keep copies.
        data = {kind: replace(editor.data) for kind, editor in self._editors.items()}
        return Work(self._kind, data, self._pins)

    def restore(self, work: Work) -> None:
        for kind, data in work.data.items():
            self._editors[kind].restore(data)
        self._pins = self._pins if work.pins is None else work.pins
        self.kind = work.kind

    def actions(self) -> Actions:
        return {
            **super().actions(),
            **self._editor.actions(),
            "kind": lambda kind: setattr(self, "kind", kind),
            "unpin": lambda _: self.unpin(),
        }

    def release(self) -> None:
        for editor in self._editors.values():
            editor.release()
        super().release()

    @property
    def _editor(self) -> DataEditor:
        return self._editors[self._kind]

    @property
    def _pin(self) -> PinnedFit | None:
        return self._pins.get(pin_key(self._kind, self._editor.data.sample))

    def _set_pin(self, pin: PinnedFit | None) -> None:
        self.remember()
        pins = self._pins | {pin_key(self._kind, self._editor.data.sample): pin}
        self._pins = {key: each for key, each in pins.items() if each}
        self.discard_scene()

    def _accept(self, data: EditedSample, drag: int | None) -> None:
        self._try_fitting(data)
        # Undo leaves the pins alone, so that a fit with a change can be compared with one without.
        self.remember(replace(self.work(), pins=None), drag)
