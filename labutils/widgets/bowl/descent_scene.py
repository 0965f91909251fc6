"""What `descent_example` draws and says."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from labutils.display.notation import fixed, short
from labutils.widgets.axes import LogScale, level, linear_axis
from labutils.widgets.bowl.panels import BowlPanels
from labutils.widgets.bowl.problem import Problem
from labutils.widgets.bowl.runs import STEPS, Outcome, descend
from labutils.widgets.scene import Frame, Layer, Mark, Panel, Scene, Slider

ALPHA, LAMBDA, STEP = range(3)  # the sliders' numbers
LEGEND = (("contour", "cost"), ("walked steps", "path"), ("current", "this step"), ("best", "exact minimum"))


def judge(
    problem: Problem, outcome: Outcome, alpha: float, lambda_: float, learners: bool
) -> tuple[str, str]:
    """A verdict on a whole run, and a sentence if it needs explaining."""
    run, limit = outcome.run, problem.stable_alpha(lambda_)
    if outcome.trouble:
        return "stopped", outcome.trouble
    if learners:
        right = descend(problem, problem.gradient, alpha, lambda_).run
        # Early steps only, where α is unstable: bouncing magnifies round-off until any two runs part.
        early = slice(min(len(run.costs), len(right.costs), STEPS + 1 if alpha < limit else 4))
        theirs, ours = [np.column_stack([each.w_path, each.b_path])[early] for each in (run, right)]
        if not np.allclose(theirs, ours, rtol=1e-4, atol=1e-4):
            model = "linear" if problem.linear else "logistic"
            return "off course", (
                f"Your gradient leaves the path of the true {model} gradient. "
                f"It ends at w = ({fixed(run.w[0])}, {fixed(run.w[1])}), b = {fixed(run.b)}; "
                f"the true one at ({fixed(right.w[0])}, {fixed(right.w[1])}), b = {fixed(right.b)}."
            )
    if outcome.diverged or alpha > limit:
        fate = (
            "so the cost grows without end"
            if problem.linear or outcome.diverged
            else "so the path bounces for ever"
        )
        return "unstable", (
            f"α = {short(alpha)} is above the largest stable α, {short(limit)}. Each step jumps across the "
            f"valley and overshoots, {fate}. Lower α, to below that limit."
        )
    least = problem.least_cost(lambda_)
    return "converges" if run.costs[-1] - least < 1e-3 * least else "not there yet", ""


def step_numbers(outcome: Outcome, step: int) -> str:
    run, k = outcome.run, min(step, len(outcome.run.costs) - 1)
    where = f"w = ({fixed(run.w_path[k, 0])}, {fixed(run.w_path[k, 1])}), b = {fixed(run.b_path[k])}"
    return f"Step {k}{' (the last)' * (k < step)}: J = {fixed(run.costs[k], 4)} at {where}"


def descent_scene(
    problem: Problem,
    alphas: Sequence[float],
    lambdas: Sequence[float],
    outcome_at: Callable[[float, float], Outcome],
    learners: bool,
    on_demand: bool,
) -> Scene:
    panels = BowlPanels(problem, LEGEND)
    scale = LogScale.covering(problem.least_cost(0) / 2, 30)
    costs = Panel(
        "costs",
        "The cost at each step",
        linear_axis("step", -1, STEPS + 1),
        scale.axis(""),
        legend=[("truth", "least possible")],
    )
    heights = cache(
        lambda i, j: np.column_stack(
            [np.arange(len(c := outcome_at(alphas[i], lambdas[j]).run.costs)), scale(c)]
        )
    )

    def bowl(j: int) -> Frame:
        lambda_, least, w = lambdas[j], problem.least_cost(lambdas[j]), problem.minimum(lambdas[j]).w
        marks = [
            panels.contours(lambda_),
            panels.minimum(lambda_),
            level(costs, float(scale(least)), "truth"),
        ]
        facts = (
            f"Exact minimum: J = {fixed(least, 4)} at w = ({fixed(w[0])}, {fixed(w[1])}) · "
            f"largest stable α = {short(problem.stable_alpha(lambda_))}"
        )
        hint = "The largest stable α is 2 over the cost's steepest curvature (its Hessian's top eigenvalue)"
        return Frame(
            marks, {"equation": facts, "hint": hint + ("." if problem.linear else " at the minimum.")}
        )

    def route(i: int, j: int) -> Frame:
        outcome = outcome_at(alphas[i], lambdas[j])
        verdict, note = judge(problem, outcome, alphas[i], lambdas[j], learners)
        marks = [Mark("main", "route", [outcome.run.w_path]), Mark("costs", "training_line", [heights(i, j)])]
        return Frame(marks, {"verdict": verdict} | ({"note": note} if note else {}))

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
        return Frame(marks, {"numbers": step_numbers(outcome, k)})

    sliders = [
        Slider("α", tuple(map(short, alphas))),
        Slider("λ", tuple(map(short, lambdas))),
        Slider("Step", tuple(map(str, range(STEPS + 1))), playable=True),
    ]
    layers = {
        "backdrop": Layer(lambda: Frame(panels.backdrop())),
        "bowl": Layer(bowl, (LAMBDA,)),
        "route": Layer(route, (ALPHA, LAMBDA)),
        "step": Layer(step, (ALPHA, LAMBDA, STEP)),
    }
    return Scene(sliders, [panels.bowl, costs, panels.fit], layers, on_demand)
