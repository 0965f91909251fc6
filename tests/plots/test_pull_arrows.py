import numpy as np
import pytest
from sklearn.linear_model import Ridge

from labutils import plots
from tests.plots.reading import area, line


def test_the_two_pulls_add_up_and_the_star_is_the_minimum():
    random = np.random.default_rng(0)
    X, y, w = random.normal(3, 1, (20, 2)), random.normal(5, 1, 20), np.array([1.0, -2.0])
    axes = plots.pulls(X, y, w, 10).axes
    data, penalty, both = (
        area(ax, f"{term}_arrow")[1] - w for ax, term in zip(axes, ("data", "penalty", "sum"), strict=True)
    )
    assert data + penalty == pytest.approx(both)
    assert penalty / np.linalg.norm(penalty) == pytest.approx(-w / np.linalg.norm(w))
    assert line(axes[2], "lowest point").get_xydata()[0] == pytest.approx(Ridge(alpha=10).fit(X, y).coef_)
