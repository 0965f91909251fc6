"""Training and validation error against the number of training rows: will more data help?"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array, Kind, Penalty
from labutils.display.notation import error_text
from labutils.models import negligible_error
from labutils.selection.cross_validation import cross_validate
from labutils.selection.groups import as_groups
from labutils.selection.splits import Folds, make_folds, shuffled_rows
from labutils.validation.inputs import as_count, as_examples, as_list, as_number


@dataclass(frozen=True, eq=False, repr=False)
class LearningCurve:
    """The errors at each of `sizes`, averaged over the folds."""

    sizes: list[int]
    train_errors: Array
    validation_errors: Array
    kind: Kind = "regression"
    negligible: float = 0
    """An error below this is made of round-off."""

    def __repr__(self) -> str:
        lines = [f"Learning curve for {self.kind}", "    rows  training error  validation error"]
        for size, *errors in zip(self.sizes, self.train_errors, self.validation_errors, strict=True):
            train, validation = (error_text(error, self.negligible) for error in errors)
            lines.append(f"{size:>8,}{train:>16}{validation:>18}")
        return "\n".join(lines)


def learning_curve(
    x: ArrayLike,
    y: ArrayLike,
    sizes: Iterable[int] | None,
    degree: int,
    lambda_: float = 0,
    kind: Kind | None = None,
    folds: Folds = 5,
    seed: int = 0,
    penalty: Penalty = "l2",
    *,
    groups: ArrayLike | None = None,
) -> LearningCurve:
    """Cross-validate one polynomial, letting it train on only so many rows of each fold, for each size.

    A larger size keeps the rows of a smaller one, and every size is judged on the same validation rows.
    With `sizes=None`, up to seven run from an eighth of the rows that a fold can train on to all.
    `folds` and `groups` are as in `cross_validate`.
    """
    given = x, y
    x, y, kind = as_examples(x, y, kind)
    degree, lambda_ = as_count(degree, "degree"), as_number(lambda_, "lambda_", least=0)
    _, pairs = make_folds(x, y, kind, folds, seed, as_groups(groups, len(y), *given))
    shuffled = [(train[shuffled_rows(y[train], kind, seed)], validation) for train, validation in pairs]
    available = min(len(train) for train, _ in shuffled)
    if sizes is None:
        sizes = sorted({max(round(available / 2 ** (k / 2)), 2) for k in range(7)})
    counts = [
        as_count(size, "A size (the training rows taken from each fold)", 2, available)
        for size in as_list(sizes, "sizes")
    ]

    results = []
    for size in counts:
        smaller = [(train[:size], unseen) for train, unseen in shuffled]
        results.append(cross_validate(x, y, degree, lambda_, kind, smaller, penalty=penalty))
    train_errors = np.array([result.train_errors.item() for result in results])
    validation_errors = np.array([result.best_error for result in results])
    return LearningCurve(counts, train_errors, validation_errors, kind, negligible_error(y))
