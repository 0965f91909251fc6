"""The exercises of lessons 05 to 09."""

from labutils.exercises.exercise import Exercise

EXERCISES: dict[str, Exercise] = {}
