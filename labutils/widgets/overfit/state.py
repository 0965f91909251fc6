"""The state of `overfit_example`, and what can be done to it."""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array, Kind, Penalty
from labutils.datasets.dataset import Data, Dataset
from labutils.datasets.made_up import Source, Spacing
from labutils.display.notation import counted, error_text
from labutils.polynomial import PolynomialModel
from labutils.scene.types import Control, Layer, Scene
from labutils.validation.inputs import as_kind, as_number, as_penalty
from labutils.widgets.overfit.as_code import USUAL_SAMPLING, call_template, data_arguments, with_edits
from labutils.widgets.overfit.controls import CONTROLS, PANELS, chosen, data_menus, toolbar
from labutils.widgets.overfit.editor import DataEditor
from labutils.widgets.overfit.fits import LAMBDAS, TOP_DEGREE, Fit, FitTable, obstacle
from labutils.widgets.overfit.history import EditedSample
from labutils.widgets.overfit.main_panel import MainPanel, PinnedFit
from labutils.widgets.overfit.samples import starting_samples
from labutils.widgets.overfit.scene import FitFrames, Panels
from labutils.widgets.overfit.wording import setting
from labutils.widgets.shared_controls import penalty_switch
from labutils.widgets.state import Actions, SliderValue, State, Stops

OVERFITTING_DEGREE: dict[Kind, int] = {"regression": 12, "classification": 6}


