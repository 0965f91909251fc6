"""The state of `network_example`, and what can be done to it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np

from labutils.aliases import Array
from labutils.network import Network
from labutils.scene.types import Control, Layer, Scene
from labutils.validation.inputs import as_count
from labutils.widgets.data_fit.data_state import DataState
from labutils.widgets.data_fit.edits import EditedSample
from labutils.widgets.data_fit.error_panel import error_scale
from labutils.widgets.data_fit.from_code import FIELDS, starting_data
from labutils.widgets.data_fit.scoring import Fit, obstacle
from labutils.widgets.data_fit.toolbar import chosen
from labutils.widgets.network.runs import LAMBDAS, STEPS, Design, Runs
from labutils.widgets.network.scene import RunFrames, error_panels, setting
from labutils.widgets.state import Actions, SliderValue, Stops

CONTROLS = ("kind", "hidden", "dropout", "stop_early", "points", "pin", "data", "code")
HIDDEN = ((2,), (4,), (8,), (32,), (8, 8), (32, 32), (64, 64))
DROPOUTS = (0, 0.1, 0.3, 0.5, 0.7)
USUAL = {"hidden": (32, 32), "dropout": 0, "stop_early": False}


class StepStops(Stops):
    def set(self, value: float) -> None:
        super().set(as_count(value, self.name, 1, STEPS[-1]))
        self.values = tuple(map(int, self.values))


class NetworkState(DataState[Network]):
    function = "network_example"
    step, lambda_ = SliderValue[int](), SliderValue[float]()

    def __init__(
        self,
        *,
        step: int = STEPS[-1],
        lambda_: float = 0,
        hidden: Sequence[int] = (32, 32),
        dropout: float = 0,
        stop_early: bool = False,
        off_screen: Sequence[Mapping[str, Any]] = (),
        controls: Collection[str] | None = None,
        **data_set: Any,
    ) -> None:
        """Takes the arguments of `network_example`."""
        if unknown := sorted(data_set.keys() - set(FIELDS)):  # from a pin
            raise ValueError(f"network_example has no setting called {unknown[0]!r}.")
        if data_set.get("kind") is None and data_set.get("data") is None:
            data_set["kind"] = "classification"
        kind, start, pins = starting_data(data_set, off_screen)
        steps = StepStops("step", "Step", STEPS, step, playable=True)
        super().__init__(kind, start, steps, Stops("lambda_", "λ", LAMBDAS, lambda_))
        self._design = self._first_design = Design.checked(hidden, dropout)
        self._controls = chosen(CONTROLS if controls is None else controls, "controls", CONTROLS)
        self._stop_early, self._menus_open = bool(stop_early), controls is not None
        self._cached_runs: Runs | None = None
        self._make_pins(pins, NetworkState)

    @property
    def hidden(self) -> tuple[int, ...]:
        return self._design.hidden

    @hidden.setter
    def hidden(self, hidden: Sequence[int]) -> None:
        self._design = Design.checked(hidden, self.dropout)
        self.discard_scene()

    @property
    def dropout(self) -> float:
        return self._design.dropout

    @dropout.setter
    def dropout(self, dropout: float) -> None:
        self._design = Design.checked(self.hidden, dropout)
        self.discard_scene()

    @property
    def stop_early(self) -> bool:
        """Whether the fit is the best one up to `step`, and not the last."""
        return self._stop_early

    @stop_early.setter
    def stop_early(self, stop_early: bool) -> None:
        self._stop_early = bool(stop_early)
        self.discard_scene()

    @property
    def best_step(self) -> int:
        """The stop with the lowest validation error in the whole run at this λ."""
        runs = self._runs
        return runs.steps[runs.kept(len(runs.steps) - 1, self.position[1], stop_early=True)[0]]

    def arguments(self) -> dict[str, Any]:
        found = self._fit_arguments | self.work_arguments()
        if self._controls != set(CONTROLS):
            found["controls"] = [name for name in CONTROLS if name in self._controls]
        return found

    def actions(self) -> Actions:
        return super().actions() | {
            "hidden": lambda sizes: setattr(self, "hidden", [int(size) for size in sizes.split()]),
            "dropout": lambda rate: setattr(self, "dropout", rate),
            "stop_early": lambda on: setattr(self, "stop_early", on),
        }

    def make_scene(self) -> Scene:
        main, reason, pin = self._main_panel(), obstacle(self._editor.training, self._kind), self._pin
        scale = error_scale(main.sample, self._kind, None if reason else self._runs.modest_error)
        sides = error_panels(self.stops["step"].values, self.stops["lambda_"].values, scale, bool(pin))
        layers = {"backdrop": Layer(lambda: main.backdrop(reason))}
        if not reason:
            layers |= RunFrames(
                main, *sides, self._runs, self._stop_early, pin.curve if pin else None
            ).layers()
        panels = [main.panel, *(side.panel for side in sides)]
        return Scene(self.sliders, panels, layers, self._toolbar(self._settings()))

    def release(self) -> None:
        self._cached_runs = None
        super().release()

    def __repr__(self) -> str:
        """It gives no errors, since round-off makes long runs differ between machines."""
        where = setting(self.step, self.lambda_, self._design) + ", stopping early" * self._stop_early
        head = f"{self._kind.capitalize()} on {self._points}, hidden layers {self.hidden}, {where}"
        return f"{head}: {reason}" if (reason := obstacle(self._editor.training, self._kind)) else head

    def _settings(self) -> list[Control]:
        """Each menu keeps the value that it started with, so that one can always go back."""
        designs = self._first_design, self._design
        layers = sorted({*HIDDEN, *(each.hidden for each in designs)}, key=lambda sizes: (len(sizes), sizes))
        sizes = [(" ".join(map(str, each)), ", ".join(map(str, each)) or "none") for each in layers]
        rates = [(rate, f"{rate:g}") for rate in sorted({*DROPOUTS, *(each.dropout for each in designs)})]
        return [
            Control("hidden", "menu", "Layers", sizes[layers.index(self.hidden)][0], sizes),
            Control("dropout", "menu", "Dropout", self.dropout, rates),
            Control("stop_early", "checkbox", "Stop early", self._stop_early),
        ]

    @property
    def _fit_arguments(self) -> dict[str, Any]:
        found = {name: getattr(self, name) for name in (*self.stops, *USUAL)}
        return {name: value for name, value in found.items() if value != USUAL.get(name)}

    @property
    def _kept(self) -> tuple[int, Fit[Network]]:
        i, j = self.position
        return self._runs.kept(i, j, self._stop_early)

    @property
    def _fit(self) -> Fit[Network]:
        return self._kept[1]

    @property
    def _setting(self) -> str:
        layers = "" if self.hidden == USUAL["hidden"] else f", layers {self.hidden}"
        return setting(self._runs.steps[self._kept[0]], self.lambda_, self._design) + layers

    @property
    def _judgement(self) -> tuple[str, str]:
        return self._runs.verdicts.at(self._kept[0], self.position[1])

    @property
    def _runs(self) -> Runs:
        return self._runs_on(self._editor.data)

    def _runs_on(self, data: EditedSample) -> Runs:
        steps, lambdas = tuple(map(int, self.stops["step"].values)), self.stops["lambda_"].values
        runs = Runs(
            data.rows[0], data.sample.validation, self._kind, self._design, data.sample.seed, steps, lambdas
        )
        if self._cached_runs is None or self._cached_runs != runs:
            self._cached_runs = runs
        return self._cached_runs

    def _try_fitting(self, data: EditedSample) -> None:
        if not obstacle(data.rows[0], self._kind):
            self._runs_on(data)

    def _curve_to_pin(self) -> Array:
        runs = self._runs
        (run := runs.by_lambda[self.position[1]]).reach(len(runs.steps) - 1)
        return np.column_stack([runs.steps, [fit.validation_error for fit in run.fits]])
