import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import labutils as lab
from labutils.display.notation import error_text
from labutils.widgets.data_fit.samples import NAMES
from labutils.widgets.hosts.encoding import encode_frames
from labutils.widgets.overfit.fits import LAMBDAS
from labutils.widgets.overfit.wording import equation
from tests.widgets.overfit.use import control


def texts(example):
    return " ".join(text.get_text() for text in example.figure().texts).replace("\n", " ")


def test_the_lambda_stops():
    assert (LAMBDAS[:2], LAMBDAS[-2:], len(LAMBDAS)) == ((0, 1e-8), (1e4, 1e10), 51)


@pytest.mark.filterwarnings("ignore::labutils.SeparationWarning")
@pytest.mark.parametrize(("kind", "degree"), [("regression", 15), ("classification", 7)])
@pytest.mark.parametrize("lambda_", [0, 1e-8, 0.123, 1e10])
def test_the_state_is_a_real_fit_whether_or_not_frames_came_first(kind, degree, lambda_):
    example = lab.overfit_example(True, kind=kind, degree=1, lambda_=lambda_)
    example.state._fits.landscape(LAMBDAS)
    example.degree = degree
    expected = lab.fit_polynomial(example.X, example.y, degree, lambda_, kind)
    unseen = lab.make_validation_data("wave" if kind == "regression" else "bend")
    assert_allclose(example.model.z(example.X), expected.z(example.X), rtol=1e-6, atol=1e-6)
    assert_allclose(example.train_error, expected.error(example.X, example.y), rtol=1e-5)
    assert_allclose(example.validation_error, expected.error(unseen.X, unseen.y), rtol=1e-5)


@pytest.mark.parametrize(("kind", "good", "high"), [("regression", 4, 13), ("classification", 2, 6)])
def test_the_default_data_shows_every_verdict(kind, good, high):
    example = lab.overfit_example(True, kind=kind)
    settings = {
        (1, 0): "underfitting",
        (good, 0): "good fit",
        (high, 0): "overfitting",
        (high, 0.56): "good fit",
        (high, 1e3): "underfitting",
    }
    for (example.degree, example.lambda_), verdict in settings.items():
        assert example.verdict == verdict, example


@pytest.mark.parametrize("name", ["wave", "peak", "cars", "bend", "circle", "penguins"])
def test_a_flat_fit_is_always_underfitting(name):
    for seed in range(4):
        assert lab.overfit_example(data=name, lambda_=1e10, seed=seed, panels=[]).verdict == "underfitting"


