"""The widgets work one at a time, and on one core."""

import threading
from typing import Any

from threadpoolctl import ThreadpoolController


class OneCoreLock:
    """A lock that a thread may take again, and that holds BLAS to one thread meanwhile.

    Some versions of JupyterLab run callbacks while a cell runs, hence the lock. The widgets' matrices are
    too small to gain from more threads, which would only spin on the core that the browser needs.
    """

    def __init__(self) -> None:
        self._lock, self._pools, self._depth = threading.RLock(), ThreadpoolController(), 0
        self._limit: Any = None

    def __enter__(self) -> None:
        self._lock.acquire()
        self._depth += 1
        if self._depth == 1:
            self._limit = self._pools.limit(limits=1, user_api="blas")

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if self._depth == 0:
            self._limit.restore_original_limits()
        self._lock.release()


widget_lock = OneCoreLock()
