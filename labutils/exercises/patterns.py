"""What a wrong answer's results alone can show: which differ, by how much, and on which inputs."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations_with_replacement
from numbers import Real
from typing import Any

import numpy as np

from labutils.aliases import Array
from labutils.exercises.calls import Outcome, Pairs, call, close
from labutils.exercises.exercise import Case, Exercise, Function

FEWEST = 3  # cases that must show a pattern before it is reported
PLURALS = {"is": "are", "has": "have", "does": "do", "changes": "change", "lacks": "lack"}


def describe_patterns(exercise: Exercise, answer: Function, pairs: Pairs) -> list[str]:
    """Which results are right, and for each of the others the most telling fact about it."""
    count = len(exercise.returns)

    def rerun(case: Case, k: int | None = None) -> tuple[Outcome, Outcome]:
        got, right = call(answer, case, count), call(exercise.solution, case, count)
        return (got, right) if k is None else (got.part(k), right.part(k))

    repeats = [(got, call(answer, got.case, count)) for got, _ in pairs[:FEWEST] if not got.broke_down]
    if any(got.arrays and again.arrays and not again.equals(got) for got, again in repeats):
        return ["One input gives different results each time. Are they random, or left from an earlier call?"]
    if any(len(got.values) != count for got, _ in pairs):
        return [f"It {fact}." for fact in _when_right(exercise, rerun, pairs)][:1]
    names: dict[str, list[str]] = {}
    for k, name in enumerate(exercise.returns):
        facts = _facts(exercise, partial(rerun, k=k), [(got.part(k), right.part(k)) for got, right in pairs])
        names.setdefault(next(facts, "is wrong"), []).append(f"`{name}`" if count > 1 else "Your result")
    notes = []
    for fact, each in names.items():
        verb, _, rest = fact.partition(" ")
        notes.append(f"{' and '.join(each)} {PLURALS.get(verb, verb) if each[1:] else verb} {rest}.")
    return [note for note in notes if note != "Your result is wrong."]


def _facts(exercise: Exercise, rerun: Function, pairs: Pairs) -> Iterator[str]:
    if all(got.equals(right) for got, right in pairs):
        yield "is right"
    yield from _relations(exercise, pairs)
    yield from _when_right(exercise, rerun, pairs)
    yield from _dependence(exercise, rerun, pairs)


def _relations(exercise: Exercise, pairs: Pairs) -> Iterator[str]:
    """How one result's values follow from the right ones."""
    if not all(len(got.arrays) == 1 == len(right.arrays) for got, right in pairs):
        return
    results = [(got.arrays[0], right.arrays[0]) for got, right in pairs]
    if len({right.tobytes() for _, right in results}) < FEWEST:
        return
    if not all(got.lines_up_with(right) for got, right in pairs):
        for total in (np.sum, np.mean):
            if all(right.ndim == 0 and close(np.array(total(got)), right) for got, right in results):
                yield f"lacks only a last `np.{total.__name__}`"
        return
    mine, theirs = (np.concatenate(arrays, axis=None) for arrays in zip(*results, strict=True))
    if 4 * sum(got.broke_down for got, _ in pairs) > len(pairs):
        yield "can be NaN or infinite, as from a division by 0, a mean of nothing or a logarithm of 0 or less"
    if np.ptp(mine) < 1e-12:
        yield f"is {round(mine[0], 9):zg} on every input"
    forms = {"has the wrong sign": -theirs, "has lost its sign": abs(theirs), "is upside down": 1 / theirs}
    forms |= {"is the square of the right value": theirs**2, "is the root of the right value": theirs**0.5}
    forms |= {"is cut to whole numbers, as by `//` or an array of integers": np.trunc(theirs)}
    forms |= {
        f"is rounded to {digits} decimals. Leave it unrounded": theirs.round(digits) for digits in range(7)
    }
    forms |= {"is 1 too high": theirs + 1, "is 1 too low": theirs - 1}
    forms |= {"is capped at 1, but can be more": np.minimum(theirs, 1)}
    forms |= {"is never negative, but can be": np.maximum(theirs, 0)}
    forms |= {"is held between 0 and 1, but can lie outside": np.clip(theirs, 0, 1)}
    yield from (words for words, values in forms.items() if close(mine, values))

    for words, values in _factors(exercise, [right.case for _, right in pairs]):
        scaled = theirs * np.repeat(values, [right.size for _, right in results])
        if abs(factor := mine @ scaled / (scaled @ scaled)) > 1e-9 and close(mine, factor * scaled):
            yield "is `the right value" + f" * {factor:.4g}".removesuffix(" * 1") + f"{words}`"

    if np.abs(mine - theirs).max() <= 0.01 < np.median(abs(theirs)) / 10:
        yield "is within 0.01 of the right value on every input, but must be exact"
    hits = [np.isclose(got.ravel(), right.ravel()) for got, right in results]
    if sum(len(hit) > 2 for hit in hits) >= FEWEST:
        if np.concatenate(hits)[theirs > 0].all() and (theirs > 0).any():
            yield "is right wherever it should be positive, so look at the other entries"
        parts = {
            "all but the last": np.s_[:-1],
            "all but the first": np.s_[1:],
            "the first": np.s_[:1],
            "the last": np.s_[-1:],
        }
        if results[-1][1].ndim == 1:
            yield from (
                f"is right in {words} of its entries"
                for words, part in parts.items()
                if all(hit[part].all() for hit in hits)
            )


