"""Axes for a scene's panels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array
from labutils.display.notation import abridged, short
from labutils.scene.types import Axis, Mark, Panel, mark

Limits: TypeAlias = tuple[float | None, float | None]
LARGEST = 1e300  # leaves room for margins and spans before a float overflows


def linear_axis(label: str, low: float, high: float, ticks: int = 6, whole: bool = False) -> Axis:
    """With up to `ticks` steps between round numbers, or between whole ones."""
    start, end = sorted((low, high))
    # Enough digits to tell neighbouring ticks apart, even where they are timestamps.
    digits = max(4, 2 + math.ceil(math.log10(max(abs(low), abs(high)) / (end - start))))
    least_step = max((end - start) / ticks, whole)
    unit = 10.0 ** math.floor(math.log10(least_step))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= least_step)
    values = [k * step for k in range(math.ceil(start / step - 1e-9), math.floor(end / step + 1e-9) + 1)]
    if digits > 8 and len(values) > 3:  # such long labels would overhang the ends
        values = values[1:-1]
    return Axis(abridged(label, 48), low, high, [(v, short(v, digits)) for v in values], numeric=True)


def log_axis(label: str, low: float, high: float, ticks: int = 8) -> Axis:
    """Its ticks are plain numbers such as 0.1 and 20, which are easier to read than powers of ten."""
    start, end = sorted((math.log10(low), math.log10(high)))
    if end - start < 0.8:
        return replace(linear_axis(label, low, high), log=True)
    stride, factors = math.ceil((end - start) / (ticks + 1)), (1, 2, 5) if end - start < 2 else (1,)
    powers = range(stride * math.floor(start / stride), math.floor(end + 1e-9) + 1, stride)
    values = [factor * 10.0**power for power in powers for factor in factors]
    inside = [(v, short(v)) for v in values if v and start - 1e-9 <= math.log10(v) <= end + 1e-9]
    return Axis(label, low, high, inside, log=True, numeric=True)


def axis_around(
    label: str, values: ArrayLike, log: bool = False, limits: Limits | None = None, ticks: int = 8
) -> Axis:
    """An axis that holds every value that can be drawn on it, or ends at the `limits` that are given."""
    given = [None if end is None or (log and end <= 0) else float(end) for end in limits or (None, None)]
    if not all(end is None or math.isfinite(end) for end in given):
        raise ValueError(f"The limits of an axis must be finite numbers or None, not {limits}.")
    values = np.append(values, [end for end in given if end is not None])
    values = values[np.isfinite(values) & ((values > 0) | (not log))].clip(-LARGEST, LARGEST)
    values = values if values.size else np.ones(1)
    around = 10 ** np.clip(padded(np.log10(values), 0.05), -305, 305) if log else padded(values, 0.05)
    low, high = (float(usual) if end is None else end for end, usual in zip(given, around, strict=True))
    low, high = map(float, around) if low == high else (low, high)
    whole = bool(np.all(values % 1 == 0) and np.ptp(values) > 1)
    axis = log_axis("", low, high, ticks) if log else linear_axis("", low, high, ticks, whole)
    return replace(axis, label=label, grows=limits is None)


def setting_axis(label: str, settings: Array, log: bool) -> tuple[Axis, Array, Array]:
    """An axis for rising settings, the place of each, and the edges of a cell around each.

    A place is the setting itself, except that on a log axis 0 stands a power of ten below the others.
    """
    zero = log and settings[0] == 0
    places = np.r_[settings[1] / 10 if len(settings) > 1 else 1, settings[1:]] if zero else settings
    along = np.log10(places) if log else places
    margin = np.diff(along).min() / 2 if len(along) > 1 else 1
    edges = np.r_[along[0] - margin, (along[:-1] + along[1:]) / 2, along[-1] + margin]
    edges = 10**edges if log else edges
    low, high = float(edges[0]), float(edges[-1])
    axis = log_axis(label, low, high) if log else linear_axis(label, low, high, 15, whole=True)
    if len(along) < 7 and np.ptp(along) < 20 * margin:  # few enough, and far enough apart, to name each
        axis = replace(
            axis, ticks=list(zip(places.tolist(), map(short, settings), strict=True)), numeric=False
        )
    elif zero:
        ticks = [(float(places[0]), "0"), *(tick for tick in axis.ticks if tick[0] > 9.9 * places[0])]
        axis = replace(axis, ticks=ticks, numeric=False)
    return axis, places, edges


def padded(values: Array, share: float) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    varies = high - low > max(1e-12 * abs(high), 1 / LARGEST)
    margin = share * (high - low) if varies else max(abs(high) / 10, 1)
    return low - margin, high + margin


def degree_axis(top: int, label: str = "degree", margin: float = 0.6) -> Axis:
    """Runs over the slider's positions: degree d is at d − 1."""
    ticks = [(d - 1, str(d)) for d in range(1, top + 1, 1 if top <= 10 else 2)]
    return Axis(label, -margin, top - 1 + margin, ticks)


