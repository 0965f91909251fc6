"""Run one cell as a notebook would after the cells above it, and collect what it shows."""

import ast
import io
import linecache
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from typing import Any

from labutils.exercises.feedback import Feedback
from labutils.widgets.example import Example
from labutils.widgets.state import State
from website.worker.earlier import cell_name, needed_by

MOST_PRINTED = 20_000  # characters
ONLY_IN_JUPYTERLAB = {"sklearn": "scikit-learn"} | {name: name for name in ("pandas", "scipy", "matplotlib")}


@dataclass
class Shown(io.TextIOBase):
    """A cell's outputs in order, and its widgets. It stands in for stdout too."""

    outputs: list[dict[str, Any]] = field(default_factory=list)
    states: list[State] = field(default_factory=list)
    printed: int = 0

    def write(self, text: str) -> int:
        kept = text[: max(0, MOST_PRINTED - self.printed)]
        if self.printed <= MOST_PRINTED < self.printed + len(text):
            kept += "\n… and more, which is left out."
        self.printed += len(text)
        if kept and self.outputs and self.outputs[-1]["type"] == "text":
            self.outputs[-1]["text"] += kept
        elif kept:
            self.outputs.append({"type": "text", "text": kept})
        return len(text)

    def add_feedback(self, feedback: Feedback) -> None:
        self.outputs.append({"type": "feedback", "html": feedback.as_html(), "passed": feedback.passed})


def run_cell(source: str, earlier: Sequence[str]) -> Shown:
    """Each run has a namespace of its own, so nothing that one run breaks can spoil the next."""
    shown, namespace = Shown(), {"__name__": "__main__"}
    names = [cell_name(position) for position in range(len(earlier) + 1)]
    for name, cell in zip(names, [*earlier, source], strict=True):
        # `check` quotes lines from here.
        linecache.cache[name] = len(cell), None, cell.splitlines(keepends=True), name
    try:
        with _showing_in(Shown()):
            for statement in needed_by(source, earlier):
                exec(statement, namespace)
        with _showing_in(shown):
            _execute(source, names[-1], namespace)
    except BaseException as error:  # even `exit()` must leave Python running
        shown.outputs.append({"type": "error", "text": _explain(error, names)})
    return shown


def _execute(source: str, name: str, namespace: dict[str, Any]) -> None:
    cell = ast.parse(source, name)
    last: ast.expr = ast.Constant(None)
    if cell.body and isinstance(cell.body[-1], ast.Expr):
        last, cell.body = cell.body[-1].value, cell.body[:-1]
    exec(compile(cell, name, "exec"), namespace)
    value = eval(compile(ast.fix_missing_locations(ast.Expression(last)), name, "eval"), namespace)
    if not (value is None or isinstance(value, Feedback | Example)):  # those have shown themselves
        print(repr(value))


@contextmanager
def _showing_in(shown: Shown) -> Iterator[None]:
    """Outside IPython, feedback and widgets would only print themselves."""
    usual = Feedback.show, Example._show
    Feedback.show = lambda self: shown.add_feedback(self)  # type: ignore[method-assign]
    Example._show = lambda self: shown.states.append(self.state)  # type: ignore[method-assign]
    try:
        with redirect_stdout(shown), redirect_stderr(shown):
            yield
    finally:
        Feedback.show, Example._show = usual  # type: ignore[method-assign]


def _explain(error: BaseException, cells: list[str]) -> str:
    """The exception, under the last line of the lesson or of the learner's that it passed through."""
    missing = str(error.name).split(".")[0] if isinstance(error, ModuleNotFoundError) else ""
    if library := ONLY_IN_JUPYTERLAB.get(missing):
        return f"This needs {library}, which runs only in JupyterLab. So do labutils' plots."
    words = "".join(traceback.format_exception_only(error)).rstrip()
    if isinstance(error, SyntaxError):
        return words.replace(f'  File "{cells[-1]}", line', "your line")
    steps = [step for step in traceback.extract_tb(error.__traceback__) if step.filename in cells]
    if not steps:
        return words
    place = "your line" if steps[-1].filename == cells[-1] else "an earlier cell, line"
    return f"{place} {steps[-1].lineno}: {steps[-1].line}\n{words}"
