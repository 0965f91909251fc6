"""Made-up data, for which the truth and the noise are known."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypeAlias, get_args

import numpy as np

from labutils.aliases import Array
from labutils.costs import sigmoid
from labutils.datasets.dataset import Dataset
from labutils.display.notation import short
from labutils.validation.inputs import as_count, as_number, as_vector, random_generator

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


Source: TypeAlias = str | Callable[..., Any]
"""The name of a curve or a boundary, or one's own: f(x) on [0, 1], or a score f(x1, x2) on [-1, 1]²."""
Spacing: TypeAlias = Literal["even", "random"]


def make_data(
    name: Source = "wave",
    m: int | None = None,
    noise: float = DEFAULT_NOISE,
    seed: int = 0,
    spacing: Spacing = "even",
) -> Dataset:
    """m noisy examples (20 of a curve, 100 of a boundary by default). A larger m keeps the earlier rows.

    For a curve, `noise` is the deviation of the Gaussian noise on y, and x is spread evenly unless
    `spacing="random"`. For a boundary x is random, and P(y = 1) = sigmoid(score / noise).
    """
    return sample(name, m, noise, seed, 0, spacing)


def make_validation_data(name: Source = "wave", noise: float = DEFAULT_NOISE, seed: int = 0) -> Dataset:
    """1,000 examples from the same source as `make_data`'s, but independent. The widgets use these."""
    return sample(name, 1000, noise, seed, stream=1)


def sample(
    source: Source, m: int | None, noise: float, seed: int, stream: int, spacing: Spacing = "even"
) -> Dataset:
    """As `make_data`. Different streams of one seed are independent."""
    truth, inputs = find_truth(source)
    usual_m = 20 if inputs == 1 else 100
    m, noise = usual_m if m is None else as_count(m, "m", 1, MOST_ROWS), as_number(noise, "noise", least=0)
    if spacing not in get_args(Spacing):
        raise ValueError(f'spacing is {spacing!r}, but it must be "even" or "random".')
    where, chance = random_generator(seed, stream, 0), random_generator(seed, stream, 1)

    if inputs == 1:
        # Steps of the golden ratio cover the range without large gaps, however many rows are taken.
        x = (where.random() + GOLDEN_RATIO * np.arange(m)) % 1 if spacing == "even" else where.random(m)
        y = truth(x[:, None]) + noise * chance.standard_normal(m)
        return Dataset(x[:, None], y, ("x",), "y", truth=truth, noise=noise)

    X = where.uniform(-1, 1, (m, 2))
    y = (chance.random(m) < sigmoid(truth(X) / noise) if noise else truth(X) > 0).astype(float)
    return Dataset(X, y, ("x₁", "x₂"), "y", truth=truth, noise=noise)


def find_truth(source: Source) -> tuple[Callable[[Array], Array], int]:
    """The source as a function of rows X, and its number of inputs: 1 for a curve, 2 for a boundary."""
    if callable(source):
        return partial(_evaluate, source), _count_inputs(source)
    for inputs, truths in ((1, CURVES), (2, BOUNDARIES)):
        if isinstance(source, str) and source in truths:
            return truths[source], inputs
    names = ", ".join(CURVES | BOUNDARIES)
    raise ValueError(f"There is no made-up data called {source!r}. Choose from {names}, or pass a function.")


def _count_inputs(function: Callable[..., Any]) -> int:
    if isinstance(function, np.ufunc | np.vectorize):
        inputs = function.nin if isinstance(function, np.ufunc) else _count_inputs(function.pyfunc)
    else:
        parameters = inspect.signature(function).parameters.values()
        inputs = sum(each.default is each.empty and each.kind < each.VAR_POSITIONAL for each in parameters)
    if inputs not in (1, 2):
        raise TypeError(f"The function takes {inputs} arguments. A curve is f(x), and a boundary f(x1, x2).")
    return inputs


def _evaluate(function: Callable[..., Any], X: Array) -> Array:
    X = np.clip(X, 0 if X.shape[1] == 1 else -1, 1)  # a plot's margins lie outside the function's range
    with np.errstate(all="ignore"):
        try:
            values = function(*X.T.copy())
        except (TypeError, ValueError):  # written for one number at a time, with `math` or `if`
            values = [function(*row) for row in X.tolist()]
    name = "The function's result"
    if np.asarray(values).dtype == bool and X.shape[1] == 2:
        values = np.where(values, 1.0, -1.0)  # as a score, False would be the boundary itself
    values = as_vector(np.full(len(X), values) if np.ndim(values) == 0 else values, name, len(X), "point")
    if not np.isfinite(values).all():
        row = np.argmin(np.isfinite(values))
        raise ValueError(
            f"{name} at {', '.join(map(short, X[row]))} is {values[row]}, but it must be finite."
        )
    return values
