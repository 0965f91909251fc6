"""What the running notebook tells a widget: whether anyone is watching, and when its cell runs again."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from labutils.display.cells import current_run, running_shell


@dataclass
class _Cell:
    run: object = None
    retirers: list[Callable[[], Any]] = field(default_factory=list)
    """One for each widget of that run."""
    left: dict[int, Any] = field(default_factory=dict)
    """What earlier widgets left behind, by their place in the cell, until another takes that place."""


_cells: dict[str, _Cell] = {}


def has_audience() -> bool:
    """False in a script, and under nbconvert or nbval, whose requests say that nobody can type a reply."""
    kernel = getattr(running_shell(), "kernel", None)
    if kernel is None:
        return False
    request = kernel.get_parent("shell")
    return bool(
        request.get("content", {}).get("allow_stdin", True) or _cell_id() or "VOILA_KERNEL_ID" in os.environ
    )


def take_place(retire: Callable[[], Any]) -> Any:
    """Join the running cell's widgets, and retire those of its last run, which are off the page.

    Returns what `retire` gave for the widget that had this place, or None.
    """
    if not (name := _cell_id()):  # without ids, a second run cannot be told from a second cell
        return None
    cell = _cells.setdefault(name, _Cell())
    if cell.run is not current_run():
        cell.left |= {place: earlier() for place, earlier in enumerate(cell.retirers)}
        cell.run, cell.retirers = current_run(), []
    cell.retirers.append(retire)
    return cell.left.pop(len(cell.retirers) - 1, None)


def _cell_id() -> str | None:
    return getattr(getattr(current_run(), "info", None), "cell_id", None)
