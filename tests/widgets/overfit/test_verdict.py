"""What must hold of the verdict on any data."""

from collections import Counter

import numpy as np
import pytest

import labutils as lab
from labutils.widgets.overfit.fits import LAMBDAS
from labutils.widgets.overfit.samples import NAMES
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


@pytest.mark.parametrize(
    ("kind", "seed"), [*(("regression", s) for s in range(40)), *(("classification", s) for s in range(10))]
)
def test_verdicts_are_in_order_and_their_advice_helps(kind, seed):
    fits = generated(kind, seed)._fits
    verdicts, errors = fits.verdicts, fits.landscape(LAMBDAS)
    table = np.array([[verdicts.at(i, j) for j in range(len(LAMBDAS))] for i in range(len(errors))])
    ranks = np.vectorize(RANK.get)(table)
    assert (np.diff(ranks, axis=1) >= 0).all()
    assert ranks.flat[errors.argmin()] == 1
    assert 2 not in ranks[(ranks == 1).any(axis=1).argmax() :, 0], "no underfit at λ = 0 above a good degree"
    assert "overfitting" not in table[:, -1]
    assert errors[table == "good fit"].max(initial=0) < verdicts.constant
    for (i, j), error in np.ndenumerate(errors):
        moves = {"raise λ": errors[i, j:], "lower λ": errors[i, : j + 1]}
        moves |= {"raise the degree": errors[i:, j], "lower the degree": errors[: i + 1, j]}
        advice = verdicts.advice(i, j, has_lambda=True)
        assert all(reached.min() < error for move, reached in moves.items() if move in advice)
        assert "λ" not in verdicts.advice(i, j, has_lambda=False)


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
def test_a_wild_fit_never_underfits_and_a_flat_one_never_overfits(sample):
    wild_fits = 0
    for seed in range(12):
        verdicts = OverfitState(True, seed=seed, **sample)._fits.verdicts
        best_degree = verdicts.errors.min(axis=1).argmin()
        for (i, j), error in np.ndenumerate(verdicts.errors):
            unexplained = verdicts.train_errors[i, j] / verdicts.train_errors[0, -1]
            if error > 2 * verdicts.constant and unexplained < 0.8 and i != best_degree:
                wild_fits += 1
                assert verdicts.at(i, j) == "overfitting", (seed, i, j)
            if unexplained > 0.97:
                assert verdicts.at(i, j) != "overfitting", (seed, i, j)
    assert wild_fits > 100
