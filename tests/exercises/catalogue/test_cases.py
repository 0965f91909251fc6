"""The cases that each exercise draws are varied enough to fail every wrong answer that is tried."""

import inspect
import math

import pytest

from labutils import EXERCISES, Exercise, check
from tests.exercises.catalogue.edited_answers import RIGHT
from tests.exercises.catalogue.test_mistakes import CODED
from tests.exercises.catalogue.test_mistakes import RIGHT as ANSWERS
from tests.exercises.mutants import survivors


@pytest.mark.parametrize("name", [name for name in CODED if inspect.isfunction(CODED[name].solution)])
def test_every_mutant_of_the_catalogues_solution_fails(name):
    solution = CODED[name].solution
    assert survivors(CODED[name], inspect.getsource(solution), solution.__name__, solution.__globals__) == []


@pytest.mark.parametrize("name", RIGHT)
def test_every_mutant_of_an_answer_with_loops_fails(name):
    assert survivors(EXERCISES[name], RIGHT[name], "answer", {"math": math}) == []


@pytest.mark.parametrize("name", CODED)
def test_a_seed_fixes_the_cases_and_every_argument_varies(name):
    exercise = CODED[name]
    assert repr(exercise.draw_cases(1)) == repr(exercise.draw_cases(1)) != repr(exercise.draw_cases(2))
    assert all(len(set(map(repr, values))) > 1 for values in zip(*exercise.cases, strict=True))


@pytest.mark.parametrize("name", ANSWERS)
def test_a_right_answer_passes_on_any_seed(name):
    exercise = CODED[name]
    cases = [case for seed in range(1, 11) for case in exercise.draw_cases(seed)]
    assert check(Exercise(exercise.solution, cases, returns=exercise.returns), ANSWERS[name]).passed


@pytest.mark.parametrize("seed", range(5))
def test_the_next_feature_is_first_last_and_between(seed):
    exercise = CODED["next_feature"]
    places = {
        exercise.solution(X, y, chosen) / (X.shape[1] - 1) for X, y, chosen in exercise.draw_cases(seed)
    }
    assert places > {0, 1}


def test_cases_that_are_too_alike_leave_survivors():
    def draw(rng):
        yield rng.normal(), 1.0 if rng.bit_generator.seed_seq.entropy == 0 else rng.normal()

    source = "def answer(x, scale):\n    while scale is None: pass\n    return x * scale"
    assert "scale ignored" in survivors(Exercise(lambda x, scale: x * scale, draw), source, "answer", {})
