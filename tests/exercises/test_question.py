import numpy as np
import pytest

from labutils import EXERCISES, Question, check
from labutils.exercises.catalogue import TOPICS
from labutils.exercises.catalogue.questions import LESSONS

QUESTION = Question(right="b", a="Too <small>.", b="Just so.", c="Too large.")


@pytest.mark.parametrize("answer", ["b", "B", " b)", "(b)", "b.", "**b.**", "'b'", "b\n"])
def test_the_right_letter_passes_however_it_is_written(answer, monkeypatch):
    monkeypatch.setitem(EXERCISES, "size", QUESTION)
    feedback = check("size", answer)
    assert feedback.passed
    assert feedback.message == "size: passed.\nJust so."


@pytest.mark.parametrize("letter", "ac")
def test_a_wrong_choice_gets_its_own_explanation_and_nothing_else(letter):
    feedback = check(QUESTION, letter)
    assert (feedback.verdict, feedback.notes) == ("not right yet", [QUESTION.choices[letter]])
    assert "<small>" not in feedback.as_html()


@pytest.mark.parametrize("answer", [..., None, "", " ", "..."])
def test_a_blank_is_not_attempted_yet(answer):
    assert check(QUESTION, answer).verdict == "not attempted yet"


@pytest.mark.parametrize("answer", ["d", "ab", "a, b", "b or c", 1, 0, ["b"], np.ones(3), len])
def test_what_is_not_offered_is_told_what_is(answer):
    feedback = check(QUESTION, answer)
    assert not feedback.passed
    assert "is not a choice" in feedback.message
    assert '`"a"`, `"b"`, `"c"`' in feedback.message


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"b": "."}, "two or more"),
        ({"a": ".", "b": ".", "d": "."}, "in order"),
        ({"a": ".", "b": ".", "c": " "}, "explanation"),
        ({"a": ".", "b": "."}, "right is 'c'"),
    ],
)
def test_a_faulty_question_is_refused(choices, words):
    with pytest.raises(ValueError, match=words):
        Question(right="c", **choices)


def test_its_mistakes_are_the_wrong_choices():
    assert [mistake.message for mistake in QUESTION.mistakes] == ["Too <small>.", "Too large."]


def test_no_name_is_used_twice():
    tables = [topic.EXERCISES for topic in TOPICS] + [lesson.QUESTIONS for lesson in LESSONS]
    assert sum(map(len, tables)) == len(EXERCISES)
