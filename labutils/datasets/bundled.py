"""The real data sets that ship with the package. data/CREDITS.md names their makers and licences."""

import csv
from pathlib import Path

import numpy as np

from labutils.datasets.dataset import Dataset

# In each file the last column is y. Where it is text, these are the names of class 0 and class 1.
BUNDLED: dict[str, tuple[str, str] | None] = {
    "cars": None,
    "penguins": ("female", "male"),
    "breast_cancer": ("benign", "malignant"),
}


def data_path(name: str) -> Path:
    """Where the CSV file of a bundled data set is."""
    if name not in BUNDLED:
        raise ValueError(f"There is no bundled data set called {name!r}. Choose from {', '.join(BUNDLED)}.")
    return Path(__file__).parent / "data" / f"{name}.csv"


def load_data(name: str) -> Dataset:
    """A real data set: "cars" (one input), "penguins" (two) or "breast_cancer" (thirty)."""
    # These files are known to be tidy, which spares a widget the wait for pandas that load_csv needs.
    header, *rows = csv.reader(data_path(name).read_text(encoding="utf-8").splitlines())
    complete = np.array([row for row in rows if all(row)])
    classes = BUNDLED[name]
    y = complete[:, -1] == classes[1] if classes else complete[:, -1]
    X = complete[:, :-1].astype(float)
    return Dataset(
        X, y.astype(float), tuple(header[:-1]), header[-1], classes, sum(map(any, rows)) - len(complete)
    )
