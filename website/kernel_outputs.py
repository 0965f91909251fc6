"""Runs in the kernel that executes a lesson for the site, and adds to its outputs what the site needs."""

import base64
from typing import Any

from labutils.scene.picture.figure import LessonFigure
from labutils.widgets.hosts.still import Still
from website.phone_figure import for_a_phone
from website.stored_frames import stored_frames

FRAMES = "application/x.labutils.frames"
PHONE_PNG = "application/x.labutils.phone-png"


def register(shell: Any) -> None:
    formatter = shell.display_formatter.mimebundle_formatter
    formatter.for_type(Still, lambda still: {FRAMES: stored_frames(still.state)})
    formatter.for_type(LessonFigure, _at_both_widths)


def _at_both_widths(figure: LessonFigure) -> tuple[dict[str, Any], dict[str, Any]]:
    data, metadata = figure._repr_mimebundle_()
    return data | {PHONE_PNG: base64.b64encode(for_a_phone(figure)).decode()}, metadata
