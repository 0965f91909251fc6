import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn import model_selection

import labutils as lab
from labutils.selection.splits import make_folds


def test_folds_are_seeded_stratified_and_cover_every_row_once():
    y = np.repeat([0.0, 1.0], [40, 10])
    first, again, other = ([v for _, v in make_folds(y, y, "classification", 5, s)[1]] for s in (0, 0, 1))
    assert sorted(np.concatenate(first)) == list(range(50))
    assert [y[rows].sum() for rows in first] == [2] * 5
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_split_keeps_rows_whole_and_classes_in_proportion():
    train, test = lab.split((np.arange(100), np.arange(100) < 20), 0.3)
    assert sorted([*train.X[:, 0], *test.X[:, 0]]) == list(range(100))
    assert_array_equal(test.y, test.X[:, 0] < 20)
    assert (len(test.y), test.y.sum()) == (30, 6)


def test_an_unshuffled_split_keeps_the_order_even_of_classes():
    train, test = lab.split((np.arange(20), np.arange(20) % 3 == 0), 0.25, shuffle=False)
    assert (train.X[:, 0].tolist(), test.X[:, 0].tolist()) == (list(range(15)), list(range(15, 20)))


def test_forward_folds_are_a_time_series_split_at_every_length():
    for m in range(6, 50):
        y = np.arange(m, dtype=float)
        count, pairs = make_folds(y, y, "regression", "forward", 0)
        assert count == 5
        np.testing.assert_equal(list(pairs), list(model_selection.TimeSeriesSplit(5).split(y)))


@pytest.mark.parametrize(
    ("splitter", "grouped"),
    [
        (model_selection.RepeatedStratifiedKFold(n_splits=3, n_repeats=2, random_state=0), False),
        (model_selection.ShuffleSplit(3, random_state=0), False),
        (model_selection.TimeSeriesSplit(2, gap=3), False),
        (model_selection.PredefinedSplit(np.arange(60) % 3 - 1), False),
        (model_selection.StratifiedGroupKFold(3), True),
        (model_selection.GroupShuffleSplit(3, random_state=0), True),
        (model_selection.LeaveOneGroupOut(), True),
    ],
)
def test_a_splitter_gives_the_same_errors_as_its_own_pairs(splitter, grouped):
    data, groups = lab.make_data("bend", 60), list("qwerty" * 10) if grouped else None
    pairs = list(splitter.split(data.X, data.y, groups))
    for search in (
        lambda **folds: lab.cross_validate(data.X, data.y, 1, 1, **folds).fold_errors,
        lambda **folds: lab.learning_curve(data.X, data.y, [10], 1, 1, **folds).validation_errors,
    ):
        assert_array_equal(search(folds=splitter, groups=groups), search(folds=pairs))


def test_a_quick_sample_thins_only_a_large_table_and_keeps_its_order_and_a_rare_class():
    X, rows = np.zeros((3000, 800)), np.arange(3000)
    X[:, 0] = rows
    small = lab.Dataset.from_arrays(X[:, :100], rows % 4 == 0)
    assert lab.quick_sample(small) is small
    for y, members in [(rows % 4 == 0, 156), (rows < 12, 10), (rows >= 12, 10)]:
        sample = lab.quick_sample((X, y))
        kept = sample.X[:, 0].astype(int)
        assert 625 <= len(kept) <= 635
        assert (np.diff(kept) > 0).all()
        assert np.array_equal(sample.y, y[kept])
        assert abs(min(sample.y.sum(), len(kept) - sample.y.sum()) - members) <= (members > 10)
