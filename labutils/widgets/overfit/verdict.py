"""The verdict on a fit: which way to move.

1. A fit is *near* the best if its validation error exceeds the lowest on the degree × λ grid by no more than
   a small margin, or than the luck of the validation rows could explain.
2. At each degree, the good fits are the unbroken run of near ones around that degree's best λ. A smaller λ
   overfits, and a larger one underfits.
3. A degree with no good λ underfits if it is below the simplest good degree, and otherwise overfits until λ
   passes its best or flattens the fit.
4. A fit far worse than a constant swings wildly. It overfits, and so does every smaller λ at that degree,
   even one at which the swings happen to cancel.
5. A fit that would be good, but is no clear gain on a constant prediction, is "can't tell".
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from labutils.aliases import Array
from labutils.display.notation import counted

OVER, GOOD, UNDER, UNCLEAR = "overfitting", "good fit", "underfitting", "can't tell"
MARGIN = 0.25  # of the best error, or of its gain on a constant if that is less
MOST_LUCK = 6  # times best/√rows. A wild fit has a huge standard error, which is no excuse for it
LEAST_GAIN = 0.05  # the share of a constant's error that a fit must remove to have learned something
LITTLE_GAIN = 0.3
WILD = 2  # times a constant's error
FLAT = 0.1  # the share of the best fit's gain on the training rows, below which a fit has followed nothing
FEWEST_ROWS, FEW_ROWS = 5, 30


@dataclass(frozen=True, eq=False)
class Verdicts:
    """Arrays and cells are indexed [degree, λ], each in rising order."""

    errors: Array
    train_errors: Array
    standard_errors: Array
    """Of each fit's difference from the best, over the validation rows."""
    constant: float
    """The validation error of a constant prediction."""
    unseeable: float
    """A difference in error that no eye could see."""
    rows: int

    @cached_property
    def best(self) -> float:
        return float(self.errors.min())

    @cached_property
    def gain(self) -> float:
        """The share of a constant's error that the best fit removes: R², in regression."""
        return 1 - self.best / self.constant if self.constant > self.unseeable else 1

    @cached_property
    def margin(self) -> float:
        return max(MARGIN * min(self.best, self.constant - self.best), self.unseeable)

    @cached_property
    def allowance(self) -> Array:
        # Two standard errors, and more where so few rows measure them poorly.
        luck = (2 + 8 / self.rows) * self.standard_errors
        return np.maximum(self.margin, np.minimum(luck, MOST_LUCK * self.best / self.rows**0.5))

    @cached_property
    def flat(self) -> NDArray[np.bool_]:
        gains = self.train_errors[0, -1] - self.train_errors
        return gains < FLAT * gains.flat[self.errors.argmin()]

    @cached_property
    def tame_errors(self) -> Array:
        """The errors, with infinity at each degree up to its last wild λ."""
        wild = (self.errors > WILD * max(self.constant, self.unseeable)) & ~self.flat
        i, j = np.unravel_index(self.errors.argmin(), self.errors.shape)
        wild[i, j:] = False  # the best fit of all is good, whatever follows it
        later_wild = np.logical_or.accumulate(wild[:, ::-1], axis=1)[:, ::-1]
        return np.where(later_wild, np.inf, self.errors)

    @cached_property
    def simplest_good_degree(self) -> int:
        return next(i for i, row in enumerate(self.tame_errors) if self._is_near(i, row.argmin()))

    def _is_near(self, i: int, j: int | np.intp) -> bool:
        return bool(self.errors[i, j] - self.best <= self.allowance[i, j])

    def at(self, i: int, j: int) -> str:
        if self.rows < FEWEST_ROWS:
            return UNCLEAR
        row = self.tame_errors[i]
        lowest = int(row.argmin())
        between = slice(min(j, lowest), max(j, lowest) + 1)
        if i < self.simplest_good_degree:
            # Too simple, unless it all but passes through its points, or more λ would halve its error.
            memorised = i > 0 and self.train_errors[i, : j + 1].max() < self.best / 4
            return OVER if memorised or row[: j + 1].min() > 2 * row[lowest] else UNDER
        # The simplest good degree may only just make it, so its λs are measured against its own best.
        ceiling = (row[lowest] if i == self.simplest_good_degree else self.best) + self.allowance[i]
        if not self._is_near(i, lowest):
            flattened = j > 0 and (self.flat[i, j] or np.allclose(row[j:], self.constant, LEAST_GAIN, 0))
            return OVER if j <= lowest and not flattened else UNDER
        if np.any(row[between] > ceiling[between]):
            return OVER if j < lowest else UNDER
        halfway = max((self.best + self.constant) / 2, self.unseeable)
        return GOOD if self.gain >= LEAST_GAIN and row[j] <= halfway else UNCLEAR

    def advice(self, i: int, j: int, has_lambda: bool) -> str:
        """What would help, of the moves that the learner can make, and how far to trust the verdict."""
        verdict, rows = self.at(i, j), counted(self.rows, "validation point")
        if self.rows < FEWEST_ROWS:
            return f"With only {rows}, there are too few to tell."
        if self.gain < LEAST_GAIN and verdict != OVER:
            return (
                "No fit does much better than a constant: the inputs say little, or the points are too few."
            )
        if verdict == UNCLEAR:
            return f"On {rows}, this is no clear gain on a constant, nor clearly worse than the best fit."
        if verdict != GOOD:
            words = self._cure(i, j, has_lambda)
        elif self.gain < LITTLE_GAIN:
            words = (
                f"Near the best, but even the best explains little: {self.gain:.0%} of the variation in y."
            )
        elif self.errors[i, j] > self.best + self.margin:
            words = "Other settings score lower, but by little more than luck could explain."
        else:
            words = "About as good as these training points allow."
        return f"{words} Only {rows}: too few to be sure." if self.rows < FEW_ROWS else words

    def _cure(self, i: int, j: int, has_lambda: bool) -> str:
        helps = self.errors < 0.97 * self.errors[i, j]
        if self.at(i, j) == OVER:
            moves = {"raise λ": has_lambda and helps[i, j:].any(), "lower the degree": helps[:i, j].any()}
            fault, last_resort = "It follows the noise", "use more training points"
        else:
            moves = {"lower λ": has_lambda and helps[i, :j].any(), "raise the degree": helps[i:, j].any()}
            fault, last_resort = "It misses the pattern", "use more training points and a higher degree"
        if has_lambda:
            last_resort = "change the degree and λ together"
        return f"{fault}: {', or '.join(move for move, works in moves.items() if works) or last_resort}."
