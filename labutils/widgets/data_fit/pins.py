"""Fits that stay on the plot, to compare with the next."""

from dataclasses import dataclass
from typing import Any

from labutils.aliases import Array, Kind
from labutils.widgets.data_fit.samples import Sample
from labutils.widgets.data_fit.scoring import Predictor


@dataclass(frozen=True)
class PinnedFit:
    model: Predictor
    setting: str
    arguments: dict[str, Any]
    """Those that make this fit again."""
    source: object
    """What it was fitted to, held so that nothing else can take its id."""
    curve: Array | None = None
    """For a model that is trained in steps: rows of a step and its validation error."""


Pins = dict[tuple[Kind, str | int], PinnedFit]


def pin_key(kind: Kind, sample: Sample) -> tuple[Kind, str | int]:
    """A fit is in the units of one data set, so each has its own pin."""
    return kind, sample.source if isinstance(sample.source, str) else id(sample.source)
