"""The real data sets that ship with the package. data/CREDITS.md names their makers and licences."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from labutils.datasets.dataset import Dataset
from labutils.datasets.tables.coding import Coding, ColumnCoding
from labutils.validation.labels import labelled


@dataclass(frozen=True)
class Bundled:
    """A file in data/, whose last column is y."""

    classes: tuple[str, str] | None = None
    """Where y is text: the names of class 0 and class 1."""
    widget_rows: int | None = None
    """For data that the widget can draw: a number of training rows that is few enough to overfit."""
    has_text: bool = False
    """Whether some inputs are text, which only `load_csv` can turn into numbers."""
    groups: str | None = None
    """The column that says which rows belong together."""


BUNDLED = {
    "cars": Bundled(widget_rows=30),
    "penguins": Bundled(("female", "male"), widget_rows=60),
    "breast_cancer": Bundled(("benign", "malignant")),
    "ridership": Bundled(),
    "concrete": Bundled(groups="mix"),
    "ames": Bundled(has_text=True),
    "ames_2010": Bundled(has_text=True),
    "ames_late_2009": Bundled(has_text=True),
}


def data_path(name: str) -> Path:
    """Where the CSV file of a bundled data set is."""
    if name not in BUNDLED:
        raise ValueError(f"There is no bundled data set called {name!r}. Choose from {', '.join(BUNDLED)}.")
    return Path(__file__).parent / "data" / f"{name}.csv"


def load_data(name: str) -> Dataset:
    """Real data: "cars", "penguins", "breast_cancer", "ridership", "concrete", or "ames" and parts of it."""
    path = data_path(name)
    if BUNDLED[name].has_text or BUNDLED[name].groups:
        from labutils.datasets.csv_file import load_csv

        return load_csv(path, y=-1, groups=BUNDLED[name].groups)
    # The other files are known to be tidy, which spares a widget the wait for `load_csv` to load.
    header, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
    complete = np.array([row for row in rows if all(row)])
    classes = BUNDLED[name].classes
    y = complete[:, -1] == classes[1] if classes else complete[:, -1]
    X = complete[:, :-1].astype(float)
    medians = np.sort(X, axis=0)[[(len(X) - 1) // 2, len(X) // 2]].mean(axis=0)  # np.median is slow to load
    inputs = tuple(ColumnCoding(header[at], at, fill=median) for at, median in enumerate(medians.tolist()))
    target = ColumnCoding(header[-1], len(inputs), "text" if classes else "numbers", values=classes or ())
    coding = Coding(
        tuple(header), inputs, target, "classification" if classes else "regression", target.values
    )
    X, y = labelled(X, coding.labels), labelled(y.astype(float), coding.labels)
    left_out = sum(map(any, rows)) - len(complete)
    return Dataset(X, y, tuple(header[:-1]), header[-1], classes, left_out, coding=coding)
