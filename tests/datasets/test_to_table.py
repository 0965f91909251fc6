"""`to_table` gives back the columns that were read."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from labutils import Dataset, load_csv


@pytest.mark.parametrize("seed", range(10))
def test_the_columns_come_back_with_their_gaps(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({f"text {n}": rng.choice(list("abcde"[:n]), 60).astype(object) for n in (2, 3, 5)})
    table = table.assign(size=rng.normal(size=60).round(2), age=rng.normal(size=60).round(2))
    table = table.mask((rng.uniform(size=table.shape) < 0.2) & (rng.uniform(size=5) < 0.6))
    data, rows = Dataset.from_table(table.assign(y=rng.normal(size=60)), y="y"), rng.permutation(60)[:30]
    expected = table.fillna({name: "(Missing)" for name in table if "text" in name}).iloc[rows]
    assert_frame_equal(pd.DataFrame(data.take(rows).to_table(), rows), expected, check_dtype=False)


def test_values_without_an_input_of_their_own_are_told_apart(tmp_path):
    towns = [f"t{k // 2}" for k in range(60)] + ["once"]
    lines = [f"{town},{'yn'[k % 2]},{k * k % 7}" for k, town in enumerate(towns)]
    (tmp_path / "train.csv").write_text("\n".join(["town,lift,rent", *lines]))
    (tmp_path / "test.csv").write_text("town,lift\nT3,y\nonce,n\nnew,perhaps\n")
    columns = load_csv(tmp_path / "test.csv", like=load_csv(tmp_path / "train.csv", y="rent")).to_table()
    assert list(columns["town"]) == ["t3", "(Rare)", "(Unseen)"]
    assert list(columns["lift"]) == ["y", "n", "(Unseen)"]


def test_plain_arrays_come_back_by_name():
    assert Dataset.from_arrays([[1, 2], [3, 4]], [0, 1]).to_table()["x2"].tolist() == [2, 4]
