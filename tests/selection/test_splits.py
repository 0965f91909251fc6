import numpy as np
from numpy.testing import assert_array_equal

import labutils as lab
from labutils.selection.splits import make_folds


def test_folds_are_seeded_stratified_and_cover_every_row_once():
    y = np.repeat([0.0, 1.0], [40, 10])
    first, again, other = ([v for _, v in make_folds(y, "classification", 5, seed)[1]] for seed in (0, 0, 1))
    assert sorted(np.concatenate(first)) == list(range(50))
    assert [y[rows].sum() for rows in first] == [2] * 5
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_split_keeps_rows_whole_and_classes_in_proportion():
    train, test = lab.split((np.arange(100), np.arange(100) < 20), 0.3)
    assert sorted([*train.X[:, 0], *test.X[:, 0]]) == list(range(100))
    assert_array_equal(test.y, test.X[:, 0] < 20)
    assert (len(test.y), test.y.sum()) == (30, 6)
