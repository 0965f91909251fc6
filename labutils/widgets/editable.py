"""What keeps a learner's work in any widget: Undo, Copy as code, and the hand-over when a cell runs again."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from labutils.scene.types import Control
from labutils.widgets.history import History, Step, Work
from labutils.widgets.state import Actions, State, Stops

WIPED = "The cell has run again, so this is what its code says. Undo brings back your edits."


@dataclass(frozen=True)
class Handover(Generic[Work]):
    """What a widget leaves to the one that replaces it."""

    function: str
    steps: list[Step[Work]]
    last: Step[Work] | None
    """Back to its work, if the learner had changed that."""
    names: list[tuple[object, str]]
    """The caller's objects in those steps, and how they were written."""


class EditableState(State, Generic[Work]):
    """`Work` is an unchanging record of what the learner has made. Call `remember` before each change."""

    function: ClassVar[str]
    """The name of the call that makes the widget."""
    flag: ClassVar[str] = ""
    """Its first argument, if that is written as a bare True."""
    positional: ClassVar[tuple[str, ...]] = ()
    """Those that come first, and are written without their names."""

    def __init__(self, *stops: Stops) -> None:
        super().__init__(*stops)
        self.opening = self.function
        """All that comes before the bracket in the caller's own statement."""
        self.own_names: dict[str, str] = {}
        """By keyword, how the caller wrote the arguments that are objects."""
        self.own_objects: dict[str, object] = {}
        """By keyword, those objects as `arguments` gives them."""
        self._earlier_names: list[tuple[object, str]] = []
        self._history = History[Work]()
        self._changed = False

    @abstractmethod
    def work(self) -> Work: ...

    @abstractmethod
    def restore(self, work: Work) -> None: ...

    @abstractmethod
    def work_arguments(self) -> dict[str, Any]:
        """Those of `arguments` that make the work again."""

    @abstractmethod
    def arguments(self) -> dict[str, Any]:
        """Those that make this widget again, as it is now. Any that is left out has its default."""

    def remember(self, before: Work | None = None, drag: int | None = None) -> None:
        """The work is about to change. Undo will go back to `before`, or with None pass the change by."""
        self._changed = True
        if before is not None:
            self._history.push(before, drag)

    def actions(self) -> Actions:
        return {"undo": lambda _: self._undo()}

    def undo_button(self) -> Control:
        possible = bool(self._history.steps)
        return Control("undo", "button", "Undo", help="Take back the last change", enabled=possible)

    def copy_button(self) -> Control:
        call = self._template(self.opening)
        return Control("code", "copy", "Copy as code", call, help="The call that makes this again")

    def code(self) -> str:
        """The call that makes this widget again, edits included."""
        text = self._template(self.function)
        for slider, index in zip(self.sliders, self.position, strict=True):
            text = text.replace(f"{{{slider.name}}}", slider.literals[index], 1)
        return text

    @property
    def notice(self) -> str:
        wiped = self._history.steps[-1].wiped if self._history.steps else ""
        return WIPED if wiped and wiped != self._work_as_code() else ""

    def hand_over(self) -> Handover[Work]:
        last = Step(self.work(), self._work_as_code()) if self._changed else None
        names = [(own, self._as_code(own, keyword)) for keyword, own in self.own_objects.items()]
        return Handover(self.function, self._history.steps, last, self._earlier_names + names)

    def take_over(self, earlier: Handover[Work] | None) -> None:
        """Count all that has been done here as the cell's code, and put the earlier work one Undo away."""
        self._changed = False
        if earlier and earlier.function == self.function and (earlier.steps or earlier.last):
            self._earlier_names, last = earlier.names, earlier.last
            own = [step for step in self._history.steps if step is not last and step not in earlier.steps]
            lost = [last] if last and last.wiped != self._work_as_code() else []
            self._history.steps = own + earlier.steps + lost
            self.discard_scene()

    def release(self) -> None:
        self._history, self._earlier_names = History(), []
        super().release()

    def _undo(self) -> None:
        if self._history.steps:
            self.remember()
            self.restore(self._history.pop())

    def _work_as_code(self) -> str:
        return self._as_code(self.work_arguments())

    def _template(self, opening: str) -> str:
        """The call, with such as {degree} for each slider to fill in."""
        arguments = self.arguments()
        written = ["True"] if arguments.pop(self.flag, False) else []
        written += [self._as_code(arguments.pop(name), name) for name in self.positional]
        written += [f"{name}={{{name}}}" for name in self.stops if arguments.pop(name, None) is not None]
        written += [f"{name}={self._as_code(value, name)}" for name, value in arguments.items()]
        return f"{opening}({', '.join(written)})"

    def _as_code(self, value: object, keyword: str = "") -> str:
        """The caller's own objects go by name."""
        if isinstance(value, Mapping):
            return f"{{{', '.join(f'{key!r}: {self._as_code(part, key)}' for key, part in value.items())}}}"
        if isinstance(value, list):
            return f"[{', '.join(self._as_code(part, keyword) for part in value)}]"
        if isinstance(value, str | int | float | tuple | None):
            return repr(value)
        earlier = [name for own, name in self._earlier_names if own is value]
        if earlier and value is not self.own_objects.get(keyword):
            return earlier[-1]
        return self.own_names.get(keyword, keyword)
