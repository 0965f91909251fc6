"""How each kind of mark looks, in the browser and in matplotlib. Later styles are drawn on top."""

from dataclasses import dataclass
from typing import Literal

from labutils.display import palette


@dataclass(frozen=True)
class Style:
    """Sizes are in screen pixels."""

    colour: str
    width: float = 0
    dash: tuple[float, ...] = ()
    fill: float = 0
    """The colour's share in an opaque mix with the background. With a width, the area has an outline."""
    marker: str = ""
    size: float = 0
    hollow: bool = False
    opacity: float = 1
    text: Literal["", "before", "after", "margin"] = ""
    """Where a mark's words go: on one side of their points, or level with them beside the y axis."""


MAP_STEPS = (1.1, 1.25, 1.5, 2, 4, 10)
"""The map's colour changes at these multiples of the best error."""

DASHES = ((), (8, 4), (11, 3, 2.5, 3), (2.5, 4))
SERIES = 12  # curves, before a colour meets the same dashes again
ROLES = {"training": palette.TRAINING, "validation": palette.VALIDATION, "penalty": palette.PENALTY}
PULLS = {"data": palette.TRAINING, "penalty": palette.PENALTY, "sum": palette.INK}

STYLES = {
    **{f"region{k}": Style(palette.CLASSES[k], fill=0.13) for k in (0, 1)},
    **{f"map{k}": Style(shade, fill=1) for k, shade in enumerate(palette.ERROR_SHADES)},
    "band": Style(palette.VALIDATION, fill=0.2),
    **{f"histogram{k}": Style(palette.CLASSES[k], 1.6, ((), (4, 2))[k], fill=1, opacity=0.3) for k in (0, 1)},
    **{f"{term}_rings": Style(colour, width=1, opacity=0.45) for term, colour in PULLS.items()},
    **{f"level{k}": Style(palette.GREY, 1.6, dash) for k, dash in enumerate(DASHES[::-1])},
    "other_paths": Style(palette.GREY, width=1, opacity=0.6),
    "guide": Style(palette.GREY, width=1, opacity=0.6),
    "data_contour": Style(palette.TRAINING, width=1.1, dash=(4, 3), opacity=0.85),
    "contour": Style(palette.GREY, width=1),
    "resampled": Style(palette.TRAINING, width=1, opacity=0.35),
    "bars": Style(palette.PENALTY, fill=1),
    "weight_bars": Style(palette.PENALTY, width=0.6, fill=1),  # outlined, or a thin one could vanish
    "zero": Style(palette.PENALTY, marker="o", size=5, hollow=True),
    "budget": Style(palette.PENALTY, width=1.5),
    "touching": Style(palette.TRAINING, width=1.6),
    "validation_points": Style(palette.VALIDATION, marker=palette.VALIDATION_MARKER, size=5.5, opacity=0.5),
    **{
        f"validation{k}": Style(palette.CLASSES[k], marker=palette.CLASS_MARKERS[k], size=5.5, opacity=0.42)
        for k in (0, 1)
    },
    "training_cloud": Style(palette.TRAINING, marker=palette.TRAINING_MARKER, size=5, opacity=0.7),
    "validation_cloud": Style(palette.VALIDATION, marker=palette.VALIDATION_MARKER, size=6, opacity=0.7),
    "mean_fit": Style(palette.FIT, width=3.4),  # under the truth, with which it may coincide
    "truth": Style(palette.TRUTH, width=1.8, dash=(6, 4)),
    "pinned": Style(palette.PENALTY, width=2.5, dash=(2, 3)),
    "route": Style(palette.TRAINING, width=1.2, opacity=0.35),
    "walked": Style(palette.TRAINING, width=1.5),
    "track": Style(palette.INK, width=1.2),
    "noise": Style(palette.GREY, width=1.5, dash=(2, 3)),
    "training_line": Style(palette.TRAINING, width=2),
    "validation_line": Style(palette.VALIDATION, width=2),
    "penalty_line": Style(palette.PENALTY, width=2.2),
    "second_line": Style(palette.VERMILION, width=2, dash=(7, 2, 2, 2)),
    **{f"series{k}": Style(palette.SERIES[k % 6], 2.3, DASHES[k % 4]) for k in range(SERIES)},
    **{f"{role}_curve{k}": Style(ROLES[role], 2.3, dash) for role in ROLES for k, dash in enumerate(DASHES)},
    **{f"{term}_arrow": Style(colour, width=2.4, fill=1) for term, colour in PULLS.items()},
    "training_dots": Style(palette.TRAINING, marker=palette.TRAINING_MARKER, size=7),
    "validation_dots": Style(palette.VALIDATION, marker=palette.VALIDATION_MARKER, size=8),
    "steps": Style(palette.TRAINING, marker="o", size=5),
    "training": Style(palette.TRAINING, marker=palette.TRAINING_MARKER, size=9),
    "validation": Style(palette.VALIDATION, marker=palette.VALIDATION_MARKER, size=9),
    **{f"class{k}": Style(palette.CLASSES[k], marker=palette.CLASS_MARKERS[k], size=8.5) for k in (0, 1)},
    "fit": Style(palette.FIT, width=2.4),  # over the points, which would hide it where they crowd
    "best": Style(palette.BEST, marker=palette.BEST_MARKER, size=18),
    "current": Style(palette.INK, marker="o", size=8, hollow=True),
    "text_before": Style(palette.INK, text="before"),
    "text_after": Style(palette.INK, text="after"),
    "names": Style(palette.INK, text="margin"),
}

TONES = {
    "underfitting": palette.SKY,
    "good fit": palette.GREEN,
    "overfitting": palette.VERMILION,
    "can't tell": palette.GREY,
    "not there yet": palette.SKY,
    "converges": palette.GREEN,
    "unstable": palette.VERMILION,
    "off course": palette.VERMILION,
}
"""The colour behind each verdict."""
