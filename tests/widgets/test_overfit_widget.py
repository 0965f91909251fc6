import gc
import tracemalloc

import ipywidgets
import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from numpy.testing import assert_allclose, assert_array_equal

import labutils as lab
from labutils.course.saving import LIVE_VIEW, keep_pictures_only
from labutils.display.notation import short
from labutils.widgets.encoding import encode_frames
from labutils.widgets.overfit.bench import NAMES, Bench
from labutils.widgets.overfit.fits import LAMBDAS
from labutils.widgets.wording import equation

LIVE_WIDGETS = ipywidgets.widget._instances


@pytest.fixture(autouse=True)
def _no_callback_fails_and_nothing_stays_open():
    lab.output.outputs = ()
    before = set(LIVE_WIDGETS)
    yield
    for name in set(LIVE_WIDGETS) - before:
        LIVE_WIDGETS[name].close()
    assert lab.output.outputs == ()


@pytest.fixture
def shell():
    yield InteractiveShell.instance()
    InteractiveShell.clear_instance()


def texts(example):
    return " ".join(text.get_text() for text in example.figure().texts).replace("\n", " ")


def test_the_lambda_stops():
    assert (LAMBDAS[:2], LAMBDAS[-2:], len(LAMBDAS)) == ((0, 1e-8), (1e4, 1e10), 51)


@pytest.mark.filterwarnings("ignore::labutils.SeparationWarning")
@pytest.mark.parametrize(("kind", "degree"), [("regression", 15), ("classification", 7)])
@pytest.mark.parametrize("lambda_", [0, 1e-8, 0.123, 1e10])
def test_the_state_is_a_real_fit_whether_or_not_frames_came_first(kind, degree, lambda_):
    example = lab.overfit_example(True, kind=kind, degree=1, lambda_=lambda_)
    example._fits().landscape(LAMBDAS)
    example.degree = degree
    expected = lab.fit_polynomial(example.X, example.y, degree, lambda_, kind)
    unseen = example._bench.now.sample.validation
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
        lambda e: e.add_point([1, 2], 3),
        lambda e: e.add_point(np.nan, 3),
        lambda e: e.add_point(1e200, 3),
        lambda e: e.add_point(0.5, 1e200),
    ],
)
def test_a_bad_value_raises_and_changes_nothing(action):
    example = lab.overfit_example(True)
    before = repr(example), example._view.scene
    with pytest.raises((ValueError, TypeError)):
        action(example)
    assert (repr(example), example._view.scene) == before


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
        ({"panels": ["map"]}, "regularize=True"),
        ({"controls": ["fit"]}, "Choose from"),
    ],
)
def test_bad_arguments_are_refused_and_leave_nothing_open(arguments, message):
    before = len(LIVE_WIDGETS)
    with pytest.raises((ValueError, TypeError), match=message):
        lab.overfit_example(**arguments)
    assert len(LIVE_WIDGETS) == before


def test_edits_survive_sliders_a_switch_of_kind_and_more_data():
    example = lab.overfit_example(True, degree=15)
    start = example.X
    example.add_point(0.5, 9)
    example.kind = "classification"
    assert (example.degree, example.X.shape) == (10, (100, 2))
    example.kind, example.lambda_ = "regression", 3
    example._controls.size.value = 60
    assert_array_equal(example.X[:20], start)
    assert (len(example.y), example.y[-1]) == (61, 9)
    example.change_data(Bench.reset)
    assert_array_equal(example.X, start)
    example.change_data(Bench.undo)
    assert (len(example.y), example._controls.size.value) == (61, 60)


@pytest.mark.parametrize("name", NAMES["regression"] + NAMES["classification"])
@pytest.mark.parametrize("m", [1, 2, 30])
def test_every_data_set_draws_at_the_sliders_ends(name, m):
    example = lab.overfit_example(True, data="wave" if name in NAMES["regression"] else "bend", panels=[])
    example._controls.noise.value = 0
    example._controls.source.value = name
    example.change_data(lambda bench: bench.resize(m))
    scene = example._scene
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
    example.change_data(lambda bench: bench.delete(0))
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
    assert "7,000 training points (500 drawn)" in example._scene.frame("backdrop:").text["hint"]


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


