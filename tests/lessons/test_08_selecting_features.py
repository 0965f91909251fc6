"""Lesson 8's numbers, and its claims over many seeds."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import ElasticNet, Lasso

from labutils import fit_linear, forward_selection, lasso_path, ridge_path, split, standardise
from labutils.exercises.catalogue.shrinkage import lasso_sweep
from tests.lessons.harness import load

lesson = load("08")


def test_the_sizes_of_the_tables():
    rows, columns = lesson["tumours"].X.shape
    lesson.says("takes <<30>> measurements", columns)
    lesson.says("split of <<569>> rows", rows)
    lesson.says("Here are <<40>> columns", lesson["X"].shape[1])
    lesson.says("our <<40>> columns", lesson["X"].shape[1])
    lesson.says("spread evenly over all <<40>>", len(lesson["many_weak"]))
    lesson.says("they would take <<35>> years", 2**40 / 1000 / (365.25 * 24 * 3600))


def test_the_opening_widget():
    widget = lesson.widget("tumour-paths")
    search, used = widget.search, {}
    for widget.lambda_ in search.lambdas:
        used[widget.lambda_] = [widget.training.x_names[j] for j in np.flatnonzero(widget.model.w)]
    lesson.says("1. <<8>> of the <<30>>", len(used[10]), len(widget.model.w))
    assert [names for names in used.values() if names][-1] == ["worst perimeter"]
    best, simplest = search.best_lambda, search.simplest_good_setting()[1]
    lesson.says("\\lambda = <<0.5>>$, with <<19>> measurements", best, len(used[best]))
    lesson.says("\\lambda = <<1.6>>$, and <<13>> measurements", simplest, len(used[simplest]))
    widget.act("penalty", "l2")
    ridge_lambdas = widget.search.lambdas
    for widget.lambda_ in ridge_lambdas:
        assert widget.model.w.all()


def test_the_choices_by_hand_and_by_forward_selection():
    assert set(lesson["forward"].order[:3]) == {0, 1, 2}
    assert lesson["by_size"]["validation"].argmin() == 3
    typical = []
    for seed in range(100, 130):
        rng = np.random.default_rng(seed)
        (X, y), (X_val, y_val) = (lesson["draw_rows"](lesson["few_strong"], m, rng) for m in (50, 500))
        every, right, short = (fit_linear(X[:, :n], y).error(X_val[:, :n], y_val) for n in (40, 3, 2))
        forward = forward_selection(X, y, 20)
        errors = forward.errors(X_val, y_val)
        found = set(forward.order[:3]) == {0, 1, 2} and errors[20] > 1.5 * errors[3]
        typical.append([right < 1.4, min(every, short) > 1.5 * right, found])
    assert np.mean(typical, axis=0).min() > 0.85


def test_forward_selection_can_miss_a_pair():
    for seed in range(20):
        size, profit, noise = np.random.default_rng(seed).normal(size=(3, 200))
        X = np.column_stack([30 * size + profit, 30 * size, profit + noise])
        assert forward_selection(X, profit, 2).errors(X, profit)[2] > 0.3
        assert fit_linear(X[:, :2], profit).error(X[:, :2], profit) < 1e-12


def test_forward_selection_passes_over_a_near_copy():
    for seed in range(20):
        area, offcuts, distance, noise = np.random.default_rng(seed).normal(size=(4, 200))
        X = np.column_stack([area, area + 0.2 * offcuts, distance])
        assert forward_selection(X, area - 0.4 * distance + 0.2 * noise, 2).order[1] == 2


def test_the_lasso_subtracts_from_uncorrelated_weights():
    X = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    assert_allclose(lasso_path(X, X @ [5, 3], [8, 16]).W, [[3, 1], [1, 0]])
    lesson.says("**a.** <<1.5>> and <<0.5>>", 3 / 2, 1 / 2)


@pytest.mark.parametrize("seed", range(5))
def test_repeated_sweeps_reach_the_lasso_of_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X = standardise(rng.normal(size=(30, 6)) + rng.normal(size=(30, 1)))
    y, w = standardise(X[:, 0] - X[:, 1] + rng.normal(size=30)), np.zeros(6)
    for _ in range(200):
        w = lasso_sweep(X, y, w, 3)
    assert_allclose(w, Lasso(alpha=3 / 30, tol=1e-12).fit(X, y).coef_, atol=1e-8)
    assert_allclose(w, lasso_path(X, y, 3).W[0], atol=1e-8)


def test_the_diamond_and_the_circle():
    widget = lesson.widget("diamond-widget")
    stops = np.array(widget.state.stops["lambda_"].values)

    def track():
        weights = []
        for widget.lambda_ in stops:
            weights.append(widget.w)
        return np.transpose(weights)

    assert widget.w.all()
    w1, w2 = track()
    lesson.says("right-hand corner, from $\\lambda = <<10>>$ on", stops[w2 == 0].min())
    assert w1[w2 == 0][0] > 0
    widget.penalty = "l2"
    w1, w2 = track()
    assert np.all(w1 * w2 > 0)
    assert w2.max() > 2 * w2[0]


def test_the_switch_on_the_wave():
    widget = lesson.widget("lasso-widget")
    unpenalised, widget.lambda_ = widget.validation_error, 0.1
    assert list(np.flatnonzero(widget.model.w) + 1) == [1, 2, 3, 6]
    assert widget.model.coefficients()[:7].all()
    lesson.says("fallen from <<0.995>> to <<0.109>>, a good fit", unpenalised, widget.validation_error)
    assert widget.verdict == "good fit"
    sparse, widget.penalty = widget.model, "l2"
    assert widget.model.w.all()
    assert_allclose(widget.model.predict(widget.X), sparse.predict(widget.X), atol=0.1)
    lesson.says("its validation error is <<0.106>>", widget.validation_error)
    widget.penalty, widget.lambda_ = "l1", 10
    assert not widget.model.w.any()
    assert widget.verdict == "underfitting"


@pytest.mark.parametrize(("world", "ranking"), [("a few strong", [2, 1, 0]), ("many weak", [0, 1, 2])])
def test_selection_wins_with_a_few_strong_features_and_ridge_with_many_weak(world, ranking):
    errors = [lesson["contest"](lesson["worlds"][world], seed) for seed in range(100, 140)]
    assert list(np.median(errors, axis=0).argsort()) == ranking
    assert np.mean(np.argmin(errors, axis=1) == ranking[0]) > 0.7


def test_the_lists_of_five_splits():
    (printed,) = [output.text for output in lesson.outputs.values() if output.text.startswith("split 0")]
    lists = [set(line.split(": ")[1].split(", ")) for line in printed.splitlines()]
    assert len(set.intersection(*lists)) == 1


def test_on_the_tumours_the_lasso_is_smaller_and_a_little_worse_and_keeps_different_features():
    scores, kept = [], set()
    for seed in range(100, 140):
        rest, test = split(lesson["tumours"], 0.4, seed)
        train, validation = split(rest, 0.5, seed)
        for path in (ridge_path, lasso_path):
            model = path(train.X, train.y, lesson["tumour_lambdas"]).best(validation.X, validation.y)
            accuracy = np.mean(model.predict(test.X) == test.y)
            scores.append([np.count_nonzero(model.w), model.error(test.X, test.y), accuracy])
        kept.add(frozenset(np.flatnonzero(model.w)))
    ridge, lasso = np.array(scores[::2]).T, np.array(scores[1::2]).T
    assert lasso[0].mean() / ridge[0].mean() == pytest.approx(1 / 3, abs=0.05)
    assert np.mean(ridge[1] < lasso[1]) == pytest.approx(3 / 4, abs=0.11)
    assert 0 < ridge[2].mean() - lasso[2].mean() < 0.01
    assert len(kept) > 35


def test_the_elastic_net_keeps_similar_features_together():
    together = []
    for seed in range(20):
        rng = np.random.default_rng(seed)
        size = rng.normal(size=100)
        X = standardise(
            np.column_stack([size[:, None] + 0.05 * rng.normal(size=(100, 3)), rng.normal(size=100)])
        )
        y = 2 * size + rng.normal(size=100)
        fits = [ElasticNet(0.5, l1_ratio=ratio, max_iter=100_000).fit(X, y).coef_ for ratio in (1, 0.5)]
        together.append([w[:3].all() and w[3] == 0 for w in fits])
    lasso, net = np.mean(together, axis=0)
    assert lasso < 0.3
    assert net > 0.9


@pytest.mark.parametrize("seed", range(5))
def test_the_most_probable_weight_is_the_penalised_one(seed):
    rng, sigma, width, w = np.random.default_rng(seed), 1.5, 0.4, np.linspace(-3, 3, 6001)
    x = standardise(rng.normal(size=12))
    y = x + sigma * rng.normal(size=12)
    likelihood = np.exp(-((w[:, None] * x + y.mean() - y) ** 2) / (2 * sigma**2)).prod(axis=1)
    for prior, path, lambda_ in [
        (np.exp(-(w**2) / (2 * width**2)), ridge_path, sigma**2 / width**2),
        (np.exp(-np.abs(w) / width), lasso_path, sigma**2 / width),
    ]:
        assert w[np.argmax(likelihood * prior)] == pytest.approx(path(x, y, lambda_).W.item(), abs=0.001)


def test_the_laplace_prior_expects_more_tiny_weights_and_more_large_ones():
    normal, laplace = (np.interp([0, 1, 4], lesson["values"], each) for each in lesson["priors"].values())
    assert list(laplace > normal) == [True, False, True]


def test_both_priors_have_variance_1():
    values = lesson["values"]
    for density in lesson["priors"].values():
        assert np.trapezoid(density, values) == pytest.approx(1, abs=0.01)
        assert np.trapezoid(density * values**2, values) == pytest.approx(1, abs=0.1)  # the tails are cut off
