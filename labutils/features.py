"""Polynomial features and feature scaling."""

import math
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from labutils.aliases import Array
from labutils.display.notation import short, superscript
from labutils.models import as_rows
from labutils.validation.inputs import as_count, as_floats, as_inputs
from labutils.validation.labels import NO_LABELS, Labels

MOST_TERMS = 2_000
MOST_ENTRIES = 100_000_000  # rows × terms: 800 MB
LARGEST_TERM = 1e308


def count_terms(inputs: int, degree: int) -> int:
    return math.comb(inputs + degree, degree) - 1


def require_room(rows: int, inputs: int, degree: int) -> None:
    if degree > MOST_TERMS or (degree > 1 and count_terms(inputs, degree) > MOST_TERMS):
        terms = f"{count_terms(inputs, degree):,}" if degree <= 30 else "too many"
        raise ValueError(
            f"A polynomial of degree {degree} in {inputs} input(s) has {terms} terms, and the limit is "
            f"{MOST_TERMS:,}. Lower the degree, or use fewer inputs."
        )
    if rows * count_terms(inputs, degree) > MOST_ENTRIES:
        raise ValueError(
            f"{rows:,} rows of {count_terms(inputs, degree):,} terms are more than the {MOST_ENTRIES:,} "
            "numbers that a polynomial may hold. Lower the degree, or use fewer inputs or rows."
        )


@lru_cache(maxsize=64)
def monomials(inputs: int, degree: int) -> tuple[tuple[int, ...], ...]:
    """Each term as the inputs that it multiplies, lowest degree first: (0, 0, 1) is x₁²x₂."""
    return tuple(
        term for power in range(1, degree + 1) for term in combinations_with_replacement(range(inputs), power)
    )


def term_names(names: tuple[str, ...], degree: int) -> list[str]:
    """The terms in writing, such as x², in the order of `polynomial_features`."""
    return [
        "".join(names[j] + (superscript(power) if power > 1 else "") for j, power in Counter(term).items())
        for term in monomials(len(names), degree)
    ]


def polynomial_features(x: ArrayLike, degree: int) -> Array:
    """A column for every product of 1 to `degree` inputs. For x of shape (m,): x, x², x³ and so on."""
    x, degree = as_inputs(x), as_count(degree, "degree")
    m, n = x.shape
    require_room(m, n, degree)
    if (largest := max(x.max(initial=1), -x.min(initial=0))) > LARGEST_TERM ** (1 / max(degree, 1)):
        raise ValueError(
            f"An input of size {short(largest)} is too large to raise to the power {degree}. "
            "Lower the degree, change the units, or keep nearer to the inputs that a model was fitted to."
        )
    terms = monomials(n, degree)
    position = {term: j for j, term in enumerate(terms)}
    columns = np.empty((m, len(terms)), order="F")
    columns[:, :n] = x[:, : len(terms)]
    for j, term in enumerate(terms[n:], start=n):
        columns[:, j] = columns[:, position[term[:-1]]] * columns[:, term[-1]]
    return columns


@dataclass(frozen=True, eq=False)
class Scaler:
    """Standardises columns with the mean and deviation that they had in the training rows."""

    mean: Array
    std: Array
    """Infinite for a constant column, which therefore scales to 0."""
    labels: Labels = field(default=NO_LABELS, repr=False)

    @classmethod
    def fit(cls, X: ArrayLike, negligible: float = 0) -> Self:
        """A column counts as constant if its deviation is round-off, or at most `negligible`."""
        labels, X = Labels.of(X), as_inputs(X, "X")
        shares = np.full(len(X), 1 / len(X))  # shares @ X is the mean, several times sooner than X.mean(0)
        with np.errstate(over="ignore", invalid="ignore"):
            deviations = X - (mean := shares @ X)
            deviations -= (round_off := shares @ deviations)
            mean, std = mean + round_off, np.sqrt(np.einsum("ij,ij->j", deviations, deviations) / len(X))
        if not np.isfinite(std).all():
            raise ValueError("These numbers are too large to square. Change their units or lower the degree.")
        constant = std <= np.maximum(negligible, 4 * np.finfo(float).eps * np.abs(mean))
        return cls(mean, np.where(constant, np.inf, std), labels)

    def transform(self, X: ArrayLike) -> Array:
        """(X − mean) / std, in the shape that X came in."""
        self.labels.require_same(X)
        scaled = as_rows(X, len(self.mean)) - self.mean
        scaled /= self.std
        return scaled.reshape(as_floats(X, "X").shape)


def standardise(X: ArrayLike) -> Array:
    """Give each column mean 0 and deviation 1. To treat new rows in the same way, keep a `Scaler`."""
    return Scaler.fit(X).transform(X)


@dataclass(frozen=True, eq=False)
class PolynomialBasis:
    """The recipe for a polynomial model's columns: standardise x, take its terms, standardise those."""

    degree: int
    input_scaler: Scaler
    term_scaler: Scaler

    @classmethod
    def fit(cls, x: Array, degree: int) -> tuple[Self, Array]:
        """The recipe for these training rows, and their columns."""
        input_scaler = Scaler.fit(x)
        scaled = input_scaler.transform(x)
        if degree == 1:  # a wide table's usual case: the terms are scaled already, but for round-off
            round_off = np.ones(len(x)) @ scaled / len(x)
            scaled -= round_off
            return cls(
                1, input_scaler, Scaler(round_off, np.where(input_scaler.std < np.inf, 1, np.inf))
            ), scaled
        terms = polynomial_features(scaled, degree)
        # The square of an input with two values is constant, but for the round-off of scaling that input.
        term_scaler = Scaler.fit(terms, negligible=1e-9)
        return cls(degree, input_scaler, term_scaler), term_scaler.transform(terms)

    def transform(self, x: ArrayLike) -> Array:
        return self.term_scaler.transform(polynomial_features(self.input_scaler.transform(x), self.degree))

    @cached_property
    def to_scaled_inputs(self) -> Array:
        """The matrix that takes (b, w) to the same polynomial's coefficients in standardised x."""
        matrix = np.diag(np.append(1, 1 / self.term_scaler.std))
        matrix[0, 1:] = -self.term_scaler.mean / self.term_scaler.std
        return matrix

    @cached_property
    def to_raw_units(self) -> Array:
        """The matrix that takes (b, w) to the same polynomial's coefficients in unscaled x."""
        inputs = self.input_scaler
        terms = ((), *monomials(len(inputs.mean), self.degree))
        powers = np.array(
            [np.bincount(np.array(term, dtype=int), minlength=len(inputs.mean)) for term in terms]
        )
        choose = np.array([[math.comb(p, k) for p in range(self.degree + 1)] for k in range(self.degree + 1)])
        expand = np.ones((len(terms), len(terms)))
        for power, mean, std in zip(powers.T, inputs.mean, inputs.std, strict=True):
            # The binomial theorem gives the share of xᵏ in ((x − mean)/std)ᵖ.
            k, p = power[:, None], power[None, :]
            expand *= choose[k, p].astype(float) * (-mean / std) ** np.maximum(p - k, 0) * (1 / std) ** k
        return expand @ self.to_scaled_inputs

    def up_to(self, degree: int) -> "PolynomialBasis":
        n = count_terms(len(self.input_scaler.mean), degree)
        return PolynomialBasis(
            degree, self.input_scaler, Scaler(self.term_scaler.mean[:n], self.term_scaler.std[:n])
        )
