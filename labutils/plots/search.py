"""The result of a cross-validated search: a map over degree and λ, or a curve over one of them."""

from dataclasses import replace

import numpy as np

from labutils.aliases import Array, Kind
from labutils.display.notation import short
from labutils.plots.lines import curves_chart
from labutils.scene.axes import axis_around, setting_axis
from labutils.scene.plot import Figure, still
from labutils.scene.types import Chart, Mark, Panel, mark, rectangles

DARKEST = 3
"""Errors beyond this many times the best share one colour, so that they cannot hide the valley."""
STEPS = np.array([0.01, 0.03, 0.08, 0.2, 0.5, 1])
"""The map's colour changes at these shares of the way from the best error to the darkest."""
ERROR_NAMES = {"regression": "mean squared error", "classification": "log loss"}


def plot_search(
    degrees: Array, lambdas: Array, train: Array, fold_errors: Array, kind: Kind, best: tuple[int, float]
) -> Figure:
    """The degree × λ map with its best cell starred, or the validation curve if only one of them varies."""
    degrees, rows = np.unique(degrees, return_index=True)
    lambdas, columns = np.unique(lambdas, return_index=True)
    train, fold_errors = (
        np.fmin(errors[..., rows[:, None], columns], 1e100) for errors in (train, fold_errors)
    )
    if min(train.shape) > 1:
        chart = _map_chart(degrees, lambdas, fold_errors.mean(axis=0), kind, best)
    else:
        by_degree = f"degree, at λ = {short(lambdas[0])}", degrees, False
        label, settings, log = (
            by_degree if len(degrees) > 1 else (f"λ, at degree {degrees[0]:g}", lambdas, True)
        )
        fold_errors = fold_errors.reshape(len(fold_errors), -1)
        chart = validation_chart("main", label, settings, train.ravel(), fold_errors, kind, log)
    return still("Cross-validated error at each degree and λ tried", [chart], (7.2, 3.6))


def validation_chart(
    name: str,
    label: str,
    settings: Array,
    train: Array,
    fold_errors: Array,
    kind: Kind,
    log: bool = True,
    wide: float = 10,
) -> Chart:
    """Errors against rising settings, with a band of one standard error. `fold_errors` has a row per fold.

    The errors get a log axis if the worst is over `wide` times the best.
    """
    x, places, _ = setting_axis(label, settings, log)
    errors, folds = fold_errors.mean(axis=0), len(fold_errors)
    spread = fold_errors.std(axis=0, ddof=1) / folds**0.5 if folds > 1 else 0
    best, worst = errors.min(), errors.max()
    if log_errors := bool(0 < best < worst / wide):
        ylim = max(min(train.min(), best), best / 100) / 1.5, min(worst, 1000 * best) * 1.5
    else:
        ylim = 0, 1.05 * max(train.max(), (errors + spread).max()) or 1
    lines = {"training": train, "validation": errors}
    panel, marks = curves_chart(name, "", places, lines, "", "", lowest="validation")
    panel = replace(panel, x=x, y=axis_around(ERROR_NAMES[kind], errors, log_errors, ylim))
    if folds > 1:
        edge = np.r_[np.maximum(errors - spread, ylim[0]), (errors + spread)[::-1]]
        marks.append(mark(name, "band", np.r_[places, places[::-1]], edge))
        panel = replace(panel, legend=[*panel.legend, ("band", "± 1 standard error")])
    return panel, marks


def _map_chart(degrees: Array, lambdas: Array, errors: Array, kind: Kind, best: tuple[int, float]) -> Chart:
    x, places, across = setting_axis("λ", lambdas, log=True)
    y, _, up = setting_axis("degree", degrees, log=False)
    least, darkest = errors.min(), min(errors.max(), DARKEST * errors.min() or np.inf)
    steps = least + (darkest - least) * STEPS
    shades, marks, legend = np.digitize(errors, [*steps[:-1], darkest], right=True), [], []
    digits = next((d for d in range(3, 9) if len({short(step, d) for step in steps}) == len(steps)), 3)
    labels = [*(f"up to {short(step, digits)}" for step in steps), f"over {short(darkest, digits)}"]
    for shade in np.unique(shades):
        i, j = np.nonzero(shades == shade)
        marks.append(Mark("main", f"map{shade}", rectangles(across[j], across[j + 1], up[i], up[i + 1])))
        legend.append((f"map{shade}", labels[shade]))
    marks.append(mark("main", "best", places[lambdas == best[1]][0], best[0]))
    return Panel("main", f"validation {ERROR_NAMES[kind]}", x, y, [*legend, ("best", "best")]), marks
