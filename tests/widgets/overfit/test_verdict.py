"""What must hold of the verdict on any data."""

import re
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest

import labutils as lab
from labutils.widgets.data_fit.samples import NAMES
from labutils.widgets.overfit.fits import LAMBDAS
from labutils.widgets.overfit.state import OverfitState

RANK = {"overfitting": 0, "good fit": 1, "can't tell": 1, "underfitting": 2}
SEEDS = range(100, 130)


def scattered(slope, rows, seed):
    x, noise = np.random.default_rng(seed).normal(size=(2, rows))
    return x, slope * x + noise


def generated(kind, seed):
    """A widget with any data set, size, noise and edits."""
    random = np.random.default_rng(seed)
    state = OverfitState(True, data=NAMES[kind][seed % 5], seed=seed, penalty="l1" if seed % 3 == 2 else "l2")
    state.act("m", int(random.choice([8, 20, 60, 200] if kind == "regression" else [20, 60, 150])))
    state.act("noise", random.choice([0, 0.1, 0.3, 1]))
    main = state.scene.panels[0]
    for _ in range(random.integers(4)):
        state.act("new_class", random.integers(2))
        state.act("add", {"at": [random.uniform(axis.low, axis.high) for axis in (main.x, main.y)]})
    return state


@cache
def generated_fits(kind, seed):
    return generated(kind, seed)._fits


@pytest.mark.parametrize(
    ("kind", "seed"), [*(("regression", s) for s in range(40)), *(("classification", s) for s in range(10))]
)
@pytest.mark.parametrize("lambdas", [LAMBDAS, (0.0,)], ids=["both sliders", "degree alone"])
def test_verdicts_run_one_way_along_each_slider_and_their_advice_helps(kind, seed, lambdas):
    verdicts = generated_fits(kind, seed).verdicts(lambdas)
    errors = verdicts.errors
    table, advice = np.transpose(
        [[verdicts.at(i, j) for j in range(len(lambdas))] for i in range(len(errors))], (2, 0, 1)
    )
    ranks = np.vectorize(RANK.get)(table)
    assert (np.diff(ranks, axis=1) >= 0).all()
    assert (np.diff(ranks, axis=0) <= 0).all()
    assert ranks.flat[errors.argmin()] == 1
    assert "overfitting" not in table[:, -1] or len(lambdas) == 1
    assert errors[table == "good fit"].max(initial=0) < verdicts.constant
    for (i, j), error in np.ndenumerate(errors):
        moves = {"raise λ": errors[i, j:], "lower λ": errors[i, j::-1]}
        moves |= {"raise the degree": errors[i:, j], "lower the degree": errors[i::-1, j]}
        for way in (way for move, way in moves.items() if move in advice[i, j]):
            assert way.min() < 0.9 * error
            assert way[: np.argmax(way < 0.9 * error)].max() <= 1.1 * error
        if named := re.search(r"try degree (\d+)", advice[i, j]):
            assert errors[int(named[1]) - 1].min() < error
        assert len(lambdas) > 1 or "λ" not in advice[i, j]


@pytest.mark.parametrize("seed", range(6))
def test_lambdas_between_the_stops_keep_the_order(seed):
    state, ranks = generated("regression", seed), []
    state.degree = 9
    for state.lambda_ in np.geomspace(1e-10, 1e12, 150):
        ranks.append(RANK[state.verdict])
    assert ranks == sorted(ranks)


def tally(data, degree, **arguments):
    return Counter(
        OverfitState(data=data(seed), seed=seed, degree=degree, **arguments).verdict for seed in SEEDS
    )


def test_the_plain_cases_are_called():
    assert tally(lambda _: "wave", 1) == {"underfitting": 30}
    assert tally(lambda _: "wave", 4)["good fit"] >= 26
    assert tally(lambda _: "wave", 15) == {"overfitting": 30}
    assert tally(lambda _: "cars", 1)["overfitting"] <= 1
    assert tally(lambda _: "wave", 9, edits={"added": [(0.75, 3.5)]})["underfitting"] == 0


