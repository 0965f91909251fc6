"""Right answers pass, each listed mistake is named, and nothing else is taken for one."""

import numpy as np
import pytest

from labutils import check
from labutils.exercises.catalogue import TOPICS
from labutils.exercises.checking import judge
from tests.exercises.catalogue import built_answers, edited_answers
from tests.exercises.catalogue.edited_answers import edited, findings

RIGHT = {name: edited(name) for name in edited_answers.RIGHT} | built_answers.RIGHT
WRONG = [
    *[
        (name, words, edited(name, *edits))
        for name, rows in edited_answers.WRONG.items()
        for words, *edits in rows
    ],
    *[(name, words, answer) for name, rows in built_answers.WRONG.items() for words, answer in rows.items()],
]
CODED = {name: exercise for topic in TOPICS for name, exercise in topic.EXERCISES.items()}


@pytest.mark.parametrize("name", RIGHT)
def test_an_independent_right_answer_passes(name):
    feedback = check(name, RIGHT[name])
    assert feedback.passed, feedback.message


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("variance", lambda fits: np.cov(fits.T).diagonal().mean()),
        ("scale_new_rows", lambda train, new: (new - train.mean(0)) / train.std(0, ddof=1)),
        ("penalty_rows", built_answers.stacking(lambda *given: -built_answers.root_rows(*given))),
    ],
)
def test_a_choice_that_the_task_leaves_open_passes(name, answer):
    assert check(name, answer).passed


def test_a_mistake_is_named_with_either_ddof():
    assert "standard deviation" in check("variance", lambda fits: fits.std(0, ddof=1).mean()).message


@pytest.mark.parametrize(("name", "words", "answer"), WRONG, ids=[f"{row[0]}: {row[1]}" for row in WRONG])
def test_a_wrong_answer_draws_its_own_message_and_no_other(name, words, answer):
    feedback = check(name, answer)
    assert not feedback.passed
    (finding,) = findings(feedback)
    assert words in finding


@pytest.mark.parametrize("name", CODED)
def test_the_cases_single_out_every_listed_mistake(name):
    exercise = CODED[name]
    for mistake in exercise.mistakes:

        def answer(*arguments, mistake=mistake):
            return (mistake.wrong or exercise.solution)(*arguments, **mistake.parts)

        assert findings(check(name, answer)) == [mistake.message]


@pytest.mark.parametrize("name", CODED)
@pytest.mark.parametrize("value", [0.0, np.nan])
def test_a_constant_is_taken_for_no_mistake(name, value):
    exercise = CODED[name]

    def answer(*arguments):
        right = exercise.solution(*arguments)
        several = len(exercise.returns) > 1
        return (
            [np.full(np.shape(part), value) for part in right] if several else np.full(np.shape(right), value)
        )

    feedback = judge(name, exercise, answer)
    assert not feedback.passed
    assert not {mistake.message for mistake in exercise.mistakes} & set(feedback.notes)
