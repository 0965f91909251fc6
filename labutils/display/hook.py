"""The one place where a host, such as the web edition or marking, takes over what labutils shows."""

from collections.abc import Callable
from typing import TypeAlias

Display: TypeAlias = Callable[[object], object]

_display: Display | None = None


def set_display(display: Display | None) -> None:
    """Give `display` each `Feedback` and widget from now on. None hands them back to Jupyter or print."""
    global _display
    _display = display


def host_display() -> Display | None:
    return _display
