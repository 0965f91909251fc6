"""A scene as HTML whose sliders work with no kernel and no network."""

import base64
import gzip
import html
import json
from dataclasses import replace
from typing import Any
from uuid import uuid4

from labutils.widgets.hosts.encoding import encode_frames, encode_scene
from labutils.widgets.hosts.view_files import script, stylesheet
from labutils.widgets.state import State


def whole_scene(state: State) -> dict[str, Any]:
    """The scene with every frame."""
    # Code to copy could name the author's files, and is of no use without Python.
    scene = replace(state.scene, controls=[each for each in state.scene.controls if each.type != "copy"])
    position = state.position
    frames = dict(sorted(encode_frames(scene, scene.all_keys(position))))  # neighbours compress well
    return encode_scene(scene) | {"version": 0, "position": position, "frames": frames}


def packed(content: dict[str, Any]) -> str:
    """As gzipped JSON in base 64."""
    text = json.dumps(content, separators=(",", ":"), ensure_ascii=False)
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


def embedded(state: State) -> str:
    """A fragment that needs nothing else. A page may have several."""
    name = f"lab-{uuid4().hex}"
    return (
        f'<style>{stylesheet()}</style>\n<div class="lab-example" id="{name}"></div>\n'
        f'<script type="module">{script("saved.js")}\n'
        f'playSaved(document.getElementById("{name}"), "{packed(whole_scene(state))}");</script>'
    )


def whole_page(title: str, fragment: str) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,">\n<title>{html.escape(title)}</title>\n'
        f'<body style="margin: 1rem auto; padding: 0 1rem; max-width: 80rem">\n{fragment}\n</body>\n</html>\n'
    )
