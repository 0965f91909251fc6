"""Write out one failing call, so that a learner can follow it by hand."""

import dis
import inspect
import reprlib
from numbers import Real
from typing import Any

import numpy as np

from labutils.exercises.calls import Outcome
from labutils.exercises.crashes import describe_crash
from labutils.exercises.exercise import Case, Exercise, Function

MOST_PRINTED = 600  # characters


def describe_call(exercise: Exercise, function: Function, case: Case, got: Outcome, right: Outcome) -> str:
    """The crash if there was one, the arguments, the expected and actual results, and any printing."""
    rows = [(f"{name} =", _written(value)) for name, value in zip(exercise.arguments, case, strict=False)]
    rows.append(("expected", ", ".join(map(_written, right.values))))
    if got.error is None:
        rows.append(("got", ", ".join(map(_written, got.values))))
    if got.printed.strip():
        cut = "..." if len(got.printed) > MOST_PRINTED else ""
        rows.append(("printed", got.printed[:MOST_PRINTED].strip() + cut))
    width = max(len(label) for label, _ in rows)
    table = "\n".join(
        f"{label:>{width}} " + text.replace("\n", "\n" + " " * (width + 1)) for label, text in rows
    )
    return table if got.error is None else f"{describe_crash(got.error, function)}\n\n{table}"


def describe_form(exercise: Exercise, got: Outcome, right: Outcome) -> list[str]:
    """What is wrong with the number, type or shape of the results, if anything is."""
    names = exercise.returns
    if len(got.values) != len(names):
        return [f"Return {len(names)} things, `{', '.join(names)}`. Your function returns {len(got.values)}."]
    if len(names) == 2 and got.shapes != right.shapes and got.swapped().shapes == right.shapes:
        return [exercise.swapped_message]
    notes = []
    for name, value, shape in zip(names, got.values, right.shapes, strict=True):
        shapes = Outcome((value,)).shapes
        if not shapes:
            found = "None" if value is None else f"of type `{type(value).__name__}`"
            notes.append(f"Wrong type: {name} should be {_shape_in_words(shape)}, but yours is {found}.")
        elif shapes != [shape]:
            wanted, found = _shape_in_words(shape), _shape_in_words(shapes[0])
            advice = " Is a sum missing?" if shape == () and np.size(value) > 1 else ""
            notes.append(f"Wrong shape: {name} should be {wanted}, but yours is {found}.{advice}")
    return notes


def describe_globals(function: Function) -> list[str]:
    """Point out numbers and arrays that the function takes from the notebook: a stray `m`, most often."""
    if not inspect.isfunction(function):
        return []
    read = {step.argval for step in dis.get_instructions(function) if step.opname == "LOAD_GLOBAL"}
    return [
        f"Your function reads `{name}` from outside itself. Should it come from the arguments?"
        for name in sorted(read)
        if isinstance(function.__globals__.get(name), np.ndarray | Real)
    ]


def _shape_in_words(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "a single number"


def _written(value: Any) -> str:
    if callable(value):
        name = getattr(value, "__name__", "a function")
        # A learner cannot look a private function up, so its docstring says what it is.
        return value.__doc__ or name if name.startswith("_") else name
    arrays = Outcome((value,)).arrays
    if arrays is None:
        return reprlib.repr(value)
    rounded = arrays[0].round(12)  # so that round-off reads as 0
    return np.array2string(rounded, separator=", ", threshold=60, formatter={"all": "{:z.6g}".format})
