"""What lesson 10 says is true."""

import contextlib
import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeRegressor

from labutils import (
    EXERCISES,
    Exercise,
    check,
    fit_polynomial,
    load_csv,
    make_data,
    make_validation_data,
    split,
)
from tests.lessons.harness import load

lesson = load("10")


def error(model, X, y):
    return np.mean((model.predict(X) - y) ** 2)


@pytest.mark.parametrize("name", ["neighbours", "tree", "ridge"])
def test_each_slider_shows_a_valley(name):
    widget = lesson[name]
    start, values = widget.value, widget.stops["value"].values
    errors = np.array([(widget.train_error, widget.validation_error) for widget.value in values])
    widget.value = start
    training, validation = (errors[::-1] if name == "tree" else errors).T  # the most flexible comes first
    assert start == values[0]
    assert np.all(np.diff(training) > -1e-3)
    assert min(validation[0], validation[-1]) > 1.3 * validation.min()


def test_the_answers_about_the_sliders():
    neighbours, tree = lesson.widget("neighbour-fits"), lesson.widget("tree-fits")
    assert neighbours.train_error == 0
    neighbours.value = 100
    assert_allclose(neighbours.model.predict(neighbours.X), neighbours.y.mean())
    lesson.says("At depth <<5>>", tree.best_value)
    near = [tree.validation_error for tree.value in range(3, 7)]
    assert max(near) < 1.1 * min(near)
    tree.value = None
    assert tree.model.get_n_leaves() == len(tree.y)


@pytest.mark.parametrize("name", ["neighbours", "tree", "ridge"])
def test_other_samples_have_that_valley(name):
    m, models = {
        "neighbours": (100, [KNeighborsRegressor(k) for k in (1, 10, 100)]),
        "tree": (100, [DecisionTreeRegressor(max_depth=depth) for depth in (None, 3, 1)]),
        "ridge": (20, [lesson["polynomial_pipeline"](12, Ridge(alpha)) for alpha in (1e-8, 0.1, 1e4)]),
    }[name]
    unseen, valleys = make_validation_data("wave"), []
    for seed in range(20):
        wave = make_data("wave", m, seed=seed)
        flexible, middling, stiff = (error(each.fit(wave.X, wave.y), unseen.X, unseen.y) for each in models)
        valleys.append(middling < min(flexible, stiff))
    assert np.mean(valleys) >= 0.9


