"""Puts the panels of `overfit_example` together, and says which frame depends on which slider."""

import math
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np

from labutils.display.notation import error_text, short
from labutils.features import term_names
from labutils.polynomial import PolynomialModel
from labutils.validation.inputs import Array
from labutils.widgets.axes import LogScale, degree_axis, lambda_axis
from labutils.widgets.overfit.fits import Fit, Fits
from labutils.widgets.overfit.main_panel import MainPanel
from labutils.widgets.overfit.side_panels import ErrorPanel, WeightPanel, map_cells, map_panel
from labutils.widgets.scene import Frame, Layer, Scene, Urgency, mark
from labutils.widgets.stops import DEGREE, LAMBDA, degree_and_lambda_sliders
from labutils.widgets.wording import equation, setting

ROWS_PER_BATCH = 60_000  # training rows × fits


class Composition:
    """`fits` is None when nothing can be fitted. The panels then stay, empty, so that nothing jumps."""

    def __init__(
        self,
        main: MainPanel,
        fits: Fits | None,
        top_degree: int,
        lambdas: Sequence[float],
        shown: Collection[str],
    ) -> None:
        self.main, self._fits, self.top_degree, self.lambdas, self.shown = (
            main,
            fits,
            top_degree,
            lambdas,
            shown,
        )
        regression = main.kind == "regression"
        spread = float(main.validation.y.var()) or 1.0
        if regression:
            # One modest fit tells how low real data's errors go, without waiting for the whole grid.
            real = fits is not None and fits.noise_level is None
            lowest = min(spread / 5, self.fits.at(4, 0).validation_error / 3) if real else spread / 30
            scale = LogScale.covering(max(lowest, spread / 1e6), 2.5 * max(spread, main.sampled.y.var()))
        else:
            scale = LogScale(0.05, 2)
        self.by_degree = ErrorPanel("degree", degree_axis(top_degree), scale)
        self.by_lambda = ErrorPanel("lambda", lambda_axis(lambdas, margin=1.5), scale)
        self.weights = WeightPanel(top_degree, main.probes.shape[1], spread**0.5 if regression else 1)

    @property
    def fits(self) -> Fits:
        assert self._fits is not None
        return self._fits

    def scene(self, position: Sequence[int], obstacle: str) -> Scene:
        self._first = tuple(position)
        optional = (
            self.by_degree.panel,
            self.by_lambda.panel,
            self.weights.panel,
            map_panel(self.top_degree, self.lambdas),
        )
        panels = [self.main.panel(), *(panel for panel in optional if panel.name in self.shown)]
        layers = {"backdrop": Layer(lambda: self.main.backdrop(obstacle))}
        if not obstacle:
            layers |= self._fit_layers()
        return Scene(degree_and_lambda_sliders(self.top_degree, self.lambdas), panels, layers)

    def _fit_layers(self) -> dict[str, Layer]:
        fits, lambdas = self.fits, self.lambdas
        rows = len(fits.training.y) + len(fits.validation.y)
        curves = Urgency.NOW if fits.kind == "regression" and rows < 3000 else Urgency.SOON
        judged = Urgency.LAST if fits.noise_level is None else Urgency.NOW
        layers = {
            "fit": Layer(self._fit_frame, (DEGREE, LAMBDA)),
            "degree": Layer(
                lambda j: self.by_degree.curves([fits.at(d, lambdas[j]) for d in fits.degrees]),
                (LAMBDA,),
                curves,
            ),
            "lambda": Layer(lambda i: self.by_lambda.curves(fits.row(i + 1, lambdas)), (DEGREE,), curves),
            "verdict": Layer(self._verdict_frame, (DEGREE, LAMBDA), judged),
            "map": Layer(
                lambda: map_cells(np.maximum(fits.landscape(lambdas), fits.negligible)), (), Urgency.LAST
            ),
        }
        return {name: layer for name, layer in layers.items() if name in ("fit", "verdict", *self.shown)}

    def _fit(self, i: int, j: int) -> Fit:
        """The first setting is fitted alone, to show soonest. The rest are quicker in company."""
        batch = 1 if (i, j) == self._first else max(4, ROWS_PER_BATCH // len(self.fits.training.y))
        start = j - j % batch
        return self.fits.row(i + 1, self.lambdas[start : start + batch])[j - start]

    @cached_property
    def _probe_columns(self) -> Array:
        return self.fits.grid.basis.transform(self.main.probes)

    @cached_property
    def _notation(self) -> tuple[bool, list[str], str]:
        """Whether to write the model in standardised inputs, its terms, and a closing remark."""
        scaler = self.fits.grid.basis.input_scaler
        # Far from zero, as years are, three digits of each raw coefficient would not describe the curve.
        far = bool(np.any(np.abs(scaler.mean) > 5 * scaler.std))
        letter = "u" if far else "x"
        terms = term_names((letter,) if self.main.flat else (f"{letter}₁", f"{letter}₂"), self.top_degree)
        if not far:
            return far, terms, " · before scaling" if "weights" in self.shown else ""
        if not self.main.flat:
            return far, terms, ", where u₁ and u₂ are the standardised inputs"
        mean, std = scaler.mean[0], scaler.std[0]
        shift = f"{'−' if mean > 0 else '+'} {short(abs(mean), 3 + math.ceil(math.log10(abs(mean) / std)))}"
        return far, terms, f", where u = (x {shift}) / {short(std)}"

    def _equation(self, model: PolynomialModel) -> str:
        far, terms, remark = self._notation
        to_shown_units = model.basis.to_scaled_inputs if far else model.basis.to_raw_units
        return equation(to_shown_units @ np.append(model.b, model.w), terms, model.kind) + remark

    def _verdict_frame(self, i: int, j: int) -> Frame:
        text = {"verdict": self.fits.verdict(self._fit(i, j))}
        if self.fits.has_no_signal:
            text["note"] = (
                "No degree or λ predicts the validation points much better than a constant does. "
                "The inputs say little about y, or there are too few points to tell."
            )
        return Frame(text=text)

    def _fit_frame(self, i: int, j: int) -> Frame:
        fit = self._fit(i, j)
        w, b = fit.model.w, fit.model.b
        marks = self.main.fitted(self._probe_columns[:, : len(w)] @ w + b)
        marks += [
            *self.by_degree.current(i, fit),
            *self.by_lambda.current(j, fit),
            *self.weights.bars(w, i + 1),
        ]
        marks.append(mark("map", "current", j, i))
        text = {
            "numbers": self._numbers(fit, self.lambdas[j]),
            "equation": self._equation(fit.model),
        }
        if note := self._note(fit, self.lambdas[j]):
            text["note"] = note
        return Frame([each for each in marks if each.panel == "main" or each.panel in self.shown], text)

    def _numbers(self, fit: Fit, lambda_: float) -> str:
        train, validation = (
            error_text(e, self.fits.negligible) for e in (fit.train_error, fit.validation_error)
        )
        if self.fits.kind == "classification":
            right, right_unseen = self.fits.accuracies(fit.model)
            train, validation = f"{train} ({right:.0%} right)", f"{validation} ({right_unseen:.0%} right)"
        where = setting(fit.model.degree, lambda_, has_slider=len(self.lambdas) > 1)
        return f"Training error {train} · validation error {validation} · {where}"

    def _note(self, fit: Fit, lambda_: float) -> str:
        cure = (
            "Any λ above 0 gives one best boundary."
            if len(self.lambdas) > 1
            else "More points may settle it."
        )
        weights, m = len(fit.model.w) + 1, len(self.fits.training.y)
        if not fit.model.converged:
            return (
                "No minimum: the training classes are separable, so larger weights always fit them better. "
                f"This is one separating boundary of many. {cure}"
            )
        if weights > m:
            choice = (
                "The penalty chooses among them." if lambda_ else "This is the one with the least weights."
            )
            return (
                f"More weights ({weights}, with b) than training points ({m}), "
                f"so many fits match the points equally well. {choice}"
            )
        return ""
