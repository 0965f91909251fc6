"""From a widget's data to the arguments that make it again, and back."""

from collections.abc import Mapping
from typing import Any

from labutils.aliases import Kind
from labutils.datasets.made_up import DEFAULT_NOISE
from labutils.validation.inputs import as_count
from labutils.widgets.overfit.history import EditedSample, Point, as_point
from labutils.widgets.overfit.samples import Sample

EDITS = ("added", "moved", "removed")
USUAL_SAMPLING = {"m": None, "noise": None, "spacing": "even", "seed": 0}


def data_arguments(data: EditedSample) -> dict[str, Any]:
    """Those that differ from their defaults."""
    sample, rows = data.sample, len(data.sample.training.y)
    found: dict[str, Any] = {}
    if sample.m is not None:
        found["m"] = rows
    if sample.made_up and sample.noise != DEFAULT_NOISE:
        found["noise"] = float(sample.noise)
    if sample.made_up and sample.spacing != "even":
        found["spacing"] = sample.spacing
    if sample.seed:
        found["seed"] = sample.seed
    added = [point for id_, point in data.edits.items() if id_ < 0 and point]
    sampled = {id_: data.edits[id_] for id_ in sorted(data.edits) if 0 <= id_ < rows}
    moved = {id_: point for id_, point in sampled.items() if point}
    removed = [id_ for id_, point in sampled.items() if not point]
    if edits := {name: part for name, part in zip(EDITS, (added, moved, removed), strict=True) if part}:
        found["edits"] = edits
    return found


def with_edits(sample: Sample, edits: Mapping[str, Any] | None, kind: Kind) -> EditedSample:
    if not edits:
        return EditedSample(sample)
    if not isinstance(edits, Mapping) or not set(edits) <= set(EDITS):
        raise ValueError(
            'edits must be such as {"added": [(x, y)], "moved": {row: (x, y)}, "removed": [row]}.'
        )
    rows, inputs = sample.training.X.shape
    by_id: dict[int, Point | None] = {}
    for k, point in enumerate(edits.get("added", ()), start=1):
        by_id[-k] = as_point(point, inputs, kind)
    for row, point in dict(edits.get("moved", {})).items():
        by_id[as_count(row, "A moved row", 0, rows - 1)] = as_point(point, inputs, kind)
    for row in edits.get("removed", ()):
        by_id[as_count(row, "A removed row", 0, rows - 1)] = None
    return EditedSample(sample, by_id)


def call_template(arguments: Mapping[str, Any], own_names: Mapping[str, str]) -> str:
    """The call, with {degree} and {lambda_} for the sliders to fill in. The caller's objects go by name."""
    written = ["True"] if arguments["regularize"] else []
    written.append("degree={degree}")
    if arguments["regularize"] or arguments["lambda_"]:
        written.append("lambda_={lambda_}")
    for name, value in arguments.items():
        if name in ("data", "validation") and not isinstance(value, str):
            written.append(f"{name}={own_names.get(name, name)}")
        elif name not in ("regularize", "degree", "lambda_"):
            written.append(f"{name}={value!r}")
    return f"overfit_example({', '.join(written)})"
