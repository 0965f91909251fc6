"""Which notebook cell is running, so that a result that has shown itself there does not show again."""

import sys
from typing import Any


def running_shell() -> Any:
    """IPython, if this is running under it. Importing it would only slow a script down."""
    return ipython.get_ipython() if (ipython := sys.modules.get("IPython")) else None


def current_run() -> Any:
    """IPython's record of the cell that is running, or None."""
    return getattr(getattr(running_shell(), "displayhook", None), "exec_result", None)


def is_running(run: object) -> bool:
    return run is not None and run is current_run()
