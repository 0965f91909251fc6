"""What every widget's state shares: it takes actions, and gives a scene. It knows no host."""

import bisect
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from labutils.display.notation import read_number, short
from labutils.scene.types import Scene, Slider
from labutils.validation.inputs import as_count, as_number

Number = TypeVar("Number", int, float)
Actions = dict[str, Callable[[Any], object]]


class Stops:
    """The numbers along a slider, and where it stands. A `range` takes only its own numbers.

    Other stops take any number from 0 up: one that lies between them becomes a stop, until the next is set.
    """

    def __init__(self, name: str, label: str, usual: Sequence[float], value: float, playable: bool = False):
        self.name, self._label, self._usual, self._playable = name, label, usual, playable
        self.set(value)

    def set(self, value: float) -> None:
        if isinstance(self._usual, range):
            value = as_count(value, self.name, self._usual[0], self._usual[-1])
        else:
            value = as_number(value, self.name, least=0)
        self.values = tuple(sorted({*self._usual, value}))
        self.index = bisect.bisect_left(self.values, value)
        literals = tuple(repr(float(stop)).removesuffix(".0") for stop in self.values)
        self.slider = Slider(self.name, self._label, tuple(map(short, self.values)), literals, self._playable)


class SliderValue(Generic[Number]):
    """A property of a state: the value of its slider of the same name."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, state: Any, owner: type) -> Number:
        return self if state is None else state.stops[self._name].values[state.stops[self._name].index]  # type: ignore[return-value]

    def __set__(self, state: "State", value: Number) -> None:
        sliders = state.sliders
        state.stops[self._name].set(value)
        if state.sliders != sliders:
            state.discard_scene()


class State(ABC):
    """A subclass makes a scene of itself. Its own setters and methods call `discard_scene` after a change."""

    def __init__(self, *stops: Stops) -> None:
        self.stops = {each.name: each for each in stops}
        self.on_crash: Callable[[Exception], object] = lambda error: None
        """Told of an exception in a learner's own code, from which the widget has carried on."""

    @abstractmethod
    def make_scene(self) -> Scene: ...

    @abstractmethod
    def __repr__(self) -> str:
        """A one-line summary whose numbers are the same on every machine."""

    def actions(self) -> Actions:
        """What each control or gesture does with its value."""
        return {}

    def act(self, name: str, value: Any = None) -> None:
        """Use a control, make a gesture, or type a slider's number. A bad value changes nothing."""
        if name in self.stops:
            setattr(self, name, read_number(value) if isinstance(value, str) else value)
        elif action := self.actions().get(name):
            action(value)
            self.discard_scene()
        else:
            raise ValueError(f"This widget has no control called {name!r}.")

    @property
    def notice(self) -> str:
        """What the learner should know about the widget itself, wherever its sliders stand."""
        return ""

    @property
    def sliders(self) -> list[Slider]:
        return [stops.slider for stops in self.stops.values()]

    @property
    def position(self) -> list[int]:
        return [stops.index for stops in self.stops.values()]

    @cached_property
    def scene(self) -> Scene:
        return self.make_scene()

    def discard_scene(self) -> None:
        vars(self).pop("scene", None)

    def release(self) -> None:
        """Free the memory of all that can be worked out again."""
        self.discard_scene()
