"""The Python end of view.js: it sends a scene, and then the frames that the browser asks for."""

import time
from collections.abc import Iterable, Sequence

import anywidget
import traitlets

from labutils.widgets.encoding import encode_frames, encode_scene
from labutils.widgets.page import SCRIPT, STYLESHEET
from labutils.widgets.scene import Scene, Urgency

BATCH_SECONDS = 0.03
"""Frames are made in short batches, between which the kernel is free for cells and clicks."""


class View(anywidget.AnyWidget):
    # As traits, because anywidget would tie each instance to a file watcher that never lets go.
    _esm = traitlets.Unicode(SCRIPT).tag(sync=True)
    _css = traitlets.Unicode(STYLESHEET).tag(sync=True)

    scene = traitlets.Dict().tag(sync=True)
    problem = traitlets.Unicode().tag(sync=True)
    # The browser links these to the sliders, so that a move needs no kernel.
    slider0 = traitlets.Int().tag(sync=True)
    slider1 = traitlets.Int().tag(sync=True)
    slider2 = traitlets.Int().tag(sync=True)

    version = 0

    def present(self, scene: Scene, position: Sequence[int], within: Urgency) -> None:
        """Replace the scene. Its new version number keeps old frames from passing as current."""
        frames = dict(encode_frames(scene, scene.keys_at(position, within)))
        self.version += 1
        self.scene = encode_scene(scene) | {"version": self.version, "frames": frames}

    def send_frames(self, scene: Scene, keys: Iterable[str], seconds: float = BATCH_SECONDS) -> None:
        """Send the first of these frames, and as many more as there is time for."""
        frames, deadline = {}, time.perf_counter() + seconds
        for key, frame in encode_frames(scene, keys):
            frames[key] = frame
            if time.perf_counter() > deadline:
                break
        self.send({"type": "frames", "version": self.version, "frames": frames})
