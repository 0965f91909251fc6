"""The live widget in Jupyter: ipywidgets sliders above the view, and a picture that follows them."""

import time
from uuid import uuid4

import anywidget
import ipywidgets
import traitlets
from IPython.display import display, update_display

from labutils.widgets.hosts.feed import Feed, Message
from labutils.widgets.hosts.lock import widget_lock
from labutils.widgets.hosts.sliders import SliderRow, close_tree
from labutils.widgets.hosts.still import stand_in
from labutils.widgets.hosts.view_files import script, stylesheet
from labutils.widgets.state import State

LIVE_VIEW = "application/vnd.jupyter.widget-view+json"
HEAD_START = 0.5  # seconds of making frames before the picture, during which the view cannot ask for any


class View(anywidget.AnyWidget):
    # As traits, because anywidget would tie each instance to a file watcher that never lets go.
    _esm = traitlets.Unicode(script("jupyter.js")).tag(sync=True)
    _css = traitlets.Unicode(stylesheet()).tag(sync=True)

    # Traits, unlike messages, reach a page that is reloaded.
    name = traitlets.Unicode().tag(sync=True)
    scene = traitlets.Dict().tag(sync=True)
    position = traitlets.List(traitlets.Int()).tag(sync=True)


class JupyterHost:
    def __init__(self, state: State) -> None:
        self._state, self._name = state, uuid4().hex
        self._sliders, self.feed = SliderRow(self._follow_slider), Feed(state, self._send)
        self._view = View(
            name=self._name, scene=self._with_sliders(self.feed.next_scene()), position=state.position
        )
        self._view.on_msg(lambda _view, message, _buffers: self._receive(message))
        self._box = ipywidgets.VBox([self._sliders.box, self._view], _dom_classes=["lab-example"])
        self._closed = False

    def show(self) -> None:
        """Two outputs, so that the picture can be late, and be replaced, without disturbing the view."""
        live = {"version_major": 2, "version_minor": 0, "model_id": self._box.model_id}
        display({LIVE_VIEW: live, "text/plain": ""}, raw=True)
        deadline = time.perf_counter() + HEAD_START
        while not self.feed.send_more(self._state.position) and time.perf_counter() < deadline:
            pass
        data, metadata = self._picture()
        display(data, metadata=metadata, raw=True, display_id=self._name)

    def refresh(self) -> None:
        self.feed.refresh()
        self._sliders.show(self._state.sliders, self._state.position)
        self._view.position = self._state.position

    def close(self) -> None:
        self._closed = True
        close_tree(self._box)
        update_display({"text/plain": ""}, raw=True, display_id=self._name)

    def _picture(self) -> tuple[Message, Message]:
        shows = ",".join(map(str, [self.feed.version, *self._state.position]))
        return stand_in(self._state, self._name, shows)

    def _with_sliders(self, scene: Message) -> Message:
        self._sliders.show(self._state.sliders, self._state.position)
        widgets = [self._sliders.widgets.get(slider) for slider in self._state.sliders]
        return scene | {"slider_ids": [widget and widget.model_id for widget in widgets]}

    def _send(self, message: Message) -> None:
        if message["type"] == "scene":
            self._view.scene = self._with_sliders(message)
            self._view.position = self._state.position
        else:
            self._view.send(message)

    def _follow_slider(self, name: str, index: int) -> None:
        with widget_lock:
            self._state.stops[name].index = index
            self._view.position = self._state.position

    def _receive(self, message: Message) -> None:
        with widget_lock:
            if self._closed:
                return
            if message["type"] == "slide":  # from a view that cannot reach the sliders itself
                self._sliders.show(self._state.sliders, message["position"])
                return
            if message["type"] != "picture":
                self.feed.receive(message)
                return
            data, metadata = self._picture()
            if message["by_hand"]:  # after a reload, Jupyter no longer knows where a display id is
                self._view.send({"type": "picture", "data": data, "metadata": metadata})
            else:
                update_display(data, metadata=metadata, raw=True, display_id=self._name)