class OverfitState(State):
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
        panels: Collection[str] | None = None,
        controls: Collection[str] | None = None,
    ) -> None:
        """Takes the arguments of `overfit_example`."""
        kind, samples = starting_samples(data, validation, kind and as_kind(kind), m, noise, seed, spacing)
        if degree is None:
            degree = OVERFITTING_DEGREE[kind] if regularize else 1
        lambdas = Stops("lambda_", "λ", LAMBDAS if regularize else (), lambda_)
        super().__init__(_degree_stops(kind, degree), lambdas)
        self._regularize, self._kind, self._degree_before_switch = bool(regularize), kind, degree
        self._editors = {
            each: DataEditor(
                with_edits(sample, edits if each == kind else None, each), each, self._try_fitting
            )
            for each, sample in samples.items()
        }
        self._panels = chosen(panels, "panels", PANELS, regularize) - ({"map"} if panels is None else set())
        self._controls = chosen(controls, "controls", CONTROLS, regularize)
        self._menus_open, self._penalty = controls is not None, as_penalty(penalty)
        self._pins: dict[Kind, PinnedFit] = {}
        self._cached_fits: FitTable | None = None
        self.own_names: dict[str, str] = {}
        """How the caller wrote `data` and `validation`, for `code` to refer to."""
        if pinned:
            sampling: dict[str, Any] = {"m": m, "noise": noise, "spacing": spacing, "seed": seed, **pinned}
            earlier = OverfitState(regularize, kind=kind, data=data, validation=validation, **sampling)
            earlier.pin()
            self._pins = earlier._pins

    @property
    def kind(self) -> Kind:
        return self._kind

    @kind.setter
    def kind(self, kind: Kind) -> None:
        kind = as_kind(kind)
        # A degree that the last switch had to lower comes back, unless the slider has moved since.
        if self.degree != min(self._degree_before_switch, TOP_DEGREE[self._kind]):
            self._degree_before_switch = self.degree
        self.stops["degree"] = _degree_stops(kind, min(self._degree_before_switch, TOP_DEGREE[kind]))
        self._kind = kind
        self._editor.free_axes()
        self.discard_scene()

    @property
    def penalty(self) -> Penalty:
        return self._penalty

    @penalty.setter
    def penalty(self, penalty: Penalty) -> None:
        self._penalty, self._cached_fits = as_penalty(penalty), None
        self.discard_scene()

    @property
    def X(self) -> Array:
        """A copy of the training inputs, shape (m, n)."""
        return self._editor.training.X.copy()

    @property
    def y(self) -> Array:
        return self._editor.training.y.copy()

    @property
    def model(self) -> PolynomialModel:
        return self._fit.model

    @property
    def train_error(self) -> float:
        return self._fit.train_error

    @property
    def validation_error(self) -> float:
        return self._fit.validation_error

    @property
    def verdict(self) -> str:
        """One of "underfitting", "good fit", "overfitting" and "can't tell"."""
        return self._fits.verdict(self.degree, self.lambda_, self._regularize)[0]

    @property
    def advice(self) -> str:
        """The sentence beside the verdict: what would help."""
        return self._fits.verdict(self.degree, self.lambda_, self._regularize)[1]

    def add_point(self, x: ArrayLike, y: float) -> None:
        """Add a training point. For two inputs, x is a pair. For classification, y is 0 or 1."""
        self._editor.add_point([*np.ravel(x), as_number(y, "y")])
        self.discard_scene()

    def pin(self) -> None:
        """Keep the current fit on the plot, to compare with the next."""
        if not obstacle(self._editor.training, self._kind):
            source = self._editor.data.sample.name
            self._pins[self._kind] = PinnedFit(self.model, self._setting, source, self._fit_arguments())
            self.discard_scene()

    def unpin(self) -> None:
        self._pins.pop(self._kind, None)
        self.discard_scene()

    def show_map(self, shown: bool) -> None:
        self._panels = self._panels | {"map"} if shown else self._panels - {"map"}
        self.discard_scene()

    def arguments(self) -> dict[str, Any]:
        """Those that make this widget again, as it is now. Any that is left out has its default."""
        sample = self._editor.data.sample
        found = {"regularize": self._regularize, "data": sample.source, **self._fit_arguments()}
        if isinstance(sample.source, Dataset):
            found["kind"] = self._kind
        if sample.own_validation:
            found["validation"] = sample.own_validation
        if self._pin:
            uninherited = {name: value for name, value in USUAL_SAMPLING.items() if name in found}
            found["pinned"] = uninherited | self._pin.arguments
        possible = chosen(None, "panels", PANELS, self._regularize)  # no call gives a map without λ
        if self._panels != possible - {"map"}:
            found["panels"] = [name for name in PANELS if name in self._panels & possible]
        if self._controls != chosen(None, "controls", CONTROLS, self._regularize):
            found["controls"] = [name for name in CONTROLS if name in self._controls]
        return found

    def code(self) -> str:
        """The call that makes this widget again, edits included."""
        text = call_template(self.arguments(), self.own_names)
        for slider, index in zip(self.sliders, self.position, strict=True):
            text = text.replace(f"{{{slider.name}}}", slider.literals[index], 1)
        return text

    def actions(self) -> Actions:
        return self._editor.actions() | {
            "kind": lambda kind: setattr(self, "kind", kind),
            "penalty": lambda penalty: setattr(self, "penalty", penalty),
            "pin": lambda _: self.pin(),
            "unpin": lambda _: self.unpin(),
            "map": self.show_map,
            "menus": lambda opened: setattr(self, "_menus_open", bool(opened)),
        }

    def make_scene(self) -> Scene:
        pin, lambdas = self._pin, self.stops["lambda_"].values
        main = MainPanel(
            self._editor.data, self._kind, self._editor.axes, pin, editable="points" in self._controls
        )
        reason = obstacle(self._editor.training, self._kind)
        panels = Panels(main, None if reason else self._fits, lambdas, self._panels)
        layers = {"backdrop": Layer(lambda: main.backdrop(reason))}
        if not reason:
            layers |= FitFrames(panels, self._fits, lambdas, self.position).layers()

        map_shown = "map" in self._panels
        controls = toolbar(self._controls, self._kind, self._editor, bool(pin), map_shown)
        if "penalty" in self._controls:
            controls.insert(1 if "kind" in self._controls else 0, penalty_switch(self._penalty))
        if "data" in self._controls:
            controls.append(Control("menus", "toggle", "Data…", self._menus_open, help="Change the data"))
            controls += data_menus(self._kind, self._editor.history) if self._menus_open else []
        if "code" in self._controls:
            call = call_template(self.arguments(), self.own_names)
            controls.append(
                Control("code", "copy", "Copy as code", call, help="The call that makes this again")
            )
        controls.sort(key=lambda control: control.row)
        return Scene(self.sliders, list(panels.shown.values()), layers, controls)

    def release(self) -> None:
        self._cached_fits = None
        for editor in self._editors.values():
            editor.history.release()
        self.discard_scene()

    def __repr__(self) -> str:
        points = counted(
            len(self._editor.training.y), "made-up point" if self._editor.data.sample.made_up else "point"
        )
        head = f"{self._kind.capitalize()} on {points}, {self._setting}:"
        if reason := obstacle(self._editor.training, self._kind):
            return f"{head} {reason}"
        if not self.model.converged:  # the errors then depend on where the solver stops
            return f"{head} separable, so the cost has no minimum ({self.verdict})"
        train, validation = (
            error_text(e, self._fits.negligible) for e in (self.train_error, self.validation_error)
        )
        return f"{head} training error {train}, validation error {validation} ({self.verdict})"

    @property
    def _editor(self) -> DataEditor:
        return self._editors[self._kind]

    @property
    def _pin(self) -> PinnedFit | None:
        pin = self._pins.get(self._kind)
        return pin if pin and pin.source == self._editor.data.sample.name else None

    @property
    def _setting(self) -> str:
        return setting(self.degree, self.lambda_, self._regularize, self._penalty)

    @property
    def _fits(self) -> FitTable:
        return self._fits_to(self._editor.data)

    @property
    def _fit(self) -> Fit:
        return self._fits.at(self.degree, self.lambda_)

    def _fits_to(self, data: EditedSample) -> FitTable:
        if self._cached_fits is None or self._cached_fits.training is not data.rows[0]:
            self._cached_fits = FitTable(data.rows[0], data.sample.validation, self._kind, self._penalty)
        return self._cached_fits

    def _try_fitting(self, data: EditedSample) -> None:
        """Data that cannot be fitted is refused before it changes anything."""
        if not obstacle(data.rows[0], self._kind):
            self._fits_to(data)

    def _fit_arguments(self) -> dict[str, Any]:
        penalty = {} if self._penalty == "l2" else {"penalty": self._penalty}
        return {
            "degree": self.degree,
            "lambda_": self.lambda_,
            **penalty,
            **data_arguments(self._editor.data),
        }


def _degree_stops(kind: Kind, degree: int) -> Stops:
    return Stops("degree", "Degree", range(1, TOP_DEGREE[kind] + 1), degree)
