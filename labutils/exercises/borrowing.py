"""Find out whether an answer has labutils do its work for it. Only a certain charge is made."""

import inspect
import sys
from types import FrameType
from typing import Any

import labutils
from labutils.exercises.calls import call
from labutils.exercises.exercise import Exercise, Function

SOLUTION = "solution"
READY_MADE = {
    "validation_error": {"compute_cost_linear_reg"},
    "linear_cost": {"compute_cost_linear_reg"},
    "logistic_cost": {"compute_cost_logistic_reg", "logistic_loss"},
    "linear_gradient": {"compute_gradient_linear_reg"},
    "logistic_gradient": {"compute_gradient_logistic_reg"},
    "descend": {"gradient_descent"},
    "normal_equation": {"fit_linear", "fit_polynomial", "ridge_path"},
    "k_fold_error": {"cross_validate"},
    "next_feature": {"forward_selection"},
    "scale_new_rows": {"Scaler"},
}
"""For each exercise, the names in labutils that hold the very formula which it asks for."""


def borrowed_functions(name: str, exercise: Exercise, answer: Function) -> set[str]:
    """What the answer calls, under any alias, that is ready-made for this exercise or solves it as it is."""
    ready_made = {*READY_MADE.get(name, ()), SOLUTION}
    return {each for each in _called(exercise, answer) if each in ready_made or _solves(exercise, each)}


def _solves(exercise: Exercise, public_name: str) -> bool:
    function, count = getattr(labutils, public_name, None), len(exercise.returns)
    return inspect.isfunction(function) and all(
        call(function, case, count).equals(call(exercise.solution, case, count)) for case in exercise.cases
    )


def _called(exercise: Exercise, answer: Function) -> set[str]:
    """The functions and classes of labutils that the answer itself calls, other than its own arguments."""
    entered: set[str] = set()
    solution = getattr(
        inspect.unwrap(getattr(exercise.solution, "func", exercise.solution)), "__code__", None
    )

    def note_call(frame: FrameType, event: str, _: object) -> None:
        if event != "call" or not (_is_ours(frame) or frame.f_code is solution):
            return
        caller = frame.f_back
        while caller is not None and caller.f_code is not watched.__code__:
            if _is_ours(caller) or caller.f_code is solution or caller.f_code.co_name == "given":
                return  # what labutils calls for itself is not the learner's doing
            caller = caller.f_back
        entered.add(SOLUTION if frame.f_code is solution else frame.f_code.co_qualname.partition(".")[0])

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
    return entered


def _as_given(function: Function) -> Function:
    def given(*arguments: Any, **keywords: Any) -> Any:
        return function(*arguments, **keywords)

    return given


def _is_ours(frame: FrameType) -> bool:
    # Input checks wrap the formulas, and `check` wraps the answer: look through both.
    module = frame.f_globals.get("__name__", "")
    wrappers = ("labutils.validation.", "labutils.exercises.own_code", __name__)
    return module.startswith("labutils.") and not module.startswith(wrappers)
