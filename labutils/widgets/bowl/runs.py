"""Descents for the widget, which carry on whatever a learner's gradient does."""

import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from labutils.descent import DivergenceError, Run, as_slopes, gradient_descent
from labutils.exercises.crashes import describe_crash
from labutils.validation.inputs import Array
from labutils.widgets.bowl.problem import Problem

STEPS = 60
PATIENCE = 0.6  # seconds for one run of a learner's gradient
TOO_SLOW_TO_RUN_AHEAD = 0.1

Gradient = Callable[..., Any]


@dataclass(frozen=True)
class Outcome:
    run: Run
    diverged: bool = False
    trouble: str = ""
    """Why the learner's function stopped the run short."""
    crash: Exception | None = None
    slow: bool = False


class _OutOfTime(BaseException):
    """Not an Exception, so that a learner's own `except Exception` does not swallow it."""


def descend(
    problem: Problem, gradient: Gradient, alpha: float, lambda_: float, steps: int = STEPS
) -> Outcome:
    try:
        return Outcome(
            gradient_descent(
                problem.X, problem.y, problem.start, 0, problem.cost, gradient, alpha, steps, lambda_
            )
        )
    except DivergenceError as error:
        return Outcome(error.run, diverged=True)


class LearnerRuns:
    """Runs the learner's function on a thread that can be left behind, since it may never return."""

    def __init__(self, gradient: Gradient) -> None:
        self._gradient = gradient
        self._worker: threading.Thread | None = None

    def descend(self, problem: Problem, alpha: float, lambda_: float) -> Outcome:
        slopes: list[tuple[float, Array]] = []
        failures: list[BaseException] = []
        finished: list[Outcome] = []
        started = time.perf_counter()

        def stop_when_late(_frame: FrameType, _event: str, _argument: object) -> Any:
            if time.perf_counter() > started + PATIENCE:
                raise _OutOfTime
            return stop_when_late

        def recorded(X: Array, y: Array, w: Array, b: float, lambda_: float) -> tuple[float, Array]:
            sys.settrace(stop_when_late)
            try:
                result = self._gradient(X.copy(), y.copy(), w.copy(), b, lambda_)
            finally:
                sys.settrace(None)
            if result is None or result is Ellipsis:
                raise NotImplementedError
            dj_db, dj_dw = as_slopes(result, len(w))
            if np.isnan(dj_db) or np.isnan(dj_dw).any():
                raise FloatingPointError("it returned NaN")
            slopes.append((dj_db, dj_dw.copy()))
            return slopes[-1]

        def work() -> None:
            try:
                finished.append(descend(problem, recorded, alpha, lambda_))
            except BaseException as error:
                failures.append(error)

        if self._worker is None or not self._worker.is_alive():
            self._worker = threading.Thread(target=work, daemon=True)
            self._worker.start()
            self._worker.join(1.2 * PATIENCE)
        slow = time.perf_counter() - started > TOO_SLOW_TO_RUN_AHEAD
        if finished:
            return Outcome(finished[0].run, finished[0].diverged, slow=slow)

        so_far = list(slopes)
        replay = iter(so_far)
        run = descend(problem, lambda *_: next(replay), alpha, lambda_, len(so_far)).run
        error = failures[0] if failures else _OutOfTime()
        if isinstance(error, NotImplementedError):
            return Outcome(
                run, trouble="Your gradient is not attempted yet. Write it, and run this cell again."
            )
        if isinstance(error, Exception):
            crash = describe_crash(error, self._gradient).replace("\n", " → ")
            trouble = f"Your gradient failed at step {len(so_far) + 1}: {crash}"
            return Outcome(run, trouble=trouble, crash=error, slow=slow)
        trouble = f"Your gradient is too slow: it has {PATIENCE} s for {STEPS} steps. Does a loop never end?"
        return Outcome(run, trouble=trouble, slow=True)
