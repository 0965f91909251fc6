"""The teaching guide lists the lessons as they are, and each preset shows its point in one move."""

import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

import labutils
from tests.lessons.harness import all_lessons

GUIDE = (Path(__file__).parents[1] / "docs/teaching.md").read_text("utf-8")
ROWS = re.findall(r"(?m)^\| (.+) \| `(\w+_example\(.*\))` \| (.+) \| (.+) \| (yes|no) \|$", GUIDE)
PRESETS = {title: rest for title, *rest in ROWS}


def preset(title, move):
    call, written_move, _, _ = PRESETS[title]
    assert written_move == move
    widgets = {name: getattr(labutils, name) for name in labutils.__all__ if "example" in name}
    return eval(call, widgets | {"DecisionTreeRegressor": DecisionTreeRegressor})


def control(widget, name):
    (found,) = [each for each in widget.scene.controls if each.name == name]
    return found


@pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.name)
def test_the_table_has_each_lessons_title_and_length(lesson):
    title, minutes = re.match(r"# (.+)\n\n.*about (\d+) minutes", lesson.cells[0].source).groups()
    assert f"| {title} | {minutes} |" in GUIDE


def test_a_preset_works_as_a_saved_page_only_if_its_move_is_a_slider():
    assert len(PRESETS) == GUIDE.count("_example(")
    for _, move, _, saved in PRESETS.values():
        assert (saved == "yes") == move.startswith(("drag λ", "drag the "))


@pytest.mark.parametrize("title", ["Under- and overfitting", "Your own function"])
def test_the_degree_passes_through_three_stages(title):
    widget, verdicts = preset(title, "drag the degree from 1 to 15"), []
    assert widget.degree == 1
    for widget.degree in range(1, 16):
        verdicts.append(widget.verdict)
    assert verdicts == sorted(verdicts, key=["underfitting", "good fit", "overfitting"].index)
    assert len(set(verdicts)) == 3


def test_a_tree_has_the_same_valley():
    widget = preset("The same U for a tree", "drag the depth from 1 to 12")
    assert widget.value == 1
    errors = [widget.validation_error for widget.value in (1, widget.best_value, 12)]
    assert min(errors[0], errors[2]) > 1.2 * errors[1]


def test_more_data_cures():
    widget = preset("More data as a cure", "under Data…, choose 100 training points")
    assert widget.verdict == "overfitting"
    widget.act("menus", True)
    assert 100 in dict(control(widget, "m").options)
    widget.act("m", 100)
    assert widget.verdict == "good fit"


@pytest.mark.parametrize("title", ["λ on a boundary", "The whole landscape, on real data"])
def test_lambda_cures(title):
    widget = preset(title, "drag λ to 1")
    assert widget.verdict == "overfitting"
    before = np.linalg.norm(widget.model.w)
    widget.lambda_ = 1
    assert widget.verdict == "good fit"
    assert np.linalg.norm(widget.model.w) < before / 10


@pytest.mark.parametrize("x", [0.9, 0.95, 0.99])
def test_a_stray_point_throws_the_curve(x):
    widget, across = preset("One stray point", "click near the top right corner"), np.linspace(0, 1, 99)
    before = widget.model.predict(across)
    widget.add_point(x, widget.y.max())
    assert np.abs(widget.model.predict(across) - before).max() > np.ptp(widget.y) / 3


def test_the_minimum_moves_in_though_one_weight_grows():
    widget = preset("The two pulls", "drag λ to 10")
    before, widget.lambda_ = widget.w, 10
    assert np.linalg.norm(widget.w) < np.linalg.norm(before)
    assert widget.w[1] > before[1] > 0


def test_the_diamond_gives_a_zero():
    widget = preset("Why the lasso gives zeros", "switch to L1")
    assert widget.w.all()
    widget.act("penalty", "l1")
    assert widget.w[0] > widget.w[1] == 0


def test_the_lasso_selects():
    widget = preset("The lasso selects", "drag λ to 0.1")
    assert (np.count_nonzero(widget.model.w), widget.verdict) == (12, "overfitting")
    widget.lambda_ = 0.1
    assert (np.count_nonzero(widget.model.w), widget.verdict) == (12 - 8, "good fit")


def test_the_lasso_thins_a_wide_table():
    widget = preset("The lasso on a wide table", "drag λ to 4×10⁶")
    before, widget.lambda_ = np.count_nonzero(widget.model.w), 4e6
    assert f"{before} weights become {np.count_nonzero(widget.model.w)}," in GUIDE
    assert widget.search.best_lambda < 4e6 <= widget.search.simplest_good_setting()[1]


def test_scaling_makes_descent_converge():
    widget = preset("Why to scale", 'tick "Scale the features"')
    assert (widget.verdict, control(widget, "scaled").label) == ("unstable", "Scale the features")
    widget.act("scaled", True)
    assert widget.verdict == "converges"


def test_bias_gives_way_to_variance():
    widget = preset("Variance", "drag the degree to 9")
    bias_squared, variance = widget.bias_squared, widget.variance
    widget.degree = 9
    assert widget.bias_squared < bias_squared / 100
    assert widget.variance > 20 * variance


def test_a_network_goes_through_the_three_stages():
    widget, verdicts = preset("A network", "drag the step to 1,000"), []
    for step in widget.stops["step"].values:
        widget.step = step
        verdicts.append(widget.verdict)
    assert [stage for stage in dict.fromkeys(verdicts) if stage != "can't tell"] == [
        "underfitting",
        "good fit",
        "overfitting",
    ]
