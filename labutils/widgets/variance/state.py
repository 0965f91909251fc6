"""The state of `variance_example`."""

from functools import partial

import numpy as np

from labutils.aliases import Array
from labutils.datasets.made_up import Source, Spacing
from labutils.display.notation import error_text, short
from labutils.scene.axes import LogScale, degree_axis, error_panel, lambda_axis, linear_axis, padded, upright
from labutils.scene.types import Frame, Layer, Mark, Panel, Scene, Urgency, mark
from labutils.selection.bias_variance import BiasVariance, bias_variance
from labutils.validation.inputs import as_count
from labutils.widgets.shared_controls import spacing_menu
from labutils.widgets.state import Actions, SliderValue, State, Stops

DEGREE, LAMBDA = 0, 1  # the sliders' numbers
DEGREES = range(1, 16)
LAMBDAS = (0.0, *(10.0**k for k in range(-8, -2)), 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 1e3, 1e4)
MOST_ROWS = 2000
HINT = "Bias is the gap between the mean fit and the true curve. Variance is the spread of the fits."
PARTS = (
    ("training_line", "bias²"),
    ("second_line", "variance"),
    ("noise", "noise"),
    ("validation_line", "expected error"),
)


class VarianceState(State):
    degree, lambda_ = SliderValue[int](), SliderValue[float]()

    def __init__(
        self, degree: int, lambda_: float, data: Source, m: int, noise: float, seed: int, spacing: Spacing
    ):
        super().__init__(Stops("degree", "Degree", DEGREES, degree), Stops("lambda_", "λ", LAMBDAS, lambda_))
        m = as_count(m, "m", 1, MOST_ROWS)
        # The samples are `bias_variance`'s own, so that the widget and a table agree.
        self._resample = partial(bias_variance, data, m=m, noise=noise, seed=seed)
        self.spacing = spacing

    @property
    def spacing(self) -> Spacing:
        return self._spacing

    @spacing.setter
    def spacing(self, spacing: Spacing) -> None:
        lambdas = self.stops["lambda_"].values
        self._studies = {lambdas: self._resample(self.degree, lambdas, spacing=spacing)}
        self._spacing = spacing
        self.discard_scene()

    def actions(self) -> Actions:
        return {"spacing": lambda spacing: setattr(self, "spacing", spacing)}

    @property
    def bias_squared(self) -> float:
        return float(self._parts(self.degree)[0, self.position[LAMBDA]])

    @property
    def variance(self) -> float:
        return float(self._parts(self.degree)[1, self.position[LAMBDA]])

    def release(self) -> None:
        self._studies = {}
        self.discard_scene()

    def __repr__(self) -> str:
        numbers = _numbers(self._parts(self.degree)[:, self.position[LAMBDA]])
        return f"Degree {self.degree}, λ = {short(self.lambda_)}: {numbers}"

    def _study(self, degree: int) -> tuple[BiasVariance, int]:
        """A study that holds this degree, and its row there. The first is of one degree, to show soonest."""
        lambdas = self.stops["lambda_"].values
        study = self._studies.get(lambdas)
        if study is None or degree not in study.degrees:
            study = self._resample(DEGREES if study else degree, lambdas, spacing=self._spacing)
            self._studies = {lambdas: study}
        return study, study.degrees.index(degree)

    def _parts(self, degree: int) -> Array:
        """A row for each of PARTS, and a column for each λ."""
        study, i = self._study(degree)
        parts = [study.bias_squared[i], study.variance[i], np.full(len(study.lambdas), study.noise)]
        return np.array([*parts, np.sum(parts, axis=0)])

    def make_scene(self) -> Scene:
        first, _ = self._study(self.degree)
        spread = float(first.truth.var()) + first.noise or 1.0
        scale = LogScale.covering(spread / 300, 2 * spread)
        legend = [
            ("resampled", f"{first.fits.shape[2]} of the fits"),
            ("mean_fit", "mean fit"),
            ("truth", "true curve"),
        ]
        x, y = linear_axis("x", 0, 1), linear_axis("y", *padded(first.truth, 0.5))
        main = Panel("main", "One model, fitted to many samples", x, y, legend)
        by_degree = error_panel("degree", degree_axis(DEGREES[-1]), scale, PARTS)
        by_lambda = error_panel("lambda", lambda_axis(self.stops["lambda_"].values), scale, PARTS)

        def curves(panel: Panel, parts: Array) -> Frame:
            lines = zip(PARTS, scale(parts), strict=True)
            return Frame([mark(panel.name, style, np.arange(len(line)), line) for (style, _), line in lines])

        def degree_curves(j: int) -> Frame:
            return curves(by_degree, np.column_stack([self._parts(degree)[:, j] for degree in DEGREES]))

        def fits(i: int, j: int) -> Frame:
            (study, row), parts = self._study(DEGREES[i]), self._parts(DEGREES[i])[:, j]
            marks = [
                Mark("main", "resampled", [np.column_stack([study.x, fit]) for fit in study.fits[row, j]])
            ]
            marks.append(mark("main", "mean_fit", study.x, study.mean_fit[row, j]))
            for panel, index in ((by_degree, i), (by_lambda, j)):
                marks += [upright(panel, index), mark(panel.name, "validation", index, scale(parts[-1]))]
            return Frame(marks, {"numbers": _numbers(parts)})

        layers = {
            "backdrop": Layer(lambda: Frame([mark("main", "truth", first.x, first.truth)], {"hint": HINT})),
            "fits": Layer(fits, (DEGREE, LAMBDA)),
            "degree": Layer(degree_curves, (LAMBDA,), Urgency.SOON),
            "lambda": Layer(lambda i: curves(by_lambda, self._parts(DEGREES[i])), (DEGREE,)),
        }
        return Scene(self.sliders, [main, by_degree, by_lambda], layers, [spacing_menu(self._spacing)])


def _numbers(parts: Array) -> str:
    bias, variance, noise, total = (error_text(part, 1e-4) for part in parts)
    return f"bias² {bias} + variance {variance} + noise {noise} = expected error {total}"
