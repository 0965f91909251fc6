"""A scene as HTML whose sliders work with no kernel and no network."""

import base64
import gzip
import html
import json
from collections.abc import Sequence
from pathlib import Path
from uuid import uuid4

from labutils.widgets.encoding import encode_frames, encode_scene
from labutils.widgets.scene import Scene

SCRIPT = (Path(__file__).parent / "view.js").read_text(encoding="utf-8")
STYLESHEET = (Path(__file__).parent / "view.css").read_text(encoding="utf-8")


def embedded(scene: Scene, position: Sequence[int]) -> str:
    """A fragment that holds every frame. A page may have several."""
    content = encode_scene(scene) | {"frames": dict(encode_frames(scene, scene.all_keys()))}
    text = json.dumps(content, separators=(",", ":"), ensure_ascii=False)
    packed = base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()
    name = f"lab-{uuid4().hex}"
    return (
        f'<style>{STYLESHEET}</style>\n<div class="lab-example" id="{name}"></div>\n'
        f'<script type="module">{SCRIPT}\n'
        f'playSaved(document.getElementById("{name}"), "{packed}", {list(position)});</script>'
    )


def whole_page(title: str, fragment: str) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,">\n<title>{html.escape(title)}</title>\n'
        f'<body style="margin: 1rem auto; padding: 0 1rem; max-width: 80rem">\n{fragment}\n</body>\n</html>\n'
    )
