"""Every exercise and question that `check` knows by name. Each topic's file has an `EXERCISES` of its own."""

from labutils.exercises.catalogue import (
    break_even,
    chain_rule,
    costs,
    descent,
    descent_loop,
    features,
    gradients,
    honest_validation,
    leakage,
    model_selection,
    nearest_neighbour,
    networks,
    normal_equation,
    pipeline_search,
    pooling,
    scikit_learn,
    shrinkage,
    squared_error,
    thresholds,
)
from labutils.exercises.catalogue.questions import QUESTIONS
from labutils.exercises.exercise import Exercise
from labutils.exercises.question import Question

TOPICS = [
    squared_error,
    nearest_neighbour,
    costs,
    break_even,
    gradients,
    honest_validation,
    chain_rule,
    descent,
    descent_loop,
    normal_equation,
    pooling,
    model_selection,
    leakage,
    shrinkage,
    features,
    thresholds,
    scikit_learn,
    pipeline_search,
    networks,
]
EXERCISES: dict[str, Exercise | Question] = {
    **{name: exercise for topic in TOPICS for name, exercise in topic.EXERCISES.items()},
    **QUESTIONS,
}
