"""The playground's state as the end of an address, and back. docs/web-edition.md gives the format.

A link comes from a stranger, so it is read as data only: JSON whose every field is checked.
"""

import base64
import json
import re
import zlib
from typing import Any

from labutils.datasets.dataset import Dataset
from labutils.widgets.data_fit.as_code import USUAL_SAMPLING
from labutils.widgets.overfit.controls import CONTROLS
from labutils.widgets.overfit.state import OverfitState

VERSION = 1
MOST_CHARACTERS = 60_000
MOST_UNPACKED_BYTES = 1_000_000
LONGEST_NAME = 200

Types = dict[str, tuple[type, ...]]
NUMBER = (int, float)
FIT_FIELDS: Types = {"degree": (int,), "lambda_": NUMBER, "penalty": (str,), "edits": (dict,)}
FIT_FIELDS |= {"m": (int,), "noise": NUMBER, "spacing": (str,), "seed": (int,)}
FIELDS: Types = FIT_FIELDS | {"data": (str, dict), "kind": (str,), "pinned": (dict,), "panels": (list,)}
TABLE_FIELDS: Types = {
    "X": (list,),
    "y": (list,),
    "x_names": (list,),
    "y_name": (str,),
    "class_names": (list,),
}
EDIT_FIELDS: Types = {"added": (list,), "moved": (dict,), "removed": (list,)}


class _TooLarge(Exception):
    pass


def write_link(state: OverfitState) -> dict[str, Any]:
    """The text for after the #, and whether it holds the learner's own data."""
    fields = {name: value for name, value in state.arguments().items() if name in FIELDS}
    if "pinned" in fields:
        fields["pinned"] = {name: value for name, value in fields["pinned"].items() if value is not None}
    own_data = isinstance(fields["data"], Dataset)
    if own_data:
        fields["data"] = _as_table(fields["data"])
    text = json.dumps(fields, separators=(",", ":")).encode()
    link = f"v{VERSION}." + base64.urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(link) > MOST_CHARACTERS or len(text) > MOST_UNPACKED_BYTES:
        raise ValueError(
            f"This data is too large for a link, which holds {MOST_CHARACTERS:,} characters: a few thousand "
            "rows. Use fewer rows, or share the file and what Copy as code gives."
        )
    return {"link": link, "own_data": own_data}


def read_link(link: str) -> OverfitState:
    version = re.match(r"v([0-9]{1,6})\.", link)
    if version and int(version[1]) > VERSION:
        raise ValueError("This link was made by a newer edition of the site. Open it where it was made.")
    try:
        state = OverfitState(True, **_arguments(_unpacked(link)))
        _ = state.scene  # some data is refused only when it is fitted
    except _TooLarge:
        raise ValueError(
            "This link is larger than any that the playground makes, so it was not opened."
        ) from None
    except (ValueError, TypeError, KeyError, ArithmeticError, RecursionError, zlib.error) as error:
        raise ValueError(
            "This link is damaged, so it was not opened. Part of it may have been lost on the way: "
            "ask for it again."
        ) from error
    return state


def _unpacked(link: str) -> Any:
    if len(link) > MOST_CHARACTERS:
        raise _TooLarge
    if not (parts := re.fullmatch(rf"v{VERSION}\.([A-Za-z0-9_-]+)", link)):
        raise ValueError("not a link")
    unpacker = zlib.decompressobj()
    text = unpacker.decompress(base64.urlsafe_b64decode(parts[1] + "=="), MOST_UNPACKED_BYTES + 1)
    if len(text) > MOST_UNPACKED_BYTES:
        raise _TooLarge
    if not unpacker.eof:  # the checksum comes last
        raise ValueError("cut short")
    return json.loads(text)


def _arguments(fields: Any) -> dict[str, Any]:
    """The widget checks the values. Here the fields are held to their names and types."""
    arguments = _fit_arguments(fields, FIELDS)
    if "pinned" in arguments:
        # In a link, a field that the pin leaves out has its default, and not the widget's value.
        arguments["pinned"] = USUAL_SAMPLING | _fit_arguments(arguments["pinned"], FIT_FIELDS)
    if isinstance(arguments["data"], dict):
        arguments["data"] = _as_dataset(_checked(arguments["data"], TABLE_FIELDS))
    return arguments | {"controls": CONTROLS}


def _fit_arguments(fields: Any, known: Types) -> dict[str, Any]:
    arguments = _checked(fields, known)
    edits = _checked(arguments.get("edits", {}), EDIT_FIELDS)
    if "moved" in edits:  # JSON's keys are text
        edits["moved"] = {int(row): point for row, point in edits["moved"].items()}
    return arguments


def _checked(fields: Any, known: Types) -> dict[str, Any]:
    if not isinstance(fields, dict) or any(type(fields[name]) not in known[name] for name in fields):
        raise TypeError("a field has the wrong type")
    return fields


def _as_table(data: Dataset) -> dict[str, Any]:
    table = {"X": data.X.tolist(), "y": data.y.tolist(), "y_name": data.y_name[:LONGEST_NAME]}
    for field, names in (("x_names", data.x_names), ("class_names", data.class_names)):
        if names:
            table[field] = [name[:LONGEST_NAME] for name in names]
    return table


def _as_dataset(table: dict[str, Any]) -> Dataset:
    rows = Dataset.from_arrays(table["X"], table["y"])
    x_names, classes = tuple(table["x_names"]), tuple(table.get("class_names", ()))
    names = (*x_names, table["y_name"], *classes)
    if len(x_names) != rows.X.shape[1] or len(classes) not in (0, 2):
        raise ValueError("the names do not suit the columns")
    if not all(isinstance(name, str) and len(name) <= LONGEST_NAME for name in names):
        raise ValueError("a name is not short text")
    return Dataset(rows.X, rows.y, x_names, table["y_name"], classes or None)
