"""The state of `overfit_example`, and what Python can do with it."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from labutils.datasets.dataset import Dataset, as_dataset
from labutils.display.notation import error_text
from labutils.polynomial import PolynomialModel
from labutils.validation.inputs import Array, Kind, as_count, as_kind, as_number, as_vector, require_finite
from labutils.widgets.example import Example, Setting
from labutils.widgets.overfit.bench import Bench, Sample, starting_samples
from labutils.widgets.overfit.composition import Composition
from labutils.widgets.overfit.controls import CONTROLS, Controls
from labutils.widgets.overfit.fits import LAMBDAS, TOP_DEGREE, Fit, Fits, obstacle
from labutils.widgets.overfit.main_panel import Ghost, MainPanel
from labutils.widgets.scene import Scene
from labutils.widgets.stops import DEGREE, LAMBDA
from labutils.widgets.wording import setting

PANELS = ("degree", "lambda", "weights", "map")
NEED_LAMBDA = ("lambda", "map")


def overfit_example(
    regularize: bool = False,
    *,
    kind: Kind | None = None,
    degree: int | None = None,
    lambda_: float = 0,
    data: str | Dataset | tuple[ArrayLike, ArrayLike] | None = None,
    m: int | None = None,
    noise: float | None = None,
    seed: int = 0,
    panels: Collection[str] | None = None,
    controls: Collection[str] | None = None,
) -> "OverfitExample":
    """Show a polynomial fit that follows a degree slider and, with `regularize=True`, a λ slider.

    kind       "regression" or "classification"; by default, what the data implies
    degree     where the slider starts: 1 by default, or high enough to overfit with `regularize=True`
    data       a name such as "wave", "bend", "cars" or "penguins", a data set, or a pair (X, y)
    m, noise   the number of training points, and the noise in made-up data
    seed       chooses the sample, or the split of real data into training and validation rows
    panels     any of "degree", "lambda", "weights" and "map"
    controls   any of "kind", "points", "pin", "map" and "data"
    """
    source = data if data is None or isinstance(data, str) else as_dataset(data)
    kind, samples = starting_samples(source, None if kind is None else as_kind(kind), m, noise, seed)
    if degree is None:
        degree = {"regression": 12, "classification": 6}[kind] if regularize else 1
    return OverfitExample(
        samples,
        kind,
        as_count(degree, "degree", 1, TOP_DEGREE[kind]),
        as_number(lambda_, "lambda_", least=0),
        LAMBDAS if regularize else (),
        _chosen(panels, "panels", PANELS, regularize) - ({"map"} if panels is None else set()),
        _chosen(controls, "controls", CONTROLS, regularize),
        data_menu_open=controls is not None,
    )


def _chosen(
    names: Collection[str] | None, argument: str, known: tuple[str, ...], regularize: bool
) -> set[str]:
    possible = [name for name in known if regularize or name not in NEED_LAMBDA]
    chosen = possible if names is None else [names] if isinstance(names, str) else list(names)
    for name in chosen:
        if name not in possible:
            cure = "It needs regularize=True." if name in known else f"Choose from {', '.join(known)}."
            raise ValueError(f"{argument} holds {name!r}, which the widget cannot show. {cure}")
    return set(chosen)


class OverfitExample(Example):
    """Made by `overfit_example`. Its properties always describe what is on the screen."""

    lambda_ = Setting(LAMBDA)

    def __init__(
        self,
        samples: dict[Kind, Sample],
        kind: Kind,
        degree: int,
        lambda_: float,
        stops: tuple[float, ...],
        panels: set[str],
        controls: set[str],
        data_menu_open: bool,
    ) -> None:
        self._benches = {each: Bench(sample) for each, sample in samples.items()}
        self._kind, self._panels, self._editable = kind, panels, "points" in controls
        self._ghosts: dict[Kind, Ghost] = {}
        self._cached_fits: Fits | None = None
        self._controls: Controls | None = None

        def make_controls() -> list[Any]:
            self._controls = Controls(self, controls, data_menu_open)
            self._update_controls()
            return self._controls.rows

        super().__init__([(range(1, TOP_DEGREE[kind] + 1), degree), (stops, lambda_)], make_controls)

    @property
    def degree(self) -> int:
        return self._position[DEGREE] + 1

    @degree.setter
    def degree(self, degree: int) -> None:
        self._move(DEGREE, as_count(degree, f"The degree for {self._kind}", 1, TOP_DEGREE[self._kind]) - 1)

    @property
    def kind(self) -> Kind:
        return self._kind

    @kind.setter
    def kind(self, kind: Kind) -> None:
        with self._lock:
            self._kind = as_kind(kind)
            self._position[DEGREE] = min(self.degree, TOP_DEGREE[self._kind]) - 1
            self._redraw()

    @property
    def X(self) -> Array:
        """A copy of the training inputs, shape (m, n)."""
        return self._training.X.copy()

    @property
    def y(self) -> Array:
        return self._training.y.copy()

    @property
    def model(self) -> PolynomialModel:
        return self._fit().model

    @property
    def train_error(self) -> float:
        return self._fit().train_error

    @property
    def validation_error(self) -> float:
        return self._fit().validation_error

    @property
    def verdict(self) -> str:
        """One of "underfitting", "good fit" and "overfitting"."""
        with self._lock:
            return self._fits().verdict(self._fit())

    def add_point(self, x: ArrayLike, y: float) -> None:
        """Add a training point. For two inputs, x is a pair. For classification, y is 0 or 1."""
        inputs = as_vector(np.ravel(x), "x", self._training.X.shape[1], "input")
        point = (*require_finite(inputs, "x").tolist(), as_number(y, "y"))
        if self._kind == "classification" and point[-1] not in (0, 1):
            raise ValueError(f"y is {point[-1]:g}, but a point's class must be 0 or 1.")
        self.change_data(lambda bench: bench.add(point))

    def pin(self) -> None:
        """Keep the current fit on the plot, to compare with the next."""
        with self._lock:
            if not obstacle(self._training, self._kind):
                label = f"{self._setting()}, validation error {error_text(self.validation_error)}"
                self._ghosts[self._kind] = Ghost(self.model, label, self._bench.now.sample.name)
                self._redraw()

    def unpin(self) -> None:
        with self._lock:
            self._ghosts.pop(self._kind, None)
            self._redraw()

    def show_map(self, shown: bool) -> None:
        with self._lock:
            self._panels = self._panels | {"map"} if shown else self._panels - {"map"}
            self._redraw()

    def change_data(self, change: Callable[[Bench], None]) -> None:
        """Apply a change to this kind's data, and refit. A change that fails leaves the data as it was."""
        with self._lock:
            before = list(self._bench.history)
            try:
                change(self._bench)
                self._redraw()
            except Exception:
                self._bench.history = before
                self._update_controls()
                raise

    def close(self) -> None:
        with self._lock:
            super().close()
            self._cached_fits = self._controls = None
            for bench in self._benches.values():
                bench.forget()

    def __repr__(self) -> str:
        m = len(self._training.y)
        points = f"{m:,} {'made-up ' * self._bench.now.sample.made_up}point{'s' * (m != 1)}"
        head = f"{self._kind.capitalize()} on {points}, {self._setting()}:"
        if reason := obstacle(self._training, self._kind):
            return f"{head} {reason}"
        if not self.model.converged:  # the errors then depend on where the solver stops
            return f"{head} separable, so the cost has no minimum ({self.verdict})"
        train, validation = (
            error_text(e, self._fits().negligible) for e in (self.train_error, self.validation_error)
        )
        return f"{head} training error {train}, validation error {validation} ({self.verdict})"

    @property
    def _bench(self) -> Bench:
        return self._benches[self._kind]

    @property
    def _training(self) -> Dataset:
        return self._bench.now.rows[0]

    @property
    def _ghost(self) -> Ghost | None:
        ghost = self._ghosts.get(self._kind)
        return ghost if ghost and ghost.source == self._bench.now.sample.name else None

    def _setting(self) -> str:
        return setting(self.degree, self.lambda_, has_slider=len(self._stops[LAMBDA]) > 1)

    def _fits(self) -> Fits:
        if self._cached_fits is None or self._cached_fits.training is not self._training:
            self._cached_fits = Fits(self._training, self._bench.now.sample.validation, self._kind)
        return self._cached_fits

    def _fit(self) -> Fit:
        with self._lock:
            return self._fits().at(self.degree, self.lambda_)

    def _make_scene(self, live: bool) -> Scene:
        main = MainPanel(self._bench.now, self._kind, self._ghost, editable=live and self._editable)
        reason = obstacle(self._training, self._kind)
        fits = None if reason else self._fits()
        return Composition(main, fits, TOP_DEGREE[self._kind], self._stops[LAMBDA], self._panels).scene(
            self._position, reason
        )

    def _redraw(self) -> None:
        super()._redraw()
        self._update_controls()

    def _update_controls(self) -> None:
        if self._controls:
            self._controls.follow(self._bench, self._ghost is not None, "map" in self._panels)

    def _on_gesture(self, gesture: dict[str, Any]) -> None:
        if gesture["type"] == "delete":
            self.change_data(lambda bench: bench.delete(gesture["id"]))
            return
        # In classification the height of a click is a second input, or nothing: it is never the class.
        where = gesture["at"][: self._training.X.shape[1] + (self._kind == "regression")]
        if gesture["type"] == "move":
            self.change_data(lambda bench: bench.move(gesture["id"], where, gesture["drag"]))
        elif self._kind == "regression":
            self.add_point(*where)
        elif self._controls:
            self.add_point(where, self._controls.new_class.value)
