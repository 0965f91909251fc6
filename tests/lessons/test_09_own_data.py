"""What lesson 9 says is true."""

import math

import numpy as np
import pandas as pd
from sklearn.metrics import precision_recall_curve

from labutils import EXERCISES, data_path, fit_polynomial, load_data, make_data, split
from labutils.selection.cross_validation import CrossValidation
from tests.lessons.harness import NOTEBOOKS, load

lesson = load("09")


def test_the_account():
    data, table = lesson["data"], pd.read_csv(data_path("ames_2010"))
    unused = [name for name, how in data.account.columns if how.startswith("left out")]
    lesson.says("<<70>> columns into <<252>> inputs", table.shape[1] - 1 - len(unused), data.X.shape[1])
    assert list(table[unused].nunique()) == [1, 1]
    lesson.says("`Lot_Frontage` is missing for <<51>> houses", table["Lot_Frontage"].isna().sum())
    assert list(table.columns[table.isna().any()]) == ["Lot_Frontage"]
    assert table.select_dtypes(exclude="number").shape[1] > table.shape[1] / 2
    assert "Alley = paved" in data.x_names
    assert len(table) == np.sum(pd.read_csv(data_path("ames"))["Year_Sold"] == 2010)


def test_the_split_by_time():
    data = lesson["data"]
    assert np.array_equal(np.concatenate([part.y for part in split(data, shuffle=False)]), data.y)


def test_the_first_look():
    rest = lesson["rest"]
    lesson.says("<<256>> rows from which to fit <<252>> weights", *rest.X.shape)
    correlations = dict(zip(rest.x_names, np.corrcoef(rest.y, rest.X[:, :9].T)[0, 1:], strict=False))
    assert min(correlations[name] for name in rest.x_names[:4]) > 0.5
    assert abs(correlations["Mo_Sold"]) < 0.15


def test_the_sliders():
    widget = lesson.widget("sliders")
    line = widget.validation_error
    lesson.says("fitted to <<179>> rows", len(widget.y))
    for widget.lambda_ in np.logspace(-2, 3, 11):
        assert widget.validation_error > 0.95 * line
    widget.lambda_ = 0
    for widget.degree in range(2, 16):
        assert widget.validation_error > line
    widget.degree = 12
    assert widget.verdict == "overfitting"
    assert np.ptp(widget.model.predict(np.linspace(2700, 3250, 50))) > 300_000
    unseen = split(lesson["first_inputs"], 0.3)[1]
    others = unseen.take(unseen.X[:, 0] < 2700)
    assert len(others.y) == len(unseen.y) - 2
    assert widget.model.error(others.X, others.y) < widget.model.error(widget.X, widget.y)


def test_the_settings_searched():
    lesson.says("but <<285>> for ten", math.comb(13, 3) - 1)
    for n, degrees in [(30, [1, 2]), (31, [1])]:
        assert lesson["degrees_to_try"](lesson["Dataset"].from_arrays(np.ones((2, n)), [1, 2])) == degrees
    lesson.says("from a millionth to <<100>>", lesson["ridge_search"].lambdas[-1] / len(lesson["rest"].y))


def test_the_largest_lasso_penalty_leaves_no_weight():
    for seed in range(10):
        for name in ("wave", "bend"):
            data = make_data(name, 40, seed=seed)
            assert not fit_polynomial(data.X, data.y, 3, 40 * data.y.std(), penalty="l1").w.any()


def test_the_searches():
    ridge, lasso = lesson["ridge_search"], lesson["lasso_search"]
    assert 4.5 < ridge.errors[0, 0] / ridge.best_error < 5.5
    assert ridge.simplest_good_setting()[1] == ridge.lambdas[ridge.errors.argmin() + 1]
    assert lasso.simplest_good_setting()[1] == lasso.lambdas[lasso.errors.argmin() + 2]
    assert 0 < ridge.best_error - lasso.best_error < lasso.standard_error
    assert lesson["chosen"] is lesson["lasso"]


def test_on_any_split_a_penalty_matters_more_than_which():
    for seed in range(1, 5):
        rest, test = split(lesson["data"], 0.25, seed)
        errors = []
        for penalty in ("l2", "l1"):
            setting = lesson["search_settings"](rest, penalty).simplest_good_setting()
            errors.append(fit_polynomial(rest.X, rest.y, *setting, penalty=penalty).error(test.X, test.y))
        assert fit_polynomial(rest.X, rest.y, 1).error(test.X, test.y) - max(errors) > np.ptp(errors)


def test_the_question_on_the_rule():
    lambdas, errors = np.array([0.1, 1, 10, 100]), np.array([[5.2, 5.0, 5.3, 5.6]])
    search = CrossValidation([1], lambdas, np.array([errors - 0.4, errors + 0.4]), errors, "regression")
    lesson.says("up to <<5.0>> + <<0.4>>", search.best_error, search.standard_error)
    assert search.simplest_good_setting()[1] == lambdas["abcd".index(EXERCISES["one_standard_error"].right)]


