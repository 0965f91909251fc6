"""Every frame of a widget, for a page to hold so that its sliders need not wait for Python."""

from labutils.widgets.hosts.page import packed, whole_scene
from labutils.widgets.state import State

FRAMES_IN_A_PIECE = 250


def stored_frames(state: State) -> str:
    """The scene and then its frames, in pieces with spaces between. Whole, they would stall the page."""
    scene = whole_scene(state)
    frames = list(scene["frames"].items())
    starts = range(0, len(frames), FRAMES_IN_A_PIECE)
    pieces = [{"frames": dict(frames[start : start + FRAMES_IN_A_PIECE])} for start in starts]
    return " ".join(map(packed, [scene | {"frames": {}}, *pieces]))
