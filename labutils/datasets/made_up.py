"""Made-up data, for which the truth and the noise are known."""

from collections.abc import Callable

import numpy as np

from labutils.costs import sigmoid
from labutils.datasets.dataset import Dataset
from labutils.validation.inputs import Array, as_count, as_number, random_generator

# Each takes rows X. A curve gives y for x from 0 to 1.
CURVES: dict[str, Callable[[Array], Array]] = {
    "wave": lambda X: 2 + np.sin(5.5 * X[:, 0]) + 0.8 * X[:, 0],
    "arch": lambda X: 3 - 5 * (X[:, 0] - 0.65) ** 2,
    "line": lambda X: 1 + 2 * X[:, 0],
    "peak": lambda X: 1 + 2 / (1 + 60 * (X[:, 0] - 0.5) ** 2),
}
# A boundary gives a score on the square from -1 to 1, positive on the side of class 1.
BOUNDARIES: dict[str, Callable[[Array], Array]] = {
    "bend": lambda X: 2 * (X[:, 1] - 1.8 * X[:, 0] ** 2 + 0.2 * X[:, 0] + 0.55),
    "circle": lambda X: 4 * (0.6 - X[:, 0] ** 2 - X[:, 1] ** 2),
    "quadrants": lambda X: 6 * X[:, 0] * X[:, 1],
    "ripple": lambda X: 2.5 * (X[:, 1] - 0.6 * np.sin(4 * X[:, 0])),
}
DEFAULT_NOISE = 0.3
MOST_ROWS = 1_000_000
GOLDEN_RATIO = (1 + 5**0.5) / 2


def make_data(
    name: str = "wave", m: int | None = None, noise: float = DEFAULT_NOISE, seed: int = 0
) -> Dataset:
    """m noisy examples (20 of a curve, 100 of a boundary by default). A larger m keeps the earlier rows.

    For a curve, `noise` is the deviation of the Gaussian noise on y. For a boundary it blurs the
    classes: P(y = 1) = sigmoid(score / noise).
    """
    return sample(name, m, noise, seed, stream=0)


def make_validation_data(name: str = "wave", noise: float = DEFAULT_NOISE, seed: int = 0) -> Dataset:
    """1,000 examples from the same source as `make_data`'s, but independent. The widgets use these."""
    return sample(name, 1000, noise, seed, stream=1)


def sample(name: str, m: int | None, noise: float, seed: int, stream: int) -> Dataset:
    """As `make_data`. Different streams of one seed are independent."""
    if name not in CURVES and name not in BOUNDARIES:
        raise ValueError(
            f"There is no made-up data called {name!r}. Choose from {', '.join(CURVES | BOUNDARIES)}."
        )
    m = (20 if name in CURVES else 100) if m is None else as_count(m, "m", 1, MOST_ROWS)
    noise = as_number(noise, "noise", least=0)
    where, chance = random_generator(seed, stream, 0), random_generator(seed, stream, 1)

    if name in CURVES:
        # Steps of the golden ratio cover the range without large gaps, however many rows are taken.
        X = ((where.random() + GOLDEN_RATIO * np.arange(m)) % 1)[:, None]
        y = CURVES[name](X) + noise * chance.standard_normal(m)
        return Dataset(X, y, ("x",), "y", truth=CURVES[name], noise=noise)

    X = where.uniform(-1, 1, (m, 2))
    score = BOUNDARIES[name](X)
    y = (chance.random(m) < sigmoid(score / noise) if noise else score > 0).astype(float)
    return Dataset(X, y, ("x₁", "x₂"), "y", truth=BOUNDARIES[name], noise=noise)
