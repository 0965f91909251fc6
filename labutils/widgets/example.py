"""What a call such as `overfit_example()` returns: a state, joined to the host that suits the place."""

import inspect
import os
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

from labutils.display.cells import current_run, is_running, running_shell
from labutils.display.console import printable
from labutils.display.hook import host_display
from labutils.widgets.editable import EditableState, Handover
from labutils.widgets.hosts import notebook, page
from labutils.widgets.hosts.lock import widget_lock
from labutils.widgets.hosts.still import Still
from labutils.widgets.hosts.tracebacks import output
from labutils.widgets.state import State

if TYPE_CHECKING:
    from labutils.scene.picture.figure import LessonFigure
    from labutils.widgets.hosts.jupyter import JupyterHost

REPLACED = (
    "This widget was replaced when its cell ran again. To read the one on screen, give it a name in that "
    "cell, as in `name = ...`, and run the cell."
)


class Example:
    """It has all the properties and methods of its `state`, and the screen follows whatever they change."""

    _state: State | None
    _host: "JupyterHost | None"
    _inherited: Handover[Any] | None

    def __init__(self, state: State) -> None:
        state.on_crash = output.report
        vars(self).update(_state=state, _host=None, _shown_in=current_run())
        with widget_lock:
            _ = state.scene  # so that data which cannot be drawn is refused before anything is opened
            vars(self)["_inherited"] = notebook.take_place(self._retire)
            self._take_over()
            if not host_display() and notebook.has_audience():
                from labutils.widgets.hosts.jupyter import JupyterHost  # ipywidgets loads only to be shown

                vars(self)["_host"] = JupyterHost(state)
            self._show()

    @property
    def state(self) -> State:
        if self._state is None:
            raise RuntimeError(REPLACED)
        return self._state

    def figure(self) -> "LessonFigure":
        """What the widget shows now, as a matplotlib figure."""
        from labutils.scene.picture.widget import draw_picture  # matplotlib loads only to draw

        with widget_lock:
            return draw_picture(self.state.scene, self.state.position, repr(self.state))

    def html(self) -> str:
        """The widget as a fragment of a web page. Its sliders need no kernel and no network."""
        with widget_lock:
            return page.embedded(self.state)

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Write the widget to one self-contained web page."""
        Path(path).expanduser().write_text(page.whole_page("Overfitting Lab", self.html()), encoding="utf-8")

    def close(self) -> None:
        """Take the widget off the page and free its memory. Its properties can still be read."""
        with widget_lock:
            if self._host:
                self._host.close()
            vars(self)["_host"] = None
            if self._state:
                self._state.release()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        with widget_lock:
            value = getattr(self.state, name)
        return (
            wraps(value)(lambda *args, **named: self._call(value, *args, **named))
            if inspect.ismethod(value)
            else value
        )

    def __setattr__(self, name: str, value: object) -> None:
        if not hasattr(getattr(type(self.state), name, None), "__set__"):
            raise AttributeError(f"This widget has no setting called {name!r}.")
        self._call(setattr, self.state, name, value)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *(name for name in dir(self._state) if not name.startswith("_"))})

    def __repr__(self) -> str:
        with widget_lock:
            return printable(repr(self._state)) if self._state else REPLACED

    def _call(self, method: Any, /, *args: Any, **named: Any) -> Any:
        with widget_lock:
            result = method(*args, **named)
            if is_running(self._shown_in):
                self._take_over()
            if self._host:
                self._host.refresh()
            return result

    def _take_over(self) -> None:
        """Again after each change that the widget's own cell makes, so that one Undo is still enough."""
        if isinstance(self.state, EditableState):
            self.state.take_over(self._inherited)

    def _retire(self) -> Handover[Any] | None:
        left = self.state.hand_over() if isinstance(self.state, EditableState) else None
        self.close()
        vars(self).update(_state=None, _inherited=None)
        return left

    def _show(self) -> None:
        if not self._state:
            print(self)
        elif self._host:
            self._host.show()
        elif display := host_display():
            display(self)
        elif shell := running_shell():
            shell.display_pub.publish(*shell.display_formatter.format(Still(self.state)))
        else:
            print(self)

    def _ipython_display_(self) -> None:
        if not is_running(self._shown_in):  # the cell that made the widget has shown it already
            with widget_lock:
                self._show()
