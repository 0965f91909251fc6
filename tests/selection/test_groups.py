import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.model_selection import KFold, TimeSeriesSplit

import labutils as lab
from labutils.selection.groups import as_groups
from labutils.selection.splits import make_folds

PERSON = np.repeat(np.arange(12), 5)
X, Y = np.random.default_rng(0).uniform(size=(2, 12))[:, PERSON]


def folds_of(labels, y, folds=5, seed=0, kind="regression"):
    return list(make_folds(y, y, kind, folds, seed, as_groups(labels, len(y)))[1])


def test_any_groups_stay_whole_and_every_row_is_used_once():
    for seed in range(100):
        random = np.random.default_rng(seed)
        count = random.integers(2, 30)
        labels = random.permutation(np.repeat(np.arange(count), 4 + random.geometric(0.1, count) ** 2 // 9))
        y = [random.normal(size=len(labels)), labels % 2.0, 1.0 * (random.random(len(labels)) < 0.2)][
            seed % 3
        ]
        parts = lab.split((np.arange(len(y)), y), random.uniform(0.1, 0.9), seed, groups=labels)
        rows = [part.X[:, 0].astype(int) for part in parts]
        assert sorted(np.concatenate(rows)) == list(range(len(y)))
        assert_array_equal(parts[1].groups, labels[rows[1]])
        pairs = folds_of(labels, y, min(count, 5), seed, parts[0].kind)
        assert sorted(np.concatenate([validation for _, validation in pairs])) == list(range(len(y)))
        for train, validation in [rows, *pairs]:
            assert min(len(train), len(validation)) > 0
            assert not set(labels[train]) & set(labels[validation])


@pytest.mark.parametrize("seed", range(10))
def test_groups_of_uneven_size_share_out_the_rows_and_a_rare_class(seed):
    labels = np.repeat(np.arange(100), np.random.default_rng(seed).integers(2, 12, 100))
    y = 1.0 * (labels < 15)
    _, test = lab.split((labels, y), 0.25, seed, groups=labels)
    assert len(test.y) / len(y) == pytest.approx(0.25, abs=0.02)
    assert test.y.sum() / y.sum() == pytest.approx(0.25, abs=0.06)
    for _, validation in folds_of(labels, y, 5, seed, "classification"):
        assert len(validation) / len(y) == pytest.approx(0.2, abs=0.02)
        assert y[validation].sum() / y.sum() == pytest.approx(0.2, abs=0.07)


def test_a_giant_group_is_not_held_out_and_the_seed_chooses_among_the_rest():
    labels = np.repeat(np.arange(9), [200, *range(10, 18)])
    tests = {frozenset(lab.split((labels, labels), 0.2, s, groups=labels)[1].y) for s in range(10)}
    assert len(tests) > 5
    assert not any(0 in test for test in tests)
    assert len({tuple(folds_of(labels, 1.0 * labels, 3, s)[1][1]) for s in range(10)}) > 5


def test_a_part_is_split_again_by_the_groups_that_it_carries():
    rest, _ = lab.split((PERSON, Y), groups=PERSON)
    train, validation = lab.split(rest, 1 / 3)
    assert (len(set(train.X[:, 0])), len(set(validation.X[:, 0]))) == (6, 3)


def test_rows_in_order_are_cut_between_groups():
    days = np.repeat(np.arange(13)[::-1], [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 9])
    assert set(lab.split((days, days), 0.25, groups=days, shuffle=False)[1].y) == {0, 1}
    for ours, theirs in zip(
        folds_of(days, days, "forward"), TimeSeriesSplit(5).split(range(13)), strict=True
    ):
        np.testing.assert_equal(ours, [np.flatnonzero(np.isin(12 - days, part)) for part in theirs])


def test_loo_leaves_out_a_group():
    assert sorted(PERSON[rows].tolist() for _, rows in folds_of(PERSON, Y, "loo")) == [
        [k] * 5 for k in range(12)
    ]


def test_labels_of_any_type_give_the_same_folds():
    names, dates = [f"p{k}" for k in PERSON], pd.to_datetime(PERSON, unit="D")
    expected = lab.cross_validate(X, Y, 11, 0, groups=PERSON).fold_errors
    assert expected.min() > 100 * lab.cross_validate(X, Y, 11, 0).best_error
    for labels in (names, pd.Series(names, dtype="category"), pd.DataFrame(names), dates, PERSON / 7):
        assert_array_equal(lab.cross_validate(X, Y, 11, 0, groups=labels).fold_errors, expected)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(
            ({"groups": ["a", "b", gap] * 20}, r"groups\[2\] is a missing")
            for gap in (None, np.nan, pd.NA, " ")
        ),
        ({"groups": pd.to_datetime(["2020", None] * 30)}, r"groups\[1\] is a missing"),
        ({"groups": PERSON[1:]}, r"needs shape \(60,\)"),
        ({"groups": "person"}, "a label for each row"),
        ({"groups": 0 * PERSON}, "same group"),
        ({"groups": PERSON % 4}, r"4 group\(s\) cannot be divided into 5"),
        ({"groups": pd.Series(PERSON)[::-1]}, "different index labels"),
        ({"groups": PERSON // 3, "folds": "forward"}, "at least 6 groups, not 4"),
        ({"groups": PERSON % 7, "folds": "forward"}, "Group '0' comes back at row 35"),
        ({"groups": PERSON, "folds": [(range(7), range(7, 60))]}, "Group '1' is in both parts"),
        ({"folds": KFold}, r"KFold\(\)"),
    ],
)
def test_bad_groups_are_explained(options, message):
    for search in (lab.cross_validate, lab.learning_curve):
        with pytest.raises((ValueError, TypeError), match=message):
            search(pd.Series(X), Y, [2], 1, **options)
