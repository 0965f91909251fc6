"""The Python end of scripts/python.js: each request names a method of `Session`, and gets its result."""

import json
from collections.abc import Sequence
from typing import Any

from labutils.widgets.hosts.feed import Feed, Message
from labutils.widgets.overfit.state import OverfitState
from labutils.widgets.state import State
from website.worker import files, playground
from website.worker.cells import Notebook
from website.worker.links import read_link, write_link
from website.worker.widget_code import WidgetCall, cell_with_edits, move_sliders

Position = list[int]


class Session:
    """The cells and widgets of one page. A widget is known by its place, and its number in that place."""

    put_file, columns_of = staticmethod(files.put_file), staticmethod(files.columns_of)
    suggest_columns = staticmethod(playground.suggest_columns)

    def __init__(self) -> None:
        self._notebook = Notebook()
        self._feeds: dict[str, list[Feed]] = {}
        self._calls: dict[str, list[WidgetCall]] = {}
        self._answers: list[Message] = []

    def answer(self, request: str, file: Any = None) -> str:
        """From JSON to JSON. `file` is the bytes of a learner's file, as a JavaScript array."""
        method, arguments = json.loads(request)
        if file is not None:
            arguments["content"] = file.to_bytes()
        try:
            reply = {"result": getattr(self, method)(**arguments)}
        except Exception as error:
            reply = {
                "refusal": str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
            }
        return json.dumps(reply, separators=(",", ":"))

    def ready(self) -> None:
        """Asked in order to wait for Python."""

    def start_afresh(self, imports: str) -> None:
        self._notebook = Notebook()
        self._notebook.run(imports)

    def run(self, place: str, source: str, sliders: dict[str, list[Position]]) -> Message:
        """A cell may read or set other cells' widgets, so it hears of their sliders and tells of changes."""
        others = {
            (other, number): self._feed(other, number, position)
            for other, positions in sliders.items()
            for number, position in enumerate(positions)
        }
        before = {key: (feed.state.scene, feed.state.position) for key, feed in others.items()}
        shown = self._notebook.run(source)
        changed = [
            [*key, feed.next_scene()]
            for key, feed in others.items()
            if feed.state.scene is not before[key][0] or feed.state.position != before[key][1]
        ]
        scenes = None  # a cell that fails before it makes any widget keeps the ones that it had
        if shown.widgets or not shown.failed:
            scenes, self._calls[place] = self._open(place, [w.state for w in shown.widgets]), shown.widgets
        return {"outputs": shown.outputs, "failed": shown.failed, "scenes": scenes, "changed": changed}

    def code_with_edits(self, place: str) -> str:
        return cell_with_edits(self._calls[place])

    def open_front(self, place: str) -> Message:
        return {"scenes": self._open(place, [playground.front_state()])}

    def open_link(self, place: str, link: str) -> Message:
        return {"scenes": self._open(place, [read_link(link) if link else playground.usual_state()])}

    def open_file(self, place: str, name: str, content: bytes, choices: dict[str, Any]) -> Message:
        state, account = playground.state_for_file(name, content, choices)
        return {"scenes": self._open(place, [state]), "account": account}

    def link(self, place: str, position: Position) -> Message:
        state = self._feed(place, 0, position).state
        assert isinstance(state, OverfitState)  # only the playground makes links
        return write_link(state)

    def tell(self, place: str, number: int, message: Message, position: Position) -> list[Message]:
        """Pass on a message from a widget's view, and return the answers."""
        self._answers.clear()
        self._feed(place, number, position).receive(message)
        return self._answers

    def replay(self, place: str, number: int, journal: list[Message], position: Position) -> Message:
        """Repeat what the learner did to a widget before Python was stopped, and return its scene."""
        for entry in journal:
            self.tell(place, number, entry["message"], entry["position"])
        return self._feed(place, number, position).next_scene()

    def _open(self, place: str, states: Sequence[State]) -> list[Message]:
        feeds = [Feed(state, self._answers.append) for state in states]
        scenes = [feed.next_scene() for feed in feeds]
        self._feeds[place] = feeds
        return scenes

    def _feed(self, place: str, number: int, position: Position) -> Feed:
        """The sliders move on the page alone, so each request says where they stand."""
        feed = self._feeds[place][number]
        move_sliders(feed.state, position)
        return feed
