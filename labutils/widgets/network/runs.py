"""The training runs on one set of rows, one for each λ. Each goes only as far as it has been needed."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from labutils.aliases import Kind
from labutils.datasets.dataset import Dataset
from labutils.models import mean_error
from labutils.network import Network, NetworkTrainer
from labutils.validation.network import as_dropout, as_layer_sizes
from labutils.widgets.data_fit.scoring import UNSEEABLE, Fit, require_fittable, round_off
from labutils.widgets.data_fit.verdict import Flexibility, Verdicts

STEPS = (
    1,
    2,
    3,
    4,
    5,
    6,
    8,
    *(k * n for k in (1, 10) for n in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)),
    1000,
)
LAMBDAS = (0, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)
MOST_ROWS = 2000
MOST_WEIGHTS = 5000
STRONGEST = 1e12  # Adam takes the same steps under any larger λ, until the slopes overflow
STEPS_AT_A_TIME = 20


@dataclass(frozen=True)
class Design:
    """All that shapes a run, but for its data and λ."""

    hidden: tuple[int, ...]
    dropout: float

    @classmethod
    def checked(cls, hidden: Sequence[int], dropout: float) -> "Design":
        sizes = as_layer_sizes(hidden, rows=1, inputs=2, most_weights=MOST_WEIGHTS)
        return cls(sizes[1:-1], as_dropout(dropout, sizes))


class Run:
    """`fits` has an entry for each of `steps` that the run has passed."""

    def __init__(self, trainer: NetworkTrainer, steps: Sequence[int], rows: tuple[Dataset, Dataset]) -> None:
        self.fits: list[Fit[Network]] = []
        self._trainer, self._steps, self._rows = trainer, steps, rows

    def reach(self, stop: int, deadline: float = math.inf) -> bool:
        """Train until this entry is there, or the deadline has passed. Returns whether it is there."""
        while len(self.fits) <= stop:
            left = self._steps[len(self.fits)] - self._trainer.steps
            network = self._trainer.train(min(left, STEPS_AT_A_TIME))
            if left <= STEPS_AT_A_TIME:
                self.fits.append(Fit(network, *(network.error(data.X, data.y) for data in self._rows)))
            if time.perf_counter() > deadline:
                break
        return len(self.fits) > stop

    def best(self, stop: int) -> int:
        """The entry with the lowest validation error, up to this one."""
        self.reach(stop)
        return int(np.argmin([fit.validation_error for fit in self.fits[: stop + 1]]))


@dataclass(frozen=True)
class Runs:
    training: Dataset
    validation: Dataset
    kind: Kind
    design: Design
    seed: int
    steps: tuple[int, ...]
    lambdas: tuple[float, ...]

    def __post_init__(self) -> None:
        require_fittable(self.training, self.validation, self.kind)
        if len(self.training.y) > MOST_ROWS:
            raise ValueError(
                f"The widget trains networks on up to {MOST_ROWS:,} points, and these are "
                f"{len(self.training.y):,}. Choose fewer, as with m={MOST_ROWS}, or use fit_network."
            )

    @cached_property
    def by_lambda(self) -> list[Run]:
        X, y, design = self.training.X, self.training.y, self.design
        trainers = [
            NetworkTrainer(
                X, y, design.hidden, min(lambda_, STRONGEST), design.dropout, self.seed, kind=self.kind
            )
            for lambda_ in self.lambdas
        ]
        return [Run(trainer, self.steps, (self.training, self.validation)) for trainer in trainers]

    def kept(self, i: int, j: int, stop_early: bool) -> tuple[int, Fit[Network]]:
        """What a run of `steps[i]` steps at `lambdas[j]` leaves you with, and that fit's place in `steps`."""
        run = self.by_lambda[j]
        run.reach(i)
        place = run.best(i) if stop_early else i
        return place, run.fits[place]

    def modest_error(self) -> float:
        """That of a short run with no penalty."""
        return self.kept(self.steps.index(50), 0, stop_early=True)[1].validation_error

    @cached_property
    def negligible(self) -> float:
        return round_off(self._constant_errors[1], self.validation.y)

    @cached_property
    def verdicts(self) -> Verdicts:
        for run in self.by_lambda:
            run.reach(len(self.steps) - 1)
        errors = [[(fit.train_error, fit.validation_error) for fit in run.fits] for run in self.by_lambda]
        train, validation = np.array(errors, dtype=float).T
        train_constant, constant = self._constant_errors
        return Verdicts(
            # A random start can be worse than a constant, but it is no wild fit: it has yet to learn.
            errors=np.minimum(validation, np.where(train > train_constant, constant, np.inf)),
            train_errors=train,
            off_the_plot=np.zeros(train.shape, dtype=bool),
            constant=constant,
            unseeable=max(UNSEEABLE[self.kind] * constant, self.negligible),
            rows=len(self.validation.y),
            lambdas=self.lambdas,
            flexibility=Flexibility(
                "step", self.steps, "stop sooner", "train for longer", "points and units"
            ),
        )

    @cached_property
    def _constant_errors(self) -> list[float]:
        """Those of always predicting the training rows' mean, on them and on the validation rows."""
        mean = self.training.y.mean()
        z = mean if self.kind == "regression" else np.log(mean / (1 - mean))
        return [float(mean_error(z, data.y, self.kind)) for data in (self.training, self.validation)]
