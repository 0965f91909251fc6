"""The panels of `network_example`, and its frames. One whose run is unfinished shows the run so far."""

import time
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from labutils.aliases import Array
from labutils.display.notation import short
from labutils.scene.axes import LogScale, lambda_axis, setting_ticks
from labutils.scene.types import Axis, Frame, Layer, Mark, Urgency, mark
from labutils.widgets.data_fit.error_panel import ErrorPanel
from labutils.widgets.data_fit.main_panel import MainPanel
from labutils.widgets.network.runs import Design, Runs

STEP, LAMBDA = 0, 1  # the sliders' numbers
MOMENT = 0.03  # seconds of training between two drafts


def setting(step: int, lambda_: float, design: Design) -> str:
    dropout = f", dropout {design.dropout:g}" if design.dropout else ""
    return f"step {step:,}, λ = {short(lambda_)}{dropout}"


def error_panels(
    steps: Collection[float], lambdas: Collection[float], scale: LogScale, pinned: bool
) -> tuple[ErrorPanel, ErrorPanel]:
    axis = Axis("step", -0.8, len(steps) - 0.2, setting_ticks(list(steps), characters=42))
    legend = [("best", "best"), *([("pinned", "pinned")] if pinned else [])]
    return ErrorPanel("step", axis, scale, legend), ErrorPanel("lambda", lambda_axis(list(lambdas)), scale)


@dataclass(frozen=True)
class RunFrames:
    main: MainPanel
    by_step: ErrorPanel
    by_lambda: ErrorPanel
    runs: Runs
    stop_early: bool
    pinned_curve: Array | None
    """Rows of a step and its validation error."""

    def layers(self) -> dict[str, Layer]:
        last, every_run = len(self.runs.steps) - 1, range(len(self.runs.lambdas))

        def fit_so_far(i: int, j: int) -> Frame | None:
            if self._train(i, [j]):
                return None
            reached = len(self.runs.by_lambda[j].fits) - 1
            frame, note = self._fit(reached, j), f"Training, on the way to step {self.runs.steps[i]:,}…"
            return Frame([*frame.marks, *self._curves_so_far(j)], frame.text | {"note": note})

        def curves_so_far(j: int) -> Frame | None:
            return None if self._train(last, [j]) else Frame(self._curves_so_far(j))

        def once_all_reach(i: int) -> Frame | None:
            return None if self._train(i, every_run) else Frame()

        return {
            "fit": Layer(self._fit, (STEP, LAMBDA), draft=fit_so_far),
            "step": Layer(self._curves, (LAMBDA,), draft=curves_so_far),
            "lambda": Layer(self._against_lambda, (STEP,), Urgency.SOON, once_all_reach),
            "verdict": Layer(self._verdict, (STEP, LAMBDA), Urgency.SOON, lambda *_: once_all_reach(last)),
        }

    def _train(self, stop: int, which: Collection[int]) -> bool:
        """Train these runs for a moment. Returns whether they have all reached this stop."""
        deadline = time.perf_counter() + MOMENT
        return all(self.runs.by_lambda[j].reach(stop, deadline) for j in which)

    def _fit(self, i: int, j: int) -> Frame:
        runs = self.runs
        place, fit = runs.kept(i, j, self.stop_early)
        marks = [
            *self.main.fitted(fit.model.z(self.main.probes)),
            *self.by_step.current(place, fit),
            *self.by_lambda.current(j, fit),
        ]
        classified = (runs.training, runs.validation) if runs.kind == "classification" else ()
        accuracies = [float(np.mean(fit.model.predict(data.X) == data.y)) for data in classified]
        errors = fit.in_words(runs.negligible, accuracies)
        text = {"numbers": f"{errors} · {setting(runs.steps[place], runs.lambdas[j], runs.design)}"}
        text["equation"] = self._description(fit.model.weight_count)
        if place != i:
            text["note"] = (
                f"Stopped early: step {runs.steps[place]:,} was the best of the first {runs.steps[i]:,}."
            )
        return Frame(marks, text)

    def _description(self, weights: int) -> str:
        units = " and ".join(map(str, self.runs.design.hidden))
        layers = (
            f"Hidden layer{'s' * (len(self.runs.design.hidden) > 1)} of {units}"
            if units
            else "No hidden layer"
        )
        return f"{layers}: {weights:,} weights, trained by Adam"

    def _curves_so_far(self, j: int) -> list[Mark]:
        marks = list(self.by_step.curves(self.runs.by_lambda[j].fits).marks)
        if self.pinned_curve is not None:
            steps, errors = self.pinned_curve.T
            places = np.interp(steps, self.runs.steps, range(len(self.runs.steps)))
            marks.append(mark("step", "pinned", places, self.by_step.scale(errors)))
        return marks

    def _curves(self, j: int) -> Frame:
        best, fit = self.runs.kept(len(self.runs.steps) - 1, j, stop_early=True)
        star = mark("step", "best", best, self.by_step.scale(fit.validation_error))
        return Frame([*self._curves_so_far(j), star])

    def _against_lambda(self, i: int) -> Frame:
        fits = [self.runs.kept(i, j, self.stop_early)[1] for j in range(len(self.runs.lambdas))]
        return self.by_lambda.curves(fits)

    def _verdict(self, i: int, j: int) -> Frame:
        verdict, advice = self.runs.verdicts.at(self.runs.kept(i, j, self.stop_early)[0], j)
        return Frame(text={"verdict": verdict, "advice": advice})
