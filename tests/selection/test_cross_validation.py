import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import sem
from sklearn.model_selection import GridSearchCV, KFold, LeaveOneOut

import labutils as lab
from tests.references import reference_polynomial


@pytest.mark.parametrize(("name", "cv"), [("wave", KFold(4)), ("wave", LeaveOneOut()), ("bend", KFold(3))])
def test_cross_validation_equals_grid_search(name, cv):
    data = lab.make_data(name, 12 if name == "wave" else 60)
    degrees, lambdas, linear = [4, 1, 2], np.array([0.1, 10, 1e-3]), name == "wave"
    grid = [
        {"terms__degree": [d], "model__alpha" if linear else "model__C": lambdas if linear else 1 / lambdas}
        for d in degrees
    ]
    scoring = "neg_mean_squared_error" if linear else "neg_log_loss"
    search = GridSearchCV(reference_polynomial(data.kind), grid, scoring=scoring, cv=cv).fit(data.X, data.y)
    folds = "loo" if isinstance(cv, LeaveOneOut) else cv.split(data.X)
    result = lab.cross_validate(data.X, data.y, degrees, lambdas, data.kind, folds)
    expected = -search.cv_results_["mean_test_score"].reshape(3, 3)
    # scikit-learn clips probabilities, which caps the loss of a confidently wrong prediction.
    unclipped = linear | (lambdas > 0.01)
    assert_allclose(result.errors[:, unclipped], expected[:, unclipped], rtol=1e-7)
    assert result.best_degree == search.best_params_["terms__degree"]
    assert result.best_lambda == lambdas[search.best_index_ % 3]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"folds": 9}, "cannot be divided into 9 folds"),
        ({"folds": "all"}, "loo"),
        ({"folds": [([0, 1], [1])]}, "Row 1 is in both"),
        ({"folds": [([0, 1], [8])]}, "does not exist"),
        ({"degrees": []}, "empty"),
        ({"degrees": [1.5]}, "whole number"),
        ({"lambdas": [-1]}, "negative"),
        ({"kind": "logistic"}, "classification"),
        ({"kind": "classification"}, "only one class to train on"),
    ],
)
def test_bad_searches_are_refused(change, message):
    with pytest.raises(ValueError, match=message):
        lab.cross_validate(**{"x": range(6), "y": [0] * 5 + [1], "degrees": [1], "lambdas": [1]} | change)


@pytest.mark.parametrize("seed", range(8))
def test_a_tie_goes_to_the_simpler_model(seed):
    random, x = np.random.default_rng(seed), np.arange(90) % 3
    degrees = random.permutation(range(1, 8)).tolist()
    for y in (3 * (x == 1) + random.normal(size=90), random.random(90) < 0.2 + 0.6 * (x == 1)):
        assert lab.cross_validate(x, y, degrees, [0], seed=seed).best_degree == 2
    x = random.normal(size=30)
    assert lab.cross_validate(x, 1000 + x**3, degrees, [0, 1], seed=seed).best_degree == 3
    assert lab.cross_validate(x, x**3, [0], [1, 5, 0]).best_lambda == 5
    X = random.normal(size=(30, 6))
    assert np.count_nonzero(lab.forward_selection(X, X[:, 2], 6).best(X, X[:, 2]).w) == 1


def test_separable_folds_are_never_recommended_in_silence():
    x = np.r_[0:10, 20:30]
    search = lab.cross_validate(x, x > 15, [1], [0, 1])
    assert search.errors.argmin() == 0
    assert (search.best_lambda, search.best_error) == (1, search.errors[0, 1])
    assert "separable" in repr(search)
    with pytest.warns(lab.SeparationWarning):
        assert "try λ above 0" in repr(lab.cross_validate(x, x > 15, [1], [0]))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("name", ["wave", "circle"])
def test_the_one_standard_error_rule_takes_the_lowest_degree_and_then_the_largest_lambda(name, seed):
    data, degrees, lambdas = lab.make_data(name, 60, seed=seed), [5, 1, 3, 2], [0.1, 10, 0.01, 1]
    search = lab.cross_validate(data.X, data.y, degrees, lambdas)
    at_best = search.fold_errors.reshape(5, -1)[:, search.errors.argmin()]
    assert_allclose(search.standard_error, sem(at_best))
    good = [(degrees[i], lambdas[j]) for i, j in np.argwhere(search.errors <= at_best.mean() + sem(at_best))]
    assert search.simplest_good_setting() == min(good, key=lambda setting: (setting[0], -setting[1]))


def test_one_fold_has_no_standard_error():
    with pytest.raises(ValueError, match="at least two folds"):
        lab.cross_validate(range(4), range(4), 1, 1, folds=[([0, 1], [2, 3])]).simplest_good_setting()


def test_the_error_at_a_setting_is_that_of_a_search_of_it_alone():
    data = lab.make_data("wave", 40)
    search = lab.cross_validate(data.X, data.y, [3, 1], [10, 0.1, 1])
    assert search.error_at(1, 0.1) == pytest.approx(lab.cross_validate(data.X, data.y, 1, 0.1).best_error)
    with pytest.raises(ValueError, match="was not tried"):
        search.error_at(2, 1)
