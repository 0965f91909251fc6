"""The row of sliders, linked in the browser to the view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets

from labutils.widgets.notebook import close_tree
from labutils.widgets.scene import Slider
from labutils.widgets.view import View

PLAY_INTERVAL = 120  # milliseconds


@dataclass(frozen=True)
class _Linked:
    spec: Slider
    slider: Any
    box: Any
    links: list[Any]

    def close(self) -> None:
        self.slider.unobserve_all("index")
        for widget in (*self.links, self.box):
            close_tree(widget)


class SliderRow:
    """Calls `on_move(slider number, position)` whenever a slider moves."""

    def __init__(self, view: View, on_move: Callable[[int, int], None]) -> None:
        self.box = ipywidgets.Box(_dom_classes=["lab-sliders"])
        self._view, self._on_move = view, on_move
        self._linked: dict[int, _Linked] = {}

    def show(self, sliders: Sequence[Slider], position: Sequence[int]) -> None:
        replaced = []
        for k, (spec, index) in enumerate(zip(sliders, position, strict=True)):
            old = self._linked.get(k)
            if old and old.spec == spec:
                old.slider.index = index
                continue
            # A new slider, since changing an old one's stops sends it through position 0.
            if old:
                replaced.append(old)
                old.links[0].close()
            setattr(self._view, f"slider{k}", index)
            self._linked[k] = self._make(k, spec, index)
        self.box.children = [linked.box for linked in self._linked.values() if len(linked.spec.stops) > 1]
        for old in replaced:
            old.close()

    def close(self) -> None:
        for linked in self._linked.values():
            linked.close()

    def _make(self, k: int, spec: Slider, index: int) -> _Linked:
        options = [(label, position) for position, label in enumerate(spec.stops)]
        slider = ipywidgets.SelectionSlider(options=options, value=index, description=spec.name)
        slider.observe(lambda change: self._on_move(k, change.new), "index")
        parts, links = [slider], [ipywidgets.jslink((slider, "index"), (self._view, f"slider{k}"))]
        if spec.playable:
            parts.append(
                ipywidgets.Play(value=index, max=len(options) - 1, interval=PLAY_INTERVAL, show_repeat=False)
            )
            links.append(ipywidgets.jslink((slider, "index"), (parts[1], "value")))
        return _Linked(spec, slider, ipywidgets.Box(parts, _dom_classes=["lab-slider"]), links)
