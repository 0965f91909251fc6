"""Judge a finished model on test rows: its error with a margin, beside a baseline that uses no input."""

import math
from dataclasses import dataclass

import numpy as np

from labutils.aliases import Array, Kind
from labutils.datasets.dataset import Data, Dataset, as_dataset, require_alike
from labutils.display.notation import counted, percent, short
from labutils.models import Model, row_losses
from labutils.selection.giveaways import suspects
from labutils.selection.thresholds import ThresholdTable, threshold_table
from labutils.validation.inputs import require_both_classes

FEW_ROWS, FEW_OF_A_CLASS = 30, 10
RARE, SLIGHT_GAIN, SUSPECT_GAIN = 0.2, 0.01, 0.95  # shares: of the rows, and of the baseline's error


@dataclass(frozen=True)
class Estimate:
    """A mean, and two standard errors of it: a rough 95% interval. One row or group has no finite margin."""

    mean: float
    margin: float

    def __repr__(self) -> str:
        return short(self.mean) + (f" ± {short(self.margin, 2)}" if math.isfinite(self.margin) else "")


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    kind: Kind
    error: Estimate
    baseline_error: Estimate
    gain: Estimate
    """Of the baseline's loss minus the model's, row by row."""
    rows: int
    groups: int | None
    is_constant: bool
    suspects: list[str]
    """The columns to check, if the error is so low that some may give y away."""
    classes: list[ThresholdTable]
    """For each class, what the model finds of it."""
    accuracy: float | None
    baseline_accuracy: float | None

    def __repr__(self) -> str:
        where = counted(self.rows, "row") + (f" in {counted(self.groups, 'group')}" if self.groups else "")
        measure = "mean squared error" if self.kind == "regression" else "log loss"
        lines = [f"Tested on {where}, by {measure}", f"model     {self.error}"]
        lines.append(f"baseline  {self.baseline_error}")
        if not self.is_constant:
            lines.append(f"gain      {self.gain}")
        lines += [self._verdict(), *(self._amounts() if self.kind == "regression" else self._classes())]
        if self.suspects:
            lines.append(
                "Caution: an error this low may mean that a column gives y away.\n"
                f"Check that {' and '.join(map(repr, self.suspects))} would be known before y is."
            )
        return "\n".join(lines)

    def _verdict(self) -> str:
        gain, baseline = self.gain, self.baseline_error.mean
        if self.is_constant:
            return "Every weight is 0, so the model makes no use of the inputs."
        if (self.groups or self.rows) < FEW_ROWS:
            few = f"{FEW_ROWS} test {'groups' if self.groups else 'rows'}"
            return f"With under {few}, these margins are too rough to settle anything."
        if abs(gain.mean) <= SLIGHT_GAIN * baseline:
            return f"The two errors differ by under {SLIGHT_GAIN:.0%}, which is too little to matter."
        if gain.mean > gain.margin:
            share = percent(min(gain.mean / baseline, 0.999))
            return f"The model beats the baseline by more than the margin, and removes {share} of its error."
        if gain.mean < -gain.margin:
            return "The model is worse than the baseline, by more than the margin."
        return (
            "The gain is within its margin, so these rows do not show that the model beats the baseline.\n"
            "It may be no better, or the margin may be wide from few rows or a few extreme ones."
        )

    def _amounts(self) -> list[str]:
        error, margin = self.error.mean, self.error.margin
        low, high = (short(math.sqrt(max(end, 0))) for end in (error - margin, error + margin))
        interval = f" (from {low} to {high})" if math.isfinite(margin) else ""
        baseline = short(math.sqrt(self.baseline_error.mean))
        return [f"RMSE {short(math.sqrt(error))}{interval}, against {baseline} for the baseline"]

    def _classes(self) -> list[str]:
        lines = [f"accuracy {self.accuracy:.1%}, against {self.baseline_accuracy:.1%} for the baseline"]
        for each in self.classes:
            found, flagged = each.found[0], each.flagged[0]
            recall = f"finds {found:,} of {each.members:,} (recall {percent(each.recall[0])})"
            precision = f"by naming {counted(flagged, 'row')} (precision {percent(each.precision[0])})"
            lines.append(f"{each.name}: {recall}, {precision if flagged else 'and never names this class'}")
            if each.members < RARE * self.rows:
                lines.append("    This class is rare, so accuracy hides its mistakes.")
            if each.members < FEW_OF_A_CLASS:
                lines.append(f"    With under {FEW_OF_A_CLASS} test rows in it, every figure here is rough.")
        return lines


def evaluate(model: Model, test: Data, training: Data) -> Report:
    """Report on `test` for a model that was fitted to `training`, whose mean y is the baseline's prediction.

    If the test rows have groups, the margins count each group as one independent piece of evidence.
    """
    test, training, kind = as_dataset(test), as_dataset(training), model.kind
    require_alike(training, test, "test")
    model.error(test.X, test.y)  # refuses other columns or classes than the model's
    z, y, guess = model.z(test.X), np.asarray(test.y), float(training.y.mean())
    classes, accuracy, baseline_accuracy = [], None, None
    if kind == "classification":
        require_both_classes(training.y)
        guess = math.log(guess / (1 - guess))
        # `predict` gives a probability of exactly 0.5 to class 1.
        classes = [threshold_table(model, test, cut, k) for k, cut in enumerate([np.nextafter(0.5, 1), 0.5])]
        accuracy, baseline_accuracy = (float(np.mean((each >= 0) == y)) for each in (z, guess))

    losses, baseline_losses = row_losses(z, y, kind), row_losses(np.full(len(y), guess), y, kind)
    error, baseline, gain = (_mean_of(v, test) for v in (losses, baseline_losses, baseline_losses - losses))
    return Report(
        kind,
        error,
        baseline,
        gain,
        rows=len(y),
        groups=None if test.groups is None else len(set(test.groups.tolist())),
        is_constant=not model.w.any(),
        suspects=suspects(model, training) if gain.mean > SUSPECT_GAIN * baseline.mean else [],
        classes=classes,
        accuracy=accuracy,
        baseline_accuracy=baseline_accuracy,
    )


def _mean_of(values: Array, test: Dataset) -> Estimate:
    """With the cluster-robust standard error, which is the usual one where every row is a group."""
    totals = values - values.mean()
    if test.groups is not None:
        totals = np.bincount(np.unique(test.groups.astype(str), return_inverse=True)[1], totals)
    standard_error = math.sqrt(len(totals)) * totals.std(ddof=1) / len(values) if totals[1:].size else np.inf
    return Estimate(float(values.mean()), 2 * float(standard_error))
