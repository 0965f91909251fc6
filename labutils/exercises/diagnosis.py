"""Find the listed mistakes that compute what a learner's function computes."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations

import numpy as np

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
    # A result that never varies would match several mistakes together by chance.
    results = zip(*(got.arrays for got in worked), strict=False)
    varied = all(len(np.unique(np.concatenate(arrays, axis=None))) > 1 for arrays in results)
    if not worked:
        return []

    readings: list[tuple[list[Outcome], list[str]]] = [(outcomes, [])]
    if 1 < (results_count := len(exercise.returns)) <= 3 and len(worked[0].values) == results_count:
        swapped = f"The results are swapped. Return `{', '.join(exercise.returns)}`, in that order."
        for order in list(permutations(range(results_count)))[1:]:
            readings.append(([got.part(*order) for got in outcomes], [swapped]))

    for count in range((MOST_AT_ONCE if varied or len(outcomes) == 1 else 1) + 1):
        accounts = [
            notes + [mistake.message for mistake in mistakes]
            for mistakes, wrong in _suspects(exercise, count)
            for notes in _readings_that_fit(wrong, readings, len(exercise.returns))
        ]
        if accounts:
            return [message for message in accounts[0] if all(message in other for other in accounts)]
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
    if isinstance(theirs.error, np.linalg.LinAlgError):
        return True  # a singular system gives a crash or any numbers at all, by how it is solved
    # `math.log(-1)` crashes where `np.log(-1)` gives NaN, but crashes of two kinds have two causes.
    same_kind = theirs.error is None or type(mine.error) is type(theirs.error)
    return mine.equals(theirs) or (mine.broke_down and theirs.broke_down and same_kind)
