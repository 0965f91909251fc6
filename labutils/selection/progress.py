"""A progress bar that stays out of sight unless the work takes a while, and out of every cell's output."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

PATIENCE = 2.0  # seconds before the bar appears
INTERVAL = 0.2  # seconds between redrawings
WIDTH = 20


@contextmanager
def progress_bar(steps: int, description: str) -> Iterator[Callable[[], None]]:
    """Yields a function to call after each step."""
    done, due = 0, time.monotonic() + PATIENCE
    show: Callable[[str], object] | None = None

    def advance() -> None:
        nonlocal done, due, show
        done += 1
        if time.monotonic() >= due:
            show, due = show or _open_line(), time.monotonic() + INTERVAL
            show(f"{description} {'█' * (WIDTH * done // steps):░<{WIDTH}} {done / steps:.0%}")

    try:
        yield advance
    finally:
        if show:
            show("")


def _open_line() -> Callable[[str], object]:
    """A function that rewrites one line, which only a person at a notebook or a terminal sees."""
    ipython = sys.modules.get("IPython")
    if ipython and hasattr(ipython.get_ipython(), "kernel"):
        # The output itself is empty. The bar travels in updates to it, which nbval does not record.
        line = ipython.display.display({}, raw=True, display_id=True)
        return lambda text: line.update({"text/plain": text} if text else {}, raw=True)
    return lambda text: sys.stderr.isatty() and print(f"{text:<60}", end="\r", file=sys.stderr, flush=True)
