"""Descents for the widget, which carry on whatever a learner's gradient does."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import FrameType
from typing import Any, cast

import numpy as np

from labutils.aliases import Array
from labutils.descent import DivergenceError, Run, as_slopes, gradient_descent
from labutils.exercises.crashes import describe_crash, is_stub
from labutils.widgets.cost_surface.problem import Problem

STEPS = 60
PATIENCE = 0.6  # seconds for one run of a learner's gradient
TOO_SLOW_TO_RUN_AHEAD = 0.1

Gradient = Callable[..., Any]


@dataclass(frozen=True)
class Outcome:
    run: Run
    alpha: float
    lambda_: float
    diverged: bool = False
    learners: bool = False
    """Whether the gradient was the learner's own."""
    trouble: str = ""
    """Why the learner's function stopped the run short."""
    crash: Exception | None = None
    slow: bool = False


class _OutOfTime(BaseException):
    """Not an Exception, so that a learner's own `except Exception` does not swallow it."""


class _NoResult(Exception):
    pass


def descend(
    problem: Problem, gradient: Gradient, alpha: float, lambda_: float, steps: int = STEPS
) -> Outcome:
    X, y = problem.X, problem.y
    try:
        run = gradient_descent(X, y, problem.start, 0, problem.cost, gradient, alpha, steps, lambda_)
    except DivergenceError as error:
        return Outcome(cast(Run, error.run), alpha, lambda_, diverged=True)
    return Outcome(run, alpha, lambda_)


def descend_carefully(problem: Problem, gradient: Gradient, alpha: float, lambda_: float) -> Outcome:
    """For a learner's function, which may crash or never return. The steps before that are kept."""
    slopes: list[tuple[float, Array]] = []
    started = time.perf_counter()

    def stop_when_late(_frame: FrameType, _event: str, _argument: object) -> Any:
        if time.perf_counter() > started + PATIENCE:
            raise _OutOfTime
        return stop_when_late

    def recorded(X: Array, y: Array, w: Array, b: float, lambda_: float) -> tuple[float, Array]:
        debugger = sys.gettrace()
        sys.settrace(stop_when_late)
        try:
            result = gradient(X.copy(), y.copy(), w.copy(), b, lambda_)
        finally:
            sys.settrace(debugger)
        if result is None or result is Ellipsis:
            raise _NoResult
        dj_db, dj_dw = as_slopes(result, len(w))
        if np.isnan(dj_db) or np.isnan(dj_dw).any():
            raise FloatingPointError("it returned NaN")
        slopes.append((dj_db, dj_dw.copy()))
        return slopes[-1]

    trouble, crash = "", None
    try:
        descend(problem, recorded, alpha, lambda_)
    except (_NoResult, NotImplementedError) as error:
        trouble = "Your gradient is not attempted yet. Write it, and run this cell again."
        if isinstance(error, _NoResult) and not is_stub(gradient):
            trouble = "Your gradient returns nothing. End it with: return dj_db, dj_dw"
    except _OutOfTime:
        trouble = f"Your gradient is too slow: it has {PATIENCE} s for {STEPS} steps. Does a loop never end?"
    except Exception as error:
        where = describe_crash(error, gradient).replace("\n", " → ")
        trouble, crash = f"Your gradient failed at step {len(slopes) + 1}: {where}", error
    slow = time.perf_counter() - started > TOO_SLOW_TO_RUN_AHEAD
    replay = iter(slopes)
    outcome = descend(problem, lambda *_: next(replay), alpha, lambda_, len(slopes))
    return replace(outcome, learners=True, trouble=trouble, crash=crash, slow=slow)
