import inspect

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import labutils as lab
from labutils.widgets.overfit.state import OverfitState

NAMES = {"overfit_example": lab.overfit_example, "lab": lab, "np": np}


def drawn(example):
    scene = example.scene
    frames = [
        scene.frame(key) for key in scene.keys_at(example.position) if key.startswith(("fit", "backdrop"))
    ]
    return [frame.text for frame in frames], [panel.legend for panel in scene.panels]


@pytest.mark.parametrize("seed", range(25))
def test_code_makes_the_same_widget_after_any_use(seed):
    random = np.random.default_rng(seed)
    example = lab.overfit_example(
        True, lambda_=0.1, panels=["weights"], controls=["kind", "penalty", "points", "pin", "data"]
    )
    for drag in range(15):
        control = random.choice(example.scene.controls)
        options = [value for value, _ in control.options] or [True]
        example.act(control.name, options[random.integers(len(options))])
        main = example.scene.panels[0]
        at = [random.uniform(axis.low, axis.high) for axis in (main.x, main.y)]
        example.act(
            random.choice(["add", "move", "delete"]),
            {"at": at, "id": int(random.integers(-2, 9)), "drag": drag},
        )
        example.degree = random.integers(1, 6)
    again = eval(example.code(), NAMES)
    assert_array_equal(np.column_stack([again.X, again.y]), np.column_stack([example.X, example.y]))
    assert (again.code(), drawn(again)) == (example.code(), drawn(example))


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


def test_the_code_runs_after_a_map_without_a_lambda_slider():
    example = lab.overfit_example(degree=5)
    example.show_map(True)
    assert repr(eval(f"lab.{example.code()}")) == repr(example)


@pytest.mark.parametrize("sample", [{"data": "cars", "m": 200}, {"seed": 3, "noise": 1, "spacing": "random"}])
def test_a_pin_is_fitted_to_the_widgets_own_sample(sample):
    example = lab.overfit_example(degree=8, pinned={"degree": 8}, **sample)
    assert example.scene.panels[0].legend[-1][1].endswith(f"{example.validation_error:#.3g}")
