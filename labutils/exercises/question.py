"""A multiple-choice question. Its text is in the lesson, and its explanations are here."""

import reprlib
from string import ascii_lowercase, whitespace

from labutils.exercises.exercise import Mistake
from labutils.exercises.feedback import Feedback


class Question:
    """`Question(right="b", a="Why not.", b="Why.")` has an explanation for each choice, lettered from a."""

    def __init__(self, *, right: str, **choices: str) -> None:
        if len(choices) < 2 or list(choices) != list(ascii_lowercase[: len(choices)]):
            raise ValueError('A Question needs two or more choices, lettered in order: a="...", b="...".')
        if not all(isinstance(text, str) and text.strip() for text in choices.values()):
            raise ValueError("Every choice needs an explanation, as text.")
        if right not in choices:
            raise ValueError(f"right is {right!r}, but the choices are {', '.join(choices)}.")
        self.right, self.choices = right, choices

    @property
    def mistakes(self) -> list[Mistake]:
        """The wrong choices, so that every entry of `EXERCISES` can list its mistakes."""
        return [Mistake(text, choice=letter) for letter, text in self.choices.items() if letter != self.right]

    @staticmethod
    def read(answer: object) -> str | None:
        """The letter that an answer such as " B)" stands for."""
        return answer.strip(whitespace + "()[].:*'\"").lower() if isinstance(answer, str) else None

    def judge(self, name: str, answer: object) -> Feedback:
        letter = self.read(answer)
        offered = ", ".join(f'`"{choice}"`' for choice in self.choices)
        if answer is ... or answer is None or letter == "":
            return Feedback(
                name, "not attempted yet", [f"Answer with one of {offered}, and run this cell again."]
            )
        if letter not in self.choices:
            note = f"{reprlib.repr(answer)} is not a choice. Give one letter, in quotes: one of {offered}."
            return Feedback(name, "not right yet", [note])
        return Feedback(name, "passed" if letter == self.right else "not right yet", [self.choices[letter]])
