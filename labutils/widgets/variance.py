"""`variance_example`: the same model fitted to many samples, and its error split into three parts."""

from functools import partial

import numpy as np

from labutils.datasets.made_up import DEFAULT_NOISE
from labutils.display.notation import error_text, short
from labutils.selection.bias_variance import BiasVariance, bias_variance
from labutils.validation.inputs import Array, as_count, as_number
from labutils.widgets.axes import (
    LogScale,
    degree_axis,
    error_panel,
    lambda_axis,
    linear_axis,
    padded,
    upright,
)
from labutils.widgets.example import Example, Setting
from labutils.widgets.scene import Frame, Layer, Mark, Panel, Scene, mark
from labutils.widgets.stops import DEGREE, LAMBDA, degree_and_lambda_sliders

TOP_DEGREE = 15
LAMBDAS = (
    0.0,
    *(10.0**k for k in range(-8, -2)),
    0.003,
    0.01,
    0.03,
    0.1,
    0.3,
    1.0,
    3.0,
    10.0,
    30.0,
    100.0,
    1e3,
    1e4,
)
SAMPLES = 100
MOST_ROWS = 2000
PARTS = (
    ("training_line", "bias²"),
    ("second_line", "variance"),
    ("noise", "noise"),
    ("validation_line", "expected error"),
)


def variance_example(
    degree: int = 3,
    lambda_: float = 0,
    *,
    data: str = "wave",
    m: int = 20,
    noise: float = DEFAULT_NOISE,
    seed: int = 0,
) -> "VarianceExample":
    """Show fits to many samples of m points from a made-up curve, under degree and λ sliders."""
    degree, lambda_ = as_count(degree, "degree", 1, TOP_DEGREE), as_number(lambda_, "lambda_", least=0)
    return VarianceExample(degree, lambda_, data, as_count(m, "m", 1, MOST_ROWS), noise, seed)


class VarianceExample(Example):
    """Made by `variance_example`. `degree` and `lambda_` can be set."""

    lambda_ = Setting(LAMBDA)

    def __init__(self, degree: int, lambda_: float, name: str, m: int, noise: float, seed: int) -> None:
        self._resample = partial(bias_variance, name, m=m, noise=noise, samples=SAMPLES, seed=seed)
        self._cached: tuple[tuple[float, ...], BiasVariance] | None = None
        super().__init__([(range(1, TOP_DEGREE + 1), degree), (LAMBDAS, lambda_)])

    @property
    def degree(self) -> int:
        return self._position[DEGREE] + 1

    @degree.setter
    def degree(self, degree: int) -> None:
        self._move(DEGREE, as_count(degree, "degree", 1, TOP_DEGREE) - 1)

    @property
    def bias_squared(self) -> float:
        return float(self._study().bias_squared[*self._position])

    @property
    def variance(self) -> float:
        return float(self._study().variance[*self._position])

    def close(self) -> None:
        super().close()
        self._cached = None

    def __repr__(self) -> str:
        return f"Degree {self.degree}, λ = {short(self.lambda_)}: {_numbers(self._study(), *self._position)}"

    def _study(self) -> BiasVariance:
        if self._cached is None or self._cached[0] != self._stops[LAMBDA]:
            self._cached = self._stops[LAMBDA], self._resample(range(1, TOP_DEGREE + 1), self._stops[LAMBDA])
        return self._cached[1]

    def _make_scene(self, live: bool) -> Scene:
        study = self._study()
        spread = float(study.truth.var()) + study.noise
        scale = LogScale.covering(spread / 300, 2 * spread)
        legend = [
            ("resampled", f"{study.fits.shape[2]} of the fits"),
            ("mean_fit", "mean fit"),
            ("truth", "true curve"),
        ]
        x, y = linear_axis("x", 0, 1), linear_axis("y", *padded(study.truth, 0.5))
        main = Panel("main", "One model, fitted to many samples", x, y, "main", legend)
        by_degree = error_panel("degree", degree_axis(TOP_DEGREE), scale, PARTS)
        by_lambda = error_panel("lambda", lambda_axis(self._stops[LAMBDA]), scale, PARTS)

        def parts(panel: Panel, bias: Array, variance: Array) -> Frame:
            stops = np.arange(len(bias))
            lines = zip(
                PARTS, (bias, variance, 0 * bias + study.noise, bias + variance + study.noise), strict=True
            )
            return Frame([mark(panel.name, style, stops, scale(part)) for (style, _), part in lines])

        def fits(i: int, j: int) -> Frame:
            total = scale(study.bias_squared[i, j] + study.variance[i, j] + study.noise)
            marks = [Mark("main", "resampled", [np.column_stack([study.x, fit]) for fit in study.fits[i, j]])]
            marks.append(mark("main", "mean_fit", study.x, study.mean_fit[i, j]))
            for panel, index in ((by_degree, i), (by_lambda, j)):
                marks += [upright(panel, index), mark(panel.name, "validation", index, total)]
            return Frame(marks, {"numbers": _numbers(study, i, j)})

        hint = "Bias is the gap between the mean fit and the true curve. Variance is the spread of the fits."
        layers = {
            "backdrop": Layer(lambda: Frame([mark("main", "truth", study.x, study.truth)], {"hint": hint})),
            "fits": Layer(fits, (DEGREE, LAMBDA)),
            "degree": Layer(
                lambda j: parts(by_degree, study.bias_squared[:, j], study.variance[:, j]), (LAMBDA,)
            ),
            "lambda": Layer(lambda i: parts(by_lambda, study.bias_squared[i], study.variance[i]), (DEGREE,)),
        }
        return Scene(
            degree_and_lambda_sliders(TOP_DEGREE, self._stops[LAMBDA]), [main, by_degree, by_lambda], layers
        )


def _numbers(study: BiasVariance, i: int, j: int) -> str:
    parts = study.bias_squared[i, j], study.variance[i, j], study.noise
    bias, variance, noise, total = (error_text(part, 1e-4) for part in (*parts, sum(parts)))
    return f"bias² {bias} + variance {variance} + noise {noise} = expected error {total}"
