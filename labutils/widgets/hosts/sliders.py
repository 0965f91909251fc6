"""A state's sliders as ipywidgets. The view listens to them in the browser, so a move needs no kernel."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets

from labutils.scene.types import Slider


class SliderRow:
    """Calls `on_move(slider's name, position)` whenever a slider moves."""

    def __init__(self, on_move: Callable[[str, int], None]) -> None:
        self.box = ipywidgets.Box(_dom_classes=["lab-sliders"])
        self.widgets: dict[Slider, Any] = {}
        self._on_move = on_move

    def show(self, sliders: Sequence[Slider], position: Sequence[int]) -> None:
        # Other stops get a new slider, since changing an old one's sends it through position 0.
        old, self.widgets = self.widgets, {}
        for spec, index in zip(sliders, position, strict=True):
            if len(spec.stops) > 1:
                self.widgets[spec] = old.pop(spec, None) or self._make(spec, index)
                self.widgets[spec].index = index
        self.box.children = list(self.widgets.values())
        for widget in old.values():
            widget.unobserve_all("index")
            close_tree(widget)

    def _make(self, spec: Slider, index: int) -> Any:
        options = [(label, position) for position, label in enumerate(spec.stops)]
        # The view adds the label. A `description` would make JupyterLab load MathJax before the first paint.
        slider = ipywidgets.SelectionSlider(options=options, value=index, _dom_classes=["lab-slider"])
        slider.observe(lambda change: self._on_move(spec.name, change.new), "index")
        return slider


def close_tree(widget: Any) -> None:
    """Close a widget with its children, layout and style, which `close()` alone leaves alive."""
    parts = [
        *getattr(widget, "children", ()),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    ]
    widget.close()
    for part in parts:
        if isinstance(part, ipywidgets.Widget):
            close_tree(part)
