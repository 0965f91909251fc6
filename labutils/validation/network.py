"""The checks on a neural network's settings and on its run, kept away from its formulas."""

import reprlib
from collections.abc import Iterable
from itertools import pairwise

from labutils.validation.inputs import as_count, as_number

MOST_LAYERS = 20
MOST_WEIGHTS = 1_000_000
MOST_ACTIVATIONS = 20_000_000  # rows × hidden units: 160 MB, of which a step holds about three
MOST_STEPS = 1_000_000
SETTLING_STEPS = 100  # Adam's first steps can overshoot far and still recover


def as_layer_sizes(
    hidden: int | Iterable[int], rows: int, inputs: int, most_weights: int = MOST_WEIGHTS
) -> tuple[int, ...]:
    """The number of inputs, the units in each hidden layer, and the one output."""
    if isinstance(hidden, str) or hidden is None:
        raise TypeError(f"hidden is {hidden!r}, but it must list the units of each layer, as in (32, 32).")
    layers = list(hidden) if isinstance(hidden, Iterable) else [hidden]  # (32) is a number, not a tuple
    as_count(len(layers), "The number of hidden layers", most=MOST_LAYERS)
    as_count(inputs, "The number of columns in X", least=1)
    units = [as_count(count, "The size of a hidden layer", least=1) for count in layers]
    sizes = (inputs, *units, 1)
    if (weights := sum(before * after for before, after in pairwise(sizes))) > most_weights:
        raise ValueError(
            f"Hidden layers of {reprlib.repr(tuple(units))} on {inputs:,} input(s) have {weights:,} weights, "
            f"and the limit is {most_weights:,}. Use fewer units or inputs."
        )
    if rows * sum(units) > MOST_ACTIVATIONS:
        raise ValueError(
            f"{rows:,} rows × {sum(units):,} hidden units are more than the {MOST_ACTIVATIONS:,} activations "
            "that a step may hold, since every step uses every row. Use fewer units or rows."
        )
    return sizes


def as_dropout(dropout: float, sizes: tuple[int, ...]) -> float:
    rate = as_number(dropout, "dropout", least=0)
    if rate >= 1:
        raise ValueError(f"dropout is {rate:g}, but it must be below 1: it is the share of units left out.")
    if rate and len(sizes) == 2:
        raise ValueError("Dropout leaves out hidden units, and this network has none. Add a hidden layer.")
    return rate


def divergence(first: float, last: float, steps: int, alpha: float, lambda_: float) -> str:
    """What to say of a run whose cost has gone from `first` to `last`, or nothing if all is well."""
    if last <= max(first, 1) * (2 if steps >= SETTLING_STEPS else 1e6):
        return ""
    cause = f"lambda_ = {lambda_:g}" if lambda_ > 1e100 else f"The learning rate alpha = {alpha:g}"
    return (
        f"Training diverged: in {steps:,} step(s) the cost went from {first:.3g} to {last:.3g}. "
        f"{cause} is too large for this network. Lower it."
    )
