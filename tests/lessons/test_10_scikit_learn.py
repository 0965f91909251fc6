"""What lesson 10 says is true."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.model_selection import KFold, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeRegressor

from labutils import EXERCISES, cross_validate, fit_polynomial, make_data, make_validation_data
from tests.lessons.harness import load

lesson = load("10")


def rmse(model, X, y):
    return np.sqrt(np.mean((model.predict(X) - y) ** 2))


def test_the_fits_shown_agree():
    assert_allclose(lesson["ridge_step"].coef_, lesson["our_ridge"].w)
    assert_allclose(lesson["their_logistic"]["model"].coef_[0], lesson["our_logistic"].w, atol=1e-5)
    cars, without_first_scaler = lesson["cars"], lesson["polynomial_pipeline"](3, Ridge(alpha=10))[1:]
    difference = without_first_scaler.fit(cars.X, cars.y).predict(cars.X) - lesson["our_ridge"].predict(
        cars.X
    )
    assert np.abs(difference).max() > 1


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


def test_the_searches_agree_at_every_setting():
    cars, folds = lesson["cars"], lesson["folds"]
    ours = cross_validate(cars.X, cars.y, lesson["degrees"], lesson["lambdas"], folds=folds.split(cars.X))
    assert_allclose(-lesson["their_search"].cv_results_["mean_test_score"], ours.errors.T.ravel())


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
    search = lesson["their_search"]
    assert search.best_score_ == search.cv_results_["mean_test_score"].max() < 0


def test_the_houses():
    lesson.says("sales of <<2006>> to <<2010>>", *lesson["houses"]["Year_Sold"].agg(["min", "max"]))
    lesson.says("a residual of 0.1 means a miss of about <<10%>>", np.exp(0.1) - 1, rel=0.06)
    assert "NaN" in lesson.output("ames")
    assert 0 < np.argmin(lesson["ridge_errors"]) < len(lesson["ridge_alphas"]) - 1
    assert 0 < lesson["lasso_search"].best_index_ < 4
    errors = {name: np.sqrt(np.mean((f - lesson["y_test"]) ** 2)) for name, f in lesson["guesses"].items()}
    lesson.says(
        "from <<0.23>> to <<0.17>> or less", errors["no penalty"], max(errors["ridge"], errors["lasso"])
    )
    assert lesson["ridge_errors"][0] > errors["no penalty"]
    w = lesson["house_weights"]["Lasso"]
    lesson.says("uses <<100>> of the <<257>> features", np.count_nonzero(w), len(w))
    assert lesson["best_lasso"]["prepare"].get_feature_names_out()[np.abs(w).argmax()] == "MS_Zoning_C_all"
    assert np.sum(lesson["X_train"]["MS_Zoning"] == "C_all") == 2


@pytest.mark.parametrize("seed", range(1, 7))
def test_on_any_300_houses_a_penalty_matters_more_than_which(seed):
    X, X_test, y, y_test = train_test_split(
        lesson["inputs"], lesson["log_price"], train_size=300, random_state=seed
    )
    prepare = lesson["house_pipeline"](Ridge())["prepare"]
    X, X_test = prepare.fit_transform(X), prepare.transform(X_test)
    none, *penalised = (
        rmse(each.fit(X, y), X_test, y_test) for each in (Ridge(1e-6), Ridge(10), Lasso(0.001))
    )
    assert none - max(penalised) > np.ptp(penalised)


def test_the_rows_that_a_fold_loses_make_the_overfitting_much_worse():
    X, y, X_test, y_test = (lesson[name] for name in ("X_train", "y_train", "X_test", "y_test"))
    model = lesson["house_pipeline"](Ridge(lesson["ridge_alphas"][0]))
    errors = [
        rmse(model.fit(X.iloc[rows], y.iloc[rows]), X_test, y_test) for rows, _ in lesson["folds"].split(X)
    ]
    assert np.mean(errors) > 1.3 * rmse(model.fit(X, y), X_test, y_test)


def test_the_price_of_one_house_is_in_dollars():
    assert lesson["actual_price"] == pytest.approx(
        lesson["houses"]["Sale_Price"][lesson["one_house"].index[0]]
    )
    assert lesson["predicted_price"] == pytest.approx(np.exp(lesson["guesses"]["lasso"][0]))
    miss = np.log(lesson["predicted_price"] / lesson["actual_price"])
    assert abs(miss) > 1.5 * rmse(lesson["best_lasso"], lesson["X_test"], lesson["y_test"])


def test_the_steps_of_the_trees():
    steps = {name: len(np.unique(f(lesson["wave"].X))) for name, f in lesson["tree_fits"].items()}
    assert steps["depth 1"] == 2
    assert steps["depth 12"] > 0.9 * len(lesson["wave"].y)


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


@pytest.mark.parametrize("name", ["neighbour_errors", "tree_errors"])
def test_the_curves_shown_have_a_valley(name):
    training, validation = lesson[name].values()
    assert min(validation[0], validation[-1]) > 1.3 * validation.min()
    assert training.min() < 0.001


@pytest.mark.parametrize(
    "models",
    [[KNeighborsRegressor(k) for k in (1, 10, 60)], [DecisionTreeRegressor(max_depth=d) for d in (12, 3, 1)]],
    ids=["neighbours", "tree"],
)
def test_any_sample_has_that_valley(models):
    unseen = make_validation_data("wave")
    for seed in range(15):
        wave = make_data("wave", 100, seed=seed, spacing="random")
        flexible, middling, stiff = (rmse(each.fit(wave.X, wave.y), unseen.X, unseen.y) for each in models)
        assert middling < min(flexible, stiff)


def test_the_neighbours_exercise_agrees_with_scikit_learn():
    exercise = EXERCISES["nearest_neighbours"]
    for seed in range(5):
        for X, y, X_new, k in exercise.draw_cases(seed):
            assert_allclose(
                exercise.solution(X, y, X_new, k), KNeighborsRegressor(k).fit(X, y).predict(X_new)
            )
