"""What a widget or a still plot shows, as plain geometry and text.

A scene has sliders, controls, panels whose axes stay put, and layers. A layer depends on some of the sliders,
and gives a frame for each of their positions. The browser, the picture and the saved page all show
these same frames. A still plot has no sliders, and so one frame.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import product
from typing import Literal, TypeAlias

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
    """`low` is the left or bottom end. On a log axis too, the ends, ticks and marks are in true units."""

    label: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    log: bool = False
    numeric: bool = False
    """Whether the ticks only write their own values, so that others would do as well."""
    grows: bool = False
    """Whether the ends give way to what a user draws on a figure."""
    name_length: int = 0
    """For a y axis: the room to leave for marks in the style "names", in characters."""


@dataclass(frozen=True)
class Panel:
    name: str
    title: str
    x: Axis
    y: Axis
    legend: Sequence[tuple[str, str]] = ()
    """Pairs of the styles to show (separated by spaces) and what they stand for."""
    square: bool = False
    action: Literal["edit", "pick"] | None = None
    """What the pointer does here: edit points, or set the first two sliders from (y, x)."""
    marker_scale: float = 1


@dataclass(frozen=True)
class Mark:
    """Lines, areas, markers or words in one style. Each path has shape (points, 2), in the panel's units."""

    panel: str
    style: str
    paths: Sequence[Array]
    ids: Sequence[int] = ()
    """For points that can be edited: what to call each of them when reporting a gesture."""
    words: Sequence[str] = ()
    """For a style of text: what to write at each point of the one path."""


Chart: TypeAlias = tuple[Panel, list[Mark]]


def mark(panel: str, style: str, x: ArrayLike, y: ArrayLike, ids: Sequence[int] = ()) -> Mark:
    """A mark with a single path."""
    return Mark(panel, style, [np.array([x, y], dtype=float).reshape(2, -1).T], ids)


def rectangles(left: ArrayLike, right: ArrayLike, bottom: ArrayLike, top: ArrayLike) -> list[Array]:
    corners = np.broadcast_arrays(left, bottom, right, bottom, right, top, left, top)
    return list(np.column_stack(corners).astype(float).reshape(-1, 4, 2))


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
    draft: Callable[..., Frame | None] | None = None
    """For frames that need long work: does a moment of it, and gives what there is so far, or None."""


@dataclass(frozen=True)
class Layout:
    """Panels of equal size, with one legend between them."""

    columns: int
    size: tuple[float, float]
    """Of the whole, in inches, where there is room."""
    title: str = ""


@dataclass(frozen=True)
class Scene:
    sliders: Sequence[Slider]
    panels: Sequence[Panel]
    layers: dict[str, Layer]
    controls: Sequence[Control] = ()
    on_demand: bool = False
    """Whether frames are too slow to make ahead."""
    description: str = ""
    """What it shows, for those who cannot see it."""
    layout: Layout | None = None
    """Without one, the first panel is the large one, and the others stand beside it."""

    @property
    def legend(self) -> list[tuple[str, str]]:
        return list(dict.fromkeys(entry for panel in self.panels for entry in panel.legend))

    def shares(self, which: Literal["x", "y"]) -> bool:
        """Whether all the panels have the same axis of numbers, which then need not be written on each."""
        first, *others = (getattr(panel, which) for panel in self.panels)
        return first.numeric and all(axis == first for axis in others)

    def frame(self, key: str) -> Frame:
        """The frame with a key such as "fit:2,17": a layer, and the positions of its sliders."""
        layer, positions = self._find(key)
        return layer.draw(*positions)

    def draft(self, key: str) -> Frame | None:
        """What to show while that frame is being worked towards, or None if it is quick to make."""
        layer, positions = self._find(key)
        return layer.draft(*positions) if layer.draft else None

    def keys_at(self, position: Sequence[int], within: Urgency = Urgency.LAST) -> list[str]:
        return [
            _key(name, [position[slider] for slider in layer.sliders])
            for name, layer in self.layers.items()
            if layer.urgency <= within
        ]

    def all_keys(self, around: Sequence[int]) -> list[str]:
        """In the order of likely need: first those for which the fewest sliders must move from `around`.

        Among those, the ones that Play reaches lead.
        """
        waits = {}
        for name, layer in self.layers.items():
            for positions in product(*(range(len(self.sliders[k].stops)) for k in layer.sliders)):
                moved = [k for k, index in zip(layer.sliders, positions, strict=True) if index != around[k]]
                by_hand = sum(not self.sliders[k].playable for k in moved)
                waits[_key(name, positions)] = layer.urgency + len(moved), -len(moved), by_hand
        return sorted(waits, key=waits.__getitem__)

    def _find(self, key: str) -> tuple[Layer, list[int]]:
        name, _, positions = key.partition(":")
        return self.layers[name], [int(index) for index in positions.split(",") if index]


def _key(layer: str, positions: Sequence[int]) -> str:
    return f"{layer}:{','.join(map(str, positions))}"
