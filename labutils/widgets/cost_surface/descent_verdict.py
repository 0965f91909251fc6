"""What `descent_example` says about a run."""

import numpy as np

from labutils.aliases import Array
from labutils.descent import Run
from labutils.display.notation import fixed, told_apart
from labutils.widgets.cost_surface.descent_runs import STEPS, Outcome, descend
from labutils.widgets.cost_surface.problem import Problem

SAME_PATH = 1e-4
NEAR_ENOUGH = 1.001  # times the least cost


def place(w: Array, b: float) -> str:
    return f"w = ({fixed(w[0])}, {fixed(w[1])}), b = {fixed(b)}"


def step_numbers(run: Run, step: int) -> str:
    k = min(step, len(run.costs) - 1)
    name = f"Step {k} (the last)" if k < step else f"Step {k}"
    return f"{name}: J = {fixed(run.costs[k], 4)} at {place(run.w_path[k], run.b_path[k])}"


def judge(problem: Problem, outcome: Outcome) -> tuple[str, str]:
    """A verdict on a whole run, and a sentence if it needs explaining."""
    run, lambda_, limit = outcome.run, outcome.lambda_, problem.stable_alpha(outcome.lambda_)
    if outcome.trouble:
        return "stopped", outcome.trouble
    if outcome.learners and (departure := _departure(problem, outcome, limit)):
        return "off course", departure
    if outcome.alpha > limit:
        fate = (
            "the cost grows without end"
            if problem.linear or outcome.diverged
            else "the path bounces for ever"
        )
        return "unstable", (
            "α = {} is above the largest stable α, {}. ".format(*told_apart(outcome.alpha, limit))
            + f"Each step jumps across the valley and overshoots, so {fate}. Lower α, to below that limit."
        )
    if outcome.diverged:
        return "unstable", "This α is stable at the minimum, but overshoots where the run starts. Lower α."
    enough, best = NEAR_ENOUGH * problem.least_cost(lambda_), problem.minimum(lambda_)
    if run.costs[-1] < enough:
        return "converges", ""
    if problem.cost(problem.X, problem.y, run.w, best.b, lambda_) < enough:
        return "not there yet", (
            "The weights have arrived, but b, which the contours do not show, lags behind: "
            "it ends at {}, and its best value is {}.".format(*told_apart(run.b, best.b))
        )
    return "not there yet", ""


def _departure(problem: Problem, outcome: Outcome, limit: float) -> str:
    """Where the learner's path is farthest from the true gradient's, if they differ."""
    run, right = outcome.run, descend(problem, problem.gradient, outcome.alpha, outcome.lambda_).run
    # Early steps only, where α is unstable: bouncing magnifies round-off until any two runs part.
    steps = min(len(run.costs), len(right.costs), STEPS + 1 if outcome.alpha < limit else 4)
    theirs, ours = (np.column_stack([each.w_path, each.b_path])[:steps] for each in (run, right))
    if np.allclose(theirs, ours, rtol=SAME_PATH, atol=SAME_PATH):
        return ""
    step, j = np.unravel_index(np.abs(theirs - ours).argmax(), ours.shape)
    got, expected = told_apart(theirs[step, j], ours[step, j])
    return (
        f"Your gradient leaves the path of the true {'linear' if problem.linear else 'logistic'} gradient. "
        f"At step {step}, the worst, your {('w₁', 'w₂', 'b')[j]} is {got} and should be {expected}."
    )
