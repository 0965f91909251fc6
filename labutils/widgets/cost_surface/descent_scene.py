"""What `descent_example` draws."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from labutils.aliases import Array
from labutils.display.notation import fixed, short
from labutils.scene.axes import LogScale, level, linear_axis
from labutils.scene.types import Frame, Layer, Mark, Panel
from labutils.widgets.cost_surface.descent_runs import STEPS, Outcome
from labutils.widgets.cost_surface.descent_verdict import judge, place, step_numbers
from labutils.widgets.cost_surface.panels import SurfacePanels
from labutils.widgets.cost_surface.problem import Problem

ALPHA, LAMBDA, STEP = range(3)  # the sliders' numbers
LEGEND = (("contour", "cost"), ("walked steps", "path"), ("current", "this step"), ("best", "exact minimum"))


def descent_drawing(
    problem: Problem,
    alphas: Sequence[float],
    lambdas: Sequence[float],
    outcome_at: Callable[[float, float], Outcome],
) -> tuple[list[Panel], dict[str, Layer]]:
    panels = SurfacePanels(problem, LEGEND, problem.window)
    scale = LogScale.covering(problem.least_cost(0) / 2, 30)
    costs = Panel(
        "costs",
        "The cost at each step",
        linear_axis("step", -1, STEPS + 1),
        scale.axis(""),
        legend=[("truth", "least possible")],
    )

    @cache
    def heights(i: int, j: int) -> Array:
        values = outcome_at(alphas[i], lambdas[j]).run.costs
        return np.column_stack([np.arange(len(values)), scale(values)])

    def surface(j: int) -> Frame:
        lambda_, least, best = lambdas[j], problem.least_cost(lambdas[j]), problem.minimum(lambdas[j])
        marks = [
            panels.contours(lambda_),
            panels.minimum(lambda_),
            level(costs, float(scale(least)), "truth"),
        ]
        facts = (
            f"Exact minimum: J = {fixed(least, 4)} at {place(best.w, best.b)} · "
            f"largest stable α = {short(problem.stable_alpha(lambda_))}"
        )
        hint = "The largest stable α is 2 over the cost's steepest curvature"
        return Frame(
            marks, {"equation": facts, "hint": hint + ("." if problem.linear else " at the minimum.")}
        )

    def route(i: int, j: int) -> Frame:
        outcome = outcome_at(alphas[i], lambdas[j])
        verdict, note = judge(problem, outcome)
        marks = [Mark("main", "route", [outcome.run.w_path]), Mark("costs", "training_line", [heights(i, j)])]
        return Frame(marks, {"verdict": verdict, "note": note})

    def step(i: int, j: int, k: int) -> Frame:
        outcome = outcome_at(alphas[i], lambdas[j])
        walked = outcome.run.w_path[: k + 1]
        last = len(walked) - 1
        marks = [
            Mark("main", "walked", [walked]),
            Mark("main", "steps", [walked]),
            Mark("main", "current", [walked[last:]]),
        ]
        marks += [Mark("costs", "current", [heights(i, j)[last : last + 1]])]
        marks += panels.fitted(walked[last], outcome.run.b_path[last])
        return Frame(marks, {"numbers": step_numbers(outcome.run, k)})

    layers = {
        "backdrop": Layer(lambda: Frame(panels.backdrop())),
        "surface": Layer(surface, (LAMBDA,)),
        "route": Layer(route, (ALPHA, LAMBDA)),
        "step": Layer(step, (ALPHA, LAMBDA, STEP)),
    }
    return [panels.surface, costs, panels.fit], layers
