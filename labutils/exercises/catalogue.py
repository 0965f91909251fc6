"""Every exercise that `check` knows by name."""

from labutils.exercises import costs, errors, follow_on, gradients, steps
from labutils.exercises.exercise import Exercise

EXERCISES: dict[str, Exercise] = (
    errors.EXERCISES | costs.EXERCISES | gradients.EXERCISES | steps.EXERCISES | follow_on.EXERCISES
)
