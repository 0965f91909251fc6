"""The state of a widget over data that can be edited: its kind, each kind's points, and the pins."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array, Kind
from labutils.display.notation import counted
from labutils.scene.types import Control
from labutils.validation.inputs import as_kind, as_number
from labutils.widgets.data_fit.as_code import data_arguments, work_arguments
from labutils.widgets.data_fit.editor import DataEditor
from labutils.widgets.data_fit.edits import EditedSample
from labutils.widgets.data_fit.from_code import PinRecipe
from labutils.widgets.data_fit.main_panel import MainPanel
from labutils.widgets.data_fit.pins import PinnedFit, Pins, pin_key
from labutils.widgets.data_fit.scoring import Fit, Fitted, obstacle
from labutils.widgets.data_fit.toolbar import CHANGING_DATA, buttons, data_menus, switches
from labutils.widgets.editable import EditableState
from labutils.widgets.state import Actions, Stops


@dataclass(frozen=True)
class Work:
    kind: Kind
    data: dict[Kind, EditedSample]
    pins: Pins | None
    """None leaves the pins as they are."""


class DataState(EditableState[Work], Generic[Fitted]):
    def __init__(self, kind: Kind, start: dict[Kind, EditedSample], *stops: Stops) -> None:
        super().__init__(*stops)
        self._kind = kind
        self._editors = {each: DataEditor(data, each, self._accept) for each, data in start.items()}
        self._pins: Pins = {}
        self._controls: set[str] = set()
        self._menus_open = False
        for own in filter(None, (data.own for data in start.values())):
            self.own_objects = {"data": own.source, "validation": own.own_validation}

    @abstractmethod
    def _try_fitting(self, data: EditedSample) -> None:
        """Raise if this data cannot be fitted. It is then refused before it changes anything."""

    @property
    @abstractmethod
    def _fit(self) -> Fit[Fitted]: ...

    @property
    @abstractmethod
    def _fit_arguments(self) -> dict[str, Any]:
        """Those that make the present fit from its data."""

    @property
    @abstractmethod
    def _setting(self) -> str:
        """The same in words."""

    @property
    @abstractmethod
    def _judgement(self) -> tuple[str, str]:
        """The verdict and its advice."""

    def _adapt_sliders(self, kind: Kind) -> None:
        """Called just before a switch to this kind."""

    def _curve_to_pin(self) -> Array | None:
        return None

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

    @property
    def model(self) -> Fitted:
        return self._fit.model

    @property
    def train_error(self) -> float:
        return self._fit.train_error

    @property
    def validation_error(self) -> float:
        return self._fit.validation_error

    @property
    def verdict(self) -> str:
        """One of "underfitting", "good fit", "overfitting" and "can't tell"."""
        return self._judgement[0]

    @property
    def advice(self) -> str:
        """The sentence beside the verdict: what would help."""
        return self._judgement[1]

    def add_point(self, x: ArrayLike, y: float) -> None:
        """Add a training point. For two inputs, x is a pair. For classification, y is 0 or 1."""
        self._editor.add_point([*np.ravel(x), as_number(y, "y")])
        self.discard_scene()

    def pin(self) -> None:
        """Keep the current fit on the plot, to compare with the next."""
        if not obstacle(self._editor.training, self._kind):
            data = self._editor.data
            arguments = self._fit_arguments | data_arguments(data)
            self._set_pin(
                PinnedFit(self._fit.model, self._setting, arguments, data.sample.source, self._curve_to_pin())
            )

    def unpin(self) -> None:
        self._set_pin(None)

    def work(self) -> Work:
        # `replace` leaves the cached rows behind, of which a history should not keep copies.
        data = {kind: replace(editor.data) for kind, editor in self._editors.items()}
        return Work(self._kind, data, self._pins)

    def work_arguments(self) -> dict[str, Any]:
        return work_arguments(self._kind, self.work().data, self._pins, "kind" in self._controls)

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
            "menus": lambda opened: setattr(self, "_menus_open", bool(opened)),
            "pin": lambda _: self.pin(),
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

    @property
    def _points(self) -> str:
        noun = "made-up point" if self._editor.data.sample.made_up else "point"
        return counted(len(self._editor.training.y), noun)

    def _main_panel(self) -> MainPanel:
        editor = self._editor
        return MainPanel(editor.data, self._kind, editor.axes, self._pin, editable="points" in self._controls)

    def _toolbar(self, settings: Sequence[Control], views: Sequence[Control] = ()) -> list[Control]:
        """The wanted controls. Those that set the model and those that choose panels come from the caller."""
        wanted = self._controls
        controls = switches(
            wanted, self._kind, [each for each in settings if each.name in wanted], self._editor
        )
        controls += buttons(wanted, self.undo_button(), bool(self._pin))
        controls += [each for each in views if each.name in wanted]
        if "data" in wanted:
            controls += data_menus(self._kind, self._editor, self._menus_open)
        if wanted & {"code", *CHANGING_DATA}:
            controls.append(self.copy_button())
        return sorted(controls, key=lambda control: control.row)

    def _make_pins(self, recipes: Sequence[PinRecipe], make: Callable[..., Self]) -> None:
        for kind, sample, recipe in recipes:
            earlier = make(kind=kind, data=sample.source, validation=sample.own_validation, **recipe)
            earlier.pin()
            self._pins |= earlier._pins

    def _set_pin(self, pin: PinnedFit | None) -> None:
        self.remember()
        pins = self._pins | {pin_key(self._kind, self._editor.data.sample): pin}
        self._pins = {key: each for key, each in pins.items() if each}
        self.discard_scene()

    def _accept(self, data: EditedSample, drag: int | None) -> None:
        self._try_fitting(data)
        # Undo leaves the pins alone, so that a fit with a change can be compared with one without.
        self.remember(replace(self.work(), pins=None), drag)