@pytest.mark.parametrize("cell", ["lab.overfit_example(True)", "ofit = lab.overfit_example(True)"])
def test_it_shows_once_and_is_saved_as_a_picture(shell, cell):
    shell.user_ns["lab"] = lab
    with capture_output() as captured:
        shell.run_cell(cell).raise_error()
    (shown,) = captured.outputs
    assert set(shown.data) == {"image/png", "text/plain", LIVE_VIEW}
    foreign = {"data": {LIVE_VIEW: {}}, "metadata": {}}
    keep_pictures_only({"cells": [{"outputs": [{"data": shown.data, "metadata": shown.metadata}, foreign]}]})
    assert (set(shown.data), set(foreign["data"])) == ({"image/png", "text/plain"}, {LIVE_VIEW})


def test_running_a_cell_again_closes_only_its_own_widgets(shell):
    shell.user_ns["lab"] = lab
    counts = []
    with capture_output():
        shell.run_cell("other = lab.penalty_example()", cell_id="other")
        for degree in (1, 2, 3):
            shell.run_cell(f"lab.overfit_example(degree={degree}, panels=[])", cell_id="this").raise_error()
            counts.append(len(LIVE_WIDGETS))
    assert len(set(counts)) == 1
    assert shell.user_ns["other"]._scene is not None


@pytest.mark.parametrize(
    "make", ["overfit_example", "descent_example", "penalty_example", "variance_example"]
)
def test_closing_frees_every_widget(make):
    before = len(LIVE_WIDGETS)
    example = getattr(lab, make)()
    example.lambda_ = 0.123
    summary = repr(example)
    example.close()
    example.close()
    assert (len(LIVE_WIDGETS), repr(example)) == (before, summary)


def test_closed_widgets_that_are_kept_hold_little_memory():
    kept, sizes = [], []
    tracemalloc.start()
    for _ in range(6):
        kept.append(lab.overfit_example(True))
        kept[-1].close()
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert (sizes[-1] - sizes[1]) / 4 < 30_000


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (-0.0, "0"),
        (1e-8, "10⁻⁸"),
        (1.8e-4, "1.8×10⁻⁴"),
        (0.001, "0.001"),
        (5600, "5600"),
        (-32149, "−32,100"),
        (-3.2149e8, "−3.21×10⁸"),
    ],
)
def test_short_numbers(value, text):
    assert short(value) == text


def test_equation():
    assert equation(np.array([1, -2.5, 3]), ["x", "x²"], "classification") == "f = sigmoid(1 − 2.5 x + 3 x²)"


def test_a_near_perfect_fit_to_easy_data_is_good():
    X = np.random.default_rng(0).normal(size=(100, 2)) + 8 * (labels := np.arange(100) >= 50)[:, None]
    x = np.linspace(0, 1, 60)
    assert lab.overfit_example(data=(X, labels), degree=1, lambda_=1).verdict == "good fit"
    assert lab.overfit_example(data=(x, np.sin(6 * x)), degree=7).verdict == "good fit"
    assert lab.overfit_example(data=(x, np.full(60, 0.7))).verdict == "good fit"


@pytest.mark.parametrize("data", [([1, 2], [3, 5]), (np.ones(30), np.arange(30))])
def test_learning_nothing_is_not_a_good_fit(data):
    example = lab.overfit_example(True, data=data)
    assert example.verdict == "underfitting"
    assert "than a constant" in texts(example)


def test_the_equation_for_years_can_be_evaluated_as_written():
    years = np.arange(1960, 2020)
    example = lab.overfit_example(data=(years, np.sin(years / 15)), degree=3)
    model, u = example._scene.frame("fit:2,0").text["equation"].removeprefix("f = ").split(", where u = ")
    as_python = str.maketrans({"−": "-", "²": "**2", "³": "**3"})
    u = eval(u.translate(as_python), {"x": years})
    written = eval(model.replace(" u", "*u").translate(as_python), {"u": u})
    assert_allclose(written, example.model.predict(years), atol=0.02)


def test_an_outlier_in_training_leaves_the_errors_on_their_panel():
    example = lab.overfit_example(data=(np.arange(10), [9999, *[0, 1] * 4, 9999]), degree=1, seed=1)
    assert example.y.max() == 9999
    assert np.log10(example.train_error) < example._scene.panels[1].y.ticks[-1][0]
