"""What lesson 9 says is true."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import precision_recall_curve

from labutils import (
    EXERCISES,
    cross_validate,
    data_path,
    evaluate,
    fit_polynomial,
    learning_curve,
    load_data,
    make_data,
    split,
)
from labutils.selection.cross_validation import CrossValidation
from tests.lessons.harness import NOTEBOOKS, load

lesson = load("09")


def test_the_account():
    data, table = lesson["data"], pd.read_csv(data_path("ames_2010"))
    unused = [name for name, how in data.account.columns if how.startswith("left out")]
    lesson.says("<<70>> columns have become <<252>>", table.shape[1] - 1 - len(unused), data.X.shape[1])
    lesson.says("only <<256>> rows", len(lesson["rest"].y))
    assert "Alley = paved" in data.x_names
    assert "Caution" not in "".join(map(lesson.output, lesson.code))


def test_the_sliders_see_no_test_row():
    widget = lesson["explorer"]
    seen = np.vstack([widget.training.X, widget.held_out.X])
    assert sorted(map(bytes, seen)) == sorted(map(bytes, lesson["rest"].X))


def test_the_sliders():
    widget = lesson.widget("sliders")
    search, rows = widget.search, widget.held_out
    ties = search.lambdas[search.errors[0] <= search.best_error + search.standard_error]
    assert 6 < ties.max() / ties.min() < 20
    widget.lambda_ = search.lambdas[0]
    assert widget.model.error(rows.X, rows.y) > rows.y.var()
    widget.lambda_ = search.lambdas[-1]
    assert widget.model.predict(rows.X).std() < 0.1 * rows.y.std()
    widget.act("penalty", "l1")
    assert np.mean(widget.model.w == 0) > 0.5
    stops = widget.search.lambdas[widget.search.lambdas >= widget.lambda_]  # from the star to the right
    for widget.lambda_ in stops:
        assert widget.model.w[rows.x_names.index("Gr_Liv_Area")] or np.count_nonzero(widget.model.w) < 3


def test_the_largest_penalties_flatten_the_model():
    for seed in range(10):
        for name in ("wave", "bend"):
            data = make_data(name, 40, seed=seed)
            assert not fit_polynomial(data.X, data.y, 3, 40 * data.y.std(), penalty="l1").w.any()
    lesson.says("up to <<100>>", lesson["lambdas"]["l2"][-1] / len(lesson["rest"].y))


def test_the_winner_and_the_learning_curve():
    errors, curve = lesson["errors"], lesson["curve"]
    assert 0 < errors["l2"] - errors["l1"] < lesson["searches"]["l1"].standard_error / 5
    assert curve.validation_errors[-2] > curve.validation_errors[-1] > 3 * curve.train_errors[-1]


def test_on_any_split_a_penalty_matters_more_than_which_and_more_rows_would_help():
    winners = set()
    for seed in range(1, 5):
        rest, errors = split(lesson["data"], 0.25, seed)[0], {}
        for penalty in ("l1", "l2"):
            search = cross_validate(rest.X, rest.y, 1, lesson["lambdas"][penalty], penalty=penalty)
            errors[penalty] = search.error_at(*search.simplest_good_setting())
        assert search.errors[0, 0] - max(errors.values()) > 3 * abs(errors["l1"] - errors["l2"])
        winners.add(min(errors, key=errors.get))
        curve = learning_curve(rest.X, rest.y, [100, 200], 1, search.best_lambda)
        assert curve.validation_errors[0] > curve.validation_errors[1] > 2 * curve.train_errors[1]
    assert "l2" in winners


def test_the_question_on_the_rule():
    lambdas, errors = np.array([0.1, 1, 10, 100]), np.array([[5.2, 5.0, 5.3, 5.6]])
    search = CrossValidation([1], lambdas, np.array([errors - 0.4, errors + 0.4]), errors, "regression")
    lesson.says("up to <<5.0>> + <<0.4>>", search.best_error, search.standard_error)
    assert search.simplest_good_setting()[1] == lambdas["abcd".index(EXERCISES["one_standard_error"].right)]


def test_standardising_a_0_or_1_input_spares_a_rare_value():
    penalties = []  # on an effect of 1
    for x in (np.arange(40) < 2, np.arange(40) < 20):
        model = fit_polynomial(x, 300 + 80 * x, 1, 5)
        effect = np.diff(model.predict([0, 1])).item()
        assert effect == pytest.approx(model.w[0] / x.std())
        penalties.append((model.w[0] / effect) ** 2)
    assert penalties[0] < penalties[1] / 5


def test_the_question_on_a_weight():
    rest, lasso = lesson["rest"], lesson["chosen"]
    assert rest.x_names[lasso.w.argmax()] == rest.x_names[0] == "Gr_Liv_Area"
    lesson.says(
        "is about <<25,000>>, and the area's standard deviation is about <<470>>",
        *(lasso.w[0], rest.X[:, 0].std()),
        rel=0.01,
    )
    rise = np.mean(lasso.predict(rest.X + np.eye(rest.X.shape[1])[0]) - lasso.predict(rest.X))
    lesson.says("about <<54>> dollars higher per square foot", rise)
    assert np.polyfit(rest.X[:, 0], rest.y, 1)[0] > 2 * rise


def test_the_report():
    rest, test = lesson["rest"], lesson["test"]
    losses = (test.y - lesson["chosen"].predict(test.X)) ** 2
    error, margin = losses.mean(), 2 * losses.std(ddof=1) / len(losses) ** 0.5
    lesson.says("On <<85>> sales", len(test.y))
    lesson.says(
        "<<31,500>> dollars (the margin allows <<22,500>> to <<38,400>>), against <<67,600>>",
        *np.sqrt([error, error - margin, error + margin, np.mean((test.y - rest.y.mean()) ** 2)]).round(-2),
    )


def test_refitting_to_all_the_rows_usually_helps():
    future, helps = make_data("wave", 2000, seed=99), []
    for seed in range(40):
        data = make_data("wave", 40, seed=seed)
        whole, part = (fit_polynomial(rows.X, rows.y, 5, 0.01) for rows in (data, split(data)[0]))
        helps.append(whole.error(future.X, future.y) < part.error(future.X, future.y))
    assert np.mean(helps) > 0.65


def test_the_file_of_predictions():
    houses = pd.read_csv(data_path("ames_late_2009"))
    lesson.run("new-file", dict(lesson.variables))
    written = pd.read_csv(NOTEBOOKS / "predictions.csv")["Sale_Price"]
    assert np.corrcoef(written, houses["Sale_Price"])[0, 1] > 0.9
    assert set(houses["Year_Sold"]) == {2009}
    assert lesson["new"].account.unseen


def test_the_cars(monkeypatch):
    degrees = []
    for seed in range(8):
        run = lesson.variables | {"data": load_data("cars")}
        run["sample"] = run["rest"] = split(run["data"], seed=seed)[0]
        with monkeypatch.context() as patch:
            patch.setattr("labutils.scene.plot.host_display", lambda: print)  # no figures, which are slow
            for cell_id in ("degrees", "search", "winner", "learning"):
                lesson.run(cell_id, run)
        degrees.append(run["degree"])
        assert run["curve"].validation_errors[-1] < 1.15 * run["curve"].train_errors[-1]
    lesson.says("Degree <<2>>", degrees[0])
    assert degrees.count(2) >= 6


def test_the_rare_class():
    lesson.says("Only <<7%>> of the houses", 1 - lesson["cooling"].y.mean())
    rows = lesson["class_validation"]
    flagged, rare = lesson["classifier"].predict_proba(rows.X) <= 0.9, rows.y == 0
    lesson.says("the installer reaches <<86%>>", flagged[rare].mean())
    lesson.says("<<29%>> of the calls are to such a house, against <<7%>>", rare[flagged].mean(), rare.mean())
    for seed in range(10):
        train, rows = split(lesson["class_rest"], seed=seed)
        report = evaluate(fit_polynomial(train.X, train.y, **lesson["setting"]), rows, train)
        assert abs(report.accuracy - report.baseline_accuracy) < 0.015
        assert report.gain.mean > report.gain.margin
        assert report.classes[0].recall < 0.5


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
