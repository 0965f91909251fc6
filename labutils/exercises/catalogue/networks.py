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
    data_slope: Function = lambda A, delta: A.T @ delta / len(A),
    share: Function = lambda A: 1 / len(A),
    pull: Function = lambda W: W,
    over_rows: Function = np.mean,
    b_penalty: float = 0,
) -> tuple[Array, Array]:
    strength = lambda_ * share(A)
    return data_slope(A, delta) + strength * pull(W), over_rows(delta, axis=0) + b_penalty * strength * b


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
    Mistake("The penalty is missing from `dj_dW`. Add λ/m times `W`.", share=lambda A: 0),
    Mistake("The penalty's slope is subtracted. Add it: the step does the subtracting.", pull=lambda W: -W),
    Mistake("The penalty's slope uses λ/(2m). The 2 from W² cancels that 2.", share=lambda A: 0.5 / len(A)),
    Mistake("The penalty's slope is twice too large: the cost has λ/(2m).", share=lambda A: 2 / len(A)),
    Mistake("The penalty's slope is not divided by m.", share=lambda A: 1),
    Mistake("λ is divided by the number of inputs. m is the number of rows.", share=lambda A: 1 / A.shape[1]),
    Mistake("The penalty's term has W². That is the cost, and its slope has W.", pull=np.square),
    Mistake("The penalty's term sums the weights. Each is pulled by its own value.", pull=np.sum),
    Mistake("The penalty's term has the sign of W. That is the lasso's slope.", pull=np.sign),
    Mistake("`b` is penalised. As in every lesson, only the weights are.", b_penalty=1),
    Mistake("The data's part of `dj_dW` is not divided by m.", data_slope=lambda A, delta: A.T @ delta),
    Mistake("`dj_db` is a sum over the rows. Divide it by m.", over_rows=np.sum),
]


def stop_early(
    errors: Array,
    patience: int,
    *,
    improves: Function = lambda errors, k, best: errors[k] < errors[best],
    forgives: bool = True,
    spare: float = 0,
    kept: Function = lambda errors, best, last: best,
    counted: int = 0,
    first_wait: int = 0,
) -> tuple[int, int]:
    best, waited, last = 0, first_wait, 0
    while last < len(errors) - 1 and (waited == 0 or waited < patience + spare):
        last += 1
        if improves(errors, last, best):
            best, waited = last, 0 if forgives else waited
        else:
            waited += 1
    return kept(errors, best, last), last + counted


def stopping_cases(rng: Generator) -> Cases:
    """Each run is a shape of ranks: with relapses, ties, a late low, no gain at all, or no stop at all."""
    runs = [([2, 1, 3, 4, 5], 2), ([3, 2, 1], 1), ([1, 2, 3, 0], 1), ([5, 3, 4, 2, 4, 3, 5, 1], 2)]
    runs += [([6, 2, 5, 4, 3, 1, 7], 3), ([4, 2, 2, 3, 2, 1], 3), ([5, 6, 7, 4, 6, 3, 5], 3), ([2], 2)]
    runs += [([7, 4, 5, 6, 5, 3, 4, 5, 6, 7, 2, 8], 4)]
    for ranks, patience in runs:
        levels = np.sort(rng.choice(np.arange(11, 299), 9, replace=False)) / 100
        yield levels[ranks], patience


STOPPING_MISTAKES = [
    Mistake(
        "Each error is compared with the one before it. Compare it with the lowest so far.",
        improves=lambda errors, k, best: errors[k] < errors[k - 1],
    ),
    Mistake(
        "An error that only equals the lowest counts as a gain. It must be lower.",
        improves=lambda errors, k, best: errors[k] <= errors[best],
    ),
    Mistake("The count of checks with no gain must go back to 0 at each new lowest error.", forgives=False),
    Mistake("The first check counts as one with no gain, but it sets the first lowest error.", first_wait=1),
    Mistake("It waits one check too long. Stop as soon as the count reaches `patience`.", spare=1),
    Mistake("It stops one check too soon. Allow `patience` checks with no gain.", spare=-1),
    Mistake("It never stops early. Leave the loop when the patience runs out.", spare=np.inf),
    Mistake(
        "`best` is the lowest of all the errors, but a run that has stopped never sees the later ones.",
        kept=lambda errors, best, last: errors.argmin(),
    ),
    Mistake(
        "`best` is the check at which it stopped. Go back to the one with the lowest error.",
        kept=lambda errors, best, last: last,
    ),
    Mistake("`best` is an error. Return its position.", kept=lambda errors, best, last: errors[best]),
    Mistake("`last` is 1 too high. It is a position, counted from 0.", counted=1),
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
        yield np.abs(numbers(rng, m, units)), draws.round(3), rate, training


DROPOUT_MISTAKES = [
    Mistake("The units that stay are not scaled up. Divide them by 1 − `rate`.", scale=lambda *_: 1),
    Mistake(
        "The divisor needs brackets: `/ 1 - rate` divides by 1, and then subtracts.",
        lambda A, draws, rate, training: A * (draws >= rate) - rate if training else A,
    ),
    Mistake("The units that stay are scaled down. Divide by 1 − `rate`.", scale=lambda rate, _: 1 - rate),
    Mistake(
        "It divides by `rate`, the share that is dropped. Divide by the share that stays.",
        scale=lambda rate, _: 1 / np.float64(rate),
    ),
    Mistake(
        "It divides by the share that happened to stay. Divide by the chance of staying, 1 − `rate`.",
        scale=lambda _, mask: 1 / mask.mean(),
    ),
    Mistake(
        "It keeps the units whose draw is below `rate`. Drop those.", kept=lambda draws, rate: draws < rate
    ),
    Mistake(
        "It drops the units with the highest draws. Here, drop those whose draw is below `rate`.",
        kept=lambda draws, rate: draws < 1 - rate,
    ),
    Mistake(
        "No unit is dropped. Set those whose draw is below `rate` to 0.", kept=lambda draws, _: draws >= 0
    ),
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

EXERCISES = {
    "layer_gradient": Exercise(layer_gradient, layer_cases, LAYER_MISTAKES, ("dj_dW", "dj_db")),
    "stop_early": Exercise(stop_early, stopping_cases, STOPPING_MISTAKES, ("best", "last")),
    "inverted_dropout": Exercise(inverted_dropout, dropout_cases, DROPOUT_MISTAKES),
}
