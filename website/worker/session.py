"""The Python end of scripts/python.js: each request names a method of `Session`, and gets its result."""

import json
from collections.abc import Sequence
from typing import Any

from labutils.widgets.hosts.feed import Feed, Message
from labutils.widgets.overfit.state import OverfitState
from labutils.widgets.state import State
from website.worker import playground
from website.worker.cells import run_cell
from website.worker.links import read_link, write_link


class Session:
    """The widgets of one page. Each is known by its place on the page, and its number in that place."""

    def __init__(self) -> None:
        self._feeds: dict[str, list[Feed]] = {}
        self._answers: list[Message] = []

    def answer(self, request: str, file: Any = None) -> str:
        """From JSON to JSON. `file` is the bytes of a learner's file, as a JavaScript array."""
        method, arguments = json.loads(request)
        if file:
            arguments["content"] = file.to_bytes()
        try:
            reply = {"result": getattr(self, method)(**arguments)}
        except Exception as error:
            reply = {
                "refusal": str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
            }
        return json.dumps(reply, separators=(",", ":"))

    def run(self, place: str, source: str, earlier: list[str]) -> Message:
        shown = run_cell(source, earlier)
        return {"outputs": shown.outputs, "scenes": self._open(place, shown.states)}

    def open_link(self, place: str, link: str) -> Message:
        return {"scenes": self._open(place, [read_link(link) if link else playground.usual_state()])}

    def list_columns(self, name: str, content: bytes, encoding: str | None) -> list[str]:
        return playground.columns_of(name, content, encoding)

    def open_file(self, place: str, name: str, content: bytes, choices: dict[str, Any]) -> Message:
        state, account = playground.state_for_file(name, content, choices)
        return {"scenes": self._open(place, [state]), "account": account}

    def link(self, place: str, position: list[int]) -> Message:
        state = self._feed(place, 0, position).state
        assert isinstance(state, OverfitState)  # only the playground makes links
        return write_link(state)

    def tell(self, place: str, number: int, message: Message, position: list[int]) -> list[Message]:
        """Pass on a message from a widget's view, and return the answers."""
        self._answers.clear()
        self._feed(place, number, position).receive(message)
        return self._answers

    def replay(self, place: str, number: int, journal: list[Message], position: list[int]) -> Message:
        """Repeat what the learner did to a widget before Python was stopped, and return its scene."""
        for entry in journal:
            self.tell(place, number, entry["message"], entry["position"])
        return self._feed(place, number, position).next_scene()

    def _open(self, place: str, states: Sequence[State]) -> list[Message]:
        """A cell that has failed to make any widget keeps the ones that it had."""
        feeds = [Feed(state, self._answers.append) for state in states]
        scenes = [feed.next_scene() for feed in feeds]
        if feeds:
            self._feeds[place] = feeds
        return scenes

    def _feed(self, place: str, number: int, position: list[int]) -> Feed:
        """The sliders move on the page alone, so each request says where they stand."""
        feed = self._feeds[place][number]
        for stops, index in zip(feed.state.stops.values(), position, strict=True):
            stops.index = min(index, len(stops.values) - 1)
        return feed
