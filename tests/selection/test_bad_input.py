import numpy as np
import pytest

from labutils import (
    bias_variance,
    forward_selection,
    lasso_path,
    learning_curve,
    ridge_path,
)
from tests.references import examples

X, Y = examples("regression", m=20, n=3)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bias_variance("bend", 2, 0), "known curve: wave"),
        (lambda: bias_variance("wave", [], 0), "degrees is empty"),
        (lambda: bias_variance("wave", 2, -1), "cannot be negative"),
        (lambda: bias_variance("wave", 2, 0, samples=1), "samples is 1"),
        (lambda: bias_variance("wave", 2, 0, m=0), "m is 0"),
        (lambda: learning_curve(X, Y, [5, 17], 1), "is 17, but it must be from 2 to 16"),
        (lambda: learning_curve(X, Y, [0.5], 1), "whole number"),
        (lambda: learning_curve(X, Y, [], 1), "sizes is empty"),
        (lambda: learning_curve(X, Y, [5], 1, [1, 2]), "single number"),
        (lambda: lasso_path(X, Y, [1, 0]), "above 0"),
        (lambda: lasso_path(X, Y[1:], 1), "one per example"),
        (lambda: lasso_path(X, np.ones(20), 1, "classification"), "only one class"),
        (lambda: lasso_path(X * np.nan, Y, 1), "missing value"),
        (lambda: lasso_path(np.ones((20, 2001)), Y, 1), "limit is 2,000"),
        (lambda: ridge_path(X, Y, 1, "logistic"), "kind is 'logistic'"),
        (lambda: ridge_path(X, Y, 1).errors(X[:, :2], Y), "fitted to 3 column"),
        (lambda: forward_selection(X, Y, 4), "from 0 to 3"),
        (lambda: forward_selection(X, Y, 2, kind="classification"), "between 0 and 1"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
