"""Read a learner's function (its arguments, its source, what it takes from its notebook), and time it."""

import ast
import builtins
import dis
import inspect
import linecache
import re
import sys
from itertools import count, pairwise
from textwrap import dedent
from time import process_time
from tokenize import TokenError
from types import CodeType, FrameType, FunctionType
from typing import Any

from labutils.exercises.exercise import Function

HARMLESS = {"builtins", "numpy", "math", "statistics", "itertools", "labutils"}
# `except` is here since it would swallow the time limit.
SIDE_EFFECTS = re.compile(
    r"(?m)\b(input|open|breakpoint|exec|eval|save\w*|tofile|plot\w*|check|\w+_example)[(.]|^\s*(except|global)\b"
)


def names_read(function: object, found: dict[str, Any] | None = None) -> dict[str, Any]:
    """The values that a function and its helpers read from outside themselves."""
    found = {} if found is None else found
    if isinstance(function, FunctionType):
        closure = inspect.getclosurevars(function).nonlocals
        outside, codes = {**vars(builtins), **function.__globals__, **closure}, [function.__code__]
        for code in codes:
            codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
            read = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
            for name in [*closure, *read]:
                if name in outside and name not in found:
                    found[name] = outside[name]
                    if getattr(found[name], "__globals__", None) is function.__globals__:
                        names_read(found[name], found)
    return found


def helpers(function: Function) -> dict[str, FunctionType]:
    """The functions from the same notebook that this one calls."""
    return {
        name: value
        for name, value in names_read(function).items()
        if isinstance(value, FunctionType)
        and value is not function
        and value.__globals__ is function.__globals__
    }


def parse_if_harmless(function: Function) -> ast.Module | None:
    """The source of the function and its helpers, if it is at hand and does nothing but compute."""
    if not isinstance(function, FunctionType):
        return None
    tree, read = ast.Module([], []), names_read(function)
    for name, each in ({function.__name__: function} | helpers(function)).items():
        lines, first = linecache.getlines(each.__code__.co_filename), each.__code__.co_firstlineno - 1
        try:
            (statement,) = ast.parse(dedent("".join(inspect.getblock(lines[first:])))).body
        except (SyntaxError, IndexError, ValueError, TokenError):
            return None
        if not isinstance(statement, ast.FunctionDef) or statement.name != name or statement.decorator_list:
            return None
        tree.body.append(ast.increment_lineno(statement, first))
    code = ast.unparse(tree)
    sources = {v.__name__ if inspect.ismodule(v) else getattr(v, "__module__", "") for v in read.values()}
    sources |= set(re.findall(r"(?m)^\s*(?:from|import) (\w+)", code))
    foreign = {source.partition(".")[0] for source in sources - {function.__module__} if source} - HARMLESS
    return None if foreign or SIDE_EFFECTS.search(code) else tree


def can_end_without_return(function: object) -> bool:
    steps = dis.get_instructions(function) if isinstance(function, FunctionType) else []
    return any(
        (step.opname == "RETURN_CONST" and step.argval is None)
        or (step.opname == "RETURN_VALUE" and (before.opname, before.argval) == ("LOAD_CONST", None))
        for before, step in pairwise(steps)
    )


def time_limited(
    answer: Function, module: str | None, seconds: float = 0.1, after_lines: int = 0
) -> Function:
    """The answer, made to raise `TimeoutError` when the code of `module` has run for too long.

    A slow import runs few of that code's lines, so `after_lines` tells it from an endless loop.
    """

    def limited(*arguments: Any) -> Any:
        deadline, lines, before = process_time() + seconds, count(), sys.gettrace()

        def trace(frame: FrameType, event: str, _: object) -> Any:
            if frame.f_globals.get("__name__") != module:
                return None
            if next(lines) > after_lines and process_time() > deadline:
                raise TimeoutError(f"still running after {seconds:g} seconds. Does a loop never end?")
            return trace

        sys.settrace(trace)
        try:
            return answer(*arguments)
        finally:
            sys.settrace(before)

    return limited


def in_exercise_order(function: Function, names: list[str]) -> Function | None:
    """The function, taking its arguments in the exercise's order. None if it cannot take them."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # some built-in functions have no signature
        return function
    if set(names) <= set(signature.parameters) and _binds(signature, **dict.fromkeys(names)):
        return lambda *arguments: function(**dict(zip(names, arguments, strict=True)))
    return function if _binds(signature, *names) else None


def _binds(signature: inspect.Signature, /, *arguments: object, **keywords: object) -> bool:
    try:
        signature.bind(*arguments, **keywords)
    except TypeError:
        return False
    return True
