"""Text for a console whose encoding, such as Windows' cp1252, lacks the signs of mathematics."""

import re
import sys
import unicodedata

SPELLED = {"λ": "lambda", "α": "alpha", "ρ": "rho", "θ": "theta", "Σ": "sum", "√": "sqrt "}
SPELLED |= {"−": "-", "ⱼ": "_j", "ᵀ": ".T", "₀": "_0", "·": "*", "±": "+/-", "×": "x", "…": "..."}
SPELLED |= {"≤": "<=", "≥": ">=", "≈": "~", "∞": "inf"}
POWER_OR_SIGN = re.compile(r"(?P<power>[⁻⁰¹²³⁴-⁹]+)|[^\x00-\x7f]")


def printable(text: str) -> str:
    """The text, with whatever `print` could not encode spelled out."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"

    def spell(found: re.Match[str]) -> str:
        signs = found[0]
        if all(sign.encode(encoding, "ignore") for sign in signs):
            return signs
        plain = SPELLED.get(signs) or unicodedata.normalize("NFKC", signs).replace("−", "-")
        return ("^" if found["power"] else "") + plain.encode(encoding, "replace").decode(encoding)

    return POWER_OR_SIGN.sub(spell, text)
