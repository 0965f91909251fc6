"""Split a model's expected error into bias², variance and noise, by fitting it to many samples."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from labutils.aliases import Array
from labutils.datasets.made_up import CURVES, DEFAULT_NOISE, Source, Spacing, find_truth, sample
from labutils.features import require_room
from labutils.selection.progress import progress_bar
from labutils.solvers.grid import PolynomialGrid
from labutils.validation.inputs import as_count, as_degrees, as_lambdas, as_number, random_generator

POINTS = 101
FITS_KEPT = 20


@dataclass(frozen=True, eq=False, repr=False)
class BiasVariance:
    """Arrays are indexed [degree, λ] first. `bias_squared`, `variance` and `error` are means over `x`."""

    degrees: list[int]
    lambdas: Array
    x: Array
    truth: Array
    fits: Array
    """The first 20 fits at `x`: shape (degrees, lambdas, 20, len(x))."""
    mean_fit: Array
    bias_squared: Array
    variance: Array
    noise: float
    """The variance of the noise on y."""
    error: Array
    """Measured on fresh noisy targets, not added up from the three parts."""

    def __repr__(self) -> str:
        return f"Bias and variance at {len(self.degrees)} degree(s) and {len(self.lambdas)} value(s) of λ"


def bias_variance(
    name: Source,
    degrees: int | Iterable[int],
    lambdas: float | Iterable[float],
    m: int = 20,
    noise: float = DEFAULT_NOISE,
    samples: int = 200,
    seed: int = 0,
    spacing: Spacing = "even",
) -> BiasVariance:
    """Fit every degree and λ to `samples` independent training sets of m examples from a made-up curve.

    The first of those sets is `make_data(name, m, noise, seed, spacing)`.
    """
    curve, inputs = find_truth(name)
    if inputs != 1:
        raise ValueError(f"Bias can be measured only against a known curve: {', '.join(CURVES)}, or f(x).")
    degrees, penalties = as_degrees(degrees), as_lambdas(lambdas)
    noise, samples = as_number(noise, "noise", least=0), as_count(samples, "samples", least=2)
    require_room(as_count(m, "m", least=1), 1, max(degrees))

    x = np.linspace(0, 1, POINTS)
    truth = curve(x[:, None])
    fresh = random_generator(seed, 0, 2)  # `sample` draws from (stream, 0) and (stream, 1)
    mean_miss, miss, squared_miss, error = np.zeros((4, len(degrees), len(penalties), POINTS))
    kept = []
    with progress_bar(samples, "Resampling") as advance:
        for k in range(samples):
            train = sample(name, m, noise, seed, k, spacing)
            grid = PolynomialGrid(train.X, np.array([train.y, curve(train.X)]), max(degrees), "regression")
            columns = grid.basis.transform(x[:, None])
            fit, centre = np.stack([grid.fit(degree, penalties).z(columns) for degree in degrees], axis=1)

            # A fit is linear in y, so averaged over all noise it is the fit to noiseless y. Averaging the
            # noisy fits instead would leave some of their variance in the mean, to be taken for bias.
            mean_miss += (centre - truth) / samples
            miss += (fit - truth) / samples
            squared_miss += (fit - truth) ** 2 / samples
            error += (fit - (truth + noise * fresh.standard_normal(POINTS))) ** 2
            if k < FITS_KEPT:
                kept.append(fit)
            advance()

    return BiasVariance(
        degrees,
        penalties,
        x,
        truth,
        fits=np.stack(kept, axis=2),
        mean_fit=truth + mean_miss,
        bias_squared=np.mean(mean_miss**2, axis=-1),
        variance=np.mean(squared_miss - 2 * miss * mean_miss + mean_miss**2, axis=-1).clip(min=0),
        noise=noise**2,
        error=error.mean(axis=-1) / samples,
    )
