"""The panels of `estimator_example`, and its frames. One whose fit is unfinished says so."""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from labutils.aliases import Array, Kind
from labutils.datasets.dataset import Dataset
from labutils.display.notation import abridged, counted, error_text
from labutils.plots.any_data import predictions_chart
from labutils.scene.axes import LogScale, padded, setting_ticks, spaced_ticks, upright
from labutils.scene.types import Axis, Chart, Frame, Layer, Mark, Panel, Slider, mark
from labutils.widgets.data_fit.error_panel import ErrorPanel
from labutils.widgets.data_fit.main_panel import MainPanel
from labutils.widgets.data_fit.scoring import round_off
from labutils.widgets.estimator.choices import Choices, is_number
from labutils.widgets.estimator.fits import LEAST, Fits, Measure, Outcome
from labutils.widgets.estimator.jobs import SLOW, Job

MOMENT = 0.1  # seconds of waiting for a fit between two drafts


def setting(slider: Slider, k: int) -> str:
    return f"{slider.label} = {abridged(slider.stops[k], 40)}"


def curves_panel(choices: Choices, scale: LogScale) -> ErrorPanel:
    slider, labels = choices.slider, [abridged(label, 12) for label in choices.slider.stops]
    if all(is_number(value) and 0 <= value < math.inf for value in choices.values):
        ticks = setting_ticks(choices.values, characters=46)
    else:
        ticks = spaced_ticks(labels, range(len(labels)), characters=46)
    axis = Axis(abridged(slider.label, 30), -0.5, len(labels) - 0.5, ticks)
    return ErrorPanel("value", axis, scale, [("best", "lowest")])


@dataclass(frozen=True)
class HeldOutPanel:
    """What stands in for the data and the fit, where the table cannot be drawn."""

    training: Dataset
    validation: Dataset
    kind: Kind
    has_probabilities: bool

    @property
    def panel(self) -> Panel:
        panel = replace(self.chart(self.validation.y)[0], title="Predictions for the validation rows")
        if self.kind == "regression" or self.has_probabilities:
            return panel
        names = [abridged(name, 14) for name in self.validation.class_names or "01"]
        ticks = list(zip((0.025, 0.975), names, strict=True))
        return replace(panel, x=Axis("predicted class", panel.x.low, panel.x.high, ticks))

    def chart(self, f: Array) -> Chart:
        ends = np.array(padded(self.validation.y, 0.1))
        return predictions_chart("main", f.clip(*ends), self.validation, self.kind, ends)

    def backdrop(self, note: str) -> Frame:
        rows = [
            counted(len(self.training.y), "training row"),
            counted(len(self.validation.y), "validation row"),
        ]
        edge = " A prediction far beyond the actual values is drawn at the edge." * (
            self.kind == "regression"
        )
        return Frame(text={"hint": f"{' and '.join(rows)}.{edge}", "note": note})


@dataclass(frozen=True)
class FitFrames:
    main: MainPanel | HeldOutPanel
    side: ErrorPanel
    fits: Fits
    slider: Slider
    measure: Measure

    def layers(self) -> dict[str, Layer]:
        """Only the drafts of "fit" wait for a fit, so a slow one holds back no frame that is ready."""

        def fitting(k: int) -> Frame | None:
            if self.fits.reach(k, time.perf_counter() + MOMENT):
                return None
            seconds = self.fits.jobs[k].seconds if k in self.fits.jobs else 0
            return self._without_a_fit(
                k, "fitting…", f"This fit is slow: {seconds:.0f} s so far." * (seconds > SLOW)
            )

        def curves_so_far() -> Frame | None:
            return self._curves() if len(self.fits.over()) < len(self.fits.values) else None

        def whole_curves() -> Frame:
            for k in range(len(self.fits.values)):
                self.fits.reach(k)
            return self._curves()

        return {
            "curves": Layer(whole_curves, draft=curves_so_far),
            "fit": Layer(self._fit, (0,), draft=fitting),
        }

    def _without_a_fit(self, k: int, status: str, note: str) -> Frame:
        text = {"numbers": f"{setting(self.slider, k)}: {status}", "note": _on_a_line(note)}
        return Frame([upright(self.side.panel, k)], text)

    def _fit(self, k: int) -> Frame:
        job = self.fits.reach(k)
        assert job
        if not (outcome := job.result):
            return self._without_a_fit(k, "this fit failed", job.problem)
        fit = self.fits.scored(outcome, self.measure)
        if isinstance(self.main, HeldOutPanel):
            marks = self.main.chart(outcome.on_validation.f)[1]
        else:
            marks = [] if outcome.z is None else self.main.fitted(outcome.z)
        accuracies: Sequence[float] = ()
        if self.fits.kind == "classification":
            wrong = self.fits.scored(outcome, "share wrong")
            accuracies = 1 - wrong.train_error, 1 - wrong.validation_error
        numbers = f"{fit.in_words(self._negligible, accuracies)} · {setting(self.slider, k)}"
        return Frame(
            [*marks, *self.side.current(k, fit)], {"numbers": numbers, "note": self._note(job, outcome)}
        )

    def _note(self, job: Job[Outcome], outcome: Outcome) -> str:
        notes = [f"This fit was slow: {job.seconds:.0f} s."] * (job.seconds > SLOW)
        if outcome.z is None and isinstance(self.main, MainPanel):
            notes.append("The fit is not drawn, since it cannot predict across the whole plot.")
        ruled_out = int(np.sum(outcome.on_validation.given_to(self.fits.validation.y) <= LEAST))
        if self.measure == "log loss" and ruled_out:
            notes.append(
                f"For {counted(ruled_out, 'validation point')} it gives the true class no chance, which "
                f"costs a log loss of {-np.log(LEAST):.0f} each."
            )
        return _on_a_line(" ".join([*notes, *job.warnings[:1]]))

    def _curves(self) -> Frame:
        over, panel, count = self.fits.over(), self.side.panel, len(self.fits.values)
        fits = {k: self.fits.scored(job.result, self.measure) for k, job in over.items() if job.result}
        marks = [*self.side.curves(list(fits.values()), list(fits)).marks]
        advice = ""
        if len(over) < count:
            advice = f"Fitting: {len(over)} of {count} are done."
        elif fits:
            errors = {k: max(fit.validation_error, self._negligible / 2) for k, fit in fits.items()}
            best = min(errors, key=errors.__getitem__)
            marks.append(mark(panel.name, "best", best, self.side.scale(errors[best])))
            lowest = error_text(fits[best].validation_error, self._negligible)
            advice = f"The lowest validation error is {lowest}, at {setting(self.slider, best)}."
        if failed := [k for k in over if k not in fits]:
            places = np.array([(k, (panel.y.low + panel.y.high) / 2) for k in failed])
            marks.append(Mark(panel.name, "text_after", [places], words=["×"] * len(failed)))
            advice += f" {counted(len(failed), 'fit')} failed (×)."
        equation = f"{self.fits.recipe.name} · error: {self.measure}"
        return Frame(marks, {"advice": advice.strip(), "equation": equation})

    @property
    def _negligible(self) -> float:
        return round_off(float(self.fits.validation.y.var()), self.fits.validation.y)


def _on_a_line(text: str) -> str:
    return abridged(" ".join(text.split()), 240)
