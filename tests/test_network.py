"""The network's slopes against finite differences, and its runs against scikit-learn's MLP."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neural_network import MLPClassifier, MLPRegressor

import labutils as lab
from labutils.network import cost, dropout_mask, gradient

BEND, WAVE = lab.make_data("bend", 40), lab.make_data("wave")


@pytest.mark.parametrize("seed", range(12))
def test_the_gradient_is_the_slope_of_the_cost(seed):
    rng = np.random.default_rng(seed)
    hidden, m = rng.integers(1, 5, seed % 4), int(rng.integers(2, 9))
    y = np.arange(m) % 2 if seed % 3 else rng.normal(size=m)
    run = lab.NetworkTrainer(rng.normal(size=(m, rng.integers(1, 4))), y, hidden, seed=seed)
    masks = [dropout_mask(rng.random((m, units)), 0.3) for units in hidden if seed > 5]
    problem = run.layers, run.X, run.y, run.kind, rng.choice([0, 0.7, 5]), masks

    expected = []
    for j, value in enumerate(run.parameters.copy()):
        ends = []
        for run.parameters[j] in (value + 1e-6, value - 1e-6, value):
            ends.append(cost(*problem))
        expected.append((ends[0] - ends[1]) / 2e-6)
    slopes = [part.ravel() for pair in gradient(*problem) for part in pair]
    assert_allclose(np.concatenate(slopes), expected, atol=1e-7)


@pytest.mark.parametrize("data", [BEND, WAVE], ids=["classes", "amounts"])
@pytest.mark.parametrize(("hidden", "lambda_"), [((), 3), ((7,), 0), ((8, 5), 0.5), ((4, 6, 3), 0.1)])
def test_from_the_same_start_it_takes_the_steps_of_scikit_learn(data, hidden, lambda_):
    X, y = lab.standardise(data.X), data.y if data is BEND else lab.standardise(data.y)
    run = lab.NetworkTrainer(X, y, hidden, lambda_)
    peer = (MLPClassifier if data is BEND else MLPRegressor)(
        hidden_layer_sizes=hidden, alpha=lambda_, learning_rate_init=0.01, max_iter=1, warm_start=True
    )
    with pytest.warns(match="Maximum iterations"):
        peer.fit(X, y)  # which makes the arrays for our starting weights
    peer.coefs_, peer.intercepts_ = (
        [part.copy() for part in parts] for parts in zip(*run.layers, strict=True)
    )
    with pytest.warns(match="Maximum iterations"):
        peer.set_params(max_iter=80, n_iter_no_change=100).fit(X, y)

    network = run.train(80)
    if data is BEND:
        assert_allclose(network.predict_proba(X), peer.predict_proba(X)[:, 1], atol=1e-7)
    assert_allclose(network.predict(X), peer.predict(X), atol=1e-7)


def test_with_no_hidden_layer_it_is_ridge_regression_in_the_units_of_y():
    X, y = lab.standardise(BEND.X), 500 + 30 * BEND.X @ [1, -2] + 9 * BEND.y
    network, ridge = lab.fit_network(X, y, (), lambda_=7), lab.fit_linear(X, y, 7)
    assert_allclose([*network.w, network.b], [*ridge.w, ridge.b], rtol=1e-6)


def test_a_run_in_parts_is_the_whole_run_and_leaves_earlier_networks_alone():
    X, y = BEND.X.copy(), BEND.y.copy()
    run = lab.NetworkTrainer(X, y, (6, 6), 0.1, 0.2, 3)
    X[:], y[:] = 0, 0
    early, late = run.train(7), run.train(23)
    assert run.steps == 30
    for network, steps in ((early, 7), (pickle.loads(pickle.dumps(late)), 30)):
        assert_array_equal(
            network.z(BEND.X), lab.fit_network(BEND.X, BEND.y, (6, 6), 0.1, 0.2, steps, 3).z(BEND.X)
        )


def test_the_seed_and_dropout_each_change_the_run():
    settings = [{}, {"seed": 1}, {"dropout": 0.2}]
    assert len({lab.fit_network(BEND.X, BEND.y, 6, steps=5, **each).b for each in settings}) == 3


def test_a_mask_drops_its_share_and_keeps_the_average():
    mask = dropout_mask((np.arange(1000) + 0.5) / 1000, 0.3)
    assert (np.mean(mask == 0), mask.mean()) == pytest.approx((0.3, 1))


def test_a_constant_column_or_target_does_no_harm():
    X = np.column_stack([WAVE.X, np.full(20, 7)])
    assert lab.fit_network(X, WAVE.y, steps=200).error(X, WAVE.y) < 0.15
    assert_allclose(lab.fit_network(WAVE.X[:, 0], np.full(20, 4.2), steps=5).predict([0.1, 9]), 4.2)


@pytest.mark.parametrize(
    ("data", "setting", "cause"),
    [
        (WAVE, {"alpha": 1e4}, "alpha = 10000 is too large"),
        (BEND, {"alpha": 1e200}, "alpha = 1e\\+200 is too large"),
        (BEND, {"alpha": 30, "lambda_": 1, "steps": 100}, "alpha = 30 is too large"),
        (BEND, {"lambda_": 1e300}, "lambda_ = 1e\\+300 is too large"),
    ],
)
def test_a_run_that_diverges_names_the_cause(data, setting, cause):
    with pytest.raises(lab.DivergenceError, match=cause):
        lab.fit_network(data.X, data.y, **{"steps": 20} | setting)


def test_an_overshoot_in_the_first_steps_is_not_divergence():
    run = lab.NetworkTrainer(WAVE.X, WAVE.y, (64, 64), alpha=0.2)
    run.train(1)
    assert run.cost() > 2 * max(run.first_cost, 1)
    assert run.train(60).error(WAVE.X, WAVE.y) < 0.2


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"hidden": (10**6, 10**6)}, "limit is 1,000,000"),
        ({"hidden": (1000,), "X": np.arange(30_000), "y": np.arange(30_000)}, "fewer units or rows"),
        ({"hidden": [2] * 21}, "number of hidden layers is 21"),
        ({"hidden": (8, 0)}, "size of a hidden layer is 0"),
        ({"hidden": (8.5,)}, "whole number"),
        ({"hidden": "32"}, r"as in \(32, 32\)"),
        ({"dropout": 1}, "below 1"),
        ({"dropout": -0.1}, "cannot be negative"),
        ({"dropout": 0.5, "hidden": ()}, "has none"),
        ({"lambda_": -1}, "cannot be negative"),
        ({"steps": 10**9}, "from 0 to 1,000,000"),
        ({"y": np.ones(40)}, "only one class"),
    ],
)
def test_a_bad_setting_is_named(setting, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lab.fit_network(**{"X": BEND.X, "y": BEND.y} | setting)


def test_it_keeps_a_tables_columns_and_classes():
    penguins, cars = lab.load_data("penguins"), lab.load_data("cars")
    network = lab.fit_network(penguins.X, penguins.y, (4,), steps=50)
    assert set(network.predict(penguins.X, names=True)) == set(penguins.class_names)
    with pytest.raises(ValueError, match="like="):
        network.predict(cars.X)


def test_the_layout_of_the_rows_in_memory_does_not_change_the_run():
    layouts = BEND.X, np.asfortranarray(BEND.X), np.column_stack([BEND.X, BEND.y])[:, :2]
    assert len({lab.fit_network(X, BEND.y, steps=20).b for X in layouts}) == 1
