"""What `path_example` says about the fit at one of its stops."""

import numpy as np

from labutils.datasets.dataset import Dataset
from labutils.display.notation import counted, error_text, short
from labutils.widgets.paths.study import Study

LONGEST_NAME = 37  # two lines beside a bar


def numbers(study: Study, stop: int) -> list[str]:
    search, w = study.search, study.path.W[stop]
    if np.ravel(search.separable)[stop]:
        return ["the classes are separable, so there is no best fit"]
    # Far above the round-off of any one fit, so that every machine writes the same digits.
    negligible = max(search.negligible, 1e-9 * search.train_errors.max())
    held_out = f"held-out error {error_text(study.held_out_error(stop), negligible)}"
    if search.kind == "classification":
        wrong = np.sum((study.held_out_z[stop] >= 0) != study.held_out.y)
        held_out += f" ({wrong:,} of {len(study.held_out.y):,} wrong)"
    return [
        f"{np.count_nonzero(w):,} of {counted(len(w), 'weight')} in use",
        f"cross-validated error {error_text(search.errors[0, stop], negligible)}",
        held_out,
    ]


def advice(study: Study, stop: int) -> str:
    search, lambda_ = study.search, study.lambdas[stop]
    best, largest = search.best_lambda, search.simplest_good_setting()[1]
    if lambda_ == best:
        here = "This λ has the lowest cross-validated error."
    elif lambda_ == largest or search.errors[0, stop] <= search.best_error + search.standard_error:
        here = f"This λ is within one standard error of the best, λ = {short(best)}."
    else:
        here = f"Too {'little' if lambda_ < best else 'much'} penalty: the best λ is {short(best)}."
    if largest == study.lambdas[-1]:
        return f"{here} No λ clearly beats the largest, at which the inputs count for next to nothing."
    if largest == study.lambdas[0] > 0:
        return f"{here} The error is still falling at the slider's end, so try typing a smaller λ."
    return f"{here} The largest λ within one standard error is {short(largest)}."


def rows_used(study: Study, training: Dataset) -> str:
    whole = "" if training.groups is None else " of whole groups"
    constant = int(np.isinf(study.path.basis.term_scaler.std).sum())  # these get no weight, even from ridge
    unused = f" ({counted(constant, 'input')} constant)" if constant else ""
    held_out = counted(len(study.held_out.y), "more row")
    return (
        f"Fitted to {len(training.y):,} rows{unused}, and cross-validated on them in "
        f"{len(study.search.fold_errors)} folds{whole}. {held_out} held out."
    )


def label(name: str, length: int = LONGEST_NAME) -> str:
    """On one line. A long name loses its middle, since inputs made from one column differ at the end."""
    name, half = " ".join(name.split()), (length - 1) // 2
    return name if len(name) <= length else f"{name[:half]}…{name[-half:]}"
