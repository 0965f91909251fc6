"""The state of `descent_example`: gradient descent step by step, with our gradient or the learner's."""

from labutils.aliases import Kind
from labutils.descent import Run
from labutils.display.notation import short
from labutils.scene.types import Control, Scene
from labutils.validation.inputs import as_kind
from labutils.widgets.cost_surface.descent_runs import STEPS, Gradient, Outcome, descend, descend_carefully
from labutils.widgets.cost_surface.descent_scene import descent_drawing
from labutils.widgets.cost_surface.descent_verdict import judge, step_numbers
from labutils.widgets.cost_surface.problem import Problem
from labutils.widgets.state import Actions, SliderValue, State, Stops

ALPHAS = (0.001, 0.003, 0.01, 0.015, 0.02, 0.05, 0.1, 0.2, 0.5, 0.8, 1.0, 1.2, 2.0, 5.0, 10.0, 20.0)
LAMBDAS = (0.0, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)
MODELS = (("regression", "Linear"), ("classification", "Logistic"))


class DescentState(State):
    alpha, lambda_, step = SliderValue[float](), SliderValue[float](), SliderValue[int]()

    def __init__(self, gradient: Gradient | None, kind: Kind, scaled: bool, alpha: float, lambda_: float):
        if gradient is not None and not callable(gradient):
            raise TypeError(
                "gradient must be a function. Pass its name, without brackets: gradient=my_gradient."
            )
        steps = Stops("step", "Step", range(STEPS + 1), STEPS, playable=True)
        super().__init__(Stops("alpha", "α", ALPHAS, alpha), Stops("lambda_", "λ", LAMBDAS, lambda_), steps)
        self._gradient = gradient
        self._pose(kind, scaled)

    @property
    def kind(self) -> Kind:
        return self._problem.kind

    @kind.setter
    def kind(self, kind: Kind) -> None:
        self._pose(kind, self._scaled)

    @property
    def scaled(self) -> bool:
        return self._scaled

    @scaled.setter
    def scaled(self, scaled: bool) -> None:
        self._pose(self.kind, scaled)

    @property
    def run(self) -> Run:
        """The whole descent at this α and λ."""
        return self._outcome(self.alpha, self.lambda_).run

    @property
    def stable_alpha(self) -> float:
        """The largest α at which descent settles."""
        return self._problem.stable_alpha(self.lambda_)

    @property
    def verdict(self) -> str:
        """One of "converges", "not there yet", "unstable", "off course" and "stopped"."""
        return judge(self._problem, self._outcome(self.alpha, self.lambda_))[0]

    def actions(self) -> Actions:
        return {
            "kind": lambda kind: self._pose(kind, self._scaled),
            "scaled": lambda on: self._pose(self.kind, on),
        }

    def make_scene(self) -> Scene:
        alphas, lambdas = self.stops["alpha"].values, self.stops["lambda_"].values
        panels, layers = descent_drawing(self._problem, alphas, lambdas, self._outcome)
        controls = [
            Control("kind", "switch", "", self.kind, MODELS, "The kind of model"),
            Control("scaled", "checkbox", "Scale the features", self._scaled),
        ]
        return Scene(self.sliders, panels, layers, controls, self._outcome(self.alpha, self.lambda_).slow)

    def release(self) -> None:
        self._pose(self.kind, self._scaled)

    def __repr__(self) -> str:
        outcome = self._outcome(self.alpha, self.lambda_)
        verdict, note = judge(self._problem, outcome)
        head = f"Descent with α = {short(self.alpha)}, λ = {short(self.lambda_)} ({verdict})."
        if verdict in ("stopped", "unstable"):  # an unstable run's numbers are magnified round-off
            return f"{head} {note}"
        return f"{head} {step_numbers(outcome.run, self.step)}"

    def _pose(self, kind: Kind, scaled: bool) -> None:
        self._problem, self._scaled = Problem(as_kind(kind), bool(scaled)), bool(scaled)
        self._outcomes: dict[tuple[float, float], Outcome] = {}
        self.discard_scene()

    def _outcome(self, alpha: float, lambda_: float) -> Outcome:
        if (alpha, lambda_) not in self._outcomes:
            if self._gradient:
                outcome = descend_carefully(self._problem, self._gradient, alpha, lambda_)
            else:
                outcome = descend(self._problem, self._problem.gradient, alpha, lambda_)
            if outcome.crash and not any(other.crash for other in self._outcomes.values()):
                self.on_crash(outcome.crash)
            self._outcomes[alpha, lambda_] = outcome
        return self._outcomes[alpha, lambda_]
