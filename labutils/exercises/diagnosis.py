"""Find the listed mistakes that compute what a learner's function computes."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import combinations

import numpy as np

from labutils.aliases import Array
from labutils.exercises.calls import Outcome, call
from labutils.exercises.exercise import Exercise, Function, Mistake

MOST_AT_ONCE = 3


def name_mistakes(exercise: Exercise, outcomes: list[Outcome]) -> list[str]:
    """The messages of the fewest mistakes that account for every outcome.

    Where several such accounts fit, the evidence singles out only what they all share.
    """
    # The largest case that gave numbers rules out nearly every suspect, so it is tried first.
    outcomes = outcomes[::-1]
    outcomes.sort(key=lambda got: got.broke_down)
    worked = [got for got in outcomes if got.arrays and not got.broke_down]
    if not worked:
        return []
    readings: list[tuple[list[Outcome], list[str]]] = [(outcomes, [])]
    if len(exercise.returns) == 2:
        readings.append(([got.swapped() for got in outcomes], [exercise.swapped_message]))

    # Several mistakes together can match by chance a result that never varies, or that came once only.
    results = zip(*(got.arrays for got in worked), strict=False)
    varied = all(len(np.unique(np.concatenate(arrays, axis=None))) > 1 for arrays in results)
    at_once = MOST_AT_ONCE if len(outcomes) == 1 or (varied and len(worked) > 1) else 1
    for count in range(at_once + 1):
        accounts = [
            notes + [mistake.message for mistake in mistakes]
            for mistakes, wrong in _suspects(exercise, count)
            for notes in _readings_that_fit(wrong, readings, len(exercise.returns))
        ]
        if accounts:
            return [message for message in accounts[0] if all(message in other for other in accounts)]
    return []


def name_symptom(exercise: Exercise, answer: Function) -> list[str]:
    """The message of the first symptom that the answer shows, if it shows any."""

    def flat(function: Function, *arguments: object) -> Array:
        outcome = call(function, arguments, len(exercise.returns))
        if outcome.broke_down:
            raise ValueError
        return np.concatenate(outcome.arrays, axis=None)

    for symptom in exercise.symptoms:
        with suppress(ValueError):  # a probe that breaks the answer proves nothing
            if message := symptom(partial(flat, answer), partial(flat, exercise.solution), exercise.cases):
                return [message]
    return []


def _suspects(exercise: Exercise, count: int) -> Iterator[tuple[tuple[Mistake, ...], Function]]:
    """Each way to make `count` of the listed mistakes together, and the function that results."""
    if count == 1:
        yield from (((mistake,), mistake.wrong) for mistake in exercise.mistakes if mistake.wrong)
    for mistakes in combinations([mistake for mistake in exercise.mistakes if mistake.parts], count):
        parts = {name: part for mistake in mistakes for name, part in mistake.parts.items()}
        if len(parts) == sum(len(mistake.parts) for mistake in mistakes):
            for solution in (exercise.solution, *exercise.also_right):
                yield mistakes, partial(solution, **parts)


def _readings_that_fit(
    wrong: Function, readings: list[tuple[list[Outcome], list[str]]], count: int
) -> list[list[str]]:
    for k, got in enumerate(readings[0][0]):
        theirs = call(wrong, got.case, count)
        readings = [(seen, notes) for seen, notes in readings if _alike(seen[k], theirs)]
        if not readings:
            break
    return [notes for _, notes in readings]


def _alike(mine: Outcome, theirs: Outcome) -> bool:
    return mine.equals(theirs) or (mine.broke_down and theirs.broke_down)
