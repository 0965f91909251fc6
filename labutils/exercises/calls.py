"""Call a function on copies of a case, and record all that happened."""

import io
import warnings
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from labutils.exercises.exercise import Case, Function
from labutils.validation.inputs import Array, as_floats


@dataclass(frozen=True, eq=False)
class Outcome:
    """One call. `values` has an entry for each thing returned."""

    values: tuple[Any, ...] = ()
    error: Exception | None = None
    modified: tuple[int, ...] = ()
    """The positions of the arguments that the call changed."""
    printed: str = ""

    @cached_property
    def arrays(self) -> tuple[Array, ...] | None:
        """The values, if all of them are real numbers."""
        try:
            return tuple(as_floats(value, "value") for value in self.values) or None
        except (TypeError, ValueError, OverflowError):
            return None

    @cached_property
    def shapes(self) -> list[tuple[int, ...]]:
        return [array.shape for array in self.arrays or ()]

    @cached_property
    def broke_down(self) -> bool:
        """A crash or a NaN: `math.log(-1)` and `np.log(-1)` are the same mistake."""
        return self.error is not None or not all(np.isfinite(array).all() for array in self.arrays or ())

    @property
    def empty(self) -> bool:
        """Whether this is what an untouched stub does."""
        if self.error is not None:
            return isinstance(self.error, NotImplementedError)
        return all(value is None or value is ... for value in self.values)

    def swapped(self) -> Self:
        return replace(self, values=self.values[::-1])

    def equals(self, other: "Outcome", tolerance: float) -> bool:
        if self.arrays is None or other.arrays is None or self.shapes != other.shapes:
            return False
        return not (self.broke_down or other.broke_down) and all(
            (abs(mine - theirs) <= tolerance * (abs(theirs) + 0.01)).all()
            for mine, theirs in zip(self.arrays, other.arrays, strict=True)
        )


def call(function: Function, case: Case, count: int) -> Outcome:
    """Run a function that should return `count` things, keeping its printing and warnings off the page."""
    arguments, printed = deepcopy(case), io.StringIO()
    try:
        with redirect_stdout(printed), np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            result = function(*arguments)
    except Exception as error:
        return Outcome(error=error, printed=printed.getvalue())
    values = tuple(result) if count > 1 and isinstance(result, tuple | list) else (result,)
    modified = tuple(k for k, before in enumerate(case) if _differs(before, arguments[k]))
    return Outcome(values, modified=modified, printed=printed.getvalue())


def _differs(before: Any, after: Any) -> bool:
    if isinstance(before, np.ndarray):
        return before.shape != after.shape or (before.dtype != object and before.tobytes() != after.tobytes())
    if isinstance(before, list | tuple):
        return len(before) != len(after) or any(map(_differs, before, after))
    return isinstance(before, int | float | str) and repr(before) != repr(after)
