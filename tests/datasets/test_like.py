"""A test table is read as its training table was: a row of X for each row, or a message with the fix."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder

import labutils as lab

FLATS = "area,floor,town,rent\n50,1,hull,500\n60,4,york,700\n90,2,bath,900\n70,3,hull,650\n"


@pytest.fixture
def load(tmp_path):
    def load(table, **options):
        path = tmp_path / "table.csv"
        path.write_text(table if isinstance(table, str) else table.to_csv(index=False), encoding="utf-8")
        return lab.load_csv(path, **options)

    return load


@pytest.mark.parametrize("seed", range(30))
def test_the_inputs_are_those_of_scikit_learns_encoders(load, seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(60, 2)).round(2), columns=["a", "b"])
    table["town"] = [*np.resize(["bath", "hull", "leeds"], 40), *rng.choice(["hull", "york"], 20)]
    table = table.mask(rng.random(table.shape) < 0.3).assign(y=rng.normal(size=60).round(2))
    first, second = table[:40], table[40 : 41 + seed % 20]
    fill = SimpleImputer(strategy="median", add_indicator=True).fit(first[["a", "b"]])
    code = OneHotEncoder(handle_unknown="ignore", sparse_output=False).fit(first[["town"]].fillna(""))

    train = load(first, y="y")
    reordered = second[rng.permutation(second.columns)].assign(extra="x")
    for part, data in [
        (first, train),
        (second, load(reordered, like=lab.split(train)[1])),
        (second, load(reordered.to_csv(sep=";", decimal=",", index=False), like=train)),
        (second, lab.Dataset.from_table(reordered, like=train)),
    ]:
        amounts = fill.transform(part[["a", "b"]])[:, [0, 2, 1, 3]]
        assert_allclose(data.X, np.c_[amounts, code.transform(part[["town"]].fillna(""))], atol=1e-12)
        assert_array_equal(data.y, part["y"])


@pytest.mark.parametrize(
    ("test", "areas"),
    [
        ("area,floor,town\n55,1,york\n,,\n75,2,hull\n,,\n\n", [55, 65, 75]),
        ("area,floor,town\n,,york\n55,1,york\n", [65, 55]),
        ("area,floor,town\n-999,1,york\n", [65]),
        ("Flats\n\nTOWN;Floor;area\nhull;1;55,5\nhull;2;60\nTotal;3;115,5\nSource: us\n", [55.5, 60]),
    ],
)
def test_every_data_row_gives_a_row(load, test, areas):
    assert load(test, like=load(FLATS, y="rent")).X[:, 0].tolist() == areas


@pytest.mark.parametrize("test", ['area\n55.5\n""\n7\n', "area\n55,5\n\n7\n\n", "Flats\nArea\n55.5\nNA\n7"])
def test_a_file_of_one_column(load, test):
    data = load(test, like=load(FLATS, x="area", y="rent"))
    assert data.X[:, 0].tolist() == [55.5, 65, 7]
    assert "3 rows with no rent" in repr(data)


def test_a_known_grade_is_no_row_of_averages(load):
    train = load("grade,x,y\ngood,1,2\naverage,5,3\ngood,2,7\naverage,9,1\npoor,4,4\npoor,3,3\n", y="y")
    assert len(load("grade,x\ngood,1\npoor,3\naverage,2\n", like=train).X) == 3


def test_a_file_without_names_goes_by_position(load):
    train = load("7,1.5,2\n9,2.5,4\n4,3.5,9\n", y=0)
    for test in ("5,4.5,6\n", "4.5,6\n"):
        assert load(test, like=train).X.tolist() == [[4.5, 6]]
    with pytest.raises(ValueError, match="same 3 columns"):
        load("1,5,4.5,6\n", like=train)


def test_the_training_table_settles_what_the_test_table_cannot(load):
    train = load("x;day;zip;y\n1,5;25/1/2021;02134;1\n2;3/2/2021;10001;2\n4;4/2/2021;02134;4\n", y="y")
    for test in ("x;day;zip\n1.234;1/2/2021;02134\n", "x;day;zip\n1234;2021-02-01;2134\n"):
        assert_allclose(load(test, like=train).X, [[1234, 2021 + 31 / 365, 0]], rtol=1e-12)
    assert_allclose(
        load("x;day;zip\n1;1/2/2021;10001\n", like=train, day_first=False).X[0, 1], 2021 + 1 / 365
    )


def test_a_value_never_seen_is_listed_and_is_neither_of_two(load):
    train = load("pet,y\nyes,1\nno,2\nno,4\nno,3\n", y="y")
    test = load("pet,y\nmaybe,1\n,2\nYES,3\n", like=train)
    assert (test.X[:, 0].tolist(), test.account.unseen) == ([0.25, 0.25, 1], {"pet": ["maybe"]})
    assert repr(test.account).startswith("values never seen in the training table: pet ('maybe')")


@pytest.mark.parametrize(
    ("test", "message"),
    [
        ("x,day,ok\nlots,2020-01-01,no\n2,2020-01-01,no\n", r"Line 2, column 'x'.*missing=\['lots'\]"),
        ("x,day,ok\n5%,2020-01-01,no\n", "Line 2, column 'x': '5%' is in other units"),
        ("x,day,ok\n1,2020-01-01,no\n1,1/25/2020,no\n1,2020-01-02,no\n", "Line 3, column 'day'.*not a date"),
        ("x,day,ok\n1,2020-01-01,no\n1,2020-01-01,yep\n", "Line 3, column 'ok': 'yep' is neither 'no' nor"),
        ("xx,day,ok\n1,2020-01-01,no\n", "no column 'x'.*Did you mean 'xx'"),
        ("x,x,day\n1,2,2020-01-01\n", "More than one column is called 'x'"),
    ],
)
def test_refusal_names_the_cause(load, test, message):
    train = load("x,day,ok\n1,25/1/2020,no\n3,26/1/2020,yes\n", y="ok")
    with pytest.raises(ValueError, match=message):
        load(test, like=train)


def test_like_brings_x_and_y_with_it(load):
    train = load(FLATS, y="rent")
    assert_array_equal(load(FLATS, y="Rent", like=train).X, train.X)
    with pytest.raises(ValueError, match="Leave out x and y"):
        load(FLATS, y="area", like=train)
    for like in (lab.make_data(), "train.csv", train.X):
        with pytest.raises(TypeError, match="like must be a data set"):
            load(FLATS, like=like)


@pytest.mark.parametrize("classes", [("No", "Yes, twice"), ("1", "2"), ("0", "1")])
def test_the_manuals_way_from_two_files_to_predictions(tmp_path, monkeypatch, classes):
    monkeypatch.chdir(tmp_path)
    area = np.tile([30, 40, 80, 90], 5)
    pd.DataFrame({"area": area, "sold": np.take(classes, area > 60)}).to_csv("train.csv", index=False)
    Path("test.csv").write_text("Id,area\n7,85\n8,35\n9,95\n")
    manual, names = (Path(__file__).parents[2] / "docs/own-data.md").read_text("utf-8"), {}
    exec(manual.partition("```python")[2].partition("```")[0], names)
    assert pd.read_csv("predictions.csv", dtype=str)["sold"].tolist() == [classes[k] for k in (1, 0, 1)]
    assert names["test"].kind == "classification"
    with pytest.raises(ValueError, match="no y for 3 of these 3 rows"):
        names["model"].error(names["test"].X, names["test"].y)


def test_groups_are_no_input_and_follow_their_rows(load):
    data = load(FLATS + "80,1,York,\n85,1,YORK,800\n", y="rent", groups="town")
    assert (data.x_names, data.groups.tolist()) == (
        ("area", "floor"),
        ["hull", "york", "bath", "hull", "york"],
    )
    assert data.take([2, 0]).groups.tolist() == ["bath", "hull"]
    assert load(FLATS, y="rent", groups="floor").groups.tolist() == [1, 4, 2, 3]
    assert load(FLATS, like=data).groups.tolist() == ["hull", "york", "bath", "hull"]
    assert load("area,floor\n1,2\n", like=data).groups is None
    with pytest.raises(ValueError, match="Line 6, column 'town': '' names no group"):
        load(FLATS + "80,1,,700\n", y="rent", groups="town")
