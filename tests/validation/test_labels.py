"""A table's X and y behave as arrays, and whatever was fitted to them refuses another table's."""

import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from sklearn.linear_model import LogisticRegression

import labutils as lab
from labutils.validation.labels import Labels

TABLE = pd.DataFrame(
    {"a": [1, 4, None, 2, 8, 5] * 2, "pet": ["no", "yes", "yes"] * 4, "y": ["in", "out", "in", "in"] * 3}
)
TRAIN = lab.Dataset.from_table(TABLE, y="y")
OTHER_INPUTS = {
    "order": TABLE[["pet", "a", "y"]],
    "fill": TABLE.assign(a=TABLE["a"] + 1),
    "value for 0": TABLE.replace("no", "maybe"),
}
OTHER_CLASSES = TABLE.replace({"in": "out", "out": "over"})
PATHS = [lab.ridge_path(TRAIN.X, TRAIN.y, 1), lab.forward_selection(TRAIN.X, TRAIN.y, 1, 1)]
MODELS = [
    lab.fit_linear(TRAIN.X, TRAIN.y, 1),
    lab.fit_logistic(TRAIN.X, TRAIN.y, 1),
    lab.fit_polynomial(TRAIN.X, TRAIN.y, 1, 1),
    lab.fit_network(TRAIN.X, TRAIN.y, steps=1),
    PATHS[0].best(TRAIN.X, TRAIN.y),
]
JUDGES = [model.error for model in MODELS] + [path.errors for path in PATHS]
JUDGES.append(lambda X, y: lab.plots.predictions(MODELS[1], (X, y)))


@pytest.mark.parametrize("table", OTHER_INPUTS.values(), ids=OTHER_INPUTS)
def test_inputs_that_were_coded_apart_are_refused(table):
    apart, alike = lab.Dataset.from_table(table, y="y"), lab.Dataset.from_table(table, like=TRAIN)
    of_X = [model.predict for model in MODELS] + [lab.Scaler.fit(TRAIN.X).transform]
    for use in [*of_X, *(lambda X, judge=judge: judge(X, TRAIN.y) for judge in JUDGES)]:
        use(alike.X), use(np.asarray(apart.X))
        with pytest.raises(ValueError, match="like="):
            use(apart.X)


def test_classes_that_were_coded_apart_are_refused():
    apart = lab.Dataset.from_table(OTHER_CLASSES, y="y")
    for judge in JUDGES:
        with pytest.raises(ValueError, match=r"classes \('out', 'over'\).*like="):
            judge(apart.X, apart.y)


@pytest.mark.parametrize("table", [OTHER_INPUTS["value for 0"], OTHER_CLASSES])
def test_two_data_sets_are_held_to_one_coding(table):
    train, apart = (lab.Dataset.from_table(each, ["a", "pet"], "y") for each in (TABLE, table))
    for use in (
        lambda: lab.overfit_example(data=train, validation=apart),
        lambda: lab.overfit_example(data=(train.X, train.y), validation=(apart.X, apart.y)),
        lambda: lab.plots.fits(train, {"": None}, apart),
        lambda: lab.plots.fits([train, apart], {"a": None, "b": None}),
        lambda: lab.plots.fits(apart, {"": lab.fit_logistic(train.X, train.y, 1)}),
    ):
        with pytest.raises(ValueError, match="like="):
            use()


def test_tables_of_plain_numbers_need_no_like():
    first, second = (lab.Dataset.from_table(pd.DataFrame({"x": x, "y": x}), y="y") for x in ([2, 3], [7, 9]))
    assert lab.fit_linear(first.X, first.y).error(second.X, second.y) < 1e-20


def test_default_labels_go_by_position_unless_they_are_reordered():
    plain = pd.DataFrame(np.asarray(TRAIN.X))
    assert_array_equal(MODELS[0].predict(plain), MODELS[0].predict(TRAIN.X))
    with pytest.raises(ValueError, match="another order"):
        lab.fit_linear(plain, TRAIN.y).predict(plain[[1, 0, 2]])


KEEP = [lambda X: X[2:], lambda X: X[[3, 1], :], lambda X: X[X[:, 0] > 2], lambda X: X.copy()]
KEEP += [copy.copy, copy.deepcopy, lambda X: pickle.loads(pickle.dumps(X))]
FORGET = [lambda X: X[:, ::-1], lambda X: X[..., [1, 0, 2]], lambda X: X[0], lambda X: X.T, lambda X: 2 * X]
FORGET += [lambda X: np.roll(X, 1, axis=1), lambda X: np.c_[X, X], lambda X: X.mean(axis=0)]
SCALARS = [np.sum, np.mean, np.std, np.max, np.median, np.argmax, np.linalg.norm, lambda X: X[1, 0]]
SCALARS += [lambda X: np.percentile(X, 30), lambda X: (X > 0).all(), lambda X: X.ravel() @ X.ravel()]


@pytest.mark.parametrize("use", KEEP + FORGET + SCALARS)
def test_x_behaves_as_an_array_and_keeps_its_labels_only_with_its_columns(use):
    result, plain = use(TRAIN.X), use(np.asarray(TRAIN.X))
    assert (repr(result), str(result)) == (repr(plain), str(plain))
    assert Labels.of(result).columns == (TRAIN.x_names if use in KEEP else ())


def test_other_libraries_take_x_and_y():
    assert_array_equal(pd.DataFrame(TRAIN.X).assign(y=TRAIN.y), np.c_[TRAIN.X, TRAIN.y])
    assert type(LogisticRegression().fit(TRAIN.X, TRAIN.y).predict(TRAIN.X)) is np.ndarray


def test_classes_are_named_only_while_y_is_as_it_was_read():
    model, flipped = (lab.fit_logistic(TRAIN.X, y, 1) for y in (TRAIN.y, 1 - TRAIN.y))
    assert_array_equal(model.predict(TRAIN.X, names=True), np.where(model.predict(TRAIN.X), "out", "in"))
    assert_array_equal(flipped.predict(TRAIN.X, names=True), flipped.predict(TRAIN.X))
