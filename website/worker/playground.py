"""The playground's widget, on our data or on two or three columns of the learner's file."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import labutils  # by attribute, so that the file reader loads only when there is a file
from labutils.widgets.overfit.controls import CONTROLS
from labutils.widgets.overfit.state import OverfitState


def usual_state() -> OverfitState:
    return OverfitState(True, controls=CONTROLS)


def columns_of(name: str, content: bytes, encoding: str | None) -> list[str]:
    with _as_file(name, content) as path:
        return labutils.csv_columns(path, encoding=encoding)


def state_for_file(name: str, content: bytes, choices: dict[str, Any]) -> tuple[OverfitState, list[str]]:
    """Also what was read, in a line and then in full. `choices` are arguments of `load_csv`."""
    with _as_file(name, content) as path:
        data = labutils.load_csv(path, **choices)
    state = OverfitState(True, data=data, degree=1, controls=CONTROLS)
    written = "".join(f", {option}={value!r}" for option, value in choices.items() if value is not None)
    state.own_names["data"] = f"load_csv({name!r}{written})"
    return state, [repr(data), repr(data.account)]


@contextmanager
def _as_file(name: str, content: bytes) -> Iterator[Path]:
    """In the browser, this disk is only the worker's memory. The reader's messages quote the name."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, Path(name).name)
        path.write_bytes(content)
        yield path
