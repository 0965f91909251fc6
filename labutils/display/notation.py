"""Numbers in writing. Every label, summary and message takes them from here, so that they agree."""

import math
import re


def superscript(number: int) -> str:
    return str(number).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def short(value: float, digits: int = 3) -> str:
    """At most `digits` significant digits, as in 0.25, 1800, 21,800, 10⁻⁶ or −3.2×10⁸."""
    mantissa, _, exponent = f"{value:.{digits - 1}e}".partition("e")
    rounded = float(f"{value:.{digits}g}")
    if not exponent or rounded == 0 or 0.001 <= abs(rounded) < 10 ** max(6, digits):
        text = f"{rounded:z{',' if abs(rounded) >= 10_000 else ''}.15g}"
    elif abs(float(mantissa)) == 1:
        text = f"{'-' if value < 0 else ''}10{superscript(int(exponent))}"
    else:
        text = f"{float(mantissa):.15g}×10{superscript(int(exponent))}"
    return text.replace("-", "−")


format_number = short  # its public name


def fixed(value: float, decimals: int = 2) -> str:
    return f"{value:z.{decimals}f}".replace("-", "−") if abs(value) < 1e4 else short(value)


def error_text(error: float, negligible: float = 0) -> str:
    """Three digits, trailing zeros included, or a bound where the digits would be round-off."""
    if error < negligible:
        return f"below {short(negligible, 1)}"
    return f"{error:#.3g}".rstrip(".") if 0.001 <= error < 999.5 else short(error)


def percent(share: float) -> str:
    """In whole percent. Only all is 100%, only none is 0%, and NaN stands for a share of nothing."""
    if 0 < share < 0.01 or 0.99 < share < 1:
        return "under 1%" if share < 0.5 else "over 99%"
    return "undefined" if math.isnan(share) else f"{share:.0%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def abridged(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def told_apart(first: float, second: float) -> tuple[str, str]:
    """Two different numbers, with enough digits to read differently."""
    digits = next((d for d in range(3, 15) if short(first, d) != short(second, d)), 15)
    return short(first, digits), short(second, digits)


def read_number(text: str) -> float:
    """A number as it is typed, or as `short` writes it."""
    plain = re.sub(r"(×|^|(?<=^−))10(?=[⁻⁰¹²³⁴-⁹])", lambda power: "e" if power[1] else "1e", text.strip())
    if re.fullmatch(r"[-−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", plain):
        plain = plain.replace(",", "")
    try:
        return float(plain.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹,", "--0123456789.")))
    except ValueError:
        raise ValueError(
            f"{abridged(text, 30)!r} is not a number. Type one such as 3, 0.5 or 1e-6."
        ) from None
