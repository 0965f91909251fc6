import json
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from labutils import Dataset, cross_validate, fit_polynomial, load_data, path_example, split
from labutils.display.notation import error_text, short
from labutils.widgets.hosts.page import whole_scene
from labutils.widgets.paths.state import PathState

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
each_penalty = pytest.mark.parametrize("penalty", ["l2", "l1"])
each_kind = pytest.mark.parametrize("classes", [False, True])


def table(m=60, n=6, classes=False, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, n)) * rng.uniform(0.1, 50, n)
    z = (X[:, :3] / X[:, :3].std(axis=0)).sum(axis=1) + rng.normal(size=m)
    return Dataset.from_arrays(X, z > 0 if classes else z)


def frame(state):
    return state.scene.frame(f"fit:{state.position[0]}")


def marks(state, style):
    return [each for each in frame(state).marks if each.style == style]


@each_penalty
@each_kind
@pytest.mark.parametrize("seed", range(2))
def test_it_agrees_with_cross_validate_and_fit_polynomial(penalty, classes, seed):
    data = replace(table(classes=classes, seed=seed), groups=np.arange(60) // 3 if seed else None)
    state, (rest, held_out) = PathState(data, penalty, seed=seed), split(data, seed=seed)
    assert state.lambda_ == state.search.lambdas[state.search.errors.argmin()]
    lambdas = state.search.lambdas
    for state.lambda_ in [*lambdas[::9], 0.777]:
        model = fit_polynomial(rest.X, rest.y, 1, state.lambda_, penalty=penalty)
        search = cross_validate(
            rest.X, rest.y, 1, state.lambda_, seed=seed, penalty=penalty, groups=rest.groups
        )
        assert_allclose(state.model.z(data.X), model.z(data.X), atol=1e-5)
        for text in (repr(state), frame(state).text["numbers"]):
            assert f"{np.count_nonzero(model.w)} of 6 weights" in text
            assert f"cross-validated error {error_text(search.best_error)}" in text
            assert f"held-out error {error_text(model.error(held_out.X, held_out.y))}" in text
            wrong = np.sum(model.predict(held_out.X) != held_out.y)
            assert (f"({wrong} of {len(held_out.y)} wrong)" in text) == classes


@each_penalty
def test_the_bars_and_the_predictions_are_those_of_scikit_learn(penalty):
    state = PathState(table(n=14), penalty, 2)
    rows, held_out = state.training, state.held_out
    fitter = Ridge(2) if penalty == "l2" else Lasso(2 / len(rows.y), tol=1e-12)
    pipeline = make_pipeline(StandardScaler(), fitter).fit(rows.X, rows.y)
    largest = np.argsort(-np.abs(fitter.coef_))[: min(10, np.count_nonzero(fitter.coef_))]
    assert marks(state, "names")[0].words == [rows.x_names[j] for j in largest]
    assert_allclose([bar[1, 0] for bar in marks(state, "weight_bars")[0].paths], fitter.coef_[largest])
    written = [*marks(state, "text_before"), *marks(state, "text_after")]
    by_row = {y: words for each in written for (_, y), words in zip(each.paths[0], each.words, strict=True)}
    assert by_row == dict(enumerate(map(short, fitter.coef_[largest])))
    assert_allclose(
        marks(state, "validation_cloud")[0].paths[0].T, [pipeline.predict(held_out.X), held_out.y]
    )


def test_each_named_path_is_its_own_inputs():
    state = PathState("breast_cancer", "l1")
    drawn = {each.style: each for each in state.scene.frame("backdrop:").marks if each.panel == "paths"}
    *named, (_, others) = state.scene.panels[1].legend
    assert (len(named), others, len(drawn["other_paths"].paths)) == (4, "the other 26", 26)
    for style, name in named:
        assert (
            drawn[style].paths[0][state.position[0], 1] == state.model.w[state.training.x_names.index(name)]
        )


@each_penalty
def test_held_out_rows_and_their_groups_reach_no_fit_or_fold(penalty):
    data = replace(table(), groups=np.arange(60) // 4)
    state = PathState(data, penalty)
    held = np.isin(data.groups, state.held_out.groups)
    assert held.sum() == len(state.held_out.y) == 60 - len(state.training.y)
    spoiled = PathState(replace(data, X=data.X + 9 * held[:, None], y=data.y + 99 * held), penalty)
    assert_array_equal(spoiled.search.fold_errors, state.search.fold_errors)
    assert_array_equal(spoiled.model.w, state.model.w)


@each_penalty
@pytest.mark.parametrize("unit", [1e-60, 1e-3, 1e6, 1e60])
def test_the_units_of_y_change_only_the_scale(penalty, unit):
    data = table()
    plain, scaled = PathState(data, penalty), PathState((data.X, unit * (data.y + 1000)), penalty)
    assert_allclose(scaled.search.errors, unit**2 * plain.search.errors)
    assert_allclose(scaled.model.w, unit * plain.model.w)
    assert frame(scaled).text["hint"].startswith("This λ has the lowest")


def odd_tables():
    data = table(40, 5)
    names = ("$x^$", "<b>&", "a\nb", "long " * 40 + "one", "long " * 40 + "two")
    yield "one column", table(30, 1)
    yield "ten rows", table(10, 2)
    yield "2,000 columns", table(30, 2000)
    yield "wide classes", table(30, 80, classes=True)
    yield "50,000 rows", table(50_000, 2)
    yield "a rare class", replace(data, y=1.0 * (np.arange(40) < 3))
    yield "constants and copies", (np.column_stack([np.ones(40), data.X, data.X, np.full(40, 0.1)]), data.y)
    yield "no noise", (data.X, data.X[:, 0])
    yield "three groups", replace(data, groups=np.arange(40) % 3)
    yield "odd names", replace(data, x_names=names, y_name=names[3])
    yield "one name", replace(data, x_names=("x",) * 5)
    yield "a wild row", replace(data, X=np.where(split(data)[1].X[0] == data.X, 1e9, data.X))


@each_penalty
@pytest.mark.parametrize("data", [pytest.param(data, id=name) for name, data in odd_tables()])
def test_any_table_stays_within_its_axes_and_makes_a_small_page(data, penalty):
    state = PathState(data, penalty)
    assert len(json.dumps(whole_scene(state), allow_nan=False)) < 1e6
    panels, lambdas = {panel.name: panel for panel in state.scene.panels}, state.search.lambdas
    for lambda_ in (lambdas[0], state.lambda_, lambdas[-1]):
        state.lambda_ = lambda_
        for each in frame(state).marks:
            axes = panels[each.panel].x, panels[each.panel].y
            low, high = np.sort([[axis.low, axis.high] for axis in axes]).T
            assert all(np.all((low <= path) & (path <= high)) for path in each.paths)
    at_the_end, state.lambda_ = state.model.w, lambdas[0]
    assert np.linalg.norm(at_the_end) <= (0.1 if penalty == "l2" else 0) * np.linalg.norm(state.model.w)


def test_long_names_can_be_told_apart_and_stay_text():
    widget = path_example(dict(odd_tables())["odd names"])
    (names,) = marks(widget, "names")
    assert len(set(names.words)) == 5
    assert max(map(len, names.words)) < 40
    widget.figure().draw_without_rendering()


def test_it_says_why_ridge_leaves_a_constant_input_unused():
    state = PathState(dict(odd_tables())["constants and copies"])
    assert "10 of 12 weights" in repr(state)
    assert "2 inputs constant" in state.scene.frame("backdrop:").text["equation"]


def refused_tables():
    data = table(40, 2)
    yield "at least 10", table(9, 2)
    yield "limit is 2,000", table(10, 2001)
    yield "takes 1,000 for classification", (np.zeros((1001, 2000)), np.arange(1001) % 2)
    yield "y = 1 is left with 1 row", replace(data, y=1.0 * (np.arange(40) < 2))
    yield "three groups", replace(data, groups=np.arange(40) % 2)
    yield "nothing to predict", (data.X, np.full(40, 7))
    yield "nothing to fit", (0 * data.X, data.y)
    yield "Change its units", (data.X, 1e80 * data.y)
    yield "NaN|missing", replace(data, y=np.where(data.y == split(data)[1].y[0], np.nan, data.y))
    yield "no bundled data set", "amos"


@pytest.mark.parametrize(("words", "data"), list(refused_tables()))
def test_a_table_past_a_limit_is_refused(words, data):
    with pytest.raises(ValueError, match=words):
        path_example(data)


def test_the_switch_keeps_a_lambda_for_each_penalty_and_the_setter_keeps_the_present_one():
    state = PathState(table(), lambda_=0.777)
    state.act("penalty", "l1")
    assert state.lambda_ == state.search.best_lambda
    state.act("penalty", "l2")
    assert state.lambda_ == 0.777
    state.penalty = "l1"
    for name, bad in [("penalty", "l3"), ("lambda_", -1), ("lambda_", "many")]:
        with pytest.raises(ValueError, match=f"{name}|not a number"):
            state.act(name, bad)
    assert repr(state) == repr(PathState(table(), "l1", 0.777))


@each_penalty
def test_lambda_0_on_separable_classes_gives_no_arbitrary_numbers(penalty):
    state = PathState(table(30, 40, classes=True), penalty, 0)
    assert repr(state).endswith("λ = 0: the classes are separable, so there is no best fit")
    assert frame(state).text["hint"].startswith("Too little penalty")


def test_the_advice_follows_the_one_standard_error_rule():
    state, said = PathState("breast_cancer"), {}
    lambdas = state.search.lambdas
    for state.lambda_ in lambdas:
        said.setdefault(frame(state).text["hint"][:11], []).append(state.lambda_)
    assert max(said["This λ is w"]) == state.search.simplest_good_setting()[1] < min(said["Too much pe"])
    assert max(said["Too little "]) < min(said["This λ is w"])
    assert said["This λ has "] == [state.search.best_lambda]


def test_the_lassos_stops_reach_past_its_best_on_a_table_with_more_inputs_than_rows():
    search = PathState(split(load_data("ames_2010"))[0], "l1").search
    assert search.lambdas[0] < search.best_lambda / 2


def test_the_copied_call_makes_the_same_widget():
    data = table()
    for widget in (
        path_example(load_data("cars"), "l1", seed=3),
        path_example((data.X, data.y), lambda_=0.123456),
        path_example(data=data),
        path_example("cars"),
    ):
        assert repr(eval(widget.code())) == repr(widget)
