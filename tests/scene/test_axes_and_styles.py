import numpy as np

from labutils.display.notation import read_number
from labutils.scene.axes import linear_axis


def test_ticks_are_distinct_and_say_where_they_are():
    random = np.random.default_rng(0)
    for _ in range(500):
        span = 10 ** random.uniform(-8, 8)
        low = span * random.normal() * 10 ** random.uniform(-1, 7)
        places, labels = zip(*linear_axis("", low, low + span).ticks, strict=True)
        assert len(set(labels)) == len(labels) <= 7
        assert low - span / 1e6 <= min(places) <= max(places) <= low + 1.000001 * span
        assert np.abs(np.subtract(list(map(read_number, labels)), places)).max() < span / 1000
