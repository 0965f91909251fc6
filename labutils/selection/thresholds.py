"""What a classifier finds of one class, at each threshold on its predicted probability."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from labutils.aliases import Array, Rows
from labutils.datasets.dataset import Data, as_dataset
from labutils.display.notation import percent, short
from labutils.models import Model
from labutils.validation.inputs import as_count, as_list, as_number


@dataclass(frozen=True, eq=False, repr=False)
class ThresholdTable:
    """At each threshold, how many rows are `flagged`, and how many of the class's `members` are `found`."""

    name: str
    members: int
    rows: int
    thresholds: Array
    flagged: Rows
    found: Rows

    @property
    def recall(self) -> Array:
        """NaN if the class has no rows."""
        return self.found / (self.members or np.nan)

    @property
    def precision(self) -> Array:
        """NaN where no row is flagged."""
        return self.found / np.where(self.flagged, self.flagged, np.nan)

    def __repr__(self) -> str:
        lines = [f"Looking for {self.name}: {self.members:,} of {self.rows:,} rows"]
        lines.append("threshold  flagged   found     recall  precision")
        for k, threshold in enumerate(self.thresholds):
            shares = f"{percent(self.recall[k]):>11}{percent(self.precision[k]):>11}"
            lines.append(f"{short(threshold):>9}{self.flagged[k]:>9,}{self.found[k]:>8,}{shares}")
        return "\n".join(lines)


def threshold_table(
    model: Model, data: Data, thresholds: float | Iterable[float], positive: int | None = None
) -> ThresholdTable:
    """Recall and precision, where a row is flagged if its probability of a class reaches the threshold.

    `positive` is that class, 0 or 1. By default it is the rarer one in `data`.
    """
    data = as_dataset(data)
    p = model.predict_proba(data.X)
    model.error(data.X, data.y)  # refuses other classes than the model's, and rows with no y
    cuts = np.array([as_number(each, "A threshold", least=0) for each in as_list(thresholds, "thresholds")])
    if cuts.max() > 1:
        raise ValueError(f"A threshold is {short(cuts.max())}, but it is a probability, from 0 to 1.")
    positive = int(data.y.mean() <= 0.5) if positive is None else as_count(positive, "positive", 0, 1)
    is_member, is_flagged = data.y == positive, (p if positive else 1 - p) >= cuts[:, None]
    name = f"{data.y_name} = {(model.labels.classes or data.class_names or '01')[positive]}"
    flagged, found = is_flagged.sum(axis=1), is_flagged[:, is_member].sum(axis=1)
    return ThresholdTable(name, int(is_member.sum()), len(p), cuts, flagged, found)
