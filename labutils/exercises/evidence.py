"""Write out what a call did, so that a learner can follow it by hand."""

import ast
import re
import reprlib
from numbers import Real
from typing import Any

import numpy as np

from labutils.display.notation import abridged
from labutils.exercises.calls import Outcome, as_numbers
from labutils.exercises.crashes import describe_crash
from labutils.exercises.exercise import Exercise, Function
from labutils.exercises.own_code import can_end_without_return, names_read, parse_if_harmless

MOST_PRINTED = 600  # characters
PLAIN_WORDS = {  # for exceptions whose text does not say what to do
    "arrays can be converted": "An array is given to `math`, `int` or `float`, which take one number.",
    "with a sequence": "An array is stored where there is room for one number.",
    "truth value of an array": "`if`, `and`, `or`, `max` and `min` are given an array to judge as one value.",
    "valid indices|indices must be|as an integer": "A position or a count must be an `int`: even 2.0 fails.",
    "NoneType": "A value is None. `.append`, `.sort` and a function with no `return` all give None.",
    "local variable": "A variable is read before it has a value. Give it a starting value, or, if a function "
    "has the same name, rename the variable.",
    "function object|'(function|method|builtin_f.*)'": "A function is named, but not called: add `(...)`.",
    "for estimator Pipeline": "A grid's key is a step's name, two underscores and the parameter's name.",
}


def describe_call(exercise: Exercise, function: Function, got: Outcome, right: Outcome) -> str:
    """The crash if there was one, the arguments, the expected and actual results, and any printing."""
    rows = [(f"{name} =", _written(value)) for name, value in zip(exercise.arguments, got.case, strict=False)]
    names = exercise.returns if len(exercise.returns) > 1 else ("",)
    for k, name in enumerate(names):
        rows.append((f"expected {name}".strip(), _written(right.values[k])))
        if len(got.values) == len(names):
            rows.append((f"got {name}".strip(), _written(got.values[k])))
    if got.error is None and len(got.values) != len(names):
        rows.append(("got", ", ".join(map(_written, got.values))))
    if got.printed:
        rows.append(("printed", abridged(got.printed, MOST_PRINTED)))
    width = max(len(head) for head, _ in rows)
    table = "\n".join(
        f"{head:>{width}} " + text.replace("\n", "\n" + " " * (width + 1)) for head, text in rows
    )
    return table if got.error is None else f"{describe_crash(got.error, function)}\n\n{table}"


def describe_form(exercise: Exercise, got: Outcome, right: Outcome) -> list[str]:
    """What is wrong with the number, type or shape of the results, if anything is."""
    names = exercise.returns
    if len(got.values) != len(names):
        return [f"Return {len(names)} things, `{', '.join(names)}`. Your function returns {len(got.values)}."]
    if got.shapes != right.shapes and got.shapes[::-1] == right.shapes:
        return [f"By their shapes, the results are swapped. Return `{', '.join(names)}`, in that order."]
    notes = []
    for name, value, shape in zip(names, got.values, right.shapes, strict=True):
        if (array := as_numbers(value)) is None:
            found = "None" if value is None else f"of type `{type(value).__name__}`"
            notes.append(f"Wrong type: {name} should be {_shape_in_words(shape)}, but yours is {found}.")
        elif array.shape != shape:
            wanted, found = _shape_in_words(shape), _shape_in_words(array.shape)
            found = f"{len(value)} things, with commas between" if isinstance(value, tuple) else found
            notes.append(f"Wrong shape: {name} should be {wanted}, but yours is {found}.")
    return notes


def describe_no_result(function: Function, got: Outcome, always: bool) -> str:
    if got.printed and always:
        return "Your function prints, but returns nothing. End it with `return`."
    if not can_end_without_return(function):
        return "Your function returns None. Is the variable after `return` ever given a value?"
    if always:
        return "Your function ends without reaching a `return`, so its result is lost."
    return "On some inputs your function ends without reaching a `return`. What if its loop runs to the end?"


def describe_error(error: Exception) -> list[str]:
    return [words for text, words in PLAIN_WORDS.items() if re.search(text, str(error))]


def describe_side_effects(exercise: Exercise, outcomes: list[Outcome]) -> list[str]:
    return [
        f"Your function modifies its argument `{exercise.arguments[k]}`, so the caller's changes too. "
        "`-=`, `.append` and assigning to an entry all work in place, and `=` makes no copy: use `.copy()`."
        for k in sorted({k for outcome in outcomes for k in outcome.modified})
    ]


def describe_globals(function: Function) -> list[str]:
    """Point out numbers and arrays that the function takes from the notebook: a stray `m`, most often."""
    return [
        f"Your function reads `{name}` from outside itself. Should it come from the arguments?"
        for name, value in names_read(function).items()
        if isinstance(value, np.ndarray | Real) and not (len(name) > 1 and name.isupper())
    ]


def describe_lost_values(function: Function) -> list[str]:
    return [
        f"Line {line.lineno} works out `{ast.unparse(line)}`, but nothing keeps the result. "
        "Assign it, or join it to the line above with brackets round both."
        for line in ast.walk(parse_if_harmless(function) or ast.Pass())
        if isinstance(line, ast.Expr) and isinstance(line.value, ast.BinOp | ast.UnaryOp)
    ]


def _shape_in_words(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "a single number"


def _written(value: Any) -> str:
    if callable(value):
        name = getattr(value, "__name__", "a function")
        # A learner cannot look a private function up, so its docstring says what it is.
        return value.__doc__ or name if name.startswith("_") else name
    if (array := as_numbers(value)) is None or isinstance(value, bool):
        return reprlib.repr(value)
    rounded = array.round(12)  # so that round-off reads as 0
    return np.array2string(rounded, separator=", ", threshold=60, formatter={"all": "{:z.6g}".format})
