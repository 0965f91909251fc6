"""`penalty_example`: the minimum slides toward zero as the penalty's bowl takes over."""

import numpy as np

from labutils.display.notation import fixed, short
from labutils.validation.inputs import Array, as_number
from labutils.widgets.axes import lambda_axis, level, linear_axis, padded, upright
from labutils.widgets.bowl.panels import BowlPanels
from labutils.widgets.bowl.problem import Problem
from labutils.widgets.example import Example, Setting
from labutils.widgets.scene import Frame, Layer, Mark, Panel, Scene, Slider, mark

LAMBDAS = (0.0, *(float(f"{10 ** (k / 6):.2g}") for k in range(-6, 25)))
LEGEND = (
    ("contour", "J"),
    ("data_contour", "data's term"),
    ("best", "minimum"),
    ("track", "its track"),
    ("training_line", "data's pull"),
    ("penalty_line", "penalty's pull"),
)
HINT = (
    "The data pulls the weights downhill across the dashed contours, and the penalty pulls them "
    "toward zero. At the minimum the two pulls are equal and opposite."
)


def penalty_example(lambda_: float = 0) -> "PenaltyExample":
    """Show the contours of a linear model's cost over two weights, under a λ slider."""
    return PenaltyExample(as_number(lambda_, "lambda_", least=0))


class PenaltyExample(Example):
    """Made by `penalty_example`. `lambda_` can be set."""

    lambda_ = Setting(0)

    def __init__(self, lambda_: float) -> None:
        self._problem = Problem("regression", scaled=True)
        super().__init__([(LAMBDAS, lambda_)])

    @property
    def w(self) -> Array:
        """The two weights at the minimum."""
        return self._problem.minimum(self.lambda_).w.copy()

    def __repr__(self) -> str:
        return self._numbers(self.lambda_)

    def _numbers(self, lambda_: float) -> str:
        problem, best = self._problem, self._problem.minimum(lambda_)
        cost, loss = problem.least_cost(lambda_), problem.cost(problem.X, problem.y, best.w, best.b, 0)
        return (
            f"At λ = {short(lambda_)} the minimum is w = ({fixed(best.w[0])}, {fixed(best.w[1])}), "
            f"where J = data's term {fixed(loss, 3)} + penalty {fixed(cost - loss, 3)}"
        )

    def _make_scene(self, live: bool) -> Scene:
        problem, lambdas = self._problem, self._stops[0]
        panels = BowlPanels(problem, LEGEND)
        track = np.array([problem.minimum(lambda_).w for lambda_ in lambdas])
        legend = [("training_line", "w₁"), ("second_line", "w₂")]
        weights = Panel(
            "weights",
            "The weights",
            lambda_axis(lambdas),
            linear_axis("", *padded(track, 0.08), 5),
            legend=legend,
        )
        pulls = np.array(lambdas)[:, None] / len(problem.y) * track
        strengths = np.linalg.norm(pulls, axis=1, keepdims=True)
        # Lengths go as the root of the strength, so that weak pulls show and strong ones fit.
        arrows = 0.55 * problem.window[1] * pulls / np.sqrt(np.maximum(strengths, 1e-300) * strengths.max())

        def backdrop() -> Frame:
            stops = np.arange(len(lambdas))
            marks = [panels.contours(0, "data_contour", 6), Mark("main", "track", [track]), level(weights, 0)]
            marks += [mark("weights", style, stops, w) for (style, _), w in zip(legend, track.T, strict=True)]
            return Frame(panels.backdrop() + marks, {"hint": HINT})

        def frame(j: int) -> Frame:
            lambda_, best = lambdas[j], problem.minimum(lambdas[j])
            marks = [panels.contours(lambda_), panels.minimum(lambda_), *panels.fitted(best.w, best.b)]
            marks += [_arrow("training_line", best.w, arrows[j]), _arrow("penalty_line", best.w, -arrows[j])]
            marks += [upright(weights, j), mark("weights", "current", [j, j], best.w)]
            return Frame(marks, {"numbers": self._numbers(lambda_)})

        layers = {"backdrop": Layer(backdrop), "minimum": Layer(frame, (0,))}
        return Scene([Slider("λ", tuple(map(short, lambdas)))], [panels.bowl, panels.fit, weights], layers)


def _arrow(style: str, start: Array, pull: Array) -> Mark:
    tip, back = start + pull, -pull * min(0.4, 0.12 / (float(np.linalg.norm(pull)) or 1))
    side = 0.5 * np.array([-back[1], back[0]])
    return Mark(
        "main", style, [np.array([start, tip]), np.array([tip + back + side, tip, tip + back - side])]
    )
