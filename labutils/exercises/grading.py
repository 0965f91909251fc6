"""What an nbgrader test cell calls: `check` on hidden cases, ending in an error unless it passes."""

import io
from collections.abc import Collection
from contextlib import redirect_stderr
from copy import copy

from labutils.display.hook import set_display
from labutils.exercises.borrowing import borrowed_functions
from labutils.exercises.calls import call
from labutils.exercises.checking import judge, look_up
from labutils.exercises.exercise import Exercise, Function
from labutils.exercises.feedback import Feedback
from labutils.exercises.own_code import in_exercise_order
from labutils.exercises.question import Question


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
    `may_call` names functions of labutils that would otherwise count as doing the answer's work.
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
    if borrowed := sorted(borrowed_functions(name, exercise, ordered) - set(may_call)):
        names = ", ".join(f"`{function}`" for function in borrowed)
        note = f"The values are right, but your code calls the course's {names}. Write the formula yourself."
        return Feedback(name, "not right yet", [note])
    return feedback


def show_only_feedback() -> None:
    """From now on, draw no plot or widget. The code that makes them still runs."""
    from IPython.display import display

    def show(shown: object) -> None:
        if isinstance(shown, Feedback):
            display({"text/plain": shown.message, "text/html": shown.as_html()}, raw=True)

    set_display(show)
