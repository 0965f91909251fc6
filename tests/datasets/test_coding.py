"""Which columns of a training table become inputs, and what the account says of them."""

import numpy as np
import pandas as pd
import pytest

from labutils import Dataset
from labutils.features import MOST_TERMS

ROWS = 40
NOISE = np.random.default_rng(0).normal(size=(2, ROWS))


def read(values, **options):
    table = pd.DataFrame({"c": np.resize(np.array(values, object), ROWS), "a": NOISE[0], "y": NOISE[1]})
    return Dataset.from_table(table, y="y", **options)


@pytest.mark.parametrize(
    ("values", "names"),
    [
        (["yes", None], ["c = yes"]),
        (["yes", "no", None], ["c is missing", "c = no", "c = yes"]),
        ([1.5, 2.5, *[None] * 38], ["c", "c is missing"]),
        (["1 bed", "2 bed", "3 bed"], ["c = 1 bed", "c = 2 bed", "c = 3 bed"]),
        ([0, 1, "3+"], ["c = 0", "c = 1", "c = 3+"]),
        ([*[4, 6] * 19, 4, "rotary"], ["c = 4", "c = 6", "c = rotary"]),
        (["02134", "10001"], ["c = 10001"]),
        (["05", *range(2, 120, 3)], ["c"]),
        ([*range(1900, 1920), *range(1930, 1950)], ["c"]),
        (list(range(0, 80, 2)), ["c"]),
        (list(range(500, 540)), []),
        (np.random.default_rng(0).permutation(55)[:40].tolist(), []),
        ([f"{n:03}" for n in range(40)], []),
        ([f"name {'ab'[n % 2]}{n}" for n in range(36)], []),
        ([f"{n} kg" for n in range(40)], []),
        ([None], []),
    ],
)
def test_a_columns_inputs(values, names):
    data = read(values)
    assert (list(data.x_names), len(data.y)) == ([*names, "a"], ROWS)
    assert ("not used: c" in repr(data)) == (not names)


def test_a_membership_number_is_no_input_however_sparse():
    table = pd.DataFrame({"Member No": np.arange(ROWS) ** 2, "a": NOISE[0], "y": NOISE[1]})
    assert Dataset.from_table(table, y="y").x_names == ("a",)


def test_a_count_of_the_rows_is_the_input_if_there_is_no_other():
    table = pd.DataFrame({"id": range(30), "week": range(1, 31), "sold": np.arange(30) % 7 * 1.5})
    assert Dataset.from_table(table, y="sold").x_names == ("week",)
    assert read(range(40), x=["c", "a"]).x_names == ("c", "a")


@pytest.mark.parametrize(
    ("values", "options", "gaps"),
    [
        *(([3, 5, 0, nines], {}, 10) for nines in (-99, -999.0, -99.99, -9.99, -9999.9)),
        ([3, 5, -99, -999], {}, 20),
        ([3, 5, -1, -999], {}, 0),
        ([3, 5, 999, -9.9], {}, 0),
        ([3, -999, -200, "n.d."], {"missing": [-200, "N.D."]}, 30),
        ([3, 5, 7, -1.0], {"missing": -1}, 10),
        (["a", "b", "c", "unknown"], {"missing": "unknown"}, 10),
    ],
)
def test_stand_ins_are_gaps(values, options, gaps):
    data = read(values, **options)
    assert data.account.gaps.get("c", 0) == gaps
    assert read(values, like=data).account.gaps == data.account.gaps
    assert ("taken for gaps: -9" in repr(data.account)) == (gaps > 0 and values[0] == 3 and values[2] != 7)


def test_values_seen_once_share_an_input():
    data = read([*(f"town{n}" for n in range(12)), *(f"town{n}" for n in range(28))])
    assert len(data.x_names) == 12 + 2
    assert data.X[:, data.x_names.index("c is rare")].sum() == 16


def test_the_rarest_values_are_pooled_to_stay_within_the_limit_on_terms():
    codes = np.r_[np.arange(2100), np.arange(2100), np.arange(2000, 2100)]
    table = pd.DataFrame({"shop": [f"s{code}" for code in codes], "y": np.sin(codes)})
    data = Dataset.from_table(table, y="y")
    assert len(data.x_names) == MOST_TERMS
    assert {f"shop = s{code}" for code in range(2000, 2100)} < set(data.x_names)
    assert (data.X.sum(axis=1) == 1).all()


def test_the_account_of_a_wide_table_is_short_and_starts_with_what_matters():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(50, 80))).add_prefix("q")
    table.loc[10:12, "q70"], table.loc[20:40, "q79"] = np.nan, np.nan
    table = pd.concat([table, table[:4]]).assign(entry=range(54))
    account = Dataset.from_table(table, y="q0").account
    lines = repr(account).splitlines()
    assert lines[0] == "gaps that were filled: q79 (21), q70 (3)"
    assert "rows that repeat an earlier one: 4" in lines
    assert len(lines) < 10
    assert len(account.columns) == 81
