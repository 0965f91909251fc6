"""What `overfit_example` writes about a fit."""

import math
from collections.abc import Sequence

import numpy as np

from labutils.aliases import Array, Kind, Penalty
from labutils.display.notation import counted, short
from labutils.features import term_names
from labutils.polynomial import PolynomialModel
from labutils.widgets.data_fit.scoring import Fit
from labutils.widgets.overfit.fits import FitTable

LONGEST_EQUATION = 6  # terms


def setting(degree: int, lambda_: float, has_slider: bool, penalty: Penalty) -> str:
    """λ goes unmentioned while it is 0 and has no slider, since the lesson may not have taught it yet."""
    name = "L1 λ" if penalty == "l1" else "λ"
    return f"degree {degree}, {name} = {short(lambda_)}" if has_slider or lambda_ else f"degree {degree}"


def equation(coefficients: Array, terms: Sequence[str], kind: Kind) -> str:
    """The model in writing. `coefficients` starts with the constant, and `terms` name the rest."""

    def term(j: int) -> str:
        return f" {'−' if coefficients[j] < 0 else '+'} {short(abs(coefficients[j]))} {terms[j - 1]}"

    written = [term(j) for j in range(1, len(coefficients)) if coefficients[j]]
    if len(written) >= LONGEST_EQUATION:
        written[LONGEST_EQUATION - 3 : -1] = [" + …"]
    body = short(coefficients[0]) + "".join(written)
    return f"f = {body}" if kind == "regression" else f"f = sigmoid({body})"


class Wording:
    def __init__(self, fits: FitTable, has_lambda: bool, weights_shown: bool) -> None:
        self._fits, self._has_lambda = fits, has_lambda
        mean, std = fits.grid.basis.input_scaler.mean, fits.grid.basis.input_scaler.std
        # Far from zero, as years are, three digits of each raw coefficient would not describe the curve.
        self._standardised = bool(np.any(np.abs(mean) > 5 * std))
        letter = "u" if self._standardised else "x"
        self._terms = term_names(
            (letter,) if len(mean) == 1 else (f"{letter}₁", f"{letter}₂"), fits.degrees[-1]
        )
        if not self._standardised:
            self._remark = " · before scaling" if weights_shown else ""
        elif len(mean) == 2:
            self._remark = ", where u₁ and u₂ are the standardised inputs"
        else:
            shift = short(abs(mean[0]), 3 + math.ceil(math.log10(abs(mean[0]) / std[0])))
            self._remark = f", where u = (x {'−' if mean[0] > 0 else '+'} {shift}) / {short(std[0])}"

    def text(self, fit: Fit[PolynomialModel], lambda_: float) -> dict[str, str]:
        fits, model = self._fits, fit.model
        held_out = (False, True) if fits.kind == "classification" else ()
        errors = fit.in_words(fits.negligible, [fits.accuracy(model, each) for each in held_out])
        where = setting(model.degree, lambda_, self._has_lambda, fits.penalty)
        to_shown_units = model.basis.to_scaled_inputs if self._standardised else model.basis.to_raw_units
        coefficients = to_shown_units @ np.append(model.b, model.w)
        return {
            "numbers": f"{errors} · {where}",
            "equation": equation(coefficients, self._terms, model.kind) + self._remark,
            "note": self._note(fit, lambda_),
        }

    def _note(self, fit: Fit[PolynomialModel], lambda_: float) -> str:
        weights, m = len(fit.model.w) + 1, len(self._fits.training.y)
        if not fit.model.converged:
            cure = (
                "Any λ above 0 gives one best boundary." if self._has_lambda else "More points may settle it."
            )
            if self._fits.accuracy(fit.model, held_out=False) < 1:
                return (
                    "No minimum: some training points can be split off by class without a mistake, "
                    f"so larger weights always fit those better. {cure}"
                )
            return (
                "No minimum: the training classes are separable, so larger weights always fit them better. "
                f"This is one separating boundary of many. {cure}"
            )
        if self._fits.penalty == "l1" and lambda_:
            zeros = np.sum(fit.model.w == 0)
            return f"The lasso has set {zeros} of {counted(weights - 1, 'weight')} to exactly 0."
        if weights > m:
            choice = (
                "The penalty chooses among them." if lambda_ else "This is the one with the smallest weights."
            )
            return (
                f"More weights ({weights}, with b) than training points ({m}), "
                f"so many fits match the points equally well. {choice}"
            )
        return ""
