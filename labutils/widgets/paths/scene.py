"""The four panels of `path_example`. They are the still plots' charts, with axes that stay put."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from labutils.costs import sigmoid
from labutils.datasets.dataset import Dataset
from labutils.plots.any_data import predictions_chart
from labutils.plots.paths import paths_chart
from labutils.plots.search import validation_chart
from labutils.plots.weight_bars import bars_chart
from labutils.scene.axes import axis_around, lambda_axis, linear_axis, padded, setting_ticks, upright
from labutils.scene.styles import DASHES
from labutils.scene.types import Axis, Control, Frame, Layer, Mark, Panel, Scene, Slider, mark
from labutils.widgets.paths.study import Study
from labutils.widgets.paths.wording import advice, label, numbers, rows_used

MOST_BARS = 10
MOST_PATHS, MOST_POINTS = 100, 750  # more would take the browser over a screen frame to paint


@dataclass(frozen=True)
class MovingChart:
    panel: Panel
    marks_at: Callable[[int], list[Mark]]
    """Takes the slider's stop."""
    fixed_marks: Sequence[Mark] = ()


def path_scene(study: Study, training: Dataset, sliders: Sequence[Slider], controls: list[Control]) -> Scene:
    names, ticks = training.x_names, setting_ticks(study.lambdas, characters=42, fewest=2)
    x = replace(lambda_axis(study.lambdas), label="", ticks=ticks)
    charts = _bars(study, names), _paths(study, names, x), _errors(study, x), _predictions(study)
    fixed = [each for chart in charts for each in chart.fixed_marks]
    backdrop = Frame(fixed, {"equation": rows_used(study, training)})

    def fit(stop: int) -> Frame:
        text = {"numbers": " · ".join(numbers(study, stop)), "hint": advice(study, stop)}
        return Frame([each for chart in charts for each in chart.marks_at(stop)], text)

    layers = {"backdrop": Layer(lambda: backdrop), "fit": Layer(fit, (0,))}
    return Scene(sliders, [chart.panel for chart in charts], layers, controls)


def _bars(study: Study, names: Sequence[str]) -> MovingChart:
    W, labels, rows = study.path.W, [label(name) for name in names], min(MOST_BARS, max(len(names), 4))
    reach = 1.04 * float(np.abs(W).max()) or 1
    x = linear_axis("weight per standard deviation", -reach, reach)
    charts = [bars_chart("main", "", w, labels, x, rows, numbers_at_zero=True) for w in W]
    widest = max((panel for panel, _ in charts), key=lambda panel: panel.y.name_length)
    title = "The largest weights (coefficients)" if rows < len(names) else "The weights (coefficients)"
    return MovingChart(replace(widest, title=title), lambda stop: charts[stop][1])


def _paths(study: Study, names: Sequence[str], x: Axis) -> MovingChart:
    """Those that are named are the largest from the best λ on. The smallest of many are left out."""
    path, sizes = study.path, np.abs(study.path.W)
    by_peak = np.argsort(-sizes.max(axis=0), kind="stable")
    lasting = sizes[study.lambdas.index(study.search.best_lambda) :, by_peak].sum(axis=0)
    named = by_peak[np.argsort(-lasting, kind="stable")[: len(DASHES)]].tolist()
    W = path.W[:, list(dict.fromkeys([*named, *by_peak.tolist()]))[:MOST_PATHS]]
    drawn = replace(path, settings=np.arange(len(W), dtype=float), fits=replace(path.fits, W=W))
    y = axis_around("weight", [0, W.min(), W.max()], ticks=6)
    # The chart gets numbers for names, since two inputs may share one.
    panel, marks = paths_chart("paths", drawn, {str(k): k for k in range(len(named))}, y)
    styles = [style for style, _ in panel.legend[-len(named) :]]
    legend = [(style, label(names[j], 29)) for style, j in zip(styles, named, strict=True)]
    if others := len(names) - len(named):
        some = f"{MOST_PATHS - len(named)} of " if len(names) > MOST_PATHS else ""
        legend.append(("other_paths", f"{some}the other {others:,}"))
    panel = replace(panel, title=f"{path.method} paths against λ", x=x, legend=legend)
    return MovingChart(panel, lambda stop: [replace(upright(panel, stop), style="track")], marks)


def _errors(study: Study, x: Axis) -> MovingChart:
    search, stops = study.search, np.arange(len(study.lambdas), dtype=float)
    train, folds = search.train_errors[0], search.fold_errors[:, 0]
    panel, marks = validation_chart("errors", "", stops, train, folds, search.kind, log=False, wide=3)
    marks = [each for each in marks if not each.style.endswith("_dots")]
    legend = [("training_curve0", "training"), ("band validation_curve1", "validation ± 1 s.e.")]
    panel = replace(panel, title="Cross-validation against λ", x=x, legend=legend)
    errors = search.errors[0].clip(panel.y.low, panel.y.high)
    return MovingChart(
        panel, lambda stop: [upright(panel, stop), mark("errors", "current", stop, errors[stop])], marks
    )


def _predictions(study: Study) -> MovingChart:
    data, f, kind, title = study.held_out, study.held_out_z, study.path.kind, "Held-out rows"
    data = replace(data, y_name=label(data.y_name, 13))
    if kind == "classification":
        zero, one = (label(name, 13) for name in data.class_names or ("class 0", "class 1"))
        data, f, ends = replace(data, class_names=(zero, one)), sigmoid(f), np.array([0.0, 1.0])
    else:  # a wild prediction stands at the edge, or it would squeeze all the others into a corner
        f = f.clip(*padded(np.append(data.y, study.path.fits.b), 0.5))
        ends = np.array([min(f.min(), data.y.min()), max(f.max(), data.y.max())])
        if (step := math.ceil(len(data.y) / MOST_POINTS)) > 1:
            data, f, title = data.take(slice(None, None, step)), f[:, ::step], f"{title} (1 in {step})"
    panel, _ = predictions_chart("held_out", f[0], data, kind, ends)
    if kind == "classification":  # a small panel has room for few words
        x, y = replace(panel.x, label=f"predicted P({one})"), replace(panel.y, label="share")
        panel = replace(panel, x=x, y=y, legend=panel.legend[:2])
    else:
        panel = replace(panel, y=replace(panel.y, label="actual"), legend=[("track", "perfect")])
    panel = replace(panel, title=title, marker_scale=0.6 if len(data.y) > 100 else 1)
    return MovingChart(panel, lambda stop: predictions_chart("held_out", f[stop], data, kind, ends)[1])
