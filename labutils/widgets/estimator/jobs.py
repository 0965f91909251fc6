"""Fits run beside the kernel, one at a time, so that one which never ends cannot freeze it."""

import ctypes
import sys
import threading
import time
import warnings
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, Generic, TypeVar

SLOW = 2.0  # seconds
LONGEST = 30.0  # seconds, after which a job is given up
MOST_STUCK = 2  # jobs that were given up, but are in compiled code that cannot be stopped

Result = TypeVar("Result")
_this_thread = threading.local()


class Job(Generic[Result]):
    """Once it is over, it has a `result` or else a `problem`."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self.result: Result | None = None
        self.problem = ""
        self.error: Exception | None = None
        self.warnings: list[str] = []
        self.gone = threading.Event()
        self._started, self._ended = time.perf_counter(), 0.0
        sklearn = sys.modules.get("sklearn")  # whose settings belong to a thread
        self._settings = sklearn.config_context(**sklearn.get_config()) if sklearn else nullcontext()
        self.thread = threading.Thread(target=self._run, args=[work], daemon=True)

    @property
    def seconds(self) -> float:
        return (self._ended or time.perf_counter()) - self._started

    def wait(self, deadline: float) -> bool:
        """Returns whether it is over."""
        limit = self._started + LONGEST
        if self.gone.wait(max(0, min(limit, deadline) - time.perf_counter())):
            return True
        if is_overdue := deadline >= limit or time.perf_counter() >= limit:
            self.give_up(f"It was given up after {LONGEST:g} s. Try fewer rows, as with m=200.")
        return is_overdue

    def give_up(self, problem: str) -> None:
        if not self._ended:
            self._end(None, problem)
            if self.thread.is_alive():  # as Ctrl+C would, at its next line of Python
                stop = ctypes.c_ulong(self.thread.ident or 0), ctypes.py_object(SystemExit)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(*stop)
            else:
                self.gone.set()

    def _run(self, work: Callable[[], Result]) -> None:
        _this_thread.warnings = self.warnings
        try:
            with self._settings:
                self._end(work(), "")
        except BaseException as error:
            self.error = error if isinstance(error, Exception) else None
            self._end(None, f"{type(error).__name__}: {error}")
        finally:
            self.gone.set()

    def _end(self, result: Result | None, problem: str) -> None:
        if not self._ended:
            self.result, self.problem, self._ended = result, problem, time.perf_counter()


class Worker:
    def __init__(self) -> None:
        self._jobs: list[Job[Any]] = []

    def start(self, work: Callable[[], Result], deadline: float) -> Job[Result] | None:
        """None if the job before is still going at the deadline."""
        if not all(job.wait(deadline) for job in self._jobs):
            return None
        self._jobs = [job for job in self._jobs if not job.gone.is_set()]
        job = Job(work)
        if len(self._jobs) >= MOST_STUCK and not self._jobs[-1].gone.wait(0.1):
            job.give_up("It was not tried, since earlier fits are still running. A restart would end them.")
            return job
        if not isinstance(warnings.showwarning, _ToItsJob):
            warnings.showwarning = _ToItsJob(warnings.showwarning)
        self._jobs.append(job)
        job.thread.start()
        return job

    def stop(self, older_than: float = 0) -> None:
        for job in self._jobs:
            if job.seconds >= older_than:
                job.give_up("It was stopped.")


class _ToItsJob:
    """Keeps a job's warnings out of the notebook. `catch_warnings` would take every thread's."""

    def __init__(self, usual: Callable[..., None]) -> None:
        self._usual = usual

    def __call__(self, message: Warning | str, category: type[Warning], *more: Any, **named: Any) -> None:
        if hasattr(_this_thread, "warnings"):
            _this_thread.warnings.append(f"{category.__name__}: {message}")
        else:
            self._usual(message, category, *more, **named)
