"""From the arguments that as_code.py writes to a widget's data and edits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from labutils.aliases import Kind
from labutils.validation.inputs import as_count
from labutils.widgets.data_fit.as_code import EDITS, USUAL_SAMPLING
from labutils.widgets.data_fit.edits import EditedSample, Edits, as_point
from labutils.widgets.data_fit.samples import Sample, starting_samples

DATA_SET = {"data": None, "validation": None, "kind": None, **USUAL_SAMPLING}
FIELDS = (*DATA_SET, "edits", "pinned")
PinRecipe = tuple[Kind, Sample, dict[str, Any]]


def starting_data(
    shown: Mapping[str, Any], off_screen: Sequence[Mapping[str, Any]], any_width: bool = False
) -> tuple[Kind, dict[Kind, EditedSample], list[PinRecipe]]:
    """The kind on show, each kind's data, and the pins to fit. A kind starts on its first data set."""
    if not all(isinstance(entry, Mapping) and set(entry) <= set(FIELDS) for entry in off_screen):
        raise ValueError(f"off_screen must be a list of dictionaries, with any of {', '.join(FIELDS)}.")
    data: dict[Kind, EditedSample] = {}
    usual: dict[Kind, Sample] = {}
    pins: list[PinRecipe] = []
    for entry in (shown, *off_screen):
        given: dict[str, Any] = {name: entry.get(name, default) for name, default in DATA_SET.items()}
        kind, samples = starting_samples(**given, any_width=any_width)
        sample, usual = samples[kind], usual or samples
        rows = len(sample.training.y) if entry is shown else sample.most_rows
        edits = _read_edits(entry.get("edits") or {}, sample, rows, kind)
        data[kind] = _joined(data.get(kind, EditedSample(sample)), sample, edits)
        if entry.get("pinned"):
            sampling = {name: given[name] for name in USUAL_SAMPLING}
            pins.append((kind, data[kind].sample_of(sample.name), {**sampling, **entry["pinned"]}))
    return next(iter(data)), {kind: EditedSample(sample) for kind, sample in usual.items()} | data, pins


def _joined(data: EditedSample, sample: Sample, edits: Edits) -> EditedSample:
    all_edits = data.edits_by_rows | {sample.rows_name: data.edits_by_rows.get(sample.rows_name, {}) | edits}
    own = data.own or (replace(sample) if sample.is_own else None)  # `replace` leaves the cached rows behind
    return replace(data, edits_by_rows=all_edits, own=own)


def _read_edits(edits: Mapping[str, Any], sample: Sample, rows: int, kind: Kind) -> Edits:
    if not isinstance(edits, Mapping) or not set(edits) <= set(EDITS):
        raise ValueError(
            'edits must be such as {"added": [(x, y)], "moved": {row: (x, y)}, "removed": [row]}.'
        )
    inputs = sample.training.X.shape[1]
    by_id: Edits = {}
    for k, point in enumerate(edits.get("added", ()), start=1):
        by_id[-k] = as_point(point, inputs, kind)
    for row, point in dict(edits.get("moved", {})).items():
        by_id[as_count(row, "A moved row", 0, rows - 1)] = as_point(point, inputs, kind)
    for row in edits.get("removed", ()):
        by_id[as_count(row, "A removed row", 0, rows - 1)] = None
    return by_id