def test_a_true_line_is_seldom_called_wrong_and_a_wild_fit_to_it_never_underfits():
    found = tally(lambda seed: scattered(1.5, 30, seed), 1)
    assert found["overfitting"] + found["underfitting"] <= 3
    assert tally(lambda seed: scattered(0.5, 200, seed), 12)["underfitting"] == 0


def test_noise_alone_is_not_a_good_fit():
    assert tally(lambda seed: scattered(0, 400, seed), 1)["can't tell"] >= 28


def test_it_says_when_the_best_explains_little_or_the_rows_are_few():
    weak, few = (OverfitState(data=scattered(*shape, seed=0)) for shape in ((0.42, 3000), (3, 30)))
    assert (weak.verdict, few.verdict) == ("good fit", "good fit")
    assert "explains little" in weak.advice
    assert "Only 9 validation points" in few.advice


@pytest.mark.parametrize(
    ("data", "words"), [(([1, 2], [3, 5]), "too few"), ((np.ones(30), np.arange(30)), "than a constant")]
)
def test_learning_nothing_is_not_a_good_fit(data, words):
    example = lab.overfit_example(True, data=data)
    assert example.verdict == "can't tell"
    assert words in example.advice


def test_a_near_perfect_fit_to_easy_data_is_good():
    X = np.random.default_rng(0).normal(size=(100, 2)) + 8 * (labels := np.arange(100) >= 50)[:, None]
    x = np.linspace(0, 1, 60)
    assert lab.overfit_example(data=(X, labels), degree=1, lambda_=1).verdict == "good fit"
    assert lab.overfit_example(data=(x, np.sin(6 * x)), degree=7).verdict == "good fit"
    assert lab.overfit_example(data=(x, np.full(60, 0.7))).verdict == "good fit"


@pytest.mark.parametrize("sample", [{"m": 10}, {"data": "arch", "m": 10}, {"data": "cars"}], ids=str)
def test_a_curve_that_leaves_the_plot_never_underfits_and_a_flat_one_never_overfits(sample):
    wild_fits = 0
    for seed in range(8):
        state = OverfitState(True, seed=seed, **sample)
        frame, known = state.scene.panels[0].y, np.append(state.X, state._fits.validation.X)
        x = np.linspace(known.min(), known.max(), 200)
        for state.degree, state.lambda_ in product(range(2, 16), LAMBDAS[::3]):
            curve = state.model.predict(x)
            if curve.min() < frame.low or curve.max() > frame.high:
                wild_fits += 1
                assert state.verdict != "underfitting", (seed, state)
            if np.ptp(curve) < 0.02 * np.ptp(state.y):
                assert state.verdict != "overfitting", (seed, state)
    assert wild_fits > 100


def test_a_fit_far_worse_than_a_constant_is_not_told_to_lower_lambda():
    state = OverfitState(True, data="cars", seed=4, degree=15, lambda_=1800)
    assert (state.verdict, "lower λ" in state.advice) == ("overfitting", False)


@pytest.mark.parametrize("seed", [2, 10, 12])
def test_with_no_lambda_slider_the_best_degree_is_good(seed):
    assert OverfitState(data="bend", seed=seed, degree=2).verdict == "good fit"


@pytest.mark.parametrize("regularize", [False, True])
def test_a_line_through_noise_does_not_overfit_and_a_parabola_through_three_points_is_not_good(regularize):
    for rows in (20, 60, 200):
        assert not tally(lambda seed, rows=rows: scattered(0, rows, seed), 1, regularize=regularize)[
            "overfitting"
        ]
    assert not tally(lambda _: "arch", 2, m=3, regularize=regularize)["good fit"]


def test_a_flat_line_underfits_a_weak_pattern_that_many_rows_make_plain():
    assert tally(lambda seed: scattered(0.42, 3000, seed), 1, lambda_=1e10) == {"underfitting": 30}
