"""The exercises on regularizing a neural network: the penalty's slope, early stopping and dropout."""

import numpy as np
from numpy.random import Generator

from labutils.aliases import Array
from labutils.exercises.catalogue.random_inputs import numbers, positive
from labutils.exercises.exercise import Cases, Exercise, Function, Mistake


def layer_gradient(
    A: Array,
    delta: Array,
    W: Array,
    b: Array,
    lambda_: float,
    *,
    share: float = 1,
    pull: Function = lambda W: W,
    b_penalty: float = 0,
) -> tuple[Array, Array]:
    strength = share * lambda_ / len(A)
    return A.T @ delta / len(A) + strength * pull(W), delta.mean(axis=0) + b_penalty * strength * b


def layer_cases(rng: Generator) -> Cases:
    for m, inputs, units, scale in [(3, 1, 2, 1), (4, 2, 2, 2), (2, 3, 4, 0), (5, 4, 1, 0.5), (6, 3, 3, 10)]:
        yield (
            numbers(rng, m, inputs),
            numbers(rng, m, units),
            numbers(rng, inputs, units),
            numbers(rng, units),
            positive(rng, scale),
        )


LAYER_MISTAKES = [
    Mistake("The penalty is missing from `dj_dW`. Add λ/m times `W`.", share=0),
    Mistake("The penalty's slope uses λ/(2m). The 2 from W² cancels that 2.", share=0.5),
    Mistake("The penalty's slope is twice too large: the cost has λ/(2m).", share=2),
    Mistake("The penalty's term has W². That is the cost, and its slope has W.", pull=np.square),
    Mistake("The penalty's term has the sign of W. That is the lasso's slope.", pull=np.sign),
    Mistake("`b` is penalised. As in every lesson, only the weights are.", b_penalty=1),
]


def stop_early(
    errors: Array,
    patience: int,
    *,
    improves: Function = lambda errors, k, best: errors[k] < errors[best],
    forgives: bool = True,
    spare: int = 0,
    kept: Function = lambda errors, best, last: best,
    first_wait: int = 0,
) -> tuple[int, int]:
    best, waited, last = 0, first_wait, 0
    while last < len(errors) - 1 and (waited == 0 or waited < patience + spare):
        last += 1
        if improves(errors, last, best):
            best, waited = last, 0 if forgives else waited
        else:
            waited += 1
    return kept(errors, best, last), last


def stopping_cases(rng: Generator) -> Cases:
    """Each run is a shape of ranks: with relapses, ties, a late low, no gain at all, or no stop at all."""
    runs = [([2, 1, 3, 4, 5], 2), ([3, 2, 1], 1), ([1, 2, 3, 0], 1), ([5, 3, 4, 2, 4, 3, 5, 1], 2)]
    runs += [([6, 2, 5, 4, 3, 1, 7], 3), ([4, 2, 2, 3, 2, 1], 3), ([5, 6, 7, 4, 6, 3, 5], 3), ([2], 2)]
    runs += [([7, 4, 5, 6, 5, 3, 4, 5, 6, 7, 2, 8], 4), ([3, 3, 3, 2], 2), ([4, 5, 3], 5)]
    for ranks, patience in runs:
        levels = np.sort(rng.choice(np.arange(11, 299), 9, replace=False)) / 100
        yield levels[ranks], patience
    yield 1e5 * levels[[3, 2, 4, 5, 1]], 2  # above a 999 that stands in for infinity
    yield 0.5 + 1e-5 * np.array([3, 2, 4, 1, 5, 6, 0]), 2  # the least gain is a gain
    yield np.array([levels[0], 0, 0.5, 0.2, 0.1]), 2


