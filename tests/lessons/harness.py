"""Run a lesson in this process, and hold what it says to what it computes.

A lesson's tests go in `test_NN_topic.py`, where NN is the lesson's number:

    from tests.lessons.harness import load

    lesson = load("01")  # its cells run once, when a test first needs them

    def test_degree_15_overfits():
        model, validation = lesson["wiggly"], lesson["validation"]  # variables, after Run All
        lesson.says("about <<80>>", model.error(validation.X, validation.y))

    def test_the_folded_answer():
        widget = lesson.widget("degree-slider")  # a new one, from the cell with this id
        widget.degree = 2
        assert widget.verdict == "underfitting"

`says` holds numbers in the lesson's text (its markdown, and its questions' explanations) to results. Each
`<<number>>` in the phrase must be the next value, rounded as it is written, or within `rel=` of it. `<<65%>>`
takes 0.65. Quote just enough words to find the number, so that the rest can be edited freely. For a claim
with no number, assert the claim and quote nothing.
`lesson.output(cell_id)` is what a cell printed and showed, with the titles and labels of its figure.
"""

import ast
import contextlib
import io
import re
import warnings
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import nbformat
import numpy as np
import pytest
from matplotlib.figure import Figure

from labutils import EXERCISES
from labutils.display.notation import read_number
from labutils.exercises.feedback import Feedback
from labutils.widgets.example import Example

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
MARKED = re.compile(r"<<(.+?)>>")


@dataclass(frozen=True)
class Output:
    text: str
    plotted: list


class Lesson:
    def __init__(self, path):
        self.name = path.stem
        self.cells = nbformat.read(path, as_version=4).cells
        self.code = {cell.id: cell.source for cell in self.cells if cell.cell_type == "code"}
        self._variables = {"__name__": "__main__"}
        self._warning_filters = None

    @cached_property
    def outputs(self):
        """The `Output` of each code cell in Run All, by id."""
        return {cell_id: self.run(cell_id) for cell_id in self.code}

    @property
    def variables(self):
        _ = self.outputs
        return self._variables

    def __getitem__(self, name):
        return self.variables[name]

    def output(self, cell_id):
        return self.outputs[cell_id].text

    def widget(self, cell_id):
        """The widget that a cell makes, made anew so that a test may change it."""
        variables = dict(self.variables)
        self.run(cell_id, variables)
        (made,) = [
            value
            for name, value in variables.items()
            if isinstance(value, Example) and value is not self.variables.get(name)
        ]
        return made

    def run(self, cell_id, variables=None):
        """Run one cell as a notebook would. A warning that the learner would see is an error."""
        variables = self._variables if variables is None else variables
        body = ast.parse(self.code[cell_id]).body
        last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None)
        where, printed = f"{self.name}, cell {cell_id}", io.StringIO()
        with warnings.catch_warnings(), contextlib.redirect_stdout(printed), contextlib.chdir(NOTEBOOKS):
            warnings.simplefilter("error", UserWarning)
            warnings.simplefilter("error", RuntimeWarning)
            warnings.filters[:] = self._warning_filters or warnings.filters
            exec(compile(ast.Module(body, []), where, "exec"), variables)
            shown = eval(compile(ast.fix_missing_locations(ast.Expression(last)), where, "eval"), variables)
            self._warning_filters = list(warnings.filters)
        if isinstance(shown, Figure):
            return Output(printed.getvalue() + words_in(shown), values_in(shown))
        is_silent = shown is None or isinstance(shown, Feedback | Example)
        return Output(printed.getvalue() + ("" if is_silent else repr(shown)), [])

    @cached_property
    def text(self):
        """All that the learner reads: the markdown, and the questions' explanations."""
        passages = []
        for k, cell in enumerate(self.cells):
            if cell.cell_type == "markdown":
                passages.append(cell.source)
            elif "question" in self.cells[k - 1].metadata.get("tags", []):
                passages += EXERCISES[re.search(r'check\("(\w+)"', cell.source)[1]].choices.values()
        return "\n\n".join(passages)

    def says(self, phrase, *values, rel=None):
        assert values, f"{phrase!r} holds no number. Assert its claim, and leave its words free."
        assert MARKED.sub(r"\1", phrase) in self.text, f"{self.name} does not say {phrase!r}"
        for written, value in zip(MARKED.findall(phrase), values, strict=True):
            assert rounds_to(value, written, rel), f"{phrase!r} has {written}, but the value is {value}"


@cache
def load(number):
    """The lesson whose file name starts with `number`, such as "01"."""
    (path,) = NOTEBOOKS.glob(f"{number}*.ipynb")
    return Lesson(path)


def all_lessons():
    return [load(path.stem[:2]) for path in sorted(NOTEBOOKS.glob("*.ipynb"))]


def words_in(figure):
    words = [text.get_text() for legend in figure.legends for text in legend.get_texts()]
    for ax in figure.axes:
        words += [ax.get_title(side) for side in ("left", "center", "right")]
        words += [ax.get_xlabel(), ax.get_ylabel(), *(text.get_text() for text in ax.texts)]
        words += ax.get_legend_handles_labels()[1]
    return "\n".join(filter(None, words))


def values_in(figure):
    """The figure's lines, dots and bars. Nothing is drawn, which would take far longer."""
    values = []
    for ax in figure.axes:
        values += [line.get_xydata() for line in ax.lines]
        values += [dots.get_offsets() for dots in ax.collections]
        values += [area.get_path().vertices for area in ax.patches]
    return [np.asarray(each, dtype=float) for each in values]


def digits_of(written):
    return written.replace("{,}", ",").rstrip("\\%")


def value_of(written):
    return read_number(digits_of(written)) / (100 if written.endswith("%") else 1)


def rounds_to(value, written, rel=None):
    if rel is not None:
        return value == pytest.approx(value_of(written), rel=rel, abs=0)
    mantissa = re.match(r"[-−]?[\d,]+(?:\.(\d+))?(?![\d⁻⁰¹²³⁴-⁹])", digits_of(written))
    assert mantissa, f"Give rel= for {written}, which shows no last digit."
    scale = value_of(written) / read_number(mantissa[0]) if value_of(written) else 1
    last_digit = 10.0 ** -len(mantissa[1] or "") * (0.01 if written.endswith("%") else scale)
    return abs(value - value_of(written)) <= 0.500001 * last_digit
