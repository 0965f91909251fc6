"""Find the columns that may give y away (target leakage). Only their meaning can settle whether they do."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from labutils.aliases import Array
from labutils.datasets.dataset import Data, Dataset, as_dataset
from labutils.models import Model
from labutils.validation.inputs import as_examples

SUSPECT_AGREEMENT = 0.95
BEYOND_CHANCE = 3  # standard errors: among a few rows, some column of many lines up with y by luck
PROBED_ROWS, MOST_LISTED, MOST_SUSPECTS = 200, 10, 3


@dataclass(frozen=True, repr=False)
class Giveaways:
    y_name: str
    columns: dict[str, float]
    """Each suspect's agreement with y, highest first: Spearman's correlation, or for classes 2·AUC − 1."""

    def __repr__(self) -> str:
        y, names, more = self.y_name, list(map(repr, self.columns)), len(self.columns) - MOST_LISTED
        if not names:
            return f"No single column was found to give {y} away."
        listed = ", ".join(names[:MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
        return (
            f"Caution: {'each of ' * (len(names) > 1)}{listed} puts the rows in almost the same order as "
            f"{y}, or its reverse.\nUnless such a column is known before {y} is, it gives {y} away: "
            "delete it from the file, and start again."
        )


def giveaways(data: Data) -> Giveaways:
    """The columns that, each on its own, put the rows in almost the same order as y does, or the reverse."""
    data = as_dataset(data)
    X, y, _ = as_examples(data.X, data.y, None)
    y, found = _centred_ranks(y), dict[str, float]()
    for name, inputs, is_one_hot in _columns(data):
        for values in [_mean_of_others(X[:, inputs], y)] if is_one_hot else X[:, inputs].T:
            x = _centred_ranks(values)
            product = x @ y if is_one_hot else abs(x @ y)
            is_real = product > BEYOND_CHANCE * np.sqrt((x @ x) * (y @ y) / len(y))
            if is_real and product >= SUSPECT_AGREEMENT * (y @ y):
                found[name] = max(float(product / (y @ y)), found.get(name, 0))
    return Giveaways(data.y_name, dict(sorted(found.items(), key=lambda item: -item[1])))


def suspects(model: Model, data: Dataset) -> list[str]:
    """The few columns most likely to be behind an error that is too good to be true."""
    return (list(giveaways(data).columns) or _relied_on(model, data))[:MOST_SUSPECTS]


def _relied_on(model: Model, data: Dataset) -> list[str]:
    """The columns that move the predictions most, when rows of low and high y exchange their values."""
    rows = np.argsort(data.y, kind="stable")[np.linspace(0, len(data.y) - 1, PROBED_ROWS).astype(int)]
    X, moves = np.asarray(data.X)[rows], {}
    z = model.z(X)
    for name, inputs, _ in _columns(data):
        changed = X.copy()
        changed[:, inputs] = X[::-1, inputs]
        moves[name] = np.std(model.z(changed) - z)
    largest = sorted(moves, key=lambda name: -moves[name])
    return [name for name in largest if moves[name] > moves[largest[0]] / 10]


def _columns(data: Dataset) -> Iterator[tuple[str, slice, bool]]:
    """Each column of the table: its name, its inputs in X, and whether those are one for each text."""
    if not data.coding or data.coding.labels.columns != data.x_names:
        yield from ((name, slice(j, j + 1), False) for j, name in enumerate(data.x_names))
        return
    end = 0
    for column in data.coding.inputs:
        start, end = end, end + len(column.input_names)
        yield column.name, slice(start, end), column.kind == "text" and end - start > 1


def _mean_of_others(one_hot: Array, y: Array) -> Array:
    """For each row, the mean y of the other rows with its text. With its own y, rare texts would match."""
    return (one_hot @ (y @ one_hot) - y * one_hot.sum(axis=1)) / np.maximum(one_hot @ one_hot.sum(0) - 1, 1)


def _centred_ranks(values: Array) -> Array:
    """Equal values share their mean rank."""
    _, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts + len(values)) / 2)[place]
