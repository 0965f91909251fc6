"""Every exercise that `check` knows by name."""

from labutils.exercises.catalogue import costs, follow_on, gradients, squared_error, steps
from labutils.exercises.exercise import Exercise

EXERCISES: dict[str, Exercise] = (
    squared_error.EXERCISES | costs.EXERCISES | gradients.EXERCISES | steps.EXERCISES | follow_on.EXERCISES
)
