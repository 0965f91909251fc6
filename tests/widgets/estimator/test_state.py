"""The widget's numbers are scikit-learn's, and its code makes it again."""

import pickle

import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.cluster import KMeans
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge, SGDClassifier, SGDRegressor
from sklearn.metrics import get_scorer
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from labutils import estimator_example, load_data, make_data, split

SCORING = {
    "mean squared error": lambda *given: -get_scorer("neg_mean_squared_error")(*given),
    "log loss": lambda *given: -get_scorer("neg_log_loss")(*given),
    "share wrong": lambda *given: 1 - get_scorer("accuracy")(*given),
}
POWERS = Pipeline([("powers", PolynomialFeatures(6)), ("model", Ridge())])
SCALED = make_pipeline(StandardScaler(), LogisticRegression())
CASES = [
    (KNeighborsRegressor(), "n_neighbors", np.array([1, 4, 20]), "wave", None),
    (DecisionTreeRegressor(random_state=1), "max_depth", [1, 3, None], "cars", None),
    (POWERS, "model__alpha", np.logspace(-6, 2, 3), "wave", None),
    (POWERS, "model", [Ridge(), KNeighborsRegressor(3)], "wave", None),
    (DecisionTreeClassifier(random_state=1), "max_depth", [2, None], "bend", "log loss"),
    (KNeighborsClassifier(4), "weights", ["uniform", "distance"], "penguins", "share wrong"),
    (SVC(), "kernel", ["linear", "rbf"], "bend", None),
    (SGDClassifier(random_state=1), "loss", ["log_loss", "hinge"], "bend", None),
    (SCALED, "logisticregression__C", [0.01, 1], "breast_cancer", None),
]


def shown(widget):
    frames = [widget.scene.frame(key) for key in widget.scene.keys_at(widget.position)]
    text = {slot: words for frame in frames for slot, words in frame.text.items() if words}
    return text, {(mark.panel, mark.style): mark.paths for frame in frames for mark in frame.marks}


def parts(name, seed):
    is_made_up = name in ("wave", "bend")
    return split(make_data(name, 80, seed=seed) if is_made_up else load_data(name), 0.4, seed)


@pytest.mark.parametrize(("estimator", "parameter", "values", "name", "error"), CASES)
@pytest.mark.parametrize("seed", range(2))
def test_its_errors_are_scikit_learns(estimator, parameter, values, name, error, seed):
    (training, validation), before = parts(name, seed), pickle.dumps((estimator, values))
    widget = estimator_example(
        estimator, parameter, values, data=training, validation=validation, error=error
    )
    expected = []
    for value in values:
        widget.value = value
        theirs = clone(clone(estimator).set_params(**{parameter: value})).fit(training.X, training.y)
        expected.append([SCORING[widget.error](theirs, part.X, part.y) for part in (training, validation)])
        assert_allclose([widget.train_error, widget.validation_error], expected[-1], atol=1e-12)
    assert widget.best_value == values[np.argmin(expected, axis=0)[1]]
    axis, drawn = widget.scene.panels[1].y, shown(widget)[1]["value", "validation_line"][0][:, 1]
    assert_allclose(10**drawn, np.clip(expected, 10 ** axis.ticks[0][0], 10 ** axis.ticks[-1][0])[:, 1])
    assert pickle.dumps((estimator, values)) == before


@pytest.mark.parametrize("estimator", [KNeighborsClassifier(2), SVC(), DecisionTreeClassifier(max_depth=3)])
def test_the_shaded_side_is_where_it_predicts_class_1(estimator):
    parameter = next(iter(estimator.get_params()))
    widget = estimator_example(estimator, parameter, [estimator.get_params()[parameter]])
    x, y = widget.scene.panels[0].x, widget.scene.panels[0].y
    spots = np.random.default_rng(0).uniform([x.low, y.low], [x.high, y.high], (400, 2))
    inside = sum(Path(loop).contains_points(spots) for loop in shown(widget)[1]["main", "region1"]) % 2
    assert np.mean(inside == widget.model.predict(spots)) > 0.97


def test_the_curve_is_the_prediction_and_follows_an_edit():
    widget = estimator_example(KNeighborsRegressor(), "n_neighbors", [1, 5])
    assert repr(widget) == "Regression on 100 made-up points, KNeighborsRegressor with n_neighbors = 5"
    widget.add_point(0.505, 9)
    widget.value = 1
    x, f = shown(widget)[1]["main", "fit"][0].T
    assert_allclose(f, KNeighborsRegressor(1).fit(widget.X, widget.y).predict(x[:, None]))
    assert f.max() == 9