def test_the_weights():
    rest, ridge, lasso = lesson["rest"], lesson["ridge"].w, lesson["lasso"].w
    lesson.says("over <<246>> inputs", np.count_nonzero(ridge))
    assert np.array_equal(ridge != 0, rest.X.std(axis=0) > 0)
    assert not rest.X[:, ridge == 0].any()
    lesson.says("The lasso keeps <<47>>", np.count_nonzero(lasso))
    assert rest.x_names[lasso.argmax()] == "Gr_Liv_Area"
    lesson.says("about <<470>> square feet, adds about <<25,000>>", rest.X[:, 0].std(), lasso[0], rel=0.01)


def test_the_weight_of_a_value_that_half_of_the_rows_have():
    x = np.arange(40) % 2
    lesson.says("its standard deviation is <<0.5>>", x.std())
    model = fit_polynomial(x, 300 + 80 * x, 1, 5)
    assert np.allclose(np.diff(model.predict([0, 1])), 2 * model.w)


def test_the_question_on_a_weight():
    rest, weight = lesson["rest"], lesson["lasso"].w[0]
    deviation = rest.X[:, 0].std()
    lesson.says(
        "is about <<25,000>>, and the area's standard deviation is about <<470>>", weight, deviation, rel=0.01
    )
    larger = rest.X + np.eye(rest.X.shape[1])[0]
    rise = lesson["lasso"].predict(larger) - lesson["lasso"].predict(rest.X)
    lesson.says("about <<54>> dollars higher per square foot", rise.mean())
    assert lesson.widget("sliders").model.coefficients()[1] > 2 * rise.mean()


def test_the_report():
    rest, test, model = lesson["rest"], lesson["test"], lesson["chosen"]
    residuals = test.y - model.predict(test.X)
    error, margin = np.mean(residuals**2), 2 * np.std(residuals**2, ddof=1) / len(test.y) ** 0.5
    lesson.says("On <<85>> sales", len(test.y))
    lesson.says("a lasso with <<47>> inputs", np.count_nonzero(model.w))
    lesson.says(
        "<<31,500>> dollars (the margin allows <<22,500>> to <<38,400>>), against <<67,600>>",
        *np.sqrt([error, error - margin, error + margin, np.mean((test.y - rest.y.mean()) ** 2)]).round(-2),
    )
    assert residuals[np.argsort(test.y)[-5:]].min() > 0


def test_the_margin_covers_the_true_error_about_nineteen_times_in_twenty_but_less_for_few_rows():
    data, rows = make_data("wave", 40), make_data("wave", 100_000, seed=1)
    losses = lesson["row_losses"](fit_polynomial(data.X, data.y, 4), rows)

    def coverage(size):
        tests = losses.reshape(-1, size)[:1000]
        return np.mean([abs(test.mean() - losses.mean()) < lesson["margin"](test) for test in tests])

    assert coverage(10) < 0.92 < coverage(100) < 0.97


def test_the_rare_class():
    model, test, rest = lesson["cooling_model"], lesson["cooling_test"], lesson["cooling_rest"]
    lesson.says("Only <<7%>> of the houses", 1 - lesson["cooling"].y.mean())
    for accuracy in (np.mean(model.predict(test.X) == test.y), test.y.mean()):
        lesson.says("both get <<93%>>", accuracy)
    assert "The model beats the baseline" in lesson.output("rare")
    assert np.isclose(lesson["row_losses"](model, test).mean(), model.error(test.X, test.y))
    assert model.predict(test.X[test.y == 0]).mean() > 0.8
    assert len(model.w) == 2
    flagged, rare = model.predict_proba(rest.X) <= 0.9, rest.y == 0
    lesson.says("At 0.1 the installer reaches <<84%>>", flagged[rare].mean())
    lesson.says("<<30%>> of the calls are to such a house, against <<7%>>", rare[flagged].mean(), rare.mean())


def test_the_threshold_is_reported_on_the_test_rows():
    test = lesson["cooling_test"]
    flagged, rare = lesson["cooling_model"].predict_proba(test.X) <= 0.9, test.y == 0
    expected = f"recall {flagged[rare].mean():.0%}, precision {rare[flagged].mean():.0%}\n"
    assert lesson.output("threshold-test") == expected


def test_the_question_on_accuracy():
    X, y = np.arange(1000.0), np.arange(1000) % 100 == 0
    lesson.says("scores <<99%>> too", np.mean(fit_polynomial(X, y, 0).predict(X) == y))


def test_the_threshold_exercise_agrees_with_scikit_learn():
    exercise = EXERCISES["threshold_for_recall"]
    for seed in range(5):
        for p, y, wanted in exercise.draw_cases(seed):
            precisions, recalls, thresholds = precision_recall_curve(y, p)
            last = np.flatnonzero(recalls >= wanted)[-1]
            assert np.allclose(exercise.solution(p, y, wanted), (thresholds[last], precisions[last]))


def test_the_file_of_predictions():
    houses, model = pd.read_csv(data_path("ames_2010")), lesson["cooling_model"]
    expected = np.where(model.predict(houses[["Year_Built", "Sale_Price"]].to_numpy()), "Y", "N")
    assert pd.read_csv(NOTEBOOKS / "predictions.csv")["Central_Air"].tolist() == expected.tolist()


def test_the_cars():
    search = lesson["search_settings"](split(load_data("cars"), 0.25)[0], "l2")
    lesson.says("lowest error is at degree <<8>>", search.best_degree)
    lesson.says("the rule takes degree <<2>>", search.simplest_good_setting()[0])
    assert search.errors[1, 0] < 1.02 * search.errors[1].min()
