"""What an exercise is made of: a solution, some inputs, and the usual ways to get it wrong."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeAlias

from numpy.random import Generator

from labutils.validation.inputs import random_generator

Function: TypeAlias = Callable[..., Any]
Case: TypeAlias = tuple[Any, ...]
"""The arguments of one call."""
Cases: TypeAlias = Iterator[Case]


class Mistake:
    """A wrong answer, and what to say to a learner whose function computes the same thing.

    Give either a whole `wrong` function, or replacements for keyword-only `parts` of the solution.
    Mistakes that replace different parts are also recognised together. `Backticks` mark code.
    """

    def __init__(self, message: str, wrong: Function | None = None, /, **parts: Any) -> None:
        if not (parts if wrong is None else callable(wrong) and not parts):
            raise TypeError("A Mistake needs a message and either a wrong function or parts to replace.")
        self.message, self.wrong, self.parts = message, wrong, parts


class Exercise:
    """The learner's function must return what `solution` does, or one of `also_right`, for every case.

    `cases` lists the arguments to try, smallest first, or is a function that draws them from a generator.
    A solution returns a number, an array, or a tuple of those. `returns` names them in messages.
    `situations` maps words such as "it stops early" to a test of the arguments, to say when it is right.
    `remarks` pairs an input that a right answer may fail on with what to say if it does.
    """

    def __init__(
        self,
        solution: Function,
        cases: Sequence[Case] | Callable[[Generator], Iterable[Case]],
        mistakes: Sequence[Mistake] = (),
        returns: tuple[str, ...] = ("the result",),
        *,
        also_right: Sequence[Function] = (),
        situations: Mapping[str, Function] | None = None,
        remarks: Sequence[tuple[Case, str]] = (),
    ) -> None:
        if not callable(cases) and not (cases and all(isinstance(case, tuple) for case in cases)):
            raise ValueError("cases must be a list of tuples of arguments, such as [(1, 2), (3, 4)].")
        try:
            parts = {name: part for mistake in mistakes for name, part in mistake.parts.items()}
            inspect.signature(solution).bind_partial(**parts)
        except TypeError as error:
            raise ValueError(f"A mistake replaces a part that the solution lacks: {error}.") from None
        self.solution, self._cases, self.mistakes, self.returns = solution, cases, list(mistakes), returns
        self.also_right, self.situations, self.remarks = also_right, situations or {}, remarks

    def draw_cases(self, seed: int) -> list[Case]:
        """The cases for this seed. A fixed list is the same for every seed."""
        return list(self._cases(random_generator(seed)) if callable(self._cases) else self._cases)

    @cached_property
    def cases(self) -> list[Case]:
        """The cases that `check` tries."""
        return self.draw_cases(0)

    @cached_property
    def further_cases(self) -> list[Case]:
        """More cases, on which an account of a wrong answer must hold too."""
        return [*self.draw_cases(1), *self.draw_cases(2)] if callable(self._cases) else []

    @cached_property
    def arguments(self) -> list[str]:
        """The names of the arguments that a case fills."""
        return list(inspect.signature(self.solution).parameters)[: len(self.cases[0])]
