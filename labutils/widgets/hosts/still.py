"""A widget as a notebook output that needs no kernel."""

import base64
import html
from dataclasses import dataclass
from typing import Any

from labutils.scene.types import Frame
from labutils.widgets.state import State

OURS = "labutils"
"""The key in an output's metadata that marks it as the picture of a widget."""
# A saved live view outlives its kernel, and would then say "model not found".
HIDE_A_DEAD_VIEW = (
    ".jp-OutputArea-child:has(+ .jp-OutputArea-child .lab-still):not(:has(.lab-stage)) { display: none }"
)
Bundle = tuple[dict[str, Any], dict[str, Any]]


@dataclass(frozen=True, repr=False)
class Still:
    """The picture and the summary: all that is shown when nobody is there to move a slider."""

    state: State
    drafts: dict[str, Frame] | None = None

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        from labutils.scene.picture.widget import draw_picture  # matplotlib loads only to draw

        picture = draw_picture(self.state.scene, self.state.position, repr(self), self.drafts)
        data, metadata = picture._repr_mimebundle_()
        return data | {"text/plain": repr(self)}, metadata | {OURS: {}}

    def __repr__(self) -> str:
        return repr(self.state)


def stand_in(state: State, name: str, shows: str) -> Bundle:
    """The output under the live view called `name`, which hides it for as long as that view is there.

    Its metadata never changes, since VS Code would then replace all the cell's outputs, the view included.
    It waits for no long work, but is marked as a draft, which the view asks to have redrawn.
    """
    drafts = {key: draft for key in state.scene.keys_at(state.position) if (draft := state.scene.draft(key))}
    shows = "draft" if drafts else shows
    data, metadata = Still(state, drafts)._repr_mimebundle_()
    png = base64.b64encode(data["image/png"]).decode()
    page = (
        f'<style>{HIDE_A_DEAD_VIEW}</style><div class="lab-still lab-still-{name}" data-shows="{shows}">'
        f'<img src="data:image/png;base64,{png}" width="{metadata["image/png"]["width"]}" '
        f'alt="{html.escape(data["text/plain"])}">'
        "<p><em>This is a picture of the widget as it was left. Run the cell to use it.</em></p></div>"
    )
    return data | {"image/png": png, "text/html": page}, {OURS: {"name": name}}
