"""The Python end of view/feed.js: it takes a view's messages, and answers with scenes and frames.

    from the view                                       answer
    {type: "act", name, value}                          "scene", or "problem"
    {type: "want", version, position, afresh}           "frames", or "problem"

Beside its frames, an answer holds drafts of any that need more work. Those are worked on at each request.
It knows nothing of how the messages travel.
"""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from labutils.scene.types import Frame, Scene, Urgency
from labutils.widgets.hosts.encoding import encode_frames, encode_scene
from labutils.widgets.hosts.tracebacks import output
from labutils.widgets.state import State

Message = dict[str, Any]
BATCH_SECONDS = 0.03
"""Frames are made in short batches, between which Python is free for cells and clicks."""


class Feed:
    def __init__(self, state: State, send: Callable[[Message], None]) -> None:
        self.state, self._send, self.version = state, send, 0
        self._scene: Scene | None = None
        self._sent: set[str] = set()
        self._queue: tuple[Sequence[int], list[str]] = ((), [])

    def next_scene(self) -> Message:
        """The scene, to be sent. Its new version number keeps old frames from passing as current."""
        scene, position = self.state.scene, self.state.position
        frames, drafts = _make(scene, scene.keys_at(position, Urgency.NOW), math.inf)
        self._scene, self._sent, self._queue = scene, set(frames), ((), [])
        self.version += 1
        return encode_scene(scene) | {
            "type": "scene",
            "version": self.version,
            "position": position,
            "frames": frames,
            "drafts": drafts,
            "notice": self.state.notice,
        }

    def refresh(self) -> None:
        """Show what Python has changed, without being asked: a busy kernel would not hear the request."""
        if self.state.scene is not self._scene:
            self._send(self.next_scene())
        else:
            self._send_frames(self.state.scene.keys_at(self.state.position, Urgency.NOW), math.inf)

    def send_more(self, position: Sequence[int], asked: bool = False) -> bool:
        """Send a batch of the frames that are nearest this position. Returns whether that was the last."""
        scene = self.state.scene
        if self._queue[0] != position:
            self._queue = position, scene.keys_at(position) if scene.on_demand else scene.all_keys(position)
        return self._send_frames(self._queue[1], BATCH_SECONDS, asked)

    def receive(self, message: Message) -> None:
        try:
            if message["type"] == "act":
                self.state.act(message["name"], message.get("value"))
                self._send(self.next_scene())
            elif message["version"] == self.version:
                if message["afresh"]:
                    self._sent.clear()
                self.send_more(message["position"], asked=True)
        except Exception as error:
            words = str(error)
            if message["type"] != "act" or not isinstance(error, ValueError):  # more than a refused value
                output.report(error)
                words = f"{type(error).__name__}: {error} (display(labutils.output) shows the traceback.)"
            self._send({"type": "problem", "to": message["type"], "text": f"That did not work. {words}"})

    def _send_frames(self, keys: Iterable[str], seconds: float, asked: bool = False) -> bool:
        wanted = [key for key in keys if key not in self._sent]
        frames, drafts = _make(self.state.scene, wanted, seconds)
        self._sent.update(frames)
        # From `total`, a view can tell that it has missed a batch, as it has after a reload.
        self._send(
            {
                "type": "frames",
                "version": self.version,
                "frames": frames,
                "drafts": drafts,
                "total": len(self._sent),
                "asked": asked,
            }
        )
        return len(frames) == len(wanted)


def _make(scene: Scene, keys: Iterable[str], seconds: float) -> tuple[Message, Message]:
    """The frames that this much time allows, and the drafts."""
    frames: Message = {}
    drafts: Message = {}

    def draw(key: str) -> Frame:
        if draft := scene.draft(key):
            drafts[key] = None
        return draft or scene.frame(key)

    deadline = time.perf_counter() + seconds
    for key, frame in encode_frames(scene, keys, draw):
        (drafts if key in drafts else frames)[key] = frame
        if time.perf_counter() > deadline:
            break
    return frames, drafts
