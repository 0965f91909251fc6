"""A slider over the caller's own values, which need not be numbers."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np

from labutils.display.notation import abridged, read_number, short
from labutils.scene.types import Slider
from labutils.widgets.state import Stops

MOST_VALUES = 100


class Choices(Stops):
    """The values keep their order and their types: to scikit-learn, 1 and 1.0 can mean different things."""

    values: tuple[Any, ...]

    def __init__(self, name: str, label: str, values: Iterable[Any]) -> None:
        if isinstance(values, str | set | dict) or not isinstance(values, Iterable):
            raise TypeError(f"values is {values!r}, but it must be a list, such as [1, 3, 10].")
        given = [_unwrapped(value) for value in islice(values, MOST_VALUES + 1)]
        if not 1 <= len(given) <= MOST_VALUES:
            raise ValueError(f"values must hold from 1 to {MOST_VALUES} values.")
        by_literal: dict[str, Any] = {}
        for place, value in enumerate(given, start=1):
            literal = _literal(value)
            if literal in by_literal and not is_plain(value):  # such as two lambdas
                literal = repr(f"{_written(value)} ({place})")
            by_literal.setdefault(literal, value)
        self.name, self.values, self.index = name, tuple(by_literal.values()), 0
        labels = tuple(map(_label, self.values))
        if len(set(labels)) < len(labels):
            labels = tuple(literal.strip("'") for literal in by_literal)
        self.slider = Slider(name, label, labels, tuple(by_literal))

    def find(self, value: object) -> int | None:
        """The place of a value, or of the text that stands for it on the slider or in code."""
        value, literals = _unwrapped(value), self.slider.literals
        matches = [
            [each is value for each in self.values],
            [literal == _literal(value) for literal in literals],
        ]
        if isinstance(value, str):
            matches += [[text == value.strip() for text in texts] for texts in (self.slider.stops, literals)]
            with suppress(ValueError):
                value = read_number(value)
        if is_number(value):
            matches.append([is_number(each) and math.isclose(each, value) for each in self.values])  # type: ignore[arg-type]
        return next((found.index(True) for found in matches if any(found)), None)

    def set(self, value: object) -> None:
        if (index := self.find(value)) is None:
            listed = abridged(", ".join(self.slider.stops), 120)
            raise ValueError(f"{value!r} is not among the values: {listed}. Add it to them in the call.")
        self.index = index


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def is_plain(value: object) -> bool:
    """Whether its repr is code that needs no other name."""
    if isinstance(value, dict):
        return is_plain(list(value.items()))
    if isinstance(value, tuple | list):
        return all(map(is_plain, value))
    return type(value) in (str, int, bool, type(None)) or (type(value) is float and math.isfinite(value))


def _unwrapped(value: object) -> object:
    return value.item() if isinstance(value, np.generic) else value


def _written(value: object) -> str:
    """On one line, and the same in every run."""
    return getattr(value, "__name__", None) or re.sub(r" at 0x\w+", "", " ".join(repr(value).split()))


def _literal(value: object) -> str:
    return repr(value if is_plain(value) else _written(value))


def _label(value: object) -> str:
    if isinstance(value, float):
        return short(value)
    return value if isinstance(value, str) else _written(value)
