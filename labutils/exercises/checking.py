"""`check`: run a learner's function on an exercise's cases, and say how it did."""

import inspect
import reprlib
import warnings
from difflib import get_close_matches
from types import EllipsisType

import numpy as np

from labutils.exercises.calls import Outcome, call
from labutils.exercises.catalogue import EXERCISES
from labutils.exercises.diagnosis import name_mistakes, name_symptom
from labutils.exercises.evidence import describe_call, describe_form, describe_globals, describe_side_effects
from labutils.exercises.exercise import Case, Exercise, Function
from labutils.exercises.feedback import Feedback, Verdict
from labutils.exercises.question import Question


def check(exercise: str | Exercise | Question, function: Function | str | EllipsisType | None) -> Feedback:
    """Test `function` as an answer to an exercise, and show what is right or wrong with it.

    `exercise` is a name such as "linear_cost", or an `Exercise` or `Question` of your own.
    For a question, give a letter in place of the function. The result has `.passed` and `.message`.
    """
    found = look_up(exercise)
    name = exercise if isinstance(exercise, str) else getattr(function, "__name__", "Your answer")
    feedback = found.judge(name, function) if isinstance(found, Question) else judge(name, found, function)
    feedback.show()
    return feedback


def judge(name: str, exercise: Exercise, function: object) -> Feedback:
    if not callable(function):
        raise TypeError(
            f"check needs the function itself, but it got {reprlib.repr(function)}. "
            "Write the function's name with no brackets after it."
        )
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        return _judge_function(name, exercise, function)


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


def _judge_function(name: str, exercise: Exercise, function: Function) -> Feedback:
    answer = in_exercise_order(function, exercise.arguments)
    if answer is None:
        note = f"Your function must take the arguments `({', '.join(exercise.arguments)})`."
        return Feedback(name, "not right yet", [note])

    outcomes = [call(answer, case, len(exercise.returns)) for case in exercise.cases]
    shown: list[Outcome] = []
    if all(got.empty for got in outcomes):
        verdict, notes = _judge_no_result(outcomes)
    elif solution := _solution_matched(exercise, outcomes):
        verdict, notes = _judge_right_values(exercise, solution, answer, outcomes)
    else:
        verdict = "not right yet"
        notes, shown = _explain_wrong_values(exercise, function, answer, outcomes)

    printing = [got for got in outcomes if got.printed]
    if printing and not shown:
        notes.append("What it printed, for one input:")
    if not any(got.printed for got in shown):
        shown += printing[:1]
    details = [describe_call(exercise, function, got, _solve(exercise, got.case)) for got in shown]
    return Feedback(name, verdict, notes, "\n\n".join(details))


def _judge_no_result(outcomes: list[Outcome]) -> tuple[Verdict, list[str]]:
    if any(got.printed for got in outcomes):
        return "not right yet", ["Your function prints, but returns nothing. End it with `return`."]
    return "not attempted yet", ["Write the function's body, end it with `return`, and run this cell again."]


def _solution_matched(exercise: Exercise, outcomes: list[Outcome]) -> Function | None:
    for solution in (exercise.solution, *exercise.also_right):
        if all(got.equals(call(solution, got.case, len(exercise.returns))) for got in outcomes):
            return solution
    return None


def _judge_right_values(
    exercise: Exercise, solution: Function, answer: Function, outcomes: list[Outcome]
) -> tuple[Verdict, list[str]]:
    faults, count = describe_side_effects(exercise, outcomes), len(exercise.returns)
    notes = [f"It is right on all {len(outcomes)} test inputs." if len(outcomes) > 1 else "It is right."]
    got, right = outcomes[-1], _solve(exercise, outcomes[-1].case)
    # One number in an array does no harm, but a column broadcasts against a flat array.
    if any(
        array.size > 1 and array.shape != shape for array, shape in zip(got.arrays, right.shapes, strict=True)
    ):
        faults += describe_form(exercise, got, right)
    elif got.shapes != right.shapes:
        notes += [note.replace("Wrong", "A remark on its") for note in describe_form(exercise, got, right)]
    if faults:
        return "not right yet", ["The values are right.", *faults]
    for case, remark in exercise.remarks:
        if not call(answer, case, count).equals(call(solution, case, count)):
            notes.append(remark)
    return "passed", notes


def _explain_wrong_values(
    exercise: Exercise, function: Function, answer: Function, outcomes: list[Outcome]
) -> tuple[list[str], list[Outcome]]:
    """What to say, and the failing call to show with it, if one is needed."""
    pairs = [(got, _solve(exercise, got.case)) for got in outcomes]
    failures = [(got, right) for got, right in pairs if not got.equals(right)]
    # A crash or a wrong shape says more than a wrong number does. Among equals, the smallest comes first.
    got, right = min(failures, key=lambda pair: (pair[0].error is None, pair[0].lines_up_with(pair[1])))
    side_effects = describe_side_effects(exercise, outcomes)
    mistakes = name_mistakes(exercise, outcomes)
    if got.error is not None:
        lead = [] if mistakes else [*describe_globals(function), "Your function crashed:"]
        return mistakes + side_effects + lead, [got]
    form = describe_form(exercise, got, right)
    if mistakes:
        return mistakes + (form if got.lines_up_with(right) else []) + side_effects, []
    clues = describe_globals(function) or (name_symptom(exercise, answer) if got.lines_up_with(right) else [])
    return [*form, *clues, *side_effects, "The smallest test input that it fails on:"], [got]


def _solve(exercise: Exercise, case: Case) -> Outcome:
    right = call(exercise.solution, case, len(exercise.returns))
    if len(right.arrays) != len(exercise.returns):
        raise ValueError(
            "The fault is in the exercise, not in your answer: its solution must return numbers or arrays, "
            "one for each name in `returns`."
        ) from right.error
    return right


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