STOPPING_MISTAKES = [
    Mistake(
        "Each error is compared with the one before it. Compare it with the lowest so far.",
        improves=lambda errors, k, best: errors[k] < errors[k - 1],
    ),
    Mistake("The count of checks with no gain must go back to 0 at each new lowest error.", forgives=False),
    Mistake("It waits one check too long. Stop as soon as the count reaches `patience`.", spare=1),
    Mistake("It stops one check too soon. Allow `patience` checks with no gain.", spare=-1),
    Mistake("The first check counts as one with no gain, but it sets the first lowest error.", first_wait=1),
    Mistake(
        "`best` is the lowest of all the errors, but a run that has stopped never sees the later ones.",
        kept=lambda errors, best, last: errors.argmin(),
    ),
    Mistake(
        "`best` is the check at which it stopped. Go back to the one with the lowest error.",
        kept=lambda errors, best, last: last,
    ),
    Mistake("`best` is an error. Return its position.", kept=lambda errors, best, last: errors[best]),
]


def inverted_dropout(
    A: Array,
    draws: Array,
    rate: float,
    training: bool,
    *,
    kept: Function = lambda draws, rate: draws >= rate,
    scale: Function = lambda rate, mask: 1 / (1 - rate),
    predicting: Function = lambda A, mask, scale, rate: A,
) -> Array:
    mask = kept(draws, rate)
    return A * mask * scale(rate, mask) if training else predicting(A, mask, scale(rate, mask), rate)


def dropout_cases(rng: Generator) -> Cases:
    """No rate is one half, at which `rate` and 1 − `rate` could be confused unseen."""
    settings = [(1, 4, 0.2, True), (2, 3, 0.4, False), (3, 4, 0.6, True), (4, 5, 0.25, True)]
    for m, units, rate, training in [*settings, (3, 2, 0.75, False), (2, 2, 0.0, True)]:
        evenly = (np.arange(m * units) + 0.5) / (m * units)
        draws = rng.permutation(evenly).reshape(m, units).round(2) + 0.003
        yield numbers(rng, m, units), draws.round(3), rate, training
    for rate in (0.3, 0.0):  # a draw equal to the rate, and an activation of 0
        yield np.c_[numbers(rng, 1, 2), 0], np.array([[rate, 0.1, 0.9]]), rate, True


DROPOUT_MISTAKES = [
    Mistake("The units that stay are not scaled up. Divide them by 1 − `rate`.", scale=lambda *_: 1),
    Mistake(
        "It divides by `rate`, the share that is dropped. Divide by the share that stays.",
        scale=lambda rate, _: 1 / np.float64(rate),
    ),
    Mistake(
        "It divides by the share that happened to stay. Divide by the chance of staying, 1 − `rate`.",
        scale=lambda _, mask: 1 / mask.mean(),
    ),
    Mistake(
        "It drops the units with the highest draws. Here, drop those whose draw is below `rate`.",
        kept=lambda draws, rate: draws < 1 - rate,
    ),
    Mistake("No unit is dropped. Zero those whose draw is below `rate`.", kept=lambda draws, _: draws >= 0),
    Mistake(
        "Units are dropped when `training` is False. A prediction uses them all.",
        predicting=lambda A, mask, scale, rate: A * mask * scale,
    ),
    Mistake(
        "`A` is scaled up when `training` is False. Nothing is dropped then, so return it as it is.",
        predicting=lambda A, mask, scale, rate: A / (1 - rate),
    ),
    Mistake(
        "`A` is scaled down when `training` is False. Inverted dropout does all its scaling in training.",
        predicting=lambda A, mask, scale, rate: A * (1 - rate),
    ),
]

NO_TIES: dict[str, Function] = {
    "no error equals the lowest before it": lambda e, _: all(e[1:] != np.minimum.accumulate(e)[:-1])
}

EXERCISES = {
    "layer_gradient": Exercise(layer_gradient, layer_cases, LAYER_MISTAKES, ("dj_dW", "dj_db")),
    "stop_early": Exercise(
        stop_early, stopping_cases, STOPPING_MISTAKES, ("best", "last"), situations=NO_TIES
    ),
    "inverted_dropout": Exercise(inverted_dropout, dropout_cases, DROPOUT_MISTAKES),
}
