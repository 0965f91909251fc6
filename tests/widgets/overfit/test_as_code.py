import inspect
import runpy

import numpy as np
import pytest

import labutils as lab
from labutils.widgets.overfit.state import OverfitState
from tests.widgets.overfit.use import OWN, STARTS, everything_within_reach, shown, use_at_random

NAMES = {"overfit_example": lab.overfit_example, "lab": lab, "np": np}


@pytest.mark.parametrize("seed", range(16))
def test_code_makes_the_same_widget_after_any_use(seed):
    names = NAMES | OWN
    example = eval(f"overfit_example(True, panels=[], {STARTS[seed % len(STARTS)]})", names)
    use_at_random(example, seed)
    again = eval(example.code(), names)
    assert again.code() == example.code()
    assert shown(again) == shown(example)
    assert everything_within_reach(again) == everything_within_reach(example)


@pytest.mark.parametrize("controls", [None, ["points"], ["data"], ["pin", "points"], ["code"]])
def test_whatever_lets_the_data_be_changed_can_be_copied(controls):
    ofit = lab.overfit_example(controls=controls)
    (copy,) = [control for control in ofit.scene.controls if control.type == "copy"]
    assert copy.value.startswith("ofit = lab.overfit_example(degree={degree}, ")


def test_own_data_that_is_off_screen_keeps_its_name_from_copy_to_copy(tmp_path):
    example = eval("overfit_example(data=(x, y))", NAMES | OWN)
    example.kind = "classification"
    code = example.code().replace("(x, y)", "(x + 0, y)")
    (script := tmp_path / "cell.py").write_text(f"again = {code}", "utf-8")
    assert runpy.run_path(script, NAMES | OWN)["again"].code() == code


def test_code_refers_to_ones_own_data():
    x = np.linspace(0, 1, 40)
    y = x**2
    example = lab.overfit_example(data=(x, y), validation=(x / 2, y / 4), degree=3)
    assert (
        example.code()
        == "overfit_example(degree=3, data=(x, y), kind='regression', validation=(x / 2, y / 4))"
    )
    assert "data=lambda t: t ** 2" in lab.overfit_example(data=lambda t: t**2).code()
    without_source = eval("overfit_example(data=(a, b))", NAMES | {"a": x, "b": y})
    assert "data=(a, b)" in without_source.code()


def test_the_call_and_the_state_take_the_same_arguments():
    assert inspect.signature(lab.overfit_example).parameters == inspect.signature(OverfitState).parameters


def test_the_code_keeps_a_map_without_a_lambda_slider():
    example = lab.overfit_example(degree=5)
    example.show_map(True)
    assert eval(f"lab.{example.code()}").scene.panels == example.scene.panels
    assert example.scene.panels[-1].name == "map"


@pytest.mark.parametrize("sample", [{"data": "cars", "m": 200}, {"seed": 3, "noise": 1, "spacing": "random"}])
def test_a_pin_is_fitted_to_the_widgets_own_sample(sample):
    example = lab.overfit_example(degree=8, pinned={"degree": 8}, **sample)
    assert example.scene.panels[0].legend[-1][1].endswith(f"{example.validation_error:#.3g}")