def test_a_pipeline_gets_its_table_with_names_text_and_gaps():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"area": rng.normal(size=60), "town": rng.choice(["a", "b"], 60)}, rng.permutation(60))
    y = (X["area"] + (X["town"] == "a") + rng.normal(size=60) / 5).rename("rent")
    X.loc[:8, "area"] = np.nan
    prepare = make_column_transformer((SimpleImputer(), ["area"]), (OneHotEncoder(), ["town"]))
    pipeline, training, validation = make_pipeline(prepare, Ridge()), (X[:40], y[:40]), (X[40:], y[40:])
    widget = estimator_example(pipeline, "ridge__alpha", [1, 99], data=training, validation=validation)
    f = clone(pipeline).fit(*training).predict(validation[0])
    assert_allclose(shown(widget)[1]["main", "validation_cloud"][0].T, [f, validation[1]])
    for change in (widget.pin, lambda: widget.add_point(0, 1)):
        with pytest.raises(ValueError, match=r"plot to pin|cannot be drawn"):
            change()

    by_name = make_pipeline(make_column_transformer((StandardScaler(), ["area"])), Ridge())
    narrow = estimator_example(by_name, "ridge__alpha", [1], data=(X[["area"]].fillna(0), y))
    assert ("main", "fit") in shown(narrow)[1]


def test_a_fitted_or_unseeded_estimator_starts_afresh_with_the_same_luck():
    data = make_data("wave")
    used = SGDRegressor(warm_start=True, max_iter=3, tol=None).fit(data.X, data.y + 100)
    first, second = (estimator_example(each, "alpha", [0.1], data=data) for each in (used, clone(used)))
    assert first.validation_error == second.validation_error
    assert used.random_state is None


@pytest.mark.parametrize(
    ("values", "typed", "meant"),
    [
        ([1, 1.0, None, "sqrt"], "1.0", 1.0),
        ([1, 1.0, None, "sqrt"], "None", None),
        ([1, 1.0, None, "sqrt"], " sqrt", "sqrt"),
        ([1, 1, 1e-6], "1e-6", 1e-6),
        ([0.50001, 0.50002], "0.50002", 0.50002),
    ],
)
def test_a_typed_value_is_found(values, typed, meant):
    widget = estimator_example(DecisionTreeRegressor(), "max_features", values)
    widget.act("value", typed)
    assert repr(widget.value) == repr(meant)
    assert len(set(widget.sliders[0].stops)) == len(widget.sliders[0].stops)
    with pytest.raises(ValueError, match="not among the values"):
        widget.act("value", "7")
    assert repr(widget.value) == repr(meant)


def test_its_code_is_as_the_caller_wrote_it_and_makes_it_again():
    widget = estimator_example(DecisionTreeClassifier(min_samples_leaf=2), "max_depth", [*range(1, 3), None])
    assert widget.code() == (
        "estimator_example(DecisionTreeClassifier(min_samples_leaf=2), 'max_depth', [*range(1, 3), None], "
        "value=None, data='bend', m=100)"
    )
    widget.pin()
    widget.add_point([0.1, 0.2], 1)
    widget.value, widget.error = 2, "share wrong"
    again = eval(widget.code(), globals() | {"DecisionTreeClassifier": lambda **_: widget.model})
    assert shown(again)[0] == shown(widget)[0]
    assert again.scene.legend == widget.scene.legend

    models = [Ridge(), KNeighborsRegressor()]
    steps = estimator_example(POWERS, "model", models, value=models[1], data="ames_2010", m=20)
    steps.act("source", "wave")
    assert eval(steps.code()).validation_error == steps.validation_error
    assert "ames_2010" in steps.code()


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: estimator_example(Ridge, "alpha", [1]), r"Ridge\(\)"),
        (lambda: estimator_example(print, "alpha", [1]), "must be a scikit-learn estimator"),
        (lambda: estimator_example(POWERS, "alpha", [1]), "Try model__alpha"),
        (lambda: estimator_example(Ridge(), "alpha", 3), "must be a list"),
        (lambda: estimator_example(Ridge(), "alpha", []), "from 1 to 100"),
        (lambda: estimator_example(Ridge(), "alpha", range(10**12)), "from 1 to 100"),
        (lambda: estimator_example(KMeans(), "n_clusters", [2]), "regressor or always a classifier"),
        (lambda: estimator_example(Ridge(), "alpha", [1], data="bend"), "no regression data"),
        (lambda: estimator_example(SVC(), "C", [1], error="log loss"), "can be 'share wrong'"),
        (lambda: estimator_example(SVC(), "C", [1], data=(np.eye(3), [0, 1, 2])), "y == 2"),
        (lambda: estimator_example(SVC(), "C", [1]).act("kind", "regression"), "classification only"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()
