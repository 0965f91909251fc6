"""Find the listed mistakes that compute what a learner's function computes."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations

from labutils.exercises.calls import Outcome, call
from labutils.exercises.exercise import Exercise, Function, Mistake

MOST_AT_ONCE = 3


def name_mistakes(exercise: Exercise, outcomes: Sequence[Outcome]) -> list[str]:
    """The messages of the fewest mistakes that account for every outcome, if any do."""
    worked = sum(not outcome.broke_down for outcome in outcomes)
    if not worked:
        return []
    # A function that survives one case only could match several mistakes together by chance.
    at_once = 1 if worked == 1 < len(outcomes) else MOST_AT_ONCE
    readings: list[tuple[Sequence[Outcome], list[str]]] = [(outcomes, [])]
    if len(exercise.returns) == 2:
        readings.append(([outcome.swapped() for outcome in outcomes], [exercise.swapped_message]))

    # The largest case that gave numbers rules out nearly every suspect, so it is tried first.
    order_tried = sorted(range(len(outcomes)), key=lambda k: (outcomes[k].broke_down, -k))
    for mistakes, wrong in _suspects(exercise, at_once):
        possible = readings
        for k in order_tried:
            theirs = call(wrong, exercise.cases[k], len(exercise.returns))
            possible = [(seen, notes) for seen, notes in possible if _alike(seen[k], theirs, exercise)]
            if not possible:
                break
        else:
            return possible[0][1] + [mistake.message for mistake in mistakes]
    return []


def name_symptom(exercise: Exercise, function: Function) -> list[str]:
    """The message of the first symptom that the function shows, if it shows any."""

    def quietly(*arguments: object) -> object:
        outcome = call(function, arguments, len(exercise.returns))
        if outcome.broke_down or outcome.arrays is None:
            raise ArithmeticError
        return outcome.arrays if len(outcome.arrays) > 1 else outcome.arrays[0]

    for symptom in exercise.symptoms:
        with suppress(ArithmeticError):  # a probe that breaks the function proves nothing
            if symptom.test(quietly, exercise.solution, exercise.cases[-1]):
                return [symptom.message]
    return []


def _suspects(exercise: Exercise, at_once: int) -> Iterator[tuple[tuple[Mistake, ...], Function]]:
    """The solution itself, then each mistake, then those that can be made together."""
    yield (), exercise.solution
    for mistake in exercise.mistakes:
        yield (mistake,), mistake.wrong or partial(exercise.solution, **mistake.parts)
    for count in range(2, at_once + 1):
        for mistakes in combinations([mistake for mistake in exercise.mistakes if mistake.parts], count):
            parts = {name: part for mistake in mistakes for name, part in mistake.parts.items()}
            if len(parts) == sum(len(mistake.parts) for mistake in mistakes):
                yield mistakes, partial(exercise.solution, **parts)


def _alike(mine: Outcome, theirs: Outcome, exercise: Exercise) -> bool:
    return (mine.broke_down and theirs.broke_down) or mine.equals(theirs, exercise.tolerance)
