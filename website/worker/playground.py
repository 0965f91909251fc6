"""The widgets of the pages with no cells: on our data, or on a few columns of the learner's file."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

import labutils  # by attribute, so that the file reader loads only when there is a file
from labutils.datasets.dataset import Dataset
from labutils.widgets.data_fit.samples import MOST_ROWS
from labutils.widgets.overfit.controls import CONTROLS
from labutils.widgets.overfit.state import OverfitState

MOST_TARGETS_TRIED = 8
SETTLE_IT = "Settle it under “If the file is misread”."
"""scripts/playground.js opens that part of the form when a refusal names it."""


def front_state() -> OverfitState:
    return OverfitState(True, panels=["degree", "lambda"], controls=["points"])


def usual_state() -> OverfitState:
    return OverfitState(True, controls=CONTROLS)


def suggest_columns(name: str, content: bytes, options: dict[str, Any]) -> dict[str, Any]:
    """The file's columns, with the last that makes a target and the inputs that best follow it."""
    with _as_file(name, content) as path:
        columns = labutils.csv_columns(path, encoding=options["encoding"])

        def read(y: int) -> Dataset | None:
            with suppress(ValueError):
                return labutils.load_csv(path, y=y, **options)
            return None

        for y in range(len(columns))[::-1][:MOST_TARGETS_TRIED]:
            if not ((data := read(y)) and (x := _best_inputs(data, columns))):
                continue
            # The reader judges only inputs, so the target is judged as an input to the best of them.
            reverse = read(x[0])
            if not reverse or (_inputs_from(columns[y], reverse) and 2 * len(data.y) > len(reverse.y)):
                return {"columns": columns, "x": x[: 2 if data.kind == "classification" else 1], "y": y}
    return {"columns": columns, "x": [0], "y": len(columns) - 1}  # reading these will say what is wrong


def state_for_file(name: str, content: bytes, choices: dict[str, Any]) -> tuple[OverfitState, list[str]]:
    """Also what was read, in a line and then in full. `choices` are arguments of `load_csv`."""
    with _as_file(name, content) as path:
        if len({*choices["x"], choices["y"]}) <= len(choices["x"]):
            raise ValueError("The same column is chosen twice. Choose a different one in each menu.")
        data = labutils.load_csv(path, **choices)
        _require_drawable(data, len(choices["x"]))
        state = OverfitState(True, data=data, degree=1, controls=CONTROLS)
        _ = state.scene  # some data is refused only when it is fitted
    written = "".join(f", {option}={value!r}" for option, value in choices.items() if value is not None)
    state.own_names["data"] = f"load_csv({name!r}{written})"
    return state, [repr(data), repr(data.account)]


def in_plain_words(refusal: str) -> str:
    """A refusal of the reader's, without its advice to those who call it from Python."""
    sentences = []
    refusal = re.sub(r" or pass missing=\[.*?\]", "", refusal)
    for sentence in re.split(r"(?<=[.!?])\s+(?=[A-Z])", refusal.replace("load_csv", "the playground")):
        if re.search(r"\b(decimal|day_first|encoding)=", sentence):
            sentences.append(SETTLE_IT)
        elif not (sentences and re.search(r"\b(x|y|missing|groups|like)=|inputs in x|lesson \d", sentence)):
            sentences.append(re.sub(r"\ba y\b", "a target", sentence))
    return " ".join(sentences)


def _inputs_from(column: str, data: Dataset) -> list[int]:
    """The inputs that a column became, if they vary. Text gives one for each of its values."""
    own = re.compile(rf"{re.escape(column)}( \(%\)| = .*)?")
    return [j for j, name in enumerate(data.x_names) if own.fullmatch(name) and np.ptp(data.X[:, j])]


def _best_inputs(data: Dataset, columns: list[str]) -> list[int]:
    """The columns that became one input each: amounts first, then by correlation with the target."""
    ranks, X, y = {}, np.asarray(data.X), data.y - data.y.mean()
    for position, column in enumerate(columns[:500]):
        if len(inputs := _inputs_from(column, data)) == 1 and y.any():
            values = X[:, inputs[0]]
            with np.errstate(all="ignore"):
                ranks[position] = len(np.unique(values)) > 2, np.nan_to_num(abs(np.corrcoef(values, y)[0, 1]))
    return sorted(ranks, key=ranks.__getitem__, reverse=True)


def _require_drawable(data: Dataset, chosen: int) -> None:
    """The widget would refuse these too, but in terms of its arguments."""
    rows, inputs = data.X.shape
    if inputs > chosen:
        raise ValueError("An input holds text of several values, so it cannot be an axis. Choose numbers.")
    if inputs > 1 and data.kind == "regression":
        raise ValueError(f"{data.y_name} is an amount, not two classes. Set the second input to none.")
    if not 2 <= rows <= MOST_ROWS:
        raise ValueError(f"The playground draws from 2 to {MOST_ROWS:,} rows, and this file has {rows:,}.")


@contextmanager
def _as_file(name: str, content: bytes) -> Iterator[Path]:
    """In the browser, this disk is only the worker's memory. The reader's messages quote the name."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, Path(name).name)
        path.write_bytes(content)
        try:
            yield path
        except UnicodeError:
            raise ValueError(f"{name} is not written in the chosen encoding. {SETTLE_IT}") from None
        except ValueError as error:
            raise ValueError(in_plain_words(str(error))) from None
