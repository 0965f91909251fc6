"""Scenes and frames as the compact JSON that view/ reads."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

import numpy as np

from labutils.aliases import Array
from labutils.display import palette
from labutils.scene.styles import STYLES, TONES
from labutils.scene.types import Scene

UNITS = 4000
"""A panel's width and height in whole steps: finer than the pixels of a full screen."""
FARTHEST = 50 * UNITS
STRAIGHT_ENOUGH = 1.0  # steps
THINNINGS = 4

_LOOK = {
    "styles": {name: asdict(style) for name, style in STYLES.items()},
    "tones": TONES,
    "ink": palette.INK,
}


def encode_scene(scene: Scene) -> dict[str, Any]:
    return {
        "units": UNITS,
        "on_demand": scene.on_demand,
        "sliders": [vars(slider) for slider in scene.sliders],
        "controls": [vars(control) for control in scene.controls],
        "panels": [vars(panel) | {"x": vars(panel.x), "y": vars(panel.y)} for panel in scene.panels],
        "layers": {name: layer.sliders for name, layer in scene.layers.items()},
        **_LOOK,
    }


def encode_frames(scene: Scene, keys: Iterable[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Make and encode frames one at a time, so that the caller can stop when it likes."""
    windows = {
        p.name: (np.array([p.x.low, p.y.low]), UNITS / np.array([p.x.high - p.x.low, p.y.high - p.y.low]))
        for p in scene.panels
    }
    for key in keys:
        frame = scene.frame(key)
        marks = [
            [m.panel, m.style, [_encode_path(path, *windows[m.panel], m.style) for path in m.paths], m.ids]
            for m in frame.marks
        ]
        yield key, {"marks": marks, "text": {slot: words for slot, words in frame.text.items() if words}}


def _encode_path(path: Array, corner: Array, scale: Array, style: str) -> list[int]:
    """x, y, x, y and so on, each relative to the point before, which makes the numbers short."""
    points = np.fmin(np.fmax((path - corner) * scale, -FARTHEST), FARTHEST)
    if len(points) > 70 and not STYLES[style].marker and style != "bars":
        points = thinned(points)
    steps = np.rint(points).astype(int)
    steps[1:] -= steps[:-1].copy()
    return steps.ravel().tolist()


def thinned(points: Array) -> Array:
    """The same line with fewer points. Each pass drops every other one that lies near a chord."""
    z = points[:, 0] + 1j * points[:, 1]
    for _ in range(THINNINGS):
        before, middle, after = z[:-2:2], z[1:-1:2], z[2::2]
        chord, keep = after - before, np.ones(len(z), dtype=bool)
        keep[1:-1:2] = np.abs(((middle - before) * chord.conj()).imag) >= STRAIGHT_ENOUGH * np.abs(chord)
        z = z[keep]
    return np.column_stack([z.real, z.imag])
