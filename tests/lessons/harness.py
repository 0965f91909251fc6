"""Run a lesson in this process, and hold what it says to what it computes.

A lesson's tests go in `test_NN_topic.py`, where NN is the lesson's number:

    from tests.lessons.harness import load

    lesson = load("01")  # its cells run once, when a test first needs them

    def test_degree_15_overfits():
        model, validation = lesson["wiggly"], lesson["validation"]  # variables, after Run All
        lesson.says("a validation error of about <<80>>", model.error(validation.X, validation.y))

    def test_the_folded_answer():
        widget = lesson.widget("degree-slider")  # a new one, from the cell with this id
        widget.degree = 2
        lesson.says("Degree 2 underfits")
        assert widget.verdict == "underfitting"

`says` fails unless the phrase is in the lesson's text: its markdown as written, and its questions'
explanations. Each `<<number>>` in the phrase must be the next value, rounded as it is written, or within
`rel=` of it. `<<65%>>` takes 0.65. A phrase with no marks is only quoted, so assert its claim beside it.
`lesson.output(cell_id)` is what a cell printed and showed, with the titles and labels of its figure.

`test_every_lesson.py` adds these checks, for each lesson that has a test file:

- Every result-like number in the text is held. That is any number with a decimal point or a per cent sign,
  and any whole number above 10. It is held if it lies in a phrase that the test file passes to `says` as a
  string literal, or if a nearby code cell (the two before, or the one after) has it in its code or output.
- After Run All, the cells give the same outputs and plotted values in reverse and in a shuffled order.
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
from matplotlib.patches import Rectangle

from labutils import EXERCISES
from labutils.display.notation import read_number
from labutils.exercises.feedback import Feedback
from labutils.widgets.example import Example

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
NUMBER = re.compile(r"(?<![A-Za-z\d._^])\d+(?:(?:,|\{,\})\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?(?:\\?%)?")
MARKED = re.compile(r"<<(.+?)>>")
NOT_RESULTS = re.compile(
    r"```.*?```"  # code, which the exercises' tests run
    r"|\]\([^)]*\)"  # a link's target
    r"|[_^]\{[^{}]*\}|10(?=[\^⁻⁰¹²³⁴-⁹])"  # indices and powers
    r"|about \d+ minutes|CC BY \d\.\d|\b(?:19|20)\d\d(?=\))"  # a lesson's length, and credits
    r"|(?:[Ss]ections?|[Cc]hapters?|§) ?[\d.]+(?:(?:,| and| to) [\d.]+)*",  # further reading
    re.DOTALL,
)


@dataclass(frozen=True)
class Output:
    text: str
    plotted: list


class Lesson:
    def __init__(self, path):
        self.name = path.stem
        self.cells = nbformat.read(path, as_version=4).cells
        self.code = {cell.id: cell.source for cell in self.cells if cell.cell_type == "code"}
        self.test_files = sorted(Path(__file__).parent.glob(f"test_{self.name[:2]}_*.py"))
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
    def passages(self):
        """All that the learner reads, by the position of its cell. Explanations go with their question."""
        passages = {}
        for k, cell in enumerate(self.cells):
            if cell.cell_type == "markdown":
                passages[k] = cell.source
            elif "question" in self.cells[k - 1].metadata.get("tags", []):
                question = EXERCISES[re.search(r'check\("(\w+)"', cell.source)[1]]
                passages[k] = "\n".join(question.choices.values())
        return passages

    @property
    def text(self):
        return "\n\n".join(self.passages.values())

    def says(self, phrase, *values, rel=None):
        assert MARKED.sub(r"\1", phrase) in self.text, f"{self.name} does not say {phrase!r}"
        for written, value in zip(MARKED.findall(phrase), values, strict=True):
            assert rounds_to(value, written, rel), f"{phrase!r} has {written}, but the value is {value}"

    def loose_numbers(self):
        """Each result-like number that nothing holds, with the words around it."""
        phrases = [phrase for file in self.test_files for phrase in phrases_in(file.read_text("utf-8"))]
        loose = []
        for k, passage in self.passages.items():
            held = [match.span() for match in NOT_RESULTS.finditer(passage)]
            held += [match.span() for phrase in phrases for match in re.finditer(re.escape(phrase), passage)]
            nearby = self._numbers_near(k)
            for number in NUMBER.finditer(passage):
                is_quoted = any(start <= number.start() and number.end() <= end for start, end in held)
                if is_result_like(number[0]) and not is_quoted and value_of(number[0]) not in nearby:
                    context = passage[max(0, number.start() - 40) : number.end() + 20]
                    loose.append(f"{number[0]} in cell {self.cells[k].id}: {context!r}")
        return loose

    def _numbers_near(self, position):
        worked = [
            (k, cell.id)
            for k, cell in enumerate(self.cells)
            if cell.cell_type == "code" and "exercise" not in cell.metadata.get("tags", [])
        ]
        before = [cell_id for k, cell_id in worked if k < position]
        after = [cell_id for k, cell_id in worked if k > position]
        text = "\n".join(f"{self.code[each]}\n{self.output(each)}" for each in before[-2:] + after[:1])
        return {value_of(number) for number in NUMBER.findall(re.sub(r"(?<=\d)_(?=\d)", "", text))}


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
        values += [bar.get_bbox().get_points() for bar in ax.patches if isinstance(bar, Rectangle)]
    return [np.asarray(each, dtype=float) for each in values]


def phrases_in(source):
    """The phrases that a test file passes to `says`, without their marks."""
    return [
        MARKED.sub(r"\1", node.args[0].value)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).endswith("says")
        and isinstance(node.args[0], ast.Constant)
    ]


def digits_of(written):
    return written.replace("{,}", ",").rstrip("\\%")


def value_of(written):
    return read_number(digits_of(written)) / (100 if written.endswith("%") else 1)


def is_result_like(written):
    return "." in written or "%" in written or value_of(written) > 10


def rounds_to(value, written, rel=None):
    if rel is not None:
        return value == pytest.approx(value_of(written), rel=rel, abs=0)
    mantissa = re.match(r"[-−]?[\d,]+(?:\.(\d+))?(?![\d⁻⁰¹²³⁴-⁹])", digits_of(written))
    assert mantissa, f"Give rel= for {written}, which shows no last digit."
    scale = value_of(written) / read_number(mantissa[0]) if value_of(written) else 1
    last_digit = 10.0 ** -len(mantissa[1] or "") * (0.01 if written.endswith("%") else scale)
    return abs(value - value_of(written)) <= 0.500001 * last_digit
