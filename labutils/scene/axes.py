"""Axes for a scene's panels."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array
from labutils.display.notation import abridged, short
from labutils.scene.types import Axis, Mark, Panel, mark


def linear_axis(label: str, low: float, high: float, ticks: int = 6) -> Axis:
    # Enough digits to tell neighbouring ticks apart, even where they are timestamps.
    digits = max(4, 2 + math.ceil(math.log10(max(abs(low), abs(high)) / (high - low))))
    least_step = (high - low) / (ticks if digits < 6 else 3)
    unit = 10.0 ** math.floor(math.log10(least_step))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= least_step)
    values = [k * step for k in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
    return Axis(abridged(label, 48), low, high, [(value, short(value, digits)) for value in values])


def padded(values: Array, share: float) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    margin = share * (high - low) if high - low > 1e-12 * abs(high) else max(abs(high) / 10, 1)
    return low - margin, high + margin


def degree_axis(top: int, label: str = "degree", margin: float = 0.6) -> Axis:
    """Runs over the slider's positions: degree d is at d − 1."""
    ticks = [(d - 1, str(d)) for d in range(1, top + 1, 1 if top <= 10 else 2)]
    return Axis(label, -margin, top - 1 + margin, ticks)


def lambda_axis(lambdas: Sequence[float], margin: float = 0.5) -> Axis:
    """Runs over the slider's positions, which gives λ = 0 a place on a logarithmic scale."""
    return Axis("λ", -margin, len(lambdas) - 1 + margin, setting_ticks(lambdas, characters=42))


def setting_ticks(values: Sequence[float], characters: int) -> list[tuple[float, str]]:
    """Ticks for evenly spaced settings, on an axis so many characters long. Round values come first."""
    labels = [short(value) for value in values]
    places: Sequence[int] = [k for k, value in enumerate(values) if _is_round(value)]
    if len(values) < 10 or len(places) < 4:
        places = range(len(values))
    gap = len(values) * (1 + max(len(labels[k]) for k in places)) / characters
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
