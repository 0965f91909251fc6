"""What the running notebook tells a widget: whether anyone is watching, and when its cell runs again."""

import os
from collections.abc import Callable

from labutils.display.cells import current_run, running_shell

_closers: dict[str, list[tuple[object, Callable[[], None]]]] = {}


def has_audience() -> bool:
    """False in a script, and under nbconvert or nbval, whose requests say that nobody can type a reply."""
    kernel = getattr(running_shell(), "kernel", None)
    if kernel is None:
        return False
    request = kernel.get_parent("shell")
    return bool(
        request.get("content", {}).get("allow_stdin", True) or _cell_id() or "VOILA_KERNEL_ID" in os.environ
    )


def close_with_cell(close: Callable[[], None]) -> None:
    """Call this when the cell runs again, and close now what it made before, which is off the page."""
    if cell := _cell_id():  # without ids, a second run cannot be told from a second cell
        run, earlier = current_run(), _closers.pop(cell, [])
        _closers[cell] = [entry for entry in earlier if entry[0] is run] + [(run, close)]
        for made_in, close_earlier in earlier:
            if made_in is not run:
                close_earlier()


def _cell_id() -> str | None:
    return getattr(getattr(current_run(), "info", None), "cell_id", None)
