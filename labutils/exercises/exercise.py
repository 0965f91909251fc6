"""What an exercise is made of: a solution, some inputs, and the usual ways to get it wrong."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

Function: TypeAlias = Callable[..., Any]
Case: TypeAlias = tuple[Any, ...]
"""The arguments of one call."""


class Mistake:
    """A wrong answer, and what to say to a learner whose function computes the same thing.

    Give either a whole `wrong` function, or replacements for keyword-only `parts` of the solution.
    Mistakes that replace different parts are also recognised together. `Backticks` mark code.
    """

    def __init__(self, message: str, wrong: Function | None = None, /, **parts: Any) -> None:
        if not (parts if wrong is None else callable(wrong) and not parts):
            raise TypeError("A Mistake needs a message and either a wrong function or parts to replace.")
        self.message, self.wrong, self.parts = message, wrong, parts


@dataclass(frozen=True)
class Symptom:
    """Something true to say about a wrong answer that is no listed mistake.

    `test(answer, solution, case)` may call both functions. It gets the exercise's last case.
    """

    message: str
    test: Callable[[Function, Function, Case], bool]


@dataclass
class Exercise:
    """The learner's function must return what `solution` does, for each of `cases` (smallest first).

    A solution returns a number, an array, or a tuple of those. `returns` names them in messages.
    """

    solution: Function
    cases: Sequence[Case]
    mistakes: list[Mistake] = field(default_factory=list)
    returns: tuple[str, ...] = ("the result",)
    symptoms: Sequence[Symptom] = ()
    hard_cases: Sequence[Case] = ()
    """Inputs that a right answer may fail on. It then passes, with `remark`."""
    remark: str = "It fails on extreme inputs, though."
    tolerance: float = 1e-5
    """The relative difference that still counts as equal."""

    def __post_init__(self) -> None:
        if not self.cases or not all(isinstance(case, tuple) for case in self.cases):
            raise ValueError("cases must be a list of tuples of arguments, such as [(1, 2), (3, 4)].")
        for mistake in self.mistakes:
            try:
                inspect.signature(self.solution).bind_partial(**mistake.parts)
            except TypeError as error:
                raise ValueError(f"A mistake replaces a part that the solution lacks: {error}.") from None

    @property
    def arguments(self) -> list[str]:
        """The names of the arguments that a case fills."""
        return list(inspect.signature(self.solution).parameters)[: len(self.cases[0])]

    @property
    def swapped_message(self) -> str:
        return f"The two results are swapped. Return `{', '.join(self.returns)}`, in that order."