def _factors(exercise: Exercise, cases: list[Case]) -> Iterator[tuple[str, Array]]:
    """Products and ratios of the sizes and numbers in the cases, simplest first."""
    terms: dict[str, Array] = {}
    for name, values in zip(exercise.arguments, zip(*cases, strict=True), strict=False):
        if all(isinstance(value, Real) for value in values):
            terms[name] = np.array(values, dtype=float)
        elif all(isinstance(value, np.ndarray) and value.ndim for value in values):
            rows, columns = np.array([(len(value), value.shape[-1]) for value in values], dtype=float).T
            terms |= {f"len({name})": rows, f"{name}.shape[1]": columns, f"(len({name}) - 1)": rows - 1}
    powers = (
        {"": np.ones(len(cases))}
        | {f" * {a}": terms[a] for a in terms}
        | {f" / {a}": 1 / terms[a] for a in terms}
    )
    yield from ((a + b, powers[a] * powers[b]) for a, b in combinations_with_replacement(powers, 2))


def _dependence(exercise: Exercise, rerun: Function, pairs: Pairs) -> Iterator[str]:
    """The arguments that move only one of the learner's result and the solution's."""
    ignored, heeded = [], []
    for k, name in enumerate(exercise.arguments):
        moves = []
        for (got, right), (other, _) in zip(pairs, pairs[1:] + pairs[:1], strict=True):
            value = got.case[k]
            changed = (
                np.roll(value, 1) * (1.5 if value.dtype == float else 1)
                if isinstance(value, np.ndarray)
                else other.case[k]
            )
            mine, theirs = rerun(_with(got.case, k, changed))
            if all(each.arrays and not each.broke_down for each in (got, mine, theirs)):
                moves.append((not mine.equals(got), not theirs.equals(right)))
            if (True, True) in moves:
                break
        mine_moves, their_moves = np.reshape(moves, (-1, 2)).sum(axis=0)
        ignored += [f"`{name}`"] * bool(their_moves >= FEWEST and not mine_moves)
        heeded += [f"`{name}`"] * bool(mine_moves >= 2 * FEWEST and not their_moves)
    if ignored:
        yield f"does not change with {' or '.join(ignored)}, but should"
    if heeded:
        yield f"changes with {' and '.join(heeded)}, but should not"


def _when_right(exercise: Exercise, rerun: Function, pairs: Pairs) -> Iterator[str]:
    """The kinds of input on which the answer is always right."""
    right = np.array([got.equals(theirs) for got, theirs in pairs])
    failures = [pair for pair, hit in zip(pairs, right, strict=True) if not hit]
    relation = next(_relations(exercise, failures), "")
    otherwise = f"and otherwise the value {relation}" if relation else "so look at what differs otherwise"
    for words, test in exercise.situations.items():
        where = np.array([bool(test(*got.case)) for got, _ in pairs])
        by_luck = right[~where].mean() ** where.sum()
        if where.sum() >= FEWEST and right[where].all() and by_luck < 0.01:
            yield f"is right when {words}, {otherwise}"
    # A failing case is made special in one way and run again, so that nothing else can explain the change.
    for words, cases in _special_cases(exercise, [got.case for got, _ in failures]):
        again = [got.equals(theirs) for got, theirs in map(rerun, cases) if not theirs.broke_down]
        if len(again) >= FEWEST and all(again):
            yield f"is right when {words}, {otherwise}"


def _special_cases(exercise: Exercise, cases: list[Case]) -> Iterator[tuple[str, list[Case]]]:
    """The cases with one argument set to a special value that some case of the exercise has."""
    for k, name in enumerate(exercise.arguments):
        special: dict[str, Any] = {}
        for value in (case[k] for case in exercise.cases):
            if isinstance(value, Real | list) and value in (0, 1, []):
                special[str(value).removesuffix(".0") if isinstance(value, Real) else "empty"] = value
            elif getattr(value, "__name__", "_")[0].isalpha():
                special[f"`{value.__name__}`"] = value
        yield from (
            (f"`{name}` is {words}", [_with(case, k, value) for case in cases])
            for words, value in special.items()
        )
    if any(np.shape(case[0])[1:] == (1,) for case in exercise.cases):
        oblong = [case for case in cases if len(set(np.shape(case[0]))) == 2]
        narrow = [
            tuple(v[..., :1] if np.shape(v)[-1:] == np.shape(case[0])[1:] else v for v in case)
            for case in oblong
        ]
        yield f"`{exercise.arguments[0]}` has one column", narrow


def _with(case: Case, position: int, value: object) -> Case:
    return (*case[:position], value, *case[position + 1 :])
