"""What a widget shows, as plain geometry and text.

A scene has sliders, controls, panels whose axes stay put, and layers. A layer depends on some of the sliders,
and gives a frame for each of their positions. The browser, the picture and the saved page all show
these same frames.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import product
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array


@dataclass(frozen=True)
class Slider:
    name: str
    label: str
    stops: tuple[str, ...]
    literals: tuple[str, ...]
    """The stops as Python writes them."""
    playable: bool = False


@dataclass(frozen=True)
class Control:
    """Using one sends the action `name`, with the option chosen or the new on/off value.

    "copy" needs no action: it copies its value, with the first {name} of each slider filled in.
    """

    name: str
    type: Literal["button", "toggle", "checkbox", "switch", "menu", "copy"]
    label: str = ""
    value: str | float | None = None
    options: Sequence[tuple[str | float, str]] = ()
    """For a switch or a menu: pairs of a value and its label."""
    help: str = ""
    enabled: bool = True
    row: int = 0


@dataclass(frozen=True)
class Axis:
    """Always linear: a logarithmic axis is given logarithms, and ticks that name the true values."""

    label: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Panel:
    """A scene's first panel is the large one. The others stand beside it."""

    name: str
    title: str
    x: Axis
    y: Axis
    legend: Sequence[tuple[str, str]] = ()
    """Pairs of the styles to show (separated by spaces) and what they stand for."""
    square: bool = False
    action: Literal["edit", "pick"] | None = None
    """What the pointer does here: edit points, or set the first two sliders from (y, x)."""


@dataclass(frozen=True)
class Mark:
    """Lines, areas or markers in one style. Each path has shape (points, 2), in the panel's units."""

    panel: str
    style: str
    paths: Sequence[Array]
    ids: Sequence[int] = ()
    """For points that can be edited: what to call each of them when reporting a gesture."""


def mark(panel: str, style: str, x: ArrayLike, y: ArrayLike, ids: Sequence[int] = ()) -> Mark:
    """A mark with a single path."""
    return Mark(panel, style, [np.array([x, y], dtype=float).reshape(2, -1).T], ids)


@dataclass(frozen=True)
class Frame:
    marks: Sequence[Mark] = ()
    text: dict[str, str] = field(default_factory=dict)
    """Any of "verdict", "advice", "numbers", "equation", "note", and "hint", which a note hides."""


class Urgency(IntEnum):
    NOW = 0  # sent along with the scene
    SOON = 1
    LAST = 10  # after every other frame


@dataclass(frozen=True)
class Layer:
    draw: Callable[..., Frame]
    """Takes the position of each slider in `sliders`."""
    sliders: tuple[int, ...] = ()
    urgency: Urgency = Urgency.NOW


@dataclass(frozen=True)
class Scene:
    sliders: Sequence[Slider]
    panels: Sequence[Panel]
    layers: dict[str, Layer]
    controls: Sequence[Control] = ()
    on_demand: bool = False
    """Whether frames are too slow to make ahead."""

    def frame(self, key: str) -> Frame:
        """The frame with a key such as "fit:2,17": a layer, and the positions of its sliders."""
        name, _, positions = key.partition(":")
        return self.layers[name].draw(*(int(index) for index in positions.split(",") if index))

    def keys_at(self, position: Sequence[int], within: Urgency = Urgency.LAST) -> list[str]:
        return [
            _key(name, [position[slider] for slider in layer.sliders])
            for name, layer in self.layers.items()
            if layer.urgency <= within
        ]

    def all_keys(self, around: Sequence[int]) -> list[str]:
        """In the order of likely need: first those for which the fewest sliders must move from `around`."""
        waits = {}
        for name, layer in self.layers.items():
            for positions in product(*(range(len(self.sliders[k].stops)) for k in layer.sliders)):
                moves = sum(index != around[k] for k, index in zip(layer.sliders, positions, strict=True))
                waits[_key(name, positions)] = layer.urgency + moves, -moves
        return sorted(waits, key=waits.__getitem__)


def _key(layer: str, positions: Sequence[int]) -> str:
    return f"{layer}:{','.join(map(str, positions))}"
