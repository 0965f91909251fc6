"""Numbers and equations, as the widgets write them."""

from collections.abc import Sequence

from labutils.display.notation import short
from labutils.validation.inputs import Array, Kind

LONGEST_EQUATION = 6  # terms


def setting(degree: int, lambda_: float, has_slider: bool) -> str:
    """λ goes unmentioned while it is 0 and has no slider, since the lesson may not have taught it yet."""
    return f"degree {degree}, λ = {short(lambda_)}" if has_slider or lambda_ else f"degree {degree}"


def equation(coefficients: Array, terms: Sequence[str], kind: Kind) -> str:
    """The model in writing. `coefficients` starts with the constant, and `terms` name the rest."""

    def term(j: int) -> str:
        return f" {'−' if coefficients[j] < 0 else '+'} {short(abs(coefficients[j]))} {terms[j - 1]}"

    last = len(coefficients) - 1
    if last < LONGEST_EQUATION:
        body = "".join(term(j) for j in range(1, last + 1))
    else:
        body = "".join(term(j) for j in range(1, LONGEST_EQUATION - 2)) + " + …" + term(last)
    body = short(coefficients[0]) + body
    return f"f = {body}" if kind == "regression" else f"f = sigmoid({body})"
