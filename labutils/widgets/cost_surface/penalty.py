"""`penalty_example`: the minimum slides toward zero as the penalty's bowl takes over."""

import numpy as np

from labutils.aliases import Array, Penalty
from labutils.display.notation import fixed, short
from labutils.scene.axes import lambda_axis, level, linear_axis, padded, upright
from labutils.scene.types import Frame, Layer, Mark, Panel, Scene, mark
from labutils.validation.inputs import as_penalty
from labutils.widgets.cost_surface.panels import SurfacePanels
from labutils.widgets.cost_surface.problem import Problem
from labutils.widgets.shared_controls import penalty_switch
from labutils.widgets.state import Actions, SliderValue, State, Stops

LAMBDAS = (0.0, *(float(f"{10 ** (k / 6):.2g}") for k in range(-6, 25)))
WINDOW = np.array([0.35, 0.0]), 2.1  # its centre and half its width: room for the whole circle or diamond
SHAPES: dict[Penalty, str] = {"l2": "circle", "l1": "diamond"}
HINT = (
    "The {} holds all weights with the minimum's penalty, and the minimum is where a contour of the data's "
    "term just touches it. There the data's pull and the penalty's are equal and opposite."
)
WEIGHT_LINES = (("training_line", "w₁"), ("second_line", "w₂"))


class PenaltyState(State):
    lambda_ = SliderValue[float]()

    def __init__(self, lambda_: float = 0, penalty: Penalty = "l2") -> None:
        super().__init__(Stops("lambda_", "λ", LAMBDAS, lambda_))
        self.penalty = penalty

    @property
    def penalty(self) -> Penalty:
        return self._problem.penalty

    @penalty.setter
    def penalty(self, penalty: Penalty) -> None:
        self._problem = Problem("regression", scaled=True, penalty=as_penalty(penalty))
        self.discard_scene()

    @property
    def w(self) -> Array:
        """The two weights at the minimum."""
        return self._problem.minimum(self.lambda_).w.copy()

    def actions(self) -> Actions:
        return {"penalty": lambda penalty: setattr(self, "penalty", penalty)}

    def __repr__(self) -> str:
        return self._numbers(self.lambda_)

    def _numbers(self, lambda_: float) -> str:
        w = self._problem.minimum(lambda_).w
        data_term, penalty = (fixed(float(term), 3) for term in self._problem.terms(w, lambda_))
        weights = ", ".join(map(_weight, w))
        return (
            f"At λ = {short(lambda_)} the minimum is w = ({weights}), "
            f"where J = data's term {data_term} + {'L1 ' if self.penalty == 'l1' else ''}penalty {penalty}"
        )

    def make_scene(self) -> Scene:
        problem, lambdas, shape = self._problem, self.stops["lambda_"].values, SHAPES[self.penalty]
        legend = [
            ("data_contour", "data's term"),
            ("budget", shape),
            ("best", "minimum"),
            ("track", "its track"),
        ]
        legend += [("training_line", "data's pull"), ("penalty_line", "penalty's pull")]
        panels = SurfacePanels(problem, legend, WINDOW)
        track = np.array([problem.minimum(lambda_).w for lambda_ in lambdas])
        heights = linear_axis("", *padded(track, 0.08), 5)
        weights = Panel("weights", "The weights", lambda_axis(lambdas), heights, WEIGHT_LINES)
        pulls = np.array([-problem.gradient(problem.X, problem.y, w, problem.y.mean(), 0)[1] for w in track])
        strengths = np.linalg.norm(pulls, axis=1, keepdims=True)
        # Lengths go as the root of the strength, so that weak pulls show and strong ones fit.
        arrows = 0.5 * WINDOW[1] * pulls / np.sqrt(np.maximum(strengths, 1e-300) * strengths.max())

        def backdrop() -> Frame:
            marks = [panels.contours(0, "data_contour", 6), Mark("main", "track", [track]), level(weights, 0)]
            for (style, _), w in zip(WEIGHT_LINES, track.T, strict=True):
                marks.append(mark("weights", style, np.arange(len(lambdas)), w))
            return Frame(panels.backdrop() + marks, {"hint": HINT.format(shape)})

        def frame(j: int) -> Frame:
            best = problem.minimum(lambdas[j])
            w = best.w
            marks = [_same_penalty(w, self.penalty), _same_data_term(problem, w), panels.minimum(lambdas[j])]
            marks += [_arrow("training_line", w, arrows[j]), _arrow("penalty_line", w, -arrows[j])]
            marks += [upright(weights, j), mark("weights", "current", [j, j], w), *panels.fitted(w, best.b)]
            return Frame(marks, {"numbers": self._numbers(lambdas[j])})

        layers = {"backdrop": Layer(backdrop), "minimum": Layer(frame, (0,))}
        return Scene(
            self.sliders, [panels.surface, panels.fit, weights], layers, [penalty_switch(self.penalty)]
        )


def _weight(w: float) -> str:
    """Only the lasso makes a weight 0, so one that is merely small must not be rounded to look like it."""
    if w == 0:
        return "exactly 0"
    return fixed(w) if abs(w) > 0.005 else short(w, 2)


def _directions() -> Array:
    turns = np.linspace(0, 2 * np.pi, 241)
    return np.column_stack([np.cos(turns), np.sin(turns)])


def _same_penalty(w: Array, penalty: Penalty) -> Mark:
    order, ring = 1 if penalty == "l1" else 2, _directions()
    return Mark("main", "budget", [np.linalg.norm(w, order) * ring / np.linalg.norm(ring, order, 1, True)])


def _same_data_term(problem: Problem, w: Array) -> Mark:
    """The ellipse through w: a circle about the unpenalised fit, once distances are measured by X."""
    centre, stretch = problem.minimum(0).w, np.linalg.cholesky(problem.X.T @ problem.X)
    radius = np.linalg.norm((w - centre) @ stretch)
    return Mark("main", "touching", [centre + radius * _directions() @ np.linalg.inv(stretch)])


def _arrow(style: str, start: Array, pull: Array) -> Mark:
    tip, back = start + pull, -pull * min(0.4, 0.12 / (float(np.linalg.norm(pull)) or 1))
    side = 0.5 * np.array([-back[1], back[0]])
    return Mark(
        "main", style, [np.array([start, tip]), np.array([tip + back + side, tip, tip + back - side])]
    )
