import subprocess
import sys

import mpmath
import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import labutils as lab

COSTS = [lab.compute_cost_linear_reg, lab.compute_cost_logistic_reg]
GRADIENTS = [lab.compute_gradient_linear_reg, lab.compute_gradient_logistic_reg]
LOSSES = [
    lambda z, y: (z - y) ** 2 / 2,
    lambda z, y: -y * mpmath.log(mpmath.sigmoid(z)) - (1 - y) * mpmath.log(mpmath.sigmoid(-z)),
]


def exact_cost(loss, X, y, theta, lambdas):
    b, *w = theta
    total = sum(loss(mpmath.fdot(row, w) + b, mpmath.mpf(label)) for row, label in zip(X, y, strict=True))
    return (total + mpmath.fdot(lambdas, [weight**2 for weight in w]) / 2) / len(y)


def problem(seed):
    random = np.random.default_rng(seed)
    m, n = random.integers(1, 7, 2)
    X = random.normal(size=(m, n)) * 10.0 ** random.integers(-1, 3)
    y = random.random(m) if seed % 3 == 0 else random.integers(0, 2, m).astype(float)
    return X, y, random.normal(size=n), random.normal(), random.random(n) if seed % 2 else random.random()


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("model", [0, 1], ids=["linear", "logistic"])
@mpmath.workdps(50)
def test_cost_and_gradient_match_the_definition(model, seed):
    X, y, w, b, lambda_ = problem(seed)

    def cost(*theta):
        return exact_cost(LOSSES[model], X.tolist(), y, theta, np.broadcast_to(lambda_, len(w)).tolist())

    theta = [mpmath.mpf(value) for value in (b, *w)]
    slopes = [float(mpmath.diff(cost, theta, tuple(row))) for row in np.eye(len(theta), dtype=int).tolist()]
    assert_allclose(COSTS[model](X, y, w, b, lambda_), float(cost(*theta)), rtol=1e-12)
    assert_allclose(np.hstack(GRADIENTS[model](X, y, w, b, lambda_)), slopes, rtol=1e-10, atol=1e-13)


def test_saturated_logits_keep_their_digits():
    assert_array_equal(lab.sigmoid([-5000, 0, 5000]), [0, 0.5, 1])
    assert_allclose(lab.sigmoid(-300), np.exp(-300.0))
    assert_allclose(lab.compute_cost_logistic_reg([[-60]], [0], [1], 0, 0), np.exp(-60.0))
    assert lab.compute_cost_logistic_reg([[-3000]], [1], [1], 0, 0) == 3000


@pytest.mark.parametrize("function", COSTS + GRADIENTS)
@pytest.mark.parametrize(
    "convert", [np.ndarray.tolist, np.int8, np.float32, pd.DataFrame, lambda a: a.reshape(len(a), -1)]
)
def test_any_array_gives_the_same_answer(function, convert):
    X, y, w = np.array([[100.0, -90], [120, 7], [-3, 110]]), np.array([0.0, 1, 0]), np.array([100.0, 90])
    expected = function(X, y, w, 1, 2)
    result = function(convert(X), convert(y), convert(w), 1, 2)
    np.testing.assert_equal(result, expected)


@pytest.mark.parametrize("function", COSTS + GRADIENTS)
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": [1, 2]}, r"X has shape \(2,\).*reshape"),
        ({"X": [[1], [2, 3]]}, "differ in length"),
        ({"X": [[1], [np.nan]], "w": [0]}, r"X\[1, 0\] is NaN"),
        ({"X": [[1], [np.inf]]}, r"X\[1, 0\] is infinite"),
        ({"X": [[-np.inf], [1]]}, r"X\[0, 0\] is infinite"),
        ({"X": np.ma.array([[1], [2]], mask=[0, 1])}, "missing"),
        ({"X": [["1"], ["2"]]}, "real numbers"),
        ({"X": [[1j], [2]]}, "real numbers"),
        ({"y": [0, None]}, "real numbers"),
        ({"y": [0]}, r"y has shape \(1,\).*\(2,\)"),
        ({"y": [0, np.nan]}, r"y\[1\] is NaN"),
        ({"w": [1, 2]}, "w has shape"),
        ({"b": [1, 2]}, "b must be a single number"),
        ({"lambda_": -1}, "cannot be negative"),
        ({"lambda_": [-1]}, "cannot be negative"),
        ({"lambda_": [1, 1]}, "one per weight"),
        ({"lambda_": np.nan}, "finite"),
    ],
)
def test_bad_input_is_named(function, change, message):
    with pytest.raises((ValueError, TypeError), match=message):
        function(**{"X": [[1], [2]], "y": [0, 1], "w": [1], "b": 0, "lambda_": 1} | change)


def test_labels_must_lie_between_0_and_1():
    with pytest.raises(ValueError, match=r"y\[0\] is -1"):
        lab.compute_gradient_logistic_reg([[1], [2]], [-1, 1], [1], 0, 1)


def test_the_maths_loads_nothing_heavy_and_nothing_changes_global_state():
    code = """
import sys, numpy as np
state = np.random.get_state()[1].tolist()
import labutils as lab
data = lab.make_data()
lab.fit_linear(data.X, data.y), lab.cross_validate(data.X, data.y, [1, 2], [0, 1])
assert not {"matplotlib", "pandas", "ipywidgets", "sklearn"} & set(sys.modules)
import matplotlib
settings = dict(dict.items(matplotlib.rcParams))
for name in lab.__all__:
    getattr(lab, name)
lab.overfit_example(True).figure()._repr_mimebundle_()
assert settings == dict(dict.items(matplotlib.rcParams)) and "matplotlib.pyplot" not in sys.modules
assert state == np.random.get_state()[1].tolist()
"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
