"""Every entry point treats pandas' labels, and the kind, in the same way."""

import inspect

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import labutils as lab

random = np.random.default_rng(0)
X = pd.DataFrame(random.normal(size=(40, 2)) * [1, 9], columns=["a", "b"], index=random.permutation(40))
y = (X["a"] + 2 * random.normal(size=40) > 0).rename("y") * 1.0
LINEAR = {"cost": lab.compute_cost_linear_reg, "gradient": lab.compute_gradient_linear_reg}
REQUIRED = {"w": [1, 2], "b": 0, "alpha": 0.001, "iterations": 2, "degree": 1, "degrees": [1], "lambdas": [1]}
REQUIRED |= {"steps": 1, "sizes": [30], **LINEAR}


def parameters(function):
    return inspect.signature(function).parameters


PUBLIC = [getattr(lab, name) for name in lab.__all__]
TAKING_ROWS = [
    function
    for function in [*filter(inspect.isfunction, PUBLIC), lab.Dataset.from_arrays]
    if list(parameters(function))[:2] in (["X", "y"], ["x", "y"])
]


def call(function, X, y, **more):
    needed = {name: value for name, value in REQUIRED.items() if name in parameters(function)}
    return function(X, y, **needed | more)


def test_the_entry_points_are_found():
    assert {lab.compute_cost_linear_reg, lab.gradient_descent, lab.learning_curve} < set(TAKING_ROWS)


@pytest.mark.parametrize("function", [*TAKING_ROWS, lambda X, y: lab.split((X, y))[0].y.tolist()])
def test_rows_must_have_the_same_labels(function):
    assert repr(call(function, X, y)) == repr(call(function, X, y.to_numpy()))
    for other in (y.sort_index(), y.reset_index(drop=True), y.to_frame().iloc[::-1]):
        with pytest.raises(ValueError, match="different index labels"):
            call(function, X, other)


@pytest.mark.parametrize("function", [f for f in TAKING_ROWS if "w" in parameters(f)] + [lab.fit_linear])
def test_one_number_for_each_column_must_have_the_columns_labels(function):
    for name in {"w", "lambda_"} & set(parameters(function)):
        expected = repr(call(function, X, y, **{name: [1, 2]}))
        for series in (pd.Series({"a": 1, "b": 2}), pd.Series([1, 2])):
            assert repr(call(function, X, y, **{name: series})) == expected
        with pytest.raises(ValueError, match="another order"):
            call(function, X, y, **{name: pd.Series({"b": 2, "a": 1})})


def fitted_methods():
    paths = [call(fit, X, y) for fit in (lab.ridge_path, lab.lasso_path, lab.forward_selection)]
    models = [
        call(fit, X, y) for fit in (lab.fit_linear, lab.fit_logistic, lab.fit_polynomial, lab.fit_network)
    ]
    for fitted in [*paths, *models, *(path.best(X, y) for path in paths), lab.Scaler.fit(X)]:
        for name, method in inspect.getmembers(fitted, inspect.ismethod):
            unusable = name == "fit" or (name == "predict_proba" and fitted.kind == "regression")
            if "X" in parameters(method) and not unusable:
                yield method


@pytest.mark.parametrize("method", list(fitted_methods()), ids=lambda method: method.__qualname__)
def test_columns_must_be_those_of_the_fit(method):
    targets = [y] if "y" in parameters(method) else []
    by_label, by_position = (method(table, *targets) for table in (X, X.to_numpy()))
    assert_allclose(getattr(by_label, "w", by_label), getattr(by_position, "w", by_position))
    for table, message in [(X[["b", "a"]], "another order"), (X.set_axis(["a", "c"], axis=1), "'a', 'c'")]:
        with pytest.raises(ValueError, match=message):
            method(table, *targets)
    if targets:
        with pytest.raises(ValueError, match="different index labels"):
            method(X, y.sort_index())


@pytest.mark.parametrize("function", [f for f in TAKING_ROWS if "kind" in parameters(f)])
def test_the_kind_is_inferred_and_printed(function):
    assert "classification" in repr(call(function, X, y))
    assert "regression" in repr(call(function, X, 2 * y))
    assert "regression" in repr(call(function, X, y, kind="regression"))


def test_a_part_of_the_rows_keeps_the_kind_of_the_whole():
    rare = np.append(np.arange(19) % 2, 5)
    curve = lab.learning_curve(range(20), rare, [2, 10], 1)
    told = lab.learning_curve(range(20), rare, [2, 10], 1, kind="regression")
    assert_allclose(curve.validation_errors, told.validation_errors)


@pytest.mark.parametrize("function", TAKING_ROWS)
@pytest.mark.parametrize("dtype", ["Float64", object])
def test_a_missing_value_is_located(function, dtype):
    table = X.astype(dtype)
    table.iloc[3, 1] = pd.NA
    with pytest.raises(ValueError, match=r"\[3, 1\] is .*missing value"):
        call(function, table, y)
