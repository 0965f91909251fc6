"""Call a function on copies of a case, and record all that happened."""

import io
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeAlias

import numpy as np

from labutils.aliases import Array
from labutils.exercises.exercise import Case, Function
from labutils.validation.inputs import as_floats

TOLERANCE = 1e-5  # the relative difference that still counts as equal


@dataclass(eq=False)
class Outcome:
    """One call. `values` has an entry for each thing returned, and so has `arrays` if all are numbers."""

    case: Case
    afterwards: Case
    """The arguments as the call left them."""
    values: tuple[Any, ...] = ()
    error: Exception | None = None
    printed: str = ""

    def __post_init__(self) -> None:
        arrays = [array for array in map(as_numbers, self.values) if array is not None]
        self.arrays = arrays if len(arrays) == len(self.values) else []
        self.shapes = [array.shape for array in self.arrays]
        self.squeezed_shapes = [array.squeeze().shape for array in self.arrays]

    @cached_property
    def broke_down(self) -> bool:
        """A crash or a NaN: `math.log(-1)` and `np.log(-1)` are the same mistake."""
        return self.error is not None or not all(np.isfinite(array).all() for array in self.arrays)

    @property
    def empty(self) -> bool:
        """Whether the call gave no result, as an untouched stub does."""
        if self.error is not None:
            return isinstance(self.error, NotImplementedError)
        return all(value is None or value is ... for value in self.values)

    @property
    def modified(self) -> list[int]:
        """The positions of the arguments that the call changed."""
        return [k for k, before in enumerate(self.case) if _differs(before, self.afterwards[k])]

    def part(self, *positions: int) -> Self:
        """The call as if it had returned only these results, in this order."""
        return replace(self, values=tuple(self.values[k] for k in positions if k < len(self.values)))

    def lines_up_with(self, other: Self) -> bool:
        """Whether the shapes agree but for axes of length 1, so that the values can be compared."""
        return bool(self.arrays) and self.squeezed_shapes == other.squeezed_shapes

    def equals(self, other: Self) -> bool:
        return self.lines_up_with(other) and all(map(close, self.arrays, other.arrays))


Pairs: TypeAlias = list[tuple[Outcome, Outcome]]
"""For each case, the learner's call and the solution's."""


def close(mine: Array, theirs: Array) -> bool:
    """Whether two arrays of one size hold the same finite values."""
    pairs = zip(mine.flat, theirs.flat, strict=True)  # most comparisons end at the first pair
    return all(abs(value - right) < TOLERANCE * (abs(right) + 0.01) for value, right in pairs)


def as_numbers(value: Any) -> Array | None:
    try:
        return as_floats(value, "value")
    except (TypeError, ValueError, OverflowError):
        return None


def call(function: Function, case: Case, count: int) -> Outcome:
    """Run a function that should return `count` things, and keep what it prints."""
    arguments = tuple(value.copy() if isinstance(value, np.ndarray) else deepcopy(value) for value in case)
    try:
        with redirect_stdout(printed := io.StringIO()):
            result = function(*arguments)
    except Exception as error:
        return Outcome(case, arguments, error=error, printed=printed.getvalue().strip())
    unpacks = isinstance(result, tuple | list) or getattr(result, "shape", ())[:1] == (count,)
    values = tuple(result) if count > 1 and unpacks else (result,)
    return Outcome(case, arguments, values, printed=printed.getvalue().strip())


def call_each(function: Function, cases: list[Case], count: int) -> list[Outcome]:
    """Call the function on each case, as far as the first on which it does not end."""
    outcomes = []
    for case in cases:
        outcomes.append(call(function, case, count))
        if isinstance(outcomes[-1].error, TimeoutError):
            break
    return outcomes


def _differs(before: Any, after: Any) -> bool:
    if isinstance(before, np.ndarray) and before.dtype.kind == "f":
        # A nudge that is made in place and put back leaves round-off behind.
        return before.shape != after.shape or not np.allclose(before, after, 1e-12, 1e-12, equal_nan=True)
    if isinstance(before, np.ndarray | list | tuple) and np.iterable(before):
        return len(before) != len(after) or any(map(_differs, before, after))
    return isinstance(before, int | float | str | np.generic) and repr(before) != repr(after)
