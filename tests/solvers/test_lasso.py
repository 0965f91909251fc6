"""The lasso on a degree × λ grid, judged by the conditions that hold only at its minimum."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import labutils as lab
from labutils.solvers import lasso
from labutils.solvers.grid import PolynomialGrid

LAMBDAS = np.r_[0, np.geomspace(1e-8, 1e4, 49), 1e10]
EDITS = {
    "plain": lambda X, y: (X, y),
    "two rows": lambda X, y: (X[:2], y[:2]),
    "three rows": lambda X, y: (X[:3], y[:3]),
    "six rows": lambda X, y: (X[:6], y[:6]),
    "repeated rows": lambda X, y: (np.resize(X[:5], X.shape), y),
    "lattice": lambda X, y: (np.round(2 * X), y),
    "equal inputs": lambda X, y: (X[:, [0] * X.shape[1]], y),
    "one place": lambda X, y: (0 * X, y),
    "stray point": lambda X, y: (np.vstack([X[:-1], 3 + X[-1]]), y),
    "separable": lambda X, y: (X, (X[:, 0] > np.median(X[:, 0])) * 1.0),
}


def make_grid(name, edit, seed):
    data = lab.make_data(name, seed=seed, m=20 if name == "wave" else 60)
    y = np.append([0, 1], data.y[2:])
    return PolynomialGrid(*EDITS[edit](data.X, y), 15 if name == "wave" else 10, data.kind)


def assert_is_minimum(grid, fits, lambdas):
    """A column's correlation with the residuals is ±λ if it is active, and no larger if it is not."""
    X = grid.columns[:, : fits.W.shape[1]]
    for w, z, lambda_ in zip(fits.W, fits.z(X), lambdas, strict=True):
        miss = grid.y - (z if grid.kind == "regression" else lab.sigmoid(z))
        slope = np.ones(len(z)) if grid.kind == "regression" else lab.sigmoid(z) * lab.sigmoid(-z)
        slack = 1e-5 * lambda_ + 1e-14 * (
            len(z) + slope.sum() * np.abs(w).sum()
        )  # the latter is z's round-off
        assert_allclose((miss @ X)[w != 0], lambda_ * np.sign(w[w != 0]), rtol=0, atol=slack)
        assert np.abs(miss @ X).max() <= lambda_ + slack
        assert abs(miss.sum()) <= slack


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize(("name", "degree"), [("wave", 4), ("wave", 15), ("bend", 3), ("bend", 10)])
def test_every_fit_is_the_minimum_and_the_same_alone_as_in_a_batch(name, degree, edit):
    grid = make_grid(name, edit, seed=0)
    batch = grid.fit(degree, LAMBDAS[1:], "l1")
    assert_is_minimum(grid, batch, LAMBDAS[1:])
    assert not batch.W[-1].any()
    for j in (0, 9, 22, 33):
        alone = grid.fit(degree, LAMBDAS[[j + 1]], "l1")
        assert_is_minimum(grid, alone, LAMBDAS[[j + 1]])
        assert_allclose(alone.W[0], batch.W[j], rtol=0, atol=1e-5 * np.abs(batch.W[j]).max() + 1e-12)


@pytest.mark.parametrize("name", ["wave", "bend"])
def test_no_penalty_is_the_same_fit_for_both_penalties(name):
    grid = make_grid(name, "plain", 0)
    l1, l2 = (grid.fit(8, [1, 0], penalty) for penalty in ("l1", "l2"))
    assert_array_equal(l1.W[1], l2.W[1])
    assert_array_equal(l1.converged, l2.converged)


@pytest.mark.parametrize("likeness", [0, 0.99, 1 - 1e-10])
@pytest.mark.parametrize("shape", [(120, 80), (60, 150)])
def test_a_path_with_many_weights_in_use_meets_the_conditions_for_a_minimum(shape, likeness):
    random = np.random.default_rng(0)
    X, y = random.normal(size=shape), random.normal(size=shape[0])
    X[:, 1::2] = likeness * X[:, ::2] + (1 - likeness**2) ** 0.5 * X[:, 1::2]
    X, lambdas = lab.standardise(X), np.geomspace(0.01, 10, 8)
    W = lab.lasso_path(X, y, lambdas).W
    correlations = (y - y.mean() - W @ X.T) @ X / lambdas[:, None]
    assert np.count_nonzero(W[0]) > 35
    assert np.abs(correlations).max() < 1 + 1e-6
    np.testing.assert_allclose(correlations[W != 0], np.sign(W[W != 0]), atol=1e-6)


def one_hot_table(seed):
    """Rare values, one column nested in another, a repeated column and a total. Often wider than tall."""
    random = np.random.default_rng(seed)
    m = random.integers(12, 150)
    codes = [random.zipf(1.3, m) % values for values in random.integers(2, 50, random.integers(1, 9))]
    amounts = random.integers(0, 9, (m, 2))
    dummies = [code[:, None] == np.unique(code) for code in (*codes, codes[0] // 2, codes[-1])]
    X = np.column_stack([*dummies, amounts, amounts.sum(axis=1)]) * 1.0
    y = X @ (random.normal(size=X.shape[1]) * (random.random(X.shape[1]) < 0.3)) + random.normal(size=m)
    return X, y.round(seed % 2)  # whole numbers make exact ties


@pytest.mark.parametrize("kind", ["regression", "classification"])
def test_one_hot_tables_reach_the_minimum_by_sweeps_alone_and_use_no_copy(kind, monkeypatch):
    monkeypatch.setattr(lasso, "SMALL", -1)
    monkeypatch.delattr(lasso.SquaredLasso, "_solve_by_qr")  # it would be as right, but far slower
    for seed in range(30):
        X, y = one_hot_table(seed)
        grid = PolynomialGrid(X, y if kind == "regression" else 1.0 * (y > y.mean()), 1, kind)
        copies = np.triu(np.abs(grid.columns.T @ grid.columns) > len(y) - 1e-9, 1).any(axis=0)
        for lambdas in (np.geomspace(1e-3, 100, 8), [0.3]):
            fits = grid.fit(1, lambdas, "l1")
            assert_is_minimum(grid, fits, lambdas)
            assert not fits.W[:, copies].any()


def test_sweeps_give_way_to_qr_before_they_lose_digits(monkeypatch):
    data = lab.make_data("bend", 200)
    grid, lambdas = PolynomialGrid(data.X, data.y, 12, "regression"), np.geomspace(1e-7, 1, 8)
    W = grid.fit(12, lambdas, "l1").W
    monkeypatch.setattr(lasso, "SMALL", np.inf)
    for ours, by_qr in zip(W, grid.fit(12, lambdas, "l1").W, strict=True):
        assert_allclose(ours, by_qr, rtol=0, atol=1e-7 * np.abs(by_qr).max())