def lambda_axis(lambdas: Sequence[float], margin: float = 0.5) -> Axis:
    """Runs over the slider's positions, which gives λ = 0 a place on a logarithmic scale."""
    return Axis("λ", -margin, len(lambdas) - 1 + margin, setting_ticks(lambdas, characters=42))


def setting_ticks(values: Sequence[float], characters: int, fewest: int = 4) -> list[tuple[float, str]]:
    """Ticks for evenly spaced settings, on an axis so many characters long. Round ones, given `fewest`."""
    labels = [short(value) for value in values]
    places: Sequence[int] = [k for k, value in enumerate(values) if _is_round(value)]
    if len(values) < 10 or len(places) < fewest:
        places = range(len(values))
    return spaced_ticks(labels, places, characters)


def spaced_ticks(labels: Sequence[str], places: Sequence[int], characters: int) -> list[tuple[float, str]]:
    """The labels at as many of these places as there is room for."""
    gap = len(labels) * (1 + max(len(labels[k]) for k in places)) / characters
    kept: list[int] = []
    for k in places:
        if not kept or k - kept[-1] >= gap:
            kept.append(k)
    return [(k, labels[k]) for k in kept]


def _is_round(value: float) -> bool:
    return value == 0 or math.isclose(value, 10.0 ** round(math.log10(value)))


@dataclass(frozen=True)
class LogScale:
    """A logarithmic axis that holds values beyond its ends at the ends, where the ticks say ≤ and ≥."""

    low: float
    high: float

    @classmethod
    def covering(cls, low: float, high: float) -> "LogScale":
        """Out to the next numbers of one significant digit."""
        low_unit, high_unit = (10.0 ** math.floor(math.log10(end)) for end in (low, high))
        return cls(max(1, math.floor(low / low_unit)) * low_unit, math.ceil(high / high_unit) * high_unit)

    def __call__(self, values: ArrayLike) -> Array:
        return np.log10(np.minimum(np.maximum(values, self.low), self.high))

    def axis(self, label: str) -> Axis:
        low, high = math.log10(self.low), math.log10(self.high)
        clear, step = (high - low) / 6, math.ceil((high - low) / 4)
        inner = [
            (k, short(10.0**k)) for k in range(math.ceil(low + clear), math.floor(high - clear) + 1, step)
        ]
        ticks = [(low, f"≤ {short(self.low)}"), *inner, (high, f"≥ {short(self.high)}")]
        return Axis(label, low - clear / 2.5, high + clear / 2, ticks)


def error_panel(name: str, x: Axis, scale: LogScale, legend: Sequence[tuple[str, str]]) -> Panel:
    """Error along one slider. The title names the axis, which leaves more room for the curves."""
    return Panel(name, f"Error against {x.label}", replace(x, label=""), scale.axis(""), legend)


def upright(panel: Panel, x: float) -> Mark:
    """A guide line from the bottom of a panel to its top."""
    return mark(panel.name, "guide", [x, x], [panel.y.low, panel.y.high])


def level(panel: Panel, y: float, style: str = "guide") -> Mark:
    return mark(panel.name, style, [panel.x.low, panel.x.high], [y, y])
