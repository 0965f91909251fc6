"""The state of `descent_example`: gradient descent step by step, with our gradient or the learner's."""

from typing import Any

import ipywidgets

from labutils.descent import Run
from labutils.display.notation import short
from labutils.validation.inputs import Kind, as_count, as_kind, as_number
from labutils.widgets.bowl.descent_scene import ALPHA, LAMBDA, STEP, descent_scene, judge, step_numbers
from labutils.widgets.bowl.problem import Problem
from labutils.widgets.bowl.runs import STEPS, Gradient, LearnerRuns, Outcome, descend
from labutils.widgets.errors import output
from labutils.widgets.example import Example, Setting
from labutils.widgets.scene import Scene

ALPHAS = (0.001, 0.003, 0.01, 0.015, 0.02, 0.05, 0.1, 0.2, 0.5, 0.8, 1.0, 1.2, 2.0, 5.0, 10.0, 20.0)
LAMBDAS = (0.0, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)


def descent_example(
    gradient: Gradient | None = None,
    *,
    kind: Kind = "regression",
    scaled: bool = True,
    alpha: float = 0.1,
    lambda_: float = 0,
) -> "DescentExample":
    """Show gradient descent on the contours of a cost, under sliders for α, λ and the step.

    `gradient(X, y, w, b, lambda_)` replaces the true gradient. It returns (dj_db, dj_dw), for the
    linear cost or, with `kind="classification"`, for the logistic one.
    """
    if gradient is not None and not callable(gradient):
        raise TypeError("gradient must be a function. Pass its name, without brackets: gradient=my_gradient.")
    alpha, lambda_ = as_number(alpha, "alpha", least=0), as_number(lambda_, "lambda_", least=0)
    return DescentExample(gradient, as_kind(kind), bool(scaled), alpha, lambda_)


class DescentExample(Example):
    """Made by `descent_example`. `alpha`, `lambda_`, `step`, `kind` and `scaled` can be set."""

    alpha, lambda_ = Setting(ALPHA), Setting(LAMBDA)

    def __init__(
        self, gradient: Gradient | None, kind: Kind, scaled: bool, alpha: float, lambda_: float
    ) -> None:
        self._learner = LearnerRuns(gradient) if gradient else None
        self._problem, self._scaled = Problem(kind, scaled), scaled
        self._outcomes: dict[tuple[float, float], Outcome] = {}
        super().__init__(
            [(ALPHAS, alpha), (LAMBDAS, lambda_), (range(STEPS + 1), STEPS)], self._make_controls
        )

    @property
    def step(self) -> int:
        return self._position[STEP]

    @step.setter
    def step(self, step: int) -> None:
        self._move(STEP, as_count(step, "step", 0, STEPS))

    @property
    def kind(self) -> Kind:
        return self._problem.kind

    @kind.setter
    def kind(self, kind: Kind) -> None:
        self._switch(as_kind(kind), self._scaled)

    @property
    def scaled(self) -> bool:
        return self._scaled

    @scaled.setter
    def scaled(self, scaled: bool) -> None:
        self._switch(self.kind, bool(scaled))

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
        return self._judgement()[0]

    def close(self) -> None:
        super().close()
        self._outcomes = {}

    def __repr__(self) -> str:
        verdict, note = self._judgement()
        head = f"Descent with α = {short(self.alpha)}, λ = {short(self.lambda_)} ({verdict})."
        if verdict in ("stopped", "unstable"):  # an unstable run's numbers are magnified round-off
            return f"{head} {note}"
        return f"{head} {step_numbers(self._outcome(self.alpha, self.lambda_), self.step)}"

    def _judgement(self) -> tuple[str, str]:
        outcome = self._outcome(self.alpha, self.lambda_)
        return judge(self._problem, outcome, self.alpha, self.lambda_, self._learner is not None)

    def _outcome(self, alpha: float, lambda_: float) -> Outcome:
        with self._lock:
            if (alpha, lambda_) not in self._outcomes:
                if self._learner:
                    outcome = self._learner.descend(self._problem, alpha, lambda_)
                else:
                    outcome = descend(self._problem, self._problem.gradient, alpha, lambda_)
                if outcome.crash and not any(other.crash for other in self._outcomes.values()):
                    output.report(outcome.crash)
                self._outcomes[alpha, lambda_] = outcome
            return self._outcomes[alpha, lambda_]

    def _switch(self, kind: Kind, scaled: bool) -> None:
        with self._lock:
            if (kind, scaled) != (self.kind, self._scaled):
                self._problem, self._scaled, self._outcomes = Problem(kind, scaled), scaled, {}
                self._kind_switch.value, self._scale_switch.value = kind, scaled
                self._redraw()

    def _make_controls(self) -> list[Any]:
        models = [("Linear", "regression"), ("Logistic", "classification")]
        self._kind_switch = ipywidgets.ToggleButtons(options=models, value=self.kind)
        self._scale_switch = ipywidgets.Checkbox(self._scaled, description="Scale the features", indent=False)
        self._kind_switch.observe(
            self.guarded(lambda change: self._switch(change.new, self._scaled)), "value"
        )
        self._scale_switch.observe(self.guarded(lambda change: self._switch(self.kind, change.new)), "value")
        return [ipywidgets.Box([self._kind_switch, self._scale_switch], _dom_classes=["lab-tools"])]

    def _make_scene(self, live: bool) -> Scene:
        slow = live and self._outcome(self.alpha, self.lambda_).slow
        return descent_scene(
            self._problem,
            self._stops[ALPHA],
            self._stops[LAMBDA],
            self._outcome,
            self._learner is not None,
            slow,
        )
