"""A lesson's markdown and code as HTML."""

import re

from latex2mathml.converter import convert as to_mathml
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.", re.DOTALL)
NESTING = dict.fromkeys(["{", "(", "[", r"\left", r"\begin"], 1) | dict.fromkeys(
    ["}", ")", "]", r"\right", r"\end"], -1
)


class Renderer(IPythonRenderer):
    """Formulas become MathML, which needs no script, and links to notebooks become links to pages."""

    def inline_math(self, body: str) -> str:
        return _mathml(body)

    def block_math(self, body: str) -> str:
        side_by_side = [piece.removeprefix(r"\qquad") for piece in split_before(body, {r"\qquad"})]
        parts = "".join(_equation(piece) for piece in side_by_side if piece.strip())
        return f'<span class="wide"><span class="formula">{parts}</span></span>'

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, re.sub(r"^(\w+)\.ipynb", r"\1.html", url), title)


def prose(markdown: str) -> Markup:
    page = MarkdownWithMath(renderer=Renderer(escape=False, exclude_anchor_links=True)).render(markdown)
    return Markup(page.replace("<table>", '<div class="wide"><table>').replace("</table>", "</table></div>"))


def code(source: str) -> Markup:
    return Markup(highlight(source, PythonLexer(), HtmlFormatter()))


def split_before(latex: str, signs: set[str]) -> list[str]:
    """The formula in pieces, cut before each of these signs that is outside all brackets."""
    pieces, depth = [""], 0
    for token in TOKEN.findall(latex):
        if depth == 0 and token in signs and not pieces[-1].endswith(("^", "_")):
            pieces.append("")
        depth += NESTING.get(token, 0)
        pieces[-1] += token
    return pieces


def _equation(latex: str) -> str:
    """MathML never wraps, so a long equation is set as several, between which a narrow page can."""
    first, *rest = split_before(latex, {"=", "+"})
    pieces = [first, *("{}" + piece for piece in rest)]  # {} keeps a sign's spacing
    return f"<span>{''.join(map(_displayed, filter(str.strip, pieces)))}</span>"


def _mathml(latex: str, display: str = "inline") -> str:
    latex = re.sub(
        r"\\log (?=\w)", r"\\log\\,", re.sub(r"(?<=[\w)}]) ?\\log\b", r"\\,\\log", latex)
    )  # not ylogf
    return to_mathml(
        latex.replace("{,}", r"\text{,}"), display=display
    )  # as in 1{,}000, with no space after it


def _displayed(latex: str) -> str:
    latex = latex.replace(r"\sum_", r"\sum\limits_")  # or a brace under a sum moves its limits aside
    # Chromium cuts a long brace short, so the stylesheet draws them, in the room that this space keeps.
    brace = '<mspace class="brace" height="0.5em" />'
    return re.sub(r"<mo[^>]*>&#x0?23DF;</mo>", brace, _mathml(latex, "block"))
