"""The exercise on the whole of gradient descent, with a rule for stopping."""

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array
from labutils.exercises.catalogue.descent import GRADIENTS
from labutils.exercises.catalogue.random_inputs import numbers, positive
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake


def descend(
    X: Array,
    y: Array,
    gradient: Function,
    alpha: float,
    lambda_: float,
    tolerance: float,
    max_steps: int,
    *,
    b_share: int = 1,
    power: float = 0.5,
    meets: Function = np.less,
    finish: Function = lambda w, b, step, w_next, b_next: (w, b, step),
) -> tuple[Array, float, int]:
    """`finish` gives the result when the tolerance is met, from the point reached and the one after it."""
    w, b = np.zeros(X.shape[1]), 0.0
    for step in range(max_steps):
        dj_db, dj_dw = gradient(X, y, w, b, lambda_)
        w_next, b_next = w - alpha * dj_dw, b - alpha * dj_db
        if meets((b_share * dj_db**2 + dj_dw @ dj_dw) ** power, tolerance):
            return finish(w, b, step, w_next, b_next)
        w, b = w_next, b_next
    return w, b, max_steps


def loop_cases(rng: Generator) -> Cases:
    """Some runs use all their steps, some meet the tolerance on the way, and one meets it at the start."""
    runs = [(2, 1, 0.001, 1), (3, 2, 0.001, 3), (4, 2, 10, 5), (4, 3, 0.05, 40), (6, 2, 0.1, 30)]
    runs += [(3, 4, 0.05, 35), (5, 3, 0.02, 45), (4, 4, 0.2, 25)]
    for k, (m, n, tolerance, max_steps) in enumerate(runs):
        X, targets = numbers(rng, m, n), numbers(rng, m)
        y = (targets > 0).astype(float) if k % 2 else targets - (-1) ** (k // 2)
        alpha, lambda_ = positive(rng, 0.15), positive(rng, 1)
        yield X, y, GRADIENTS[k % 2], alpha, lambda_, positive(rng, tolerance), max_steps
    yield np.array([[1.0], [-1.0]]), np.ones(2), GRADIENTS[0], 0.5, 0.0, 0.25, 9  # the length is 1, 0.5, 0.25


LATE = "One more step is taken after the tolerance is met. Test the length before you move."
MISTAKES = [
    Mistake("The length leaves out `dj_db`.", b_share=0),
    Mistake("The length lacks its square root.", power=1),
    Mistake("It stops when the length equals `tolerance`. Stop only below it.", meets=np.less_equal),
    Mistake(LATE, finish=lambda w, b, step, w_next, b_next: (w_next, b_next, step + 1)),
    Mistake(LATE, finish=lambda w, b, step, w_next, b_next: (w_next, b_next, step)),
    Mistake(
        "After an early stop the count is 1 too high. The step that is not taken does not count.",
        finish=lambda w, b, step, *_: (w, b, step + 1),
    ),
]

SITUATIONS: dict[str, Function] = {
    "it stops early": lambda *case: descend(*case)[2] < case[-1],
    "it takes all `max_steps` steps": lambda *case: descend(*case)[2] == case[-1],
}

EXERCISES = {"descend": Exercise(descend, loop_cases, MISTAKES, ("w", "b", "steps"), situations=SITUATIONS)}
