"""Point at the learner's own line when their function raises an exception."""

import dis
import inspect
import linecache
import traceback
from collections.abc import Callable
from functools import partial
from typing import Any


def describe_crash(error: BaseException, function: Callable[..., Any]) -> str:
    """Plain text: "your line N: <the code>", and under it the exception.

    The line is the last one reached in the notebook or module that defines `function`, so it may be
    in a function that this one calls. If no such line ran, only the exception is given.
    """
    while isinstance(function, partial):
        function = function.func
    function = inspect.unwrap(function)
    namespace = getattr(
        function if inspect.isroutine(function) else type(function).__call__, "__globals__", None
    )
    exception = f"{type(error).__name__}: {error}".strip().removesuffix(":")
    own = [step for step in traceback.walk_tb(error.__traceback__) if step[0].f_globals is namespace]
    if not own:
        return exception

    frame, number = own[-1]
    name = frame.f_code.co_name
    elsewhere = name != getattr(function, "__name__", name) and name.isidentifier()
    place = f"your line {number}" + (f" (in {name})" if elsewhere else "")
    code = linecache.getline(frame.f_code.co_filename, number).strip()
    return f"{place}: {code}\n{exception}" if code else f"{place}: {exception}"


def is_stub(function: Callable[..., Any]) -> bool:
    """Whether the function's body is still only a docstring, `...` or `pass`."""
    if not inspect.isfunction(function):
        return False
    steps = {step.opname for step in dis.get_instructions(function)}
    return steps <= {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}
