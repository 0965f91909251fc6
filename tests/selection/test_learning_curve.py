import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import model_selection

import labutils as lab
from labutils import (
    learning_curve,
    make_data,
)
from labutils.display.notation import short
from labutils.selection.splits import shuffled_rows
from tests.references import reference_error, reference_polynomial


@pytest.mark.parametrize(("kind", "name"), [("regression", "wave"), ("classification", "bend")])
def test_learning_curve_equals_scikit_learn(kind, name):
    data, sizes = make_data(name, 80), [8, 20, 60]
    folds = list(model_selection.KFold(4).split(data.X))
    curve = learning_curve(data.X, data.y, sizes, 3, 0.2, kind, folds, seed=2)
    _, train, validation = model_selection.learning_curve(
        reference_polynomial(kind, 3, 0.2),
        data.X,
        data.y,
        train_sizes=sizes,
        cv=[(rows[shuffled_rows(data.y[rows], kind, 2)], unseen) for rows, unseen in folds],
        scoring=reference_error,
    )
    assert_allclose(curve.train_errors, train.mean(axis=1), rtol=1e-7)
    assert_allclose(curve.validation_errors, validation.mean(axis=1), rtol=1e-7)
    assert repr(curve).splitlines()[-1].split() == [
        "60",
        f"{train[2].mean():#.3g}",
        f"{validation[2].mean():#.3g}",
    ]


def test_learning_curve_copes_with_rows_sorted_by_class():
    data = make_data("circle", 100)
    order = np.argsort(data.y)
    curve = learning_curve(data.X[order], data.y[order], [2, 80], 2, 1, "classification")
    assert curve.validation_errors[1] < curve.validation_errors[0] < 2


def test_a_learning_curve_prints_its_digits_in_any_units():
    data = lab.make_data("wave", 50)
    curve = lab.learning_curve(data.X, data.y / 1000, [3, 40], 3)
    *_, exact, last = (line.split() for line in repr(curve).splitlines())
    assert exact[1] == "below"
    assert last == ["40", short(curve.train_errors[1]), short(curve.validation_errors[1])]


@pytest.mark.parametrize(("rows", "sizes"), [(100, [10, 14, 20, 28, 40, 57, 80]), (5, [2, 3, 4])])
def test_sizes_that_are_left_open_end_at_all_that_a_fold_trains_on(rows, sizes):
    data = lab.make_data("wave", rows)
    assert lab.learning_curve(data.X, data.y, None, 1).sizes == sizes
