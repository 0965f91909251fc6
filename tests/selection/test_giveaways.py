import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from labutils import Dataset, giveaways, load_data


@pytest.mark.parametrize("seed", range(5))
def test_the_agreement_is_spearmans_or_twice_the_auc_less_1(seed):
    y, noise, other = np.random.default_rng(seed).normal(size=(3, 200))
    x, is_rare = -np.exp(y + 0.1 * noise), y > 1.3
    assert giveaways((np.c_[other, x], y)).columns == {"x2": pytest.approx(-spearmanr(x, y).statistic)}
    expected = 2 * roc_auc_score(is_rare, -x.round(1)) - 1
    assert giveaways((np.c_[other, x.round(1)], is_rare)).columns == {"x2": pytest.approx(expected)}


@pytest.mark.parametrize("rows", [40, 400])
def test_a_text_a_flag_or_a_gap_that_gives_a_rare_class_away_is_named(rows):
    rng, left = np.random.default_rng(rows), np.arange(rows) % 7 == 0
    table = {
        "town": rng.choice(list("abcdefgh"), rows),
        "reason": np.where(left, np.resize(["cost", "moved"], rows), np.resize(["new", "old", "vip"], rows)),
        "age": rng.normal(size=rows),
        "closed": np.where(left, "y", "n"),
        "refund": np.where(left, rng.normal(size=rows), np.nan),
        "left": np.where(left, "Yes", "No"),
    }
    found = giveaways(Dataset.from_table(pd.DataFrame(table), y="left"))
    assert set(found.columns) == {"reason", "closed", "refund"}
    assert repr(found).startswith("Caution: each of 'reason', ")


def test_chance_seldom_raises_a_caution_even_with_few_rows_and_many_columns():
    rng, alarms = np.random.default_rng(0), 0
    for rare in [2, 3, 4, 6, 15] * 4:
        table = pd.DataFrame(rng.normal(size=(30, 50))).add_prefix("x")
        table = table.assign(text=rng.choice(list("abcdefghijklmnopqr"), 30), y=np.arange(30) < rare)
        alarms += bool(giveaways(Dataset.from_table(table, y="y")).columns)
    assert alarms <= 1


def test_useful_columns_and_a_constant_y_raise_none():
    for data in (load_data("cars"), load_data("concrete"), ([1, 2, 3], [5, 5, 5])):
        assert repr(giveaways(data)).startswith("No single column")
