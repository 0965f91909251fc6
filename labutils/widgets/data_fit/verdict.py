"""The verdict on a fit, from the validation errors of every setting that the sliders can reach.

1. A fit *overfits* if some simpler setting clearly beats it and all the more flexible ones.
2. It *underfits* if some more flexible setting clearly beats it and all the simpler ones.
3. Otherwise it is a *good fit* if it is near the best of all, and "can't tell" if the evidence conflicts.

Simpler means no smaller a λ, and no higher a degree (or no more steps of training). A slider only ever moves
settings from the flexible side to the simpler side, so along either slider the verdicts run one way.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from labutils.aliases import Array
from labutils.display.notation import counted, short

OVER, GOOD, UNDER, UNCLEAR = "overfitting", "good fit", "underfitting", "can't tell"
CLEARLY = 1.25  # the ratio of two errors that is a clear difference
LUCK = 12  # on n validation rows, chance can put the errors of like fits a factor exp(LUCK / n) apart
FEWEST_ROWS = 5
MEMORISED = 20  # validation error ÷ training error, for a fit that passes through its points


@dataclass(frozen=True)
class Flexibility:
    """The slider that makes a fit more flexible, and the advice to move it each way."""

    name: str
    values: Sequence[int]
    less: str
    more: str
    scarce: str = "points"
    """What holds back even the best fit."""


@dataclass(frozen=True, eq=False)
class Verdicts:
    """Arrays and cells are indexed [flexibility, λ], each in rising order."""

    errors: Array
    train_errors: Array
    off_the_plot: NDArray[np.bool_]
    constant: float
    """The validation error of a constant prediction."""
    unseeable: float
    """Errors below this look perfect, and count as equal."""
    rows: int
    lambdas: Sequence[float]
    flexibility: Flexibility

    def at(self, i: int, j: int) -> tuple[str, str]:
        """The verdict, and a sentence that says what is seen and what would help."""
        rows = counted(self.rows, "validation point")
        if self.rows < FEWEST_ROWS:
            return UNCLEAR, f"With only {rows}, there are too few to tell."
        verdict, words = self._judge(i, j)
        return verdict, f"{words} Only {rows}: too few to be sure." if self._luck > CLEARLY else words

    def _judge(self, i: int, j: int) -> tuple[str, str]:
        simpler = {"raise λ": (0, 1), self.flexibility.less: (-1, 0)}  # each move's step in [i, j]
        more_flexible = {"lower λ": (0, -1), self.flexibility.more: (1, 0)}
        if self._simpler_wins[i, j]:
            return OVER, f"It follows the noise: {self._advice(i, j, simpler)}."
        if self._flexible_wins[i, j] and not self._beyond_a_wild_fit[i, j]:
            return UNDER, f"It misses the pattern: {self._advice(i, j, more_flexible)}."
        if doubt := self._doubt(i, j):
            return UNCLEAR, doubt
        if self.unseeable < self.constant < CLEARLY * self._best:
            explained = f"{1 - self._best / self.constant:.0%} of the variation in y"
            return GOOD, f"Near the best, but even the best explains little: {explained}."
        if self._seen[i, j] > CLEARLY * self._best:
            return GOOD, "Other settings score lower, but luck could explain that."
        return GOOD, f"About as good as these training {self.flexibility.scarce} allow."

    def _doubt(self, i: int, j: int) -> str:
        """What speaks against calling this fit good, if anything does."""
        error, best = self._seen[i, j], self._best
        if self.unseeable < self.constant < best * self._clearly**0.25:
            cause = f"the inputs say little, or the {self.flexibility.scarce} are few"
            return f"No fit does much better than a constant: {cause}."
        if self._flexible_wins[i, j] or error > self._clearly * best:
            seen = f"Its error is {short(error / best, 2)} times the lowest"
            seen = "It leaves the plot" if self.off_the_plot[i, j] else seen
            return f"{seen}, and the evidence points both ways: {self._advice(i, j, {})}."
        if error > max((best + self.constant) / 2, self.unseeable):
            return "It is no clear gain on a constant, nor clearly worse than the best fit."
        if error > max(MEMORISED * self.train_errors[i, j], self.unseeable):
            return "It fits its own points almost perfectly, yet no setting does clearly better: add points."
        return ""

    def _advice(self, i: int, j: int, moves: dict[str, tuple[int, int]]) -> str:
        """Those of the moves that help or, if none does, the best setting."""
        if helpful := [move for move, step in moves.items() if self._helps(i, j, *step)]:
            return ", or ".join(helpful)
        i, j = divmod(int(self._seen.argmin()), len(self.lambdas))
        return f"try {self.flexibility.name} {self.flexibility.values[i]:,}" + (
            f" with λ = {short(self.lambdas[j])}" if len(self.lambdas) > 1 else ""
        )

    def _helps(self, i: int, j: int, di: int, dj: int) -> bool:
        """Whether the first change of note along this way is a fall in the error."""
        ahead = (self._seen[i::di, j] if di else self._seen[i, j::dj]) / self._seen[i, j]
        changed = ahead[abs(ahead - 1) > 0.1]
        return bool(changed.size and changed[0] < 1)

    @cached_property
    def _seen(self) -> Array:
        return np.maximum(self.errors, self.unseeable)

    @cached_property
    def _best(self) -> float:
        return float(self._seen.min())

    @cached_property
    def _luck(self) -> float:
        return float(np.exp(LUCK / self.rows))

    @cached_property
    def _clearly(self) -> float:
        return max(CLEARLY, self._luck)

    @cached_property
    def _simpler_to_flexible(self) -> Array:
        """The lowest error on the simpler side ÷ the lowest on the more flexible side. Both hold the fit."""
        flexible = np.flip(_over_simpler(np.minimum, np.flip(self._seen)))
        return _over_simpler(np.minimum, self._seen) / flexible

    @cached_property
    def _simpler_wins(self) -> NDArray[np.bool_]:
        return self._simpler_to_flexible < 1 / self._clearly

    @cached_property
    def _flexible_wins(self) -> NDArray[np.bool_]:
        # A weak pattern never lowers the error by much, so missing half of it is clear too.
        half_the_pattern = (self.constant / self._best) ** 0.5
        return self._simpler_to_flexible > max(min(CLEARLY, half_the_pattern), self._luck)

    @cached_property
    def _beyond_a_wild_fit(self) -> NDArray[np.bool_]:
        """There, a lower error means only that the swings happen to cancel."""
        worse_than_flat = self._seen > self._clearly * max(self.constant, self.unseeable)
        return _over_simpler(np.logical_or, self.off_the_plot | worse_than_flat)


def _over_simpler(combine: np.ufunc, cells: NDArray[Any]) -> NDArray[Any]:
    """For each setting, `combine` over it and all the simpler ones."""
    return combine.accumulate(combine.accumulate(cells[:, ::-1], axis=1), axis=0)[:, ::-1]
