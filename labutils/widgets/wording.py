"""Numbers and equations, as the widgets write them."""

from collections.abc import Sequence

from labutils.features import superscript
from labutils.inputs import Array, Kind

LONGEST_EQUATION = 6  # terms


def short(value: float, digits: int = 3) -> str:
    """Such as 0.25, 1800, 10⁻⁶ or −3.2×10⁸."""
    mantissa, _, exponent = f"{float(f'{value:.{digits}g}'):z.{max(digits, 4)}g}".partition("e")
    if not exponent and 0 < abs(value) < 9.995e-4 and digits <= 4:
        mantissa, exponent = f"{float(f'{value:.{digits - 1}e}'.partition('e')[0]):g}", "-4"
    if exponent:
        power = f"10{superscript(int(exponent))}"
        mantissa = mantissa[:-1] + power if mantissa in ("1", "-1") else f"{mantissa}×{power}"
    return mantissa.replace("-", "−")


def abridged(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def fixed(value: float, decimals: int = 2) -> str:
    return f"{value:z.{decimals}f}".replace("-", "−") if abs(value) < 1e4 else short(value)


def error_text(error: float, negligible: float = 0) -> str:
    """Three digits, or a bound where the digits would be round-off."""
    if error < negligible:
        return f"below {short(negligible, 1)}"
    return f"{error:#.3g}".rstrip(".") if 0.001 <= error < 999.5 else short(error)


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
