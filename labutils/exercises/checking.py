"""`check`: run a learner's function on an exercise's cases, and say how it did."""

import inspect
import reprlib
from difflib import get_close_matches

from labutils.exercises.calls import Outcome, call
from labutils.exercises.catalogue import EXERCISES
from labutils.exercises.diagnosis import name_mistakes, name_symptom
from labutils.exercises.evidence import describe_call, describe_form, describe_globals
from labutils.exercises.exercise import Case, Exercise, Function
from labutils.exercises.feedback import Feedback


def check(exercise: str | Exercise, function: Function) -> Feedback:
    """Test `function` as an answer to an exercise, and show what is right or wrong with it.

    `exercise` is a name such as "linear_cost", or an `Exercise` of your own.
    The result has `.passed` and `.message`.
    """
    found = exercise if isinstance(exercise, Exercise) else _look_up(exercise)
    if not callable(function):
        raise TypeError(
            f"check needs the function itself, but it got {reprlib.repr(function)}. "
            "Write the function's name with no brackets after it."
        )
    name = exercise if isinstance(exercise, str) else getattr(function, "__name__", "Your function")
    feedback = _judge(name, found, function)
    feedback.show()
    return feedback


def _look_up(name: str) -> Exercise:
    names = ", ".join(EXERCISES)
    if not isinstance(name, str):
        raise TypeError(f"check takes the exercise's name first, then your function. The names are {names}.")
    if name not in EXERCISES:
        guess = "".join(f" Did you mean {close!r}?" for close in get_close_matches(name, EXERCISES, n=1))
        raise ValueError(f"There is no exercise called {name!r}.{guess} Choose from {names}.")
    return EXERCISES[name]


def _judge(name: str, exercise: Exercise, function: Function) -> Feedback:
    answer, count = _in_exercise_order(function, exercise.arguments), len(exercise.returns)
    if answer is None:
        note = f"Your function must take the arguments `({', '.join(exercise.arguments)})`."
        return Feedback(name, "not right yet", [note])

    outcomes = [call(answer, case, count) for case in exercise.cases]
    if all(outcome.empty for outcome in outcomes):
        if any(outcome.printed for outcome in outcomes):
            note = "Your function prints, but returns nothing. End it with `return` instead of `print`."
            return Feedback(name, "not right yet", [note])
        note = "Write the function's body, end it with `return`, and run this cell again."
        return Feedback(name, "not attempted yet", [note])

    changed = sorted({k for outcome in outcomes for k in outcome.modified})
    side_effects = [
        f"Your function modifies its argument `{exercise.arguments[k]}`, so the caller's changes too. "
        "Operators such as `-=`, and assigning to an entry, work in place: build a new array instead."
        for k in changed
    ]
    failures = [
        (case, got, right)
        for case, got in zip(exercise.cases, outcomes, strict=True)
        if not got.equals(right := _solve(exercise, case), exercise.tolerance)
    ]
    if not failures and side_effects:
        return Feedback(name, "not right yet", ["The values are right.", *side_effects])
    if not failures:
        notes = [f"It is right on all {len(outcomes)} test inputs." if len(outcomes) > 1 else "It is right."]
        for case in exercise.hard_cases:
            if not call(answer, case, count).equals(_solve(exercise, case), exercise.tolerance):
                return Feedback(name, "passed", [*notes, exercise.remark])
        return Feedback(name, "passed", notes)

    # A crash or a wrong shape says more than a wrong number does. Among equals, the smallest comes first.
    case, got, right = min(failures, key=lambda f: (f[1].error is None, f[1].shapes == f[2].shapes))
    details = describe_call(exercise, function, case, got, right)
    if notes := name_mistakes(exercise, outcomes):
        return Feedback(name, "not right yet", notes + side_effects, details if got.error else "")
    if got.error is not None:
        notes, lead = describe_globals(function), "Your function crashed:"
    else:
        notes = (
            describe_form(exercise, got, right)
            or describe_globals(function)
            or name_symptom(exercise, answer)
        )
        lead = "The smallest test input that it fails on:"
    return Feedback(name, "not right yet", [*notes, *side_effects, lead], details)


def _solve(exercise: Exercise, case: Case) -> Outcome:
    right = call(exercise.solution, case, len(exercise.returns))
    if right.arrays is None or len(right.arrays) != len(exercise.returns):
        raise ValueError(
            "The fault is in the exercise, not in your answer: its solution must return numbers or arrays, "
            "one for each name in `returns`."
        ) from right.error
    return right


def _in_exercise_order(function: Function, names: list[str]) -> Function | None:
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
