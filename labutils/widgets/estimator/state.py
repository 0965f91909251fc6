"""The state of `estimator_example`, and what can be done to it."""

import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

import numpy as np

from labutils.aliases import Kind
from labutils.datasets.dataset import Data
from labutils.datasets.made_up import Source, Spacing
from labutils.scene.axes import LogScale
from labutils.scene.types import Control, Layer, Scene
from labutils.widgets.data_fit.data_state import DataState, Work
from labutils.widgets.data_fit.edits import EditedSample
from labutils.widgets.data_fit.from_code import starting_data
from labutils.widgets.data_fit.main_panel import MainPanel
from labutils.widgets.data_fit.pins import PinnedFit
from labutils.widgets.data_fit.scoring import Fit, obstacle, require_fittable
from labutils.widgets.data_fit.toolbar import chosen
from labutils.widgets.editable import Handover
from labutils.widgets.estimator.choices import Choices, is_plain
from labutils.widgets.estimator.fits import Fits, FittedEstimator, Measure
from labutils.widgets.estimator.jobs import SLOW, Worker
from labutils.widgets.estimator.recipe import Recipe
from labutils.widgets.estimator.scene import FitFrames, HeldOutPanel, curves_panel, setting
from labutils.widgets.estimator.tables import as_given, can_draw, inputs
from labutils.widgets.state import Actions, SliderValue

CONTROLS = ("error", "points", "pin", "data", "code")
USUAL_ROWS = 100
SCALES = {"log loss": LogScale(0.03, 10), "share wrong": LogScale(0.01, 0.7)}
SCALE_SECONDS = 1.0  # of waiting for the fits that tell how low the errors go


