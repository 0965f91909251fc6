import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import labutils as lab


@pytest.mark.parametrize(
    ("name", "shape"),
    [("cars", (392, 1)), ("penguins", (333, 2)), ("breast_cancer", (569, 30)), ("ridership", (187, 1))],
)
def test_bundled_data_reads_the_same_through_load_csv(name, shape):
    data = lab.load_data(name)
    again = lab.load_csv(lab.data_path(name), list(data.x_names), data.y_name)
    assert data.X.shape == shape
    assert_allclose(np.c_[data.X, data.y], np.c_[again.X, again.y], rtol=1e-15)
    assert repr(data) == repr(again)
    assert data.X.labels == again.X.labels
    like = lab.load_csv(lab.data_path(name), like=data)
    assert_allclose(like.X[np.isfinite(like.y)].mean(), data.X.mean(), rtol=0.01)


@pytest.mark.parametrize(("name", "rows"), [("ames", 2930), ("ames_2010", 341), ("ames_late_2009", 111)])
def test_a_mixed_bundled_table_agrees_with_pandas(name, rows):
    data, table = lab.load_data(name), pd.read_csv(lab.data_path(name))
    assert len(table) == len(data.y) == rows
    assert_array_equal(data.y, table["Sale_Price"])
    assert_array_equal(data.X[:, data.x_names.index("Alley = paved")], table["Alley"] == "Paved")
    frontage = table["Lot_Frontage"]
    assert_array_equal(data.X[:, data.x_names.index("Lot_Frontage")], frontage.fillna(frontage.median()))
