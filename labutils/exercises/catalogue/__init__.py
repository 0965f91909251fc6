"""Every exercise that `check` knows by name. Each topic's file has an `EXERCISES` of its own."""

from labutils.exercises.catalogue import (
    costs,
    descent,
    features,
    gradients,
    model_selection,
    normal_equation,
    squared_error,
)
from labutils.exercises.exercise import Exercise

TOPICS = [squared_error, costs, gradients, descent, normal_equation, model_selection, features]
EXERCISES: dict[str, Exercise] = {name: task for topic in TOPICS for name, task in topic.EXERCISES.items()}
