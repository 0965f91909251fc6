"""`check`: run a learner's function on an exercise's cases, and say how it did."""

import reprlib
import sys
import warnings
from difflib import get_close_matches
from types import EllipsisType, FunctionType

import numpy as np

from labutils.exercises import evidence
from labutils.exercises.calls import Outcome, call, call_each
from labutils.exercises.catalogue import EXERCISES
from labutils.exercises.crashes import is_stub
from labutils.exercises.diagnosis import name_mistakes
from labutils.exercises.exercise import Case, Exercise, Function
from labutils.exercises.feedback import Feedback, Verdict
from labutils.exercises.own_code import can_end_without_return, helpers, in_exercise_order, time_limited
from labutils.exercises.patterns import describe_patterns
from labutils.exercises.question import Question
from labutils.exercises.repair import find_repair

MOST_SECONDS = 3  # for one call of the learner's function


def check(exercise: str | Exercise | Question, function: Function | str | EllipsisType | None) -> Feedback:
    """Test `function` as an answer to an exercise, and show what is right or wrong with it.

    `exercise` is a name such as "linear_cost", or an `Exercise` or `Question` of your own.
    For a question, give a letter in place of the function. The result has `.passed` and `.message`.
    """
    found = look_up(exercise)
    name = exercise if isinstance(exercise, str) else getattr(function, "__name__", "Your answer")
    if isinstance(found, Question):
        feedback = found.judge(name, function)
    else:
        feedback = judge(name, found, function, repair=True)
    feedback.show()
    return feedback


def judge(name: str, exercise: Exercise, function: object, *, repair: bool = False) -> Feedback:
    """`repair` allows a search for the edit that makes the function right, which marking has no use for."""
    if not callable(function):
        raise TypeError(
            f"check needs the function itself, but it got {reprlib.repr(function)}. "
            "Write the function's name with no brackets after it."
        )
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        return _judge_function(name, exercise, function, repair)


def look_up(name: str | Exercise | Question) -> Exercise | Question:
    if isinstance(name, Exercise | Question):
        return name
    names = ", ".join(EXERCISES)
    if not isinstance(name, str):
        raise TypeError(f"check takes the exercise's name first, then your answer. The names are {names}.")
    if name not in EXERCISES:
        guess = "".join(f" Did you mean {close!r}?" for close in get_close_matches(name, EXERCISES, n=1))
        raise ValueError(f"There is no exercise called {name!r}.{guess} Choose from {names}.")
    return EXERCISES[name]


def _judge_function(name: str, exercise: Exercise, function: Function, repair: bool) -> Feedback:
    answer = in_exercise_order(function, exercise.arguments)
    if answer is None:
        note = f"Your function must take the arguments `({', '.join(exercise.arguments)})`."
        return Feedback(name, "not right yet", [note])
    if sys.gettrace() is None:  # a debugger keeps its hook
        answer = time_limited(answer, getattr(function, "__module__", None), MOST_SECONDS, 10_000)

    outcomes = call_each(answer, exercise.cases, len(exercise.returns))
    shown: list[Outcome] = []
    verdict: Verdict = "not right yet"
    if _is_unwritten(function, outcomes):
        verdict = "not attempted yet"
        notes = ["Write the function's body, end it with `return`, and run this cell again."]
    elif solution := _solution_matched(exercise, outcomes):
        verdict, notes = _judge_right_values(exercise, solution, answer, outcomes)
        if verdict != "passed" and repair:
            notes += find_repair(exercise, function, [(got, _solve(exercise, got.case)) for got in outcomes])
    elif not (notes := _blame_helpers(exercise, function)):
        notes, shown = _explain_wrong_values(exercise, function, answer, outcomes, repair)

    printing = [got for got in outcomes if got.printed]
    if printing and not shown:
        notes.append("What it printed, for one input:")
    if not any(got.printed for got in shown):
        shown += printing[:1]
    details = [evidence.describe_call(exercise, function, got, _solve(exercise, got.case)) for got in shown]
    return Feedback(name, verdict, notes, "\n\n".join(details))


def _is_unwritten(function: Function, outcomes: list[Outcome]) -> bool:
    """Whether the function still does what a stub does, and not because a function that it calls is one."""
    placeholder = all(got.empty and (got.error or got.values[0] is ...) for got in outcomes)
    return all(got.empty for got in outcomes) and (
        is_stub(function) or (placeholder and not helpers(function))
    )


