"""The longer exercises accept answers that are reached by quite different routes."""

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from labutils import EXERCISES, check
from labutils.exercises.catalogue import leakage
from tests.exercises.catalogue.built_answers import with_ones
from tests.exercises.catalogue.edited_answers import findings
from tests.lessons.harness import load


@pytest.mark.parametrize("seed", range(5))
def test_the_pooled_totals_give_the_fit_to_all_the_rows(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(20, 3)) + 1, rng.normal(size=20)
    sites = zip(np.split(with_ones(X), [2, 9]), np.split(y, [2, 9]), strict=True)
    totals = zip(*[(A.T @ A, A.T @ part, part @ part) for A, part in sites], strict=True)
    theta, error = EXERCISES["pooled_fit"].solution(*map(np.array, totals), 3)
    ridge = Ridge(alpha=3).fit(X, y)
    assert theta == pytest.approx([ridge.intercept_, *ridge.coef_])
    assert error == pytest.approx(np.mean((ridge.predict(X) - y) ** 2))


def test_a_scikit_learn_pipeline_has_no_leak():
    def answer(X, y, fold, keep, lambda_):
        steps = make_pipeline(StandardScaler(), SelectKBest(f_regression, k=keep), Ridge(alpha=lambda_))
        return -cross_val_score(
            steps, X, y, cv=PredefinedSplit(fold), scoring="neg_mean_squared_error"
        ).mean()

    assert check("leak_free_error", answer).passed


def test_the_analysts_own_code_is_told_of_both_leaks():
    told = findings(check("leak_free_error", load("06")["analysts_error"]))
    assert sorted(told) == sorted([leakage.CHOSEN, leakage.SCALED])


def test_the_best_shrinkage_is_a_least_squares_slope():
    def answer(fits, truth, sigma):
        (c,), *_ = np.linalg.lstsq(fits.reshape(-1, 1), np.tile(truth, len(fits)))
        return c, np.mean((c * fits - truth) ** 2) + sigma**2

    assert check("best_shrinkage", answer).passed


def test_a_sweep_takes_the_cheapest_of_three_candidates_for_each_weight():
    def answer(X, y, w, lambda_):
        w, m = w.copy(), len(y)
        for j, unit in enumerate(np.eye(len(w))):
            w[j] = 0
            tried = [w + unit * sign * (sign * X[:, j] @ (y - X @ w) - lambda_) / m for sign in (-1, 0, 1)]
            w = min(tried, key=lambda each: np.sum((X @ each - y) ** 2) / 2 + lambda_ * np.abs(each).sum())
        return w

    assert check("lasso_sweep", answer).passed
