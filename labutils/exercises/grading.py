"""What an nbgrader test cell calls: `check` on hidden cases, ending in an error unless it passes."""

import io
from collections.abc import Collection
from contextlib import redirect_stderr
from copy import copy

import labutils
from labutils.exercises.borrowing import borrowed_functions
from labutils.exercises.calls import call
from labutils.exercises.checking import in_exercise_order, judge, look_up
from labutils.exercises.exercise import Exercise, Function
from labutils.exercises.feedback import Feedback
from labutils.exercises.question import Question

BUILDING_BLOCKS = {"sigmoid", "polynomial_features", "format_number"}
COSTS = {f"compute_{what}_{kind}_reg" for what in ("cost", "gradient") for kind in ("linear", "logistic")}
FITS = {"fit_linear", "fit_logistic", "fit_polynomial"}
SCALING = {"Scaler", "standardise"}


class NoMarks(AssertionError):
    """nbgrader gives a test cell its points unless the cell ends in an error."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # the feedback above it says why, and a traceback would bury that


def grade(
    exercise: str | Exercise | Question,
    answer: Function,
    seed: int | None = None,
    may_call: Collection[str] = (),
) -> None:
    """Show the feedback on an answer, and raise `NoMarks` unless it is right and is the learner's own work.

    With no `seed` this is the learner's trial: it uses the cases of `check`, and accepts any of a
    question's letters. A question's answer is a function that returns the letter.
    `may_call` names the functions of labutils that the answer is meant to build on.
    """
    found = look_up(exercise)
    name = exercise if isinstance(exercise, str) else getattr(answer, "__name__", "Your answer")
    with redirect_stderr(io.StringIO()):  # nbgrader takes anything on stderr for a failure
        if isinstance(found, Question):
            feedback = _grade_choice(name, found, answer, trial=seed is None)
        else:
            drawn = copy(found)
            drawn.cases = found.draw_cases(seed or 0)
            feedback = _grade_function(name, drawn, answer, may_call)
    feedback.show()
    if feedback.verdict not in ("passed", "answered"):
        raise NoMarks(f"No marks for {name}.")


def _grade_choice(name: str, question: Question, answer: Function, trial: bool) -> Feedback:
    got = call(answer, (), 1)
    if got.error is not None and not got.empty:
        note = f'Return the letter in quotes, as in `return "a"`. Your cell gave this error: {got.error}'
        return Feedback(name, "not right yet", [note])
    if got.empty:
        return Feedback(name, "not attempted yet", ['Return your letter, as in `return "a"`.'])
    letter = got.values[0]
    if trial and question.read(letter) in question.choices:
        return Feedback(name, "answered", ["It will be marked after you submit."])
    return question.judge(name, letter)


def _grade_function(name: str, exercise: Exercise, answer: Function, may_call: Collection[str]) -> Feedback:
    feedback = judge(name, exercise, answer)
    ordered = in_exercise_order(answer, exercise.arguments)
    if not feedback.passed or ordered is None:
        return feedback
    if borrowed := borrowed_functions(exercise, ordered, _allowed(exercise, may_call)):
        names = ", ".join(f"`{function}`" for function in borrowed)
        note = (
            f"The values are right, but they come from the course's own {names}. Write the formula yourself."
        )
        return Feedback(name, "not right yet", [note])
    return feedback


def _allowed(exercise: Exercise, may_call: Collection[str]) -> set[str]:
    """The functions of labutils that are a step towards this answer, and not the answer itself."""
    # An exercise that takes more than a cost's X, y, w, b and lambda_ asks for more than a cost or its slope.
    beyond_costs = exercise.arguments[:2] == ["X", "y"] and len(exercise.arguments) > 5
    steps = BUILDING_BLOCKS | (COSTS if beyond_costs else set())
    steps |= FITS | SCALING if FITS & set(may_call) else set()
    return {*may_call, *(step for step in steps if not _solves(exercise, getattr(labutils, step)))}


def _solves(exercise: Exercise, function: Function) -> bool:
    case, count = exercise.cases[-1], len(exercise.returns)
    return call(function, case, count).equals(call(exercise.solution, case, count))