def _blame_helpers(exercise: Exercise, function: Function) -> list[str]:
    """Say so if the function calls a stub, or is right once an earlier exercise that it calls is."""
    for name, helper in helpers(function).items():
        if isinstance(earlier := EXERCISES.get(name), Exercise):
            with_solution = function.__globals__ | {name: earlier.solution}
            mended = FunctionType(
                function.__code__, with_solution, None, function.__defaults__, function.__closure__
            )
            ordered = time_limited(
                in_exercise_order(mended, exercise.arguments) or mended, function.__module__
            )
            if _solution_matched(exercise, call_each(ordered, exercise.cases, len(exercise.returns))):
                return [f"This function is right, but it calls `{name}`, which is not. Finish that first."]
        if is_stub(helper) and can_end_without_return(helper):
            return [f"It calls `{name}`, which is not written yet. Finish that first."]
    return []


def _solution_matched(exercise: Exercise, outcomes: list[Outcome]) -> Function | None:
    for solution in (exercise.solution, *exercise.also_right):
        if all(got.equals(call(solution, got.case, len(exercise.returns))) for got in outcomes):
            return solution
    return None


def _judge_right_values(
    exercise: Exercise, solution: Function, answer: Function, outcomes: list[Outcome]
) -> tuple[Verdict, list[str]]:
    faults, count = evidence.describe_side_effects(exercise, outcomes), len(exercise.returns)
    notes = [f"It is right on all {len(outcomes)} test inputs." if len(outcomes) > 1 else "It is right."]
    got, right = outcomes[-1], _solve(exercise, outcomes[-1].case)
    form = evidence.describe_form(exercise, got, right)
    # One number in an array does no harm, but a column broadcasts against a flat array.
    if any(a.size > 1 and a.shape != shape for a, shape in zip(got.arrays, right.shapes, strict=True)):
        faults += form
    elif got.shapes != right.shapes:
        notes += [note.replace("Wrong", "A remark on its") for note in form]
    if faults:
        return "not right yet", ["The values are right.", *faults]
    for case, remark in exercise.remarks:
        if not call(answer, case, count).equals(call(solution, case, count)):
            notes.append(remark)
    return "passed", notes


def _explain_wrong_values(
    exercise: Exercise, function: Function, answer: Function, outcomes: list[Outcome], repair: bool
) -> tuple[list[str], list[Outcome]]:
    """What to say, and the failing call to show with it, if one is needed."""
    endless = isinstance(outcomes[-1].error, TimeoutError)
    # A pattern or a mistake is reported only if it holds on further cases too.
    more = [] if endless else call_each(answer, exercise.further_cases, len(exercise.returns))
    pairs = [(got, _solve(exercise, got.case)) for got in outcomes + more]
    failures = [(got, right) for got, right in pairs[: len(outcomes)] if not got.equals(right)]
    # A crash or a wrong shape says more than a wrong number does. Among equals, the smallest comes first.
    got, right = min(failures, key=lambda pair: (pair[0].error is None, pair[0].lines_up_with(pair[1])))

    asides = evidence.describe_side_effects(exercise, outcomes) + evidence.describe_lost_values(function)
    notes = name_mistakes(exercise, outcomes + more)
    if notes:
        form = evidence.describe_form(exercise, got, right) if got.lines_up_with(right) else []
        return notes + form + asides, [got] if got.error else []
    # An edit can steer round a variable that has no value yet, and leave it without one.
    unset = isinstance(got.error, UnboundLocalError)
    fix = find_repair(exercise, function, pairs) if repair and not unset else []
    if all(each.empty and each.error is None for each in outcomes):
        return [evidence.describe_no_result(function, got, always=True), *fix], []
    if got.error is None and got.empty:
        notes.append(evidence.describe_no_result(function, got, always=False))
    elif got.error is None:
        notes += evidence.describe_form(exercise, got, right)
    if not endless:
        briefly = time_limited(answer, getattr(function, "__module__", None))
        notes += describe_patterns(exercise, briefly, pairs)
    notes += asides + (fix or evidence.describe_globals(function))
    if got.error is not None:
        return [*notes, *evidence.describe_error(got.error), "Your function crashed:"], [got]
    notes = notes or ["Work the input below by hand, and `print` each step to see where yours departs."]
    return [*notes, "The smallest test input that it fails on:"], [got]


def _solve(exercise: Exercise, case: Case) -> Outcome:
    right = call(exercise.solution, case, len(exercise.returns))
    if len(right.arrays) != len(exercise.returns):
        raise ValueError(
            "The fault is in the exercise, not in your answer: its solution must return numbers or arrays, "
            "one for each name in `returns`."
        ) from right.error
    return right