class EstimatorState(DataState[FittedEstimator]):
    function = "estimator_example"
    positional = ("estimator", "parameter", "values")
    value: Any = SliderValue[float]()

    def __init__(
        self,
        estimator: Any,
        parameter: str,
        values: Iterable[Any],
        *,
        value: Any = ...,
        error: Measure | None = None,
        data: Source | Data | None = None,
        validation: Data | None = None,
        m: int | None = None,
        noise: float | None = None,
        spacing: Spacing = "even",
        seed: int = 0,
        edits: Mapping[str, Any] | None = None,
        pinned: Mapping[str, Any] | None = None,
        off_screen: Sequence[Mapping[str, Any]] = (),
        controls: Collection[str] | None = None,
    ) -> None:
        """Takes the arguments of `estimator_example`."""
        m = USUAL_ROWS if data is None and m is None else m
        given = dict(locals())
        self._recipe, self._choices = Recipe(estimator, parameter), Choices("value", parameter, values)
        choices, kind = self._choices, self._recipe.kind(self._choices.values)
        choices.index = choices.find(self._recipe.own_value) or 0
        if value is not ...:
            choices.set(value)
        shown, *others = (_with_tables(entry, kind) for entry in (given, *off_screen))
        kind, start, pins = starting_data(shown | {"kind": kind}, others, any_width=True)
        super().__init__(kind, start, choices)

        self._measures: tuple[Measure, ...] = ("mean squared error",)
        if kind == "classification":
            gives = all(hasattr(self._recipe.make(each), "predict_proba") for each in choices.values)
            self._measures = ("log loss", "share wrong") if gives else ("share wrong",)
        self.error = error or self._measures[0]
        self._wanted = chosen(CONTROLS if controls is None else controls, "controls", CONTROLS)
        self._menus_open, self._worker = controls is not None, Worker()
        self._cached_fits: Fits | None = None
        self._scales: dict[object, LogScale] = {}
        self._try_fitting(self._editor.data)
        self._make_pins(pins, partial(_remade, estimator, parameter, choices.values))

    @property
    def error(self) -> Measure:
        """What the errors measure."""
        return self._measure

    @error.setter
    def error(self, measure: Measure) -> None:
        if measure not in self._measures:
            possible = " or ".join(map(repr, self._measures))
            raise ValueError(f"error is {measure!r}, but for this estimator it can be {possible}.")
        self._measure = measure
        self.discard_scene()

    @property
    def X(self) -> Any:
        """A copy of the training inputs, as the estimator is given them."""
        return inputs(self._editor.training.X, self._editor.training)

    @property
    def model(self) -> Any:
        """The widget's own copy of the estimator, fitted with the present value."""
        return self._fit.model.estimator

    @property
    def best_value(self) -> Any:
        """The one with the lowest validation error, of those that can be fitted."""
        if not (errors := self._fits.validation_errors(self.error)):
            raise ValueError(f"No value can be fitted. {self._fits.jobs[0].problem}")
        return self._choices.values[min(errors, key=errors.__getitem__)]

    def pin(self) -> None:
        if not obstacle(self._editor.training, self._kind):
            job = self._fits.reach(self.position[0])
            if not (job and job.result and job.result.z is not None):
                raise ValueError("There is no curve or boundary on the plot to pin.")
        super().pin()

    def act(self, name: str, value: Any = None) -> None:
        if name == "value":  # what is typed need not be a number
            self.value = value
        else:
            super().act(name, value)

    def actions(self) -> Actions:
        return super().actions() | {"error": lambda measure: setattr(self, "error", measure)}

    def arguments(self) -> dict[str, Any]:
        values = list(self._choices.values)
        is_written = self.own_names.get("values", "values") != "values" or not is_plain(values)
        found = {"estimator": self._recipe, "parameter": self._recipe.parameter}
        found |= {"values": self._choices if is_written else values, "value": self._choices}
        if self.error != self._measures[0]:
            found["error"] = self.error
        found |= self.work_arguments()
        found.pop("kind", None)  # the estimator settles it
        if self._wanted != set(CONTROLS):
            found["controls"] = [name for name in CONTROLS if name in self._wanted]
        return found

    def make_scene(self) -> Scene:
        training, validation = self._editor.training, self._editor.data.sample.validation
        self._controls = self._wanted if self._is_drawn else self._wanted - {"points", "pin"}
        main: MainPanel | HeldOutPanel = (
            self._main_panel()
            if self._is_drawn
            else HeldOutPanel(training, validation, self._kind, "log loss" in self._measures)
        )
        reason, slider = obstacle(training, self._kind), self._choices.slider
        side = curves_panel(self._choices, SCALES.get(self.error) or self._scale(can_fit=not reason))
        layers = {"backdrop": Layer(lambda: main.backdrop(reason))}
        if not reason:
            layers |= FitFrames(main, side, self._fits, slider, self.error).layers()
        options = [(measure, measure) for measure in self._measures]
        switch = Control("error", "switch", "Error", self.error, options, "What the errors measure")
        return Scene(
            self.sliders, [main.panel, side.panel], layers, self._toolbar([switch] * (len(options) > 1))
        )

    def take_over(self, earlier: Handover[Work] | None) -> None:
        """The points of a regressor are of no use to a classifier."""
        if earlier and earlier.function == self.function:
            steps = filter(None, [*earlier.steps, earlier.last])
            earlier = earlier if all(step.before.kind == self._kind for step in steps) else None
        super().take_over(earlier)

    def release(self) -> None:
        self._worker.stop()
        self._cached_fits = None
        super().release()

    def __repr__(self) -> str:
        """It gives no errors, since an estimator's can differ between machines and versions."""
        head = f"{self._kind.capitalize()} on {self._points}, {self._recipe.name} with {self._setting}"
        return f"{head}: {reason}" if (reason := obstacle(self._editor.training, self._kind)) else head

    @property
    def _is_drawn(self) -> bool:
        return can_draw(self._editor.training, self._kind)

    def _adapt_sliders(self, kind: Kind) -> None:
        if kind != self._kind:
            raise ValueError(f"{self._recipe.name} is for {self._kind} only.")

    def _scale(self, can_fit: bool) -> LogScale:
        """It stays put while points are edited."""
        sample = self._editor.data.sample
        if sample not in self._scales:
            spread = float(sample.validation.y.var()) or 1.0
            lowest = sample.noise**2 if sample.made_up else spread / 10
            if can_fit and not sample.made_up:
                errors = self._fits.validation_errors(self.error, time.perf_counter() + SCALE_SECONDS)
                lowest = min(errors.values(), default=lowest)
            self._scales = {
                sample: LogScale.covering(np.clip(lowest / 3, spread / 1e4, spread / 5), 1.5 * spread)
            }
        return self._scales[sample]

    @property
    def _pin(self) -> PinnedFit | None:
        if pin := super()._pin:
            assert isinstance(pin.model, FittedEstimator)
            return replace(pin, model=replace(pin.model, measure=self.error))
        return None

    @property
    def _fit(self) -> Fit[FittedEstimator]:
        job = self._fits.reach(self.position[0])
        assert job
        if not job.result:
            raise ValueError(f"The fit with {self._setting} failed. {job.problem}") from job.error
        return self._fits.scored(job.result, self.error)

    @property
    def _fit_arguments(self) -> dict[str, Any]:
        return {"value": self.value if is_plain(self.value) else self._choices.slider.stops[self.position[0]]}

    @property
    def _setting(self) -> str:
        return setting(self._choices.slider, self.position[0])

    @property
    def _judgement(self) -> NoReturn:
        raise AttributeError(
            "One parameter cannot tell a good fit from the best of a bad lot. See best_value."
        )

    @property
    def _fits(self) -> Fits:
        training, sample = self._editor.training, self._editor.data.sample
        require_fittable(training, sample.validation, self._kind)
        axes, cached = self._editor.axes if self._is_drawn else None, self._cached_fits
        if cached is None or (cached.training, cached.axes) != (training, axes):
            self._worker.stop(older_than=SLOW)
            rows = training, sample.validation
            cached = Fits(
                self._recipe, self._choices.values, *rows, self._kind, sample.seed, axes, self._worker
            )
        self._cached_fits = cached
        return cached

    def _try_fitting(self, data: EditedSample) -> None:
        is_drawn = can_draw(data.sample.training, self._kind)
        if data.edits and not is_drawn:
            raise ValueError("This table cannot be drawn, so there are no points to edit.")
        if is_drawn and not can_draw(data.sample.validation, self._kind):
            raise ValueError(
                "To be drawn with the data, validation needs the same columns, with no text or gaps."
            )
        if not obstacle(data.rows[0], self._kind):
            require_fittable(data.rows[0], data.sample.validation, self._kind)


def _with_tables(entry: Any, kind: Kind) -> Any:
    if not isinstance(entry, Mapping):
        return entry
    return {
        name: as_given(part, kind) if name in ("data", "validation") else part for name, part in entry.items()
    }


def _remade(*call: Any, kind: Kind, **named: Any) -> EstimatorState:
    return EstimatorState(*call, **named)
