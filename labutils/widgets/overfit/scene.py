"""Puts the panels of `overfit_example` together, and says which frame depends on which slider."""

from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from labutils.aliases import Array
from labutils.polynomial import PolynomialModel
from labutils.scene.axes import degree_axis, lambda_axis
from labutils.scene.types import Frame, Layer, Urgency, mark
from labutils.widgets.data_fit.error_panel import ErrorPanel, error_scale
from labutils.widgets.data_fit.main_panel import MainPanel
from labutils.widgets.data_fit.scoring import Fit
from labutils.widgets.overfit.fits import TOP_DEGREE, FitTable
from labutils.widgets.overfit.side_panels import WeightPanel, map_cells, map_panel
from labutils.widgets.overfit.wording import Wording

DEGREE, LAMBDA = 0, 1  # the sliders' numbers
ROWS_PER_BATCH = 60_000  # training rows × fits
ROWS_FOR_QUICK_CURVES = 3000


class Panels:
    def __init__(
        self, main: MainPanel, fits: FitTable | None, lambdas: Sequence[float], shown: Collection[str]
    ):
        """`fits` is None when nothing can be fitted. The panels then stay, empty, so that nothing jumps."""
        top, sample = TOP_DEGREE[main.kind], main.sample
        scale = error_scale(sample, main.kind, (lambda: fits.at(4, 0).validation_error) if fits else None)
        typical_weight = (float(sample.validation.y.std()) or 1.0) if main.kind == "regression" else 1.0
        self.main = main
        self.by_degree = ErrorPanel("degree", degree_axis(top), scale)
        self.by_lambda = ErrorPanel("lambda", lambda_axis(lambdas, margin=1.5), scale)
        self.weights = WeightPanel(
            top, main.probes.shape[1], typical_weight, bool(fits and fits.penalty == "l1")
        )
        sides = self.by_degree.panel, self.by_lambda.panel, self.weights.panel, map_panel(top, lambdas)
        self.shown = {panel.name: panel for panel in (main.panel, *sides) if panel.name in ("main", *shown)}


class FitFrames:
    """The frames that show fits. `first` is the position that will be shown first."""

    def __init__(
        self, panels: Panels, fits: FitTable, lambdas: Sequence[float], first: Sequence[int]
    ) -> None:
        self._panels, self._fits, self._lambdas, self._first = panels, fits, lambdas, tuple(first)
        self._wording = Wording(fits, len(lambdas) > 1, weights_shown="weights" in panels.shown)

    def layers(self) -> dict[str, Layer]:
        panels, fits, lambdas = self._panels, self._fits, self._lambdas
        few_rows = len(fits.training.y) + len(fits.validation.y) < ROWS_FOR_QUICK_CURVES
        curves = (
            Urgency.NOW if (fits.kind, fits.penalty) == ("regression", "l2") and few_rows else Urgency.SOON
        )
        judged = Urgency.SOON if few_rows else Urgency.LAST

        def by_degree(j: int) -> Frame:
            return panels.by_degree.curves([fits.at(degree, lambdas[j]) for degree in fits.degrees])

        def by_lambda(i: int) -> Frame:
            return panels.by_lambda.curves(fits.row(i + 1, lambdas))

        def verdict(i: int, j: int) -> Frame:
            verdict, advice = fits.verdict(i + 1, lambdas[j], has_slider=len(lambdas) > 1)
            return Frame(text={"verdict": verdict, "advice": advice})

        def error_map() -> Frame:
            return map_cells(np.maximum(fits.landscape(lambdas), fits.negligible))

        layers = {
            "fit": Layer(self._fit_frame, (DEGREE, LAMBDA)),
            "degree": Layer(by_degree, (LAMBDA,), curves),
            "lambda": Layer(by_lambda, (DEGREE,), curves),
            "verdict": Layer(verdict, (DEGREE, LAMBDA), judged),
            "map": Layer(error_map, (), judged),
        }
        return {name: layer for name, layer in layers.items() if name in ("fit", "verdict", *panels.shown)}

    def _fit(self, i: int, j: int) -> Fit[PolynomialModel]:
        """The first setting is fitted alone, to show soonest. The rest are quicker in company."""
        batch = 1 if (i, j) == self._first else max(4, ROWS_PER_BATCH // len(self._fits.training.y))
        start = j - j % batch
        return self._fits.row(i + 1, self._lambdas[start : start + batch])[j - start]

    @cached_property
    def _probe_columns(self) -> Array:
        return self._fits.grid.basis.transform(self._panels.main.probes)

    def _fit_frame(self, i: int, j: int) -> Frame:
        panels, fit = self._panels, self._fit(i, j)
        w, b = fit.model.w, fit.model.b
        marks = [
            *panels.main.fitted(self._probe_columns[:, : len(w)] @ w + b),
            *panels.by_degree.current(i, fit),
            *panels.by_lambda.current(j, fit),
            *panels.weights.bars(w, i + 1),
            mark("map", "current", j, i),
        ]
        shown = [each for each in marks if each.panel in panels.shown]
        return Frame(shown, self._wording.text(fit, self._lambdas[j]))
