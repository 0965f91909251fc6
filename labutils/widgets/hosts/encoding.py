"""Scenes and frames as the compact JSON that view/ reads."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from labutils.aliases import Array
from labutils.display import palette
from labutils.scene.styles import STYLES, TONES
from labutils.scene.types import Frame, Mark, Panel, Scene
from labutils.widgets.hosts.thinning import envelope, spaced, thinned

UNITS = 4000
"""A panel's width and height in whole steps: finer than the pixels of a full screen."""
FARTHEST = 50 * UNITS
MARKER_LAYERS = 5
"""A still plot's markers are dealt into layers, because within one SVG path a crowd looks no darker."""

_STYLES = {
    name: {key: value for key, value in vars(style).items() if value} for name, style in STYLES.items()
}


def encode_scene(scene: Scene) -> dict[str, Any]:
    return {
        "units": UNITS,
        "on_demand": scene.on_demand,
        "sliders": [vars(slider) for slider in scene.sliders],
        "controls": [vars(control) for control in scene.controls],
        "panels": [vars(panel) | {"x": vars(panel.x), "y": vars(panel.y)} for panel in scene.panels],
        "layers": {name: layer.sliders for name, layer in scene.layers.items()},
        "styles": _STYLES,
        "tones": TONES,
        "ink": palette.INK,
    }


def encode_plot(scene: Scene) -> dict[str, Any]:
    """A still plot, for `drawPlot` in view/still.js."""
    assert scene.layout
    marks, windows = scene.frame("still:").marks, {panel.name: _window(panel) for panel in scene.panels}
    layers: list[list[Any]] = [[] for _ in range(MARKER_LAYERS)]
    for mark in marks:
        paths, count = (
            list(_visible(mark, windows[mark.panel])),
            MARKER_LAYERS if STYLES[mark.style].marker else 1,
        )
        for k in range(count):
            layers[k].append(_encode_mark(mark, [path[k::count] for path in paths]))
    used = {mark.style for mark in marks}
    still = vars(scene.layout) | {
        "styles": {name: style for name, style in _STYLES.items() if name in used},
        "description": scene.description,
        "legend": scene.legend,
        "shares_y": scene.shares("y"),
        "frames": {str(k): {"marks": layer} for k, layer in enumerate(layers)},
    }
    return encode_scene(scene) | still


def encode_frames(
    scene: Scene, keys: Iterable[str], draw: Callable[[str], Frame] | None = None
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Make frames, by `draw` if it is given, and encode them. The caller can stop after any one."""
    windows = {panel.name: _window(panel) for panel in scene.panels}
    for key in keys:
        frame = (draw or scene.frame)(key)
        marks = [_encode_mark(mark, map(windows[mark.panel], mark.paths)) for mark in frame.marks]
        yield key, {"marks": marks, "text": {slot: words for slot, words in frame.text.items() if words}}


def _window(panel: Panel) -> Callable[[Array], Array]:
    """The function from a panel's units to steps from its bottom left corner."""
    logs = [k for k, axis in enumerate((panel.x, panel.y)) if axis.log]

    def scaled(path: Array) -> Array:
        if logs:
            path = path.astype(float)
            path[:, logs] = np.log10(np.maximum(path[:, logs], np.finfo(float).tiny))
        return path

    corner, opposite = scaled(np.array([[panel.x.low, panel.y.low], [panel.x.high, panel.y.high]]))
    scale = UNITS / (opposite - corner)
    return lambda path: (scaled(path) - corner) * scale


def _encode_mark(mark: Mark, paths: Iterable[Array]) -> list[Any]:
    encoded = [mark.panel, mark.style, [_encode_path(path, mark.style) for path in paths], mark.ids]
    return [*encoded, mark.words] if mark.words else encoded


def _encode_path(points: Array, style: str) -> list[int]:
    """x, y, x, y and so on, each relative to the point before, which makes the numbers short."""
    points = np.fmin(np.fmax(points, -FARTHEST), FARTHEST)
    if len(points) > 70 and not STYLES[style].marker and not STYLES[style].text and style != "bars":
        points = thinned(points)
    steps = np.rint(points).astype(int)
    steps[1:] -= steps[:-1].copy()
    return steps.ravel().tolist()


def _visible(mark: Mark, window: Callable[[Array], Array]) -> Iterator[Array]:
    """A mark's paths in steps, broken where a value is missing, and without the points that others hide."""
    style = STYLES[mark.style]
    for path in mark.paths:
        with np.errstate(over="ignore"):
            points = window(path).clip(-FARTHEST, FARTHEST)
        known = np.isfinite(path).all(axis=1)
        if style.text:
            yield points
        elif style.marker:
            yield spaced(points[known])
        else:
            runs = np.flatnonzero(np.diff(known, prepend=False, append=False)).reshape(-1, 2)
            yield from (envelope(points[start:end]) for start, end in runs)
