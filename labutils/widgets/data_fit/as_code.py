"""From a widget's data, edits and pins to the arguments that make them again."""

from collections.abc import Iterator
from typing import Any

from labutils.aliases import Kind
from labutils.datasets.dataset import Dataset
from labutils.datasets.made_up import DEFAULT_NOISE
from labutils.widgets.data_fit.edits import EditedSample, Edits
from labutils.widgets.data_fit.pins import Pins, pin_key
from labutils.widgets.data_fit.samples import NAMES, Sample

EDITS = ("added", "moved", "removed")
USUAL_SAMPLING = {"m": None, "noise": None, "spacing": "even", "seed": 0}
Arguments = dict[str, Any]


def work_arguments(kind: Kind, data: dict[Kind, EditedSample], pins: Pins, switchable: bool) -> Arguments:
    """What is on show, and in `off_screen` what a menu or a switch of kind would bring back."""
    found, *off_screen = _data_sets(kind, data[kind], pins)
    for other in data.keys() - {kind}:
        first, *rest = _data_sets(other, data[other], pins)
        implied: Arguments = {name: found[name] for name in ("noise", "spacing", "seed") if name in found}
        has_work = rest or data[other].own or first.keys() & {"edits", "pinned"}
        if has_work or (switchable and first != implied | {"data": NAMES[other][0]}):
            off_screen += [first, *rest]
    return found | ({"off_screen": off_screen} if off_screen else {})


def data_arguments(data: EditedSample) -> Arguments:
    """Those that differ from their defaults."""
    sample, rows = data.sample, len(data.sample.training.y)
    found: Arguments = {}
    if sample.m is not None:
        found["m"] = rows
    if sample.made_up and sample.noise != DEFAULT_NOISE:
        found["noise"] = float(sample.noise)
    if sample.made_up and sample.spacing != "even":
        found["spacing"] = sample.spacing
    if sample.seed:
        found["seed"] = sample.seed
    return found | _edit_arguments({id_: point for id_, point in data.edits.items() if id_ < rows})


def _data_sets(kind: Kind, data: EditedSample, pins: Pins) -> Iterator[Arguments]:
    """The arguments of a kind's present data set, and then of each other one that holds any work."""
    shown, unwritten_pins = data.sample, dict(pins)

    def entry(sample: Sample, found: Arguments) -> Arguments:
        found = {"data": sample.source, **found}
        if isinstance(sample.source, Dataset):
            found["kind"] = kind
        if sample.own_validation:
            found["validation"] = sample.own_validation
        if pin := unwritten_pins.pop(pin_key(kind, sample), None):
            uninherited = {name: value for name, value in USUAL_SAMPLING.items() if name in found}
            found["pinned"] = uninherited | pin.arguments
        return found

    yield entry(shown, data_arguments(data))
    written = {shown.name}
    for (name, spacing), edits in sorted(data.edits_by_rows.items()):
        if (name, spacing) == shown.rows_name:  # more training points would bring these back
            edits = {id_: point for id_, point in edits.items() if id_ >= len(shown.training.y)}
        if found := _edit_arguments(edits):
            written.add(name)
            yield entry(data.sample_of(name), ({} if spacing == "even" else {"spacing": spacing}) | found)
    for name in data.names(kind):
        sample = data.sample_of(name)
        if name not in written and (sample.is_own or pin_key(kind, sample) in unwritten_pins):
            yield entry(sample, {})


def _edit_arguments(edits: Edits) -> Arguments:
    added = [point for id_, point in edits.items() if id_ < 0 and point]
    sampled = {id_: edits[id_] for id_ in sorted(edits) if id_ >= 0}
    moved = {id_: point for id_, point in sampled.items() if point}
    removed = [id_ for id_, point in sampled.items() if not point]
    parts = {name: part for name, part in zip(EDITS, (added, moved, removed), strict=True) if part}
    return {"edits": parts} if parts else {}
