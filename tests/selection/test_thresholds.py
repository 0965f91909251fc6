import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import precision_score, recall_score

from labutils import Dataset, fit_linear, fit_logistic, threshold_table


@pytest.mark.parametrize(("rare", "common", "label"), [("Yes", "No", 1), ("Ill", "Well", 0)])
def test_the_rarer_class_is_looked_for_whichever_it_is(rare, common, label):
    x, noise = np.random.default_rng(0).normal(size=(2, 200))
    data = Dataset.from_table(pd.DataFrame({"x": x, "y": np.where(x + noise > 2, rare, common)}), y="y")
    model, cuts = fit_logistic(data.X, data.y, 1), [1, 0.5, 0.1, 0]
    assert f"y = {rare}: {np.sum(x + noise > 2)} of 200" in repr(threshold_table(model, data, cuts))
    for positive, sought in [(None, label), (0, 0), (1, 1)]:
        table, p = threshold_table(model, data, cuts, positive), abs(1 - sought - model.predict_proba(data.X))
        for found, score in [(table.recall, recall_score), (table.precision, precision_score)]:
            np.testing.assert_allclose(
                found, [score(data.y == sought, p >= c, zero_division=np.nan) for c in cuts]
            )
        assert "nan" not in repr(table)


def test_a_class_with_no_rows_has_no_recall():
    model = fit_logistic([[1], [2], [3]], [0, 1, 1], 1)
    assert np.isnan(threshold_table(model, ([1, 2], [0, 0]), 0.5).recall).all()


def test_bad_arguments():
    data = [[1], [2], [3]], [0, 1, 1]
    with pytest.raises(ValueError, match="from 0 to 1"):
        threshold_table(fit_logistic(*data, 1), data, [50])
    with pytest.raises(ValueError, match="positive"):
        threshold_table(fit_logistic(*data, 1), data, 0.5, positive=2)
    with pytest.raises(TypeError, match="regression model"):
        threshold_table(fit_linear(*data), data, 0.5)
