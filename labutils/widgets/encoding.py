"""Scenes and frames as the compact JSON that view.js reads."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

import numpy as np
from matplotlib.path import Path

from labutils.display import palette
from labutils.validation.inputs import Array
from labutils.widgets.scene import Scene
from labutils.widgets.styles import STYLES, TONES

UNITS = 4000
"""A panel's width and height in whole steps: finer than the pixels of a full screen."""
FARTHEST = 50 * UNITS
STRAIGHT_ENOUGH = 1.5  # steps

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
        "panels": [vars(panel) | {"x": vars(panel.x), "y": vars(panel.y)} for panel in scene.panels],
        "layers": {
            name: {"sliders": layer.sliders, "urgency": int(layer.urgency)}
            for name, layer in scene.layers.items()
        },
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
        yield key, {"marks": marks, "text": frame.text}


def _encode_path(path: Array, corner: Array, scale: Array, style: str) -> list[int]:
    """x, y, x, y and so on, each relative to the point before, which makes the numbers short."""
    points = np.fmin(np.fmax((path - corner) * scale, -FARTHEST), FARTHEST)
    if len(points) > 70 and STYLES[style].width + STYLES[style].fill and style != "bars":
        outline = Path(points)
        outline.simplify_threshold = STRAIGHT_ENOUGH
        points = np.asarray(outline.cleaned(simplify=True).vertices)[:-1]
    steps = np.rint(points).astype(int)
    steps[1:] -= steps[:-1].copy()
    return steps.ravel().tolist()
