"""The buttons and menus under `overfit_example`."""

from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, Any

import ipywidgets

from labutils.validation.inputs import KINDS
from labutils.widgets.notebook import close_tree
from labutils.widgets.overfit.bench import NAMES, OWN, REAL_TRAINING_ROWS, Bench

if TYPE_CHECKING:
    from labutils.widgets.overfit.widget import OverfitExample

CONTROLS = ("kind", "points", "pin", "map", "data")
SIZES = (2, 3, 5, 8, 10, 15, 20, 30, 40, 60, 100, 150, 200, 300, 500, 1000)
NOISES = (0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.75, 1)


class Controls:
    def __init__(self, example: "OverfitExample", chosen: Collection[str], start_open: bool) -> None:
        self._example, self._following = example, False
        change = example.change_data

        kinds = [(kind.capitalize(), kind) for kind in KINDS]
        self.kind = self._watch(
            ipywidgets.ToggleButtons(options=kinds), lambda kind: setattr(example, "kind", kind)
        )
        self.new_class = ipywidgets.ToggleButtons(options=[("●", 0), ("▲", 1)], description="Add")
        self.undo = self._button("Undo", "Take back the last change to the data", lambda: change(Bench.undo))
        reset = self._button("Reset", "Go back to the starting data", lambda: change(Bench.reset))
        pin = self._button("Pin fit", "Keep this fit on the plot, to compare with the next", example.pin)
        self.unpin = self._button("Unpin", "Remove the pinned fit", example.unpin)
        self.map = self._watch(
            ipywidgets.ToggleButton(description="Map", tooltip="Validation error at every degree and λ"),
            example.show_map,
        )

        self.source = self._menu("Data set", lambda name: change(lambda bench: bench.choose(name)))
        self.size = self._menu("Training points", lambda m: change(lambda bench: bench.resize(m)))
        self.noise = self._menu("Noise", lambda noise: change(lambda bench: bench.set_noise(noise)))
        resample = self._button("New sample", "Draw other training points", lambda: change(Bench.resample))
        drawer = _tools([self.source, self.size, self.noise, resample])
        opener = ipywidgets.ToggleButton(start_open, description="Data…", tooltip="Change the data")
        _show(drawer, start_open)
        self._watch(opener, lambda opened: _show(drawer, opened))

        groups = [
            ("kind" in chosen, [self.kind]),
            ("points" in chosen, [self.new_class]),
            ("points" in chosen or "data" in chosen, [self.undo, reset]),
            ("pin" in chosen, [pin, self.unpin]),
            ("map" in chosen, [self.map]),
            ("data" in chosen, [opener]),
        ]
        boxes = [(wanted, ipywidgets.Box(widgets)) for wanted, widgets in groups]
        self.rows = [_tools([box for wanted, box in boxes if wanted])] + [drawer] * ("data" in chosen)
        for unwanted in [box for wanted, box in boxes if not wanted] + [drawer] * ("data" not in chosen):
            close_tree(unwanted)

    def follow(self, bench: Bench, pinned: bool, map_shown: bool) -> None:
        """Make the controls show the state, without taking that for the learner's doing."""
        self._following = True
        try:
            kind, sample = self._example.kind, bench.now.sample
            self.kind.value, self.map.value = kind, map_shown
            self.undo.disabled, self.unpin.disabled = len(bench.history) == 1, not pinned
            zero, one = sample.training.class_names or ("class 0", "class 1")
            _offer(self.new_class, [(f"● {zero}", 0), (f"▲ {one}", 1)], self.new_class.value)
            _show(self.new_class, kind == "classification")

            names = [OWN] * (bench.start.name == OWN) + list(NAMES[kind])
            _offer(
                self.source,
                [(name + " (real)" * (name in REAL_TRAINING_ROWS), name) for name in names],
                sample.name,
            )
            m = len(sample.training.y)
            sizes = {size for size in SIZES if size < sample.most_rows} | {
                m,
                m if sample.made_up else sample.most_rows,
            }
            _offer(self.size, [(f"{size:,}", size) for size in sorted(sizes)], m)
            _offer(
                self.noise, [(f"{noise:g}", noise) for noise in sorted({*NOISES, sample.noise})], sample.noise
            )
            _show(self.noise, sample.made_up)
        finally:
            self._following = False

    def _watch(self, widget: Any, action: Callable[[Any], object]) -> Any:
        widget.observe(self._example.guarded(lambda change: self._following or action(change.new)), "value")
        return widget

    def _menu(self, label: str, action: Callable[[Any], object]) -> Any:
        return self._watch(ipywidgets.Dropdown(description=label), action)

    def _button(self, label: str, tooltip: str, action: Callable[[], object]) -> Any:
        button = ipywidgets.Button(description=label, tooltip=tooltip)
        button.on_click(self._example.guarded(lambda _: action()))
        return button


def _tools(widgets: Iterable[Any]) -> Any:
    return ipywidgets.Box(list(widgets), _dom_classes=["lab-tools"])


def _show(widget: Any, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


def _offer(menu: Any, options: list[tuple[str, Any]], value: Any) -> None:
    with menu.hold_sync():
        if list(menu.options) != options:
            menu.options = options
        menu.value = value
