"""Find out whether an answer has labutils do its work for it."""

import inspect
import sys
from collections.abc import Collection
from types import FrameType
from typing import Any

import labutils
from labutils.exercises.calls import call
from labutils.exercises.exercise import Exercise, Function


def borrowed_functions(exercise: Exercise, answer: Function, allowed: Collection[str]) -> list[str]:
    """What the answer calls in labutils, under any alias, other than `allowed` and its own arguments."""
    entered: set[str] = set()
    solution = getattr(inspect.unwrap(exercise.solution), "__code__", None)

    def note_call(frame: FrameType, event: str, _: object) -> None:
        if event != "call" or not (_is_ours(frame) or frame.f_code is solution):
            return
        caller = frame.f_back
        while caller is not None and caller.f_code is not watched.__code__:
            if _is_ours(caller) or caller.f_code is solution or caller.f_code.co_name == "given":
                return  # what labutils calls for itself is not the learner's doing
            caller = caller.f_back
        entered.add(frame.f_code.co_qualname)

    def watched(*arguments: Any) -> Any:
        arguments = tuple(_as_given(value) if callable(value) else value for value in arguments)
        before = sys.getprofile()
        sys.setprofile(note_call)
        try:
            return answer(*arguments)
        finally:
            sys.setprofile(before)

    for case in exercise.cases:
        call(watched, case, len(exercise.returns))
    return sorted({name.partition(".")[0] for name in entered if _does_work(name)} - set(allowed))


def _as_given(function: Function) -> Function:
    def given(*arguments: Any, **keywords: Any) -> Any:
        return function(*arguments, **keywords)

    return given


def _is_ours(frame: FrameType) -> bool:
    # Input checks wrap the formulas, and `check` wraps the answer: look through both.
    module = frame.f_globals.get("__name__", "")
    wrappers = ("labutils.validation.", "labutils.exercises.checking", __name__)
    return module.startswith("labutils.") and not module.startswith(wrappers)


def _does_work(name: str) -> bool:
    """False for an import, and for a method of a result, such as a fitted model's `predict`."""
    owner, _, method = name.partition(".")
    return name != "<module>" and (not method or owner in dir(labutils))
