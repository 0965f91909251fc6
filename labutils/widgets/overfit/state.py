"""The state of `overfit_example`, and what can be done to it."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

from labutils.aliases import Kind, Penalty
from labutils.datasets.dataset import Data
from labutils.datasets.made_up import Source, Spacing
from labutils.display.notation import error_text
from labutils.polynomial import PolynomialModel
from labutils.scene.types import Control, Layer, Scene
from labutils.validation.inputs import as_penalty
from labutils.widgets.data_fit.data_state import DataState
from labutils.widgets.data_fit.edits import EditedSample
from labutils.widgets.data_fit.from_code import starting_data
from labutils.widgets.data_fit.scoring import Fit, obstacle
from labutils.widgets.overfit.controls import CONTROLS, PANELS, parts
from labutils.widgets.overfit.fits import LAMBDAS, TOP_DEGREE, FitTable
from labutils.widgets.overfit.scene import FitFrames, Panels
from labutils.widgets.overfit.wording import setting
from labutils.widgets.shared_controls import penalty_switch
from labutils.widgets.state import Actions, SliderValue, Stops

OVERFITTING_DEGREE: dict[Kind, int] = {"regression": 12, "classification": 6}


class OverfitState(DataState[PolynomialModel]):
    function, flag = "overfit_example", "regularize"
    degree, lambda_ = SliderValue[int](), SliderValue[float]()

    def __init__(
        self,
        regularize: bool = False,
        *,
        kind: Kind | None = None,
        degree: int | None = None,
        lambda_: float = 0,
        penalty: Penalty = "l2",
        data: Source | Data | None = None,
        validation: Data | None = None,
        m: int | None = None,
        noise: float | None = None,
        spacing: Spacing = "even",
        seed: int = 0,
        edits: Mapping[str, Any] | None = None,
        pinned: Mapping[str, Any] | None = None,
        off_screen: Sequence[Mapping[str, Any]] = (),
        panels: Collection[str] | None = None,
        controls: Collection[str] | None = None,
    ) -> None:
        """Takes the arguments of `overfit_example`."""
        kind, start, pins = starting_data(dict(locals()), off_screen)
        if degree is None:
            degree = OVERFITTING_DEGREE[kind] if regularize else 1
        lambdas = Stops("lambda_", "λ", LAMBDAS if regularize else (), lambda_)
        super().__init__(kind, start, _degree_stops(kind, degree), lambdas)
        self._regularize, self._degree_before_switch = bool(regularize), degree
        self._panels = parts(panels, "panels", PANELS, regularize)
        self._controls = parts(controls, "controls", CONTROLS, regularize)
        self._menus_open, self._penalty = controls is not None, as_penalty(penalty)
        self._cached_fits: FitTable | None = None
        self._make_pins(pins, partial(OverfitState, regularize))

    @property
    def penalty(self) -> Penalty:
        return self._penalty

    @penalty.setter
    def penalty(self, penalty: Penalty) -> None:
        self._penalty, self._cached_fits = as_penalty(penalty), None
        self.discard_scene()

    def show_map(self, shown: bool) -> None:
        self._panels = self._panels | {"map"} if shown else self._panels - {"map"}
        self.discard_scene()

    def arguments(self) -> dict[str, Any]:
        found: dict[str, Any] = {"regularize": self._regularize, "degree": self.degree}
        if self._regularize or self.lambda_:
            found["lambda_"] = self.lambda_
        found |= self._penalty_argument | self.work_arguments()
        for argument, known, names in (
            ("panels", PANELS, self._panels),
            ("controls", CONTROLS, self._controls),
        ):
            if names != parts(None, argument, known, self._regularize):
                found[argument] = [name for name in known if name in names]
        return found

    def actions(self) -> Actions:
        return super().actions() | {
            "penalty": lambda penalty: setattr(self, "penalty", penalty),
            "map": self.show_map,
        }

    def make_scene(self) -> Scene:
        main, lambdas = self._main_panel(), self.stops["lambda_"].values
        reason = obstacle(self._editor.training, self._kind)
        panels = Panels(main, None if reason else self._fits, lambdas, self._panels)
        layers = {"backdrop": Layer(lambda: main.backdrop(reason))}
        if not reason:
            layers |= FitFrames(panels, self._fits, lambdas, self.position).layers()

        map_help = "The error at every degree and λ"
        controls = self._toolbar(
            [penalty_switch(self._penalty)],
            [Control("map", "toggle", "Map", "map" in self._panels, help=map_help)],
        )
        return Scene(self.sliders, list(panels.shown.values()), layers, controls)

    def release(self) -> None:
        self._cached_fits = None
        super().release()

    def __repr__(self) -> str:
        head = f"{self._kind.capitalize()} on {self._points}, {self._setting}:"
        if reason := obstacle(self._editor.training, self._kind):
            return f"{head} {reason}"
        if not self.model.converged:  # the errors then depend on where the solver stops
            return f"{head} separable, so the cost has no minimum ({self.verdict})"
        train, validation = (
            error_text(e, self._fits.negligible) for e in (self.train_error, self.validation_error)
        )
        return f"{head} training error {train}, validation error {validation} ({self.verdict})"

    @property
    def _penalty_argument(self) -> dict[str, Any]:
        return {} if self._penalty == "l2" else {"penalty": self._penalty}

    @property
    def _setting(self) -> str:
        return setting(self.degree, self.lambda_, self._regularize, self._penalty)

    @property
    def _fits(self) -> FitTable:
        return self._fits_to(self._editor.data)

    @property
    def _fit_arguments(self) -> dict[str, Any]:
        return {"degree": self.degree, "lambda_": self.lambda_, **self._penalty_argument}

    @property
    def _judgement(self) -> tuple[str, str]:
        return self._fits.verdict(self.degree, self.lambda_, self._regularize)

    @property
    def _fit(self) -> Fit[PolynomialModel]:
        return self._fits.at(self.degree, self.lambda_)

    def _fits_to(self, data: EditedSample) -> FitTable:
        if self._cached_fits is None or self._cached_fits.training is not data.rows[0]:
            self._cached_fits = FitTable(data.rows[0], data.sample.validation, self._kind, self._penalty)
        return self._cached_fits

    def _try_fitting(self, data: EditedSample) -> None:
        if not obstacle(data.rows[0], self._kind):
            self._fits_to(data)

    def _adapt_sliders(self, kind: Kind) -> None:
        # A degree that the last switch had to lower comes back, unless the slider has moved since.
        if self.degree != min(self._degree_before_switch, TOP_DEGREE[self._kind]):
            self._degree_before_switch = self.degree
        self.stops["degree"] = _degree_stops(kind, min(self._degree_before_switch, TOP_DEGREE[kind]))


def _degree_stops(kind: Kind, degree: int) -> Stops:
    return Stops("degree", "Degree", range(1, TOP_DEGREE[kind] + 1), degree)