def test_the_fits_shown_agree():
    assert_allclose(lesson["their_logistic"]["model"].coef_[0], lesson["our_logistic"].w, atol=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_the_translation_gives_our_fits(seed):
    m, lambda_ = 30 + 10 * seed, 0.3 * 2**seed
    ridge_alpha, lasso_alpha, C = EXERCISES["sklearn_settings"].solution(lambda_, m)
    for name, penalty, model in [
        ("wave", "l2", Ridge(ridge_alpha)),
        ("wave", "l1", Lasso(lasso_alpha, tol=1e-10)),
        ("bend", "l2", LogisticRegression(C=C, tol=1e-10)),
    ]:
        data = make_data(name, m, seed=seed)
        lesson["polynomial_pipeline"](3, model).fit(data.X, data.y)
        ours = fit_polynomial(data.X, data.y, 3, lambda_, penalty=penalty)
        assert_allclose(model.coef_.ravel(), ours.w, atol=1e-5)


def test_a_smaller_c_helps_a_classifier_that_has_memorised():
    gains = []
    for seed in range(10):
        rng = np.random.default_rng(seed)
        y = np.arange(1060) % 2
        X = rng.normal(size=(1060, 40)) + 0.28 * y[:, None]
        fits = [LogisticRegression(C=C).fit(X[:60], y[:60]) for C in (0.01, 1, 100)]
        gains.append(np.diff([fit.score(X[60:], y[60:]) for fit in fits]))
    assert np.all(np.mean(gains, axis=0) < 0)


def test_the_question_on_scores():
    search = lesson["search"]
    assert search.best_score_ == search.cv_results_["mean_test_score"].max() < 0


def test_the_houses():
    errors = lesson["errors"]
    assert lesson["test_error"] < 0.4 * lesson["baseline_error"]
    assert min(errors[0], errors[-1]) > 1.2 * errors.min()
    assert lesson["test_error"] == pytest.approx(error(lesson["search"], lesson["X_test"], lesson["test"].y))
    assert lesson["baseline_error"] == pytest.approx(
        np.mean((lesson["rest"].y.mean() - lesson["test"].y) ** 2)
    )


def test_on_other_splits_the_houses_have_a_valley_well_below_the_baseline():
    for seed in range(1, 9):
        (rest, test), prepare = split(lesson["data"], 0.25, seed), clone(lesson["prepare"])
        X = prepare.fit_transform(pd.DataFrame(rest.to_table()))
        X_test = prepare.transform(pd.DataFrame(test.to_table()))
        weak, chosen, strong = (error(Ridge(each).fit(X, rest.y), X_test, test.y) for each in (0.01, 10, 1e4))
        assert chosen < min(weak, strong, 0.4 * np.mean((rest.y.mean() - test.y) ** 2))


@pytest.mark.parametrize("classes", [False, True])
def test_your_turn_goes_from_two_files_to_predictions(classes, tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {"area": rng.normal(size=150).round(2), "town": rng.choice(["Hull", "York", "Ely"], 150)}
    )
    amount = (table["area"] + 2 * (table["town"] == "York") + rng.normal(size=150) / 5).round(2)
    table["result"], table["street"] = (
        np.where(amount > 0.5, "Yes", "No") if classes else amount,
        table.index // 3,
    )
    table.loc[::9, "area"], table.loc[149, "town"] = np.nan, "Bath"
    for name, part in (("train", table[:120]), ("test", table[120:].drop(columns="result"))):
        part.to_csv(tmp_path / f"{name}.csv", index=False, sep=";", decimal=",")

    data = load_csv(tmp_path / "train.csv", y="result", groups="street" if classes else None)
    variables = lesson.variables | {"data": data, "new_file": tmp_path / "test.csv"}
    for cell_id in ("prepare", "house-search", "house-test"):
        lesson.run(cell_id, variables)
    with contextlib.chdir(tmp_path), contextlib.redirect_stdout(None):
        exec(lesson.code["new-file"], variables)
    lesson.run("table-slider", variables)

    assert variables["X_rest"]["area"].isna().any()
    assert variables["test_error"] < variables["baseline_error"] / 2
    predicted, actual = pd.read_csv(tmp_path / "pipeline_predictions.csv")["result"], table["result"][120:]
    right = predicted.to_numpy() == actual if classes else np.abs(predicted.to_numpy() - actual) < 0.6
    assert right.mean() > 0.8


def test_scikit_learn_agrees_with_the_checks_own_search():
    exercise, variables = EXERCISES["pipeline_search"], dict(lesson.variables)
    (solution,) = [cell.source for cell in lesson.cells if cell.id == "pipeline-search-solution"]
    exec(re.search(r"(?s)```python\n(.*?)```", solution)[1], variables)
    cases = [case for seed in range(1, 5) for case in exercise.draw_cases(seed)]
    assert check(
        Exercise(exercise.solution, cases, returns=exercise.returns), variables["pipeline_search"]
    ).passed


def test_selecting_before_the_folds_is_optimistic():
    for seed in range(5):
        rng = np.random.default_rng(seed)
        X, y, folds = rng.normal(size=(60, 2000)), rng.normal(size=60), KFold(3)
        select = SelectKBest(f_regression, k=20)
        leaky = cross_val_score(Ridge(10), select.fit_transform(X, y), y, cv=folds)
        honest = cross_val_score(make_pipeline(select, Ridge(10)), X, y, cv=folds)
        assert leaky.mean() > 0.3 > 0 > honest.mean()


def test_the_wines():
    search, X, y = lesson["wine_search"], lesson["wines_test"], lesson["grapes_test"]
    lesson.says("<<13>> chemical measurements of <<178>> wines", *lesson["wines"].shape[::-1])
    lesson.says("gets <<87>> of the <<89>> test wines", np.sum(search.predict(X) == y), len(y))
    powers = np.exp(search.decision_function(X))
    assert_allclose(search.predict_proba(X), powers / powers.sum(axis=1, keepdims=True))


def test_the_neighbours_exercise_agrees_with_scikit_learn():
    exercise = EXERCISES["nearest_neighbours"]
    for seed in range(5):
        for X, y, X_new, k in exercise.draw_cases(seed):
            assert_allclose(
                exercise.solution(X, y, X_new, k), KNeighborsRegressor(k).fit(X, y).predict(X_new)
            )
