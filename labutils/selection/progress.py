"""A progress bar that stays out of sight unless the work takes a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

PATIENCE = 2.0  # seconds


@contextmanager
def progress_bar(steps: int, description: str) -> Iterator[Callable[[], object]]:
    """Yields a function to call after each step."""
    # Plain text, since a saved notebook cannot show a widget. JupyterLab paints stderr red.
    with tqdm(total=steps, desc=description, delay=PATIENCE, leave=False, file=sys.stdout) as bar:
        yield bar.update
