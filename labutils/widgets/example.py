"""What all the widgets share: sliders, a view, and the plumbing between them and a scene."""

import math
import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, overload

import ipywidgets
from IPython.display import display

from labutils.display.cells import current_run, is_running
from labutils.plots.figure import LessonFigure
from labutils.validation.inputs import as_number
from labutils.widgets import notebook, page
from labutils.widgets.errors import output
from labutils.widgets.picture import draw_picture
from labutils.widgets.scene import Scene, Urgency
from labutils.widgets.sliders import SliderRow
from labutils.widgets.stops import with_stop
from labutils.widgets.turns import Turn
from labutils.widgets.view import View


class Example(ABC):
    """A subclass keeps the state, makes a scene of it, and calls `_redraw` when it changes."""

    _lock = Turn()

    def __init__(
        self, sliders: Sequence[tuple[Sequence[float], float]], controls: Callable[[], Sequence[Any]] = tuple
    ) -> None:
        """`sliders` holds each one's usual stops and its starting value."""
        self._usual_stops = [stops for stops, _ in sliders]
        placed = [with_stop(stops, value) for stops, value in sliders]
        self._stops, self._position = [stops for stops, _ in placed], [index for _, index in placed]
        with self._lock:
            self._scene: Scene | None = self._make_scene(live=True)
        self._view = View()
        self._view.on_msg(self.guarded(lambda _view, message, _buffers: self._receive(message)))
        self._sliders = SliderRow(self._view, self._follow_slider)
        self._box = ipywidgets.VBox(
            [self._sliders.box, self._view, *controls()], _dom_classes=["lab-example"]
        )
        with self._lock:
            self._present(self._scene, Urgency.LAST)

        notebook.replace_earlier_runs(self)
        self._shown_in = current_run()
        display(notebook.Showing(self, self._box.model_id))

    @abstractmethod
    def _make_scene(self, live: bool) -> Scene:
        """`live` is false for pictures and saved pages, which leave out what needs Python."""

    @abstractmethod
    def __repr__(self) -> str:
        """A one-line summary whose numbers are the same on every machine."""

    def figure(self) -> LessonFigure:
        """What the widget shows now, as a matplotlib figure."""
        with self._lock:
            return draw_picture(self._make_scene(live=False), self._position, repr(self))

    def html(self) -> str:
        """The widget as a fragment of a web page. Its sliders need no kernel and no network."""
        with self._lock:
            return page.embedded(self._make_scene(live=False), self._position)

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Write the widget to one self-contained web page."""
        Path(path).expanduser().write_text(page.whole_page("Overfitting Lab", self.html()), encoding="utf-8")

    def close(self) -> None:
        """Take the widget off the page and free its memory. Its properties can still be read."""
        with self._lock:
            if self._scene is None:
                return
            self._scene = None
            notebook.forget(self)
            self._sliders.close()
            notebook.close_tree(self._box)
            del self._view, self._sliders, self._box

    def guarded(self, action: Callable[..., object]) -> Callable[..., None]:
        """A callback whose exceptions show in the widget, with their tracebacks in `output`."""

        def callback(*arguments: Any) -> None:
            with self._lock:
                try:
                    action(*arguments)
                except Exception as error:
                    output.report(error)
                    if self._scene is not None:
                        self._view.problem = (
                            f"That did not work. {type(error).__name__}: {error} "
                            "(display(labutils.output) shows the traceback.)"
                        )

        return callback

    def _redraw(self) -> None:
        if self._scene is not None:
            self._present(self._make_scene(live=True), Urgency.NOW)

    def _present(self, scene: Scene, within: Urgency) -> None:
        with self._view.hold_sync():
            self._view.present(scene, self._position, within)
            self._view.problem, self._scene = "", scene
            self._sliders.show(scene.sliders, list(self._position))

    def _move(self, slider: int, index: int) -> None:
        """Move a slider from Python, and send its frames, since a busy kernel cannot be asked for them."""
        with self._lock:
            self._position[slider] = index
            if self._scene is not None:
                self._sliders.show(self._scene.sliders, list(self._position))
                self._view.send_frames(
                    self._scene, self._scene.keys_at(self._position, Urgency.NOW), math.inf
                )

    def _follow_slider(self, slider: int, index: int) -> None:
        with self._lock:
            self._position[slider] = index
            self._view.problem = ""

    def _receive(self, message: dict[str, Any]) -> None:
        if self._scene is None:
            return
        if message["type"] != "want":
            self._on_gesture(message)
        elif message["version"] == self._view.version:
            self._view.send_frames(self._scene, message["keys"])

    def _on_gesture(self, gesture: dict[str, Any]) -> None:
        raise ValueError(f"This widget has no points to {gesture['type']}.")

    def _ipython_display_(self) -> None:
        # The cell that made the widget has shown it already.
        if not is_running(self._shown_in):
            display(notebook.Showing(self, None if self._scene is None else self._box.model_id))


class Setting:
    """A slider's value, as a property. It takes any number from 0 up: one that lies between the
    slider's stops becomes a stop, until the next is set."""

    def __init__(self, slider: int) -> None:
        self._slider = slider

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, example: None, owner: type) -> "Setting": ...
    @overload
    def __get__(self, example: Example, owner: type) -> float: ...
    def __get__(self, example: Example | None, owner: type) -> "float | Setting":
        if example is None:
            return self
        return example._stops[self._slider][example._position[self._slider]]

    def __set__(self, example: Example, value: float) -> None:
        stops, index = with_stop(example._usual_stops[self._slider], as_number(value, self._name, least=0))
        with example._lock:
            if stops == example._stops[self._slider]:
                example._move(self._slider, index)
            else:
                example._stops[self._slider], example._position[self._slider] = stops, index
                example._redraw()
