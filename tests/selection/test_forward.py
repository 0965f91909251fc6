import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.feature_selection import SequentialFeatureSelector

from labutils import (
    SeparationWarning,
    forward_selection,
    ridge_path,
)
from tests.references import KINDS, awkward_examples, examples, reference_error, reference_model, scaled


@pytest.mark.parametrize(("kind", "lambda_"), [("regression", 0), ("regression", 25), ("classification", 2)])
def test_forward_selection_equals_scikit_learn(kind, lambda_):
    def minus_cost(model, X, y):
        loss = reference_error(model, X, y) / (2 if kind == "regression" else 1)
        return -loss - lambda_ / (2 * len(y)) * np.sum(model.coef_**2)

    X, y = examples(kind, seed=1)
    path, rows = forward_selection(X, y, 5, lambda_, kind), np.arange(len(y))
    assert not path.W[0].any()
    for k in (1, 2, 5):
        model = reference_model(kind, lambda_)
        selector = SequentialFeatureSelector(
            model, n_features_to_select=k, scoring=minus_cost, cv=[(rows, rows)]
        )
        used = selector.fit(scaled(X), y).get_support(indices=True)
        assert sorted(path.order[:k]) == list(used) == list(path.W[k].nonzero()[0])
        model.fit(scaled(X)[:, used], y)
        assert_allclose(path.W[k, used], model.coef_.ravel(), atol=1e-8)
        assert_allclose(path.fits.b[k], model.intercept_)


def test_forward_selection_stops_when_no_column_is_new():
    X, y = awkward_examples("regression", 0)
    path = forward_selection(X, y, X.shape[1])
    assert len(set(path.order)) == len(path.order) == 14  # with b, one parameter for each row
    assert path.errors(X, y)[-1] < 1e-15


@pytest.mark.parametrize("kind", KINDS)
def test_forward_selection_skips_copies_and_constants(kind):
    X, y = examples(kind, n=3)
    path = forward_selection(np.column_stack([X, 2 * X, np.ones(len(y))]), y, 7, kind=kind)
    assert sorted(j % 3 for j in path.order) == [0, 1, 2]
    assert 6 not in path.order


def test_separable_classes_draw_a_warning_only_without_a_penalty():
    X, y = awkward_examples("classification", 0)
    with pytest.warns(SeparationWarning):
        assert len(forward_selection(X, y, 20, kind="classification").order) < 15
    with pytest.warns(SeparationWarning):
        ridge_path(X, y, [0, 1], "classification")
    with warnings.catch_warnings(action="error"):
        assert len(forward_selection(X, y, 20, 1, "classification").order) == 20