@pytest.mark.parametrize(
    "action",
    [
        lambda e: setattr(e, "degree", 16),
        lambda e: setattr(e, "degree", 0),
        lambda e: setattr(e, "degree", 2.5),
        lambda e: setattr(e, "lambda_", -1),
        lambda e: setattr(e, "lambda_", np.nan),
        lambda e: setattr(e, "lambda_", "big"),
        lambda e: setattr(e, "kind", "ranking"),
        lambda e: e.act("lambda_", "lots"),
        lambda e: e.act("source", "bend"),
        lambda e: e.act("noise", -1),
        lambda e: e.act("release"),
        lambda e: e.add_point([1, 2], 3),
        lambda e: e.add_point(np.nan, 3),
        lambda e: e.add_point(1e200, 3),
        lambda e: e.add_point(0.5, 1e200),
    ],
)
def test_a_bad_value_raises_and_changes_nothing(action):
    example = lab.overfit_example(True)
    before = repr(example), example.scene
    with pytest.raises((ValueError, TypeError)):
        action(example)
    assert (repr(example), example.scene) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"data": (np.eye(3), [1, 2, 3])}, "3 inputs.*cross_validate"),
        ({"data": (np.arange(50_001), np.arange(50_001))}, "50,000"),
        ({"data": ([1, 2], [1, 2]), "kind": "classification"}, "between 0 and 1"),
        ({"data": "cars", "kind": "classification"}, "penguins"),
        ({"data": "cars", "m": 500}, "from 1 to 274"),
        ({"data": "cars", "noise": 1}, "made-up"),
        ({"data": np.eye(2)}, "pair"),
        ({"data": lambda x: x, "kind": "classification"}, "for regression"),
        ({"validation": (np.eye(2), [1, 2])}, "validation has the inputs"),
        ({"data": "bend", "validation": (np.eye(2), [1, 2])}, "classes 0 and 1"),
        ({"edits": {"removed": [20]}}, "from 0 to 19"),
        ({"edits": {"new": []}}, "edits must be"),
        ({"spacing": "wide"}, "even"),
        ({"panels": ["lambda"]}, "regularize=True"),
        ({"off_screen": [{"degree": 2}]}, "list of dictionaries"),
        ({"controls": ["fit"]}, "Choose from"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        lab.overfit_example(**arguments)


def test_edits_survive_sliders_a_switch_of_kind_and_more_data():
    example = lab.overfit_example(True, degree=15, controls=["data"])
    start = example.X
    example.add_point(0.5, 9)
    example.kind = "classification"
    assert (example.degree, example.X.shape) == (10, (100, 2))
    example.kind, example.lambda_ = "regression", 3
    example.act("m", 60)
    assert_array_equal(example.X[:20], start)
    assert (example.degree, len(example.y), example.y[-1]) == (15, 61, 9)
    example.act("reset")
    assert_array_equal(example.X, start)
    example.act("undo")
    assert (len(example.y), control(example, "m").value) == (61, 60)


def test_a_degree_chosen_after_a_switch_is_kept():
    example = lab.overfit_example(degree=15)
    example.kind, example.degree, example.kind = "classification", 3, "regression"
    assert example.degree == 3


def test_the_training_size_outlasts_a_data_set_that_is_too_small():
    example, sizes = lab.overfit_example(), []
    for action in [("m", 500), ("source", "peak"), ("source", "cars"), ("source", "wave")]:
        example.act(*action)
        sizes.append(len(example.y))
    assert sizes == [500, 500, 274, 500]


def test_a_pinned_fit_is_scored_on_the_validation_rows_now_on_show():
    example = lab.overfit_example(degree=4)
    pinned = example.model
    example.pin()
    example.act("noise", 1)
    unseen = lab.make_validation_data("wave", noise=1)
    assert example.scene.panels[0].legend[-1][1].endswith(error_text(pinned.error(unseen.X, unseen.y)))


def test_the_axes_hold_still_through_a_drag_beyond_the_sample():
    example = lab.overfit_example(noise=0)
    example.add_point(0.5, 4.2)
    axes = example.scene.panels[0].y
    for _ in range(5):
        example.act("move", {"id": -1, "drag": 1, "at": [0.5, example.scene.panels[0].y.high]})
    assert example.scene.panels[0].y == axes
    example.act("undo")
    assert example.y[-1] == 4.2


@pytest.mark.parametrize("m", [None, 6])
def test_own_validation_rows_are_all_that_is_held_out(m):
    x, new = np.linspace(0, 1, 10), np.linspace(0.05, 0.95, 50)
    example = lab.overfit_example(data=(x, x**3), validation=(new, new**3), m=m, degree=2)
    for name in ("wave", "your data"):
        example.act("source", name)
    assert len(set(example.X[:, 0]) & set(x)) == (m or 10)
    expected = np.mean((np.polyval(np.polyfit(example.X[:, 0], example.y, 2), new) - new**3) ** 2)
    assert_allclose(example.validation_error, expected)


def test_classes_with_a_known_truth_need_no_noise():
    data = lab.make_data("circle", 300)
    known = lab.Dataset(data.X, data.y, data.x_names, "y", truth=data.truth)
    verdicts = [lab.overfit_example(data=known, degree=degree, lambda_=0.1).verdict for degree in (1, 2)]
    assert verdicts == ["underfitting", "good fit"]


@pytest.mark.parametrize("name", NAMES["regression"] + NAMES["classification"])
@pytest.mark.parametrize("m", [1, 2, 30])
def test_every_data_set_draws_at_the_sliders_ends(name, m):
    example = lab.overfit_example(True, data="wave" if name in NAMES["regression"] else "bend", panels=[])
    example.act("noise", 0)
    example.act("source", name)
    example.act("m", m)
    scene = example.scene
    keys = scene.keys_at([0, 50]) + scene.keys_at([len(scene.sliders[0].stops) - 1, 0])
    words = str([frame["text"] for _, frame in encode_frames(scene, keys)])
    assert len(example.y) == m
    assert "nan" not in words
    assert "Training error" in words or "Only one class" in words


def test_it_explains_itself_and_recovers():
    assert "No minimum" in texts(lab.overfit_example(kind="classification", degree=8))
    assert "More weights (10, with b) than training points (5)" in texts(lab.overfit_example(m=5, degree=9))
    example = lab.overfit_example(kind="classification", m=1)
    assert "Only one class" in texts(example)
    example.act("delete", {"id": 0})
    assert "no training points" in texts(example)
    with pytest.raises(ValueError, match="no training points"):
        _ = example.model
    example.add_point([0, 0], 0)
    example.add_point([1, 1], 1)
    assert_array_equal(example.model.predict(example.X), [0, 1])


def test_own_data_is_split_by_seed_and_its_names_stay_text(tmp_path):
    name, x = r"</script><b>cost $\oops$", np.arange(1980, 2020)
    data = pd.DataFrame({name: x}), pd.Series((x - 2000.0) ** 2, name="_y $^$")
    first, again, other = (lab.overfit_example(data=data, seed=seed, degree=2) for seed in (0, 0, 1))
    assert len(first.y) == 28
    assert np.array_equal(first.X, again.X)
    assert not np.array_equal(first.X, other.X)
    assert_allclose(first.model.predict([2030]), 900)
    assert "error below" in repr(first)
    first.figure().savefig(tmp_path / "figure.png")
    assert first.figure().axes[0].get_xlabel() == name.replace("$", r"\$")
    assert "<b>cost" not in first.html()


def test_many_rows_are_thinned_on_screen_but_all_fitted():
    data = lab.make_data("wave", 10_000)
    example = lab.overfit_example(data=(data.X, data.y), degree=5)
    assert_allclose(example.model.w, lab.fit_polynomial(example.X, example.y, 5).w)
    assert "7,000 training points (500 drawn)" in example.scene.frame("backdrop:").text["hint"]


def test_the_figure_draws_the_model():
    example = lab.overfit_example(True, lambda_=0.01)
    (line,) = [line for line in example.figure().axes[0].lines if line.get_gid() == "fit"]
    assert_allclose(line.get_ydata(), example.model.predict(line.get_xdata()))


def test_the_noisiest_saved_page_is_under_2_mb(tmp_path):
    example = lab.overfit_example(
        True, data="ripple", noise=5, m=150, panels=["degree", "lambda", "weights", "map"]
    )
    example.save_html(tmp_path / "page.html")
    assert 1e5 < (tmp_path / "page.html").stat().st_size < 2e6


def test_equation():
    assert equation(np.array([1, -2.5, 3]), ["x", "x²"], "classification") == "f = sigmoid(1 − 2.5 x + 3 x²)"


def test_the_equation_for_years_can_be_evaluated_as_written():
    years = np.arange(1960, 2020)
    example = lab.overfit_example(data=(years, np.sin(years / 15)), degree=3)
    model, u = example.scene.frame("fit:2,0").text["equation"].removeprefix("f = ").split(", where u = ")
    as_python = str.maketrans({"−": "-", "²": "**2", "³": "**3"})
    u = eval(u.translate(as_python), {"x": years})
    written = eval(model.replace(" u", "*u").translate(as_python), {"u": u})
    assert_allclose(written, example.model.predict(years), atol=0.02)


def test_an_outlier_in_training_leaves_the_errors_on_their_panel():
    example = lab.overfit_example(data=(np.arange(10), [9999, *[0, 1] * 4, 9999]), degree=1, seed=1)
    assert example.y.max() == 9999
    assert np.log10(example.train_error) < example.scene.panels[1].y.ticks[-1][0]


def test_the_equation_leaves_out_what_the_lasso_has_removed():
    assert equation(np.array([1, 0, 3, 0]), ["x", "x²", "x³"], "regression") == "f = 1 + 3 x²"


def test_classes_are_called_separable_only_if_every_point_is_right():
    def note(y):
        example = lab.overfit_example(data=([0, 0, 0, 1, 1], y), validation=([0, 1], [0, 1]))
        return example.scene.frame("fit:0,0").text["note"]

    assert "classes are separable" in note([0, 0, 0, 1, 1])
    assert "some training points can be split off" in note([0, 1, 0, 1, 1])


def test_validation_rows_that_were_read_as_classes_cannot_judge_amounts():
    table = pd.DataFrame({"x": range(21), "y": 1 + np.arange(21) // 7})
    train, test = (lab.Dataset.from_table(part, y="y") for part in (table, table[8:]))
    with pytest.raises(ValueError, match="read as the classes"):
        lab.overfit_example(data=train, validation=test)
