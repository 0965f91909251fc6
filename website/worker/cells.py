"""Run cells in one namespace, as a notebook does, and collect what each shows."""

import ast
import io
import linecache
import traceback
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NoReturn

from labutils.display.hook import set_display
from labutils.exercises.feedback import Feedback
from labutils.scene.plot import Plot
from labutils.widgets.example import Example
from labutils.widgets.hosts.encoding import encode_plot
from website.worker.files import as_download, listing
from website.worker.widget_code import WidgetCall

MOST_PRINTED = 20_000  # characters
ONLY_IN_JUPYTERLAB = {"sklearn": "scikit-learn"} | {
    name: name for name in ("pandas", "scipy", "matplotlib", "IPython", "ipywidgets")
}
CELL = "notebook cell "
"""How the file name of each run begins. A number follows, since a function outlives edits to its cell."""
_runs = count(1)


@dataclass
class Shown(io.TextIOBase):
    """A cell's outputs in order, and its widgets. It stands in for stdout too."""

    file_name: str
    outputs: list[dict[str, Any]] = field(default_factory=list)
    widgets: list[WidgetCall] = field(default_factory=list)
    printed: int = 0
    failed: bool = False
    last: object = None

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

    def display(self, value: object) -> None:
        self.last = value
        if isinstance(value, Feedback):
            verdict = {"name": value.name, "passed": value.passed}
            self.outputs.append({"type": "feedback", "html": value.as_html(), **verdict})
        elif isinstance(value, Plot):
            self.outputs.append({"type": "plot", "plot": encode_plot(value.scene)})
        else:
            self.write(f"{value!r}\n")

    def receive(self, value: object) -> None:
        """What labutils shows of its own accord."""
        if isinstance(value, Example):
            self.last = value
            self.widgets.append(WidgetCall(value.state, self.file_name))
        else:
            self.display(value)


class Notebook:
    def __init__(self) -> None:
        self.namespace: dict[str, Any] = {
            "__name__": "__main__",
            "input": _no_input,
            "display": self._display,
        }

    def run(self, source: str) -> Shown:
        shown = self._shown = Shown(name := f"{CELL}{next(_runs)}")
        linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name  # `check` quotes it
        before = listing()
        set_display(shown.receive)
        try:
            with redirect_stdout(shown), redirect_stderr(shown):
                value = self._evaluate(source, name)
                if value is not None and value is not shown.last:
                    shown.display(value)
            shown.outputs += [
                as_download(file) for file, mark in listing().items() if mark != before.get(file)
            ]
        except BaseException as error:  # even `exit()` must leave Python running
            shown.outputs.append({"type": "error", "text": _explain(error, name)})
            shown.failed = True
        finally:
            set_display(None)
        return shown

    def _evaluate(self, source: str, name: str) -> object:
        """The value of the last line, unless a semicolon hides it."""
        cell = ast.parse(source, name)
        last: ast.expr = ast.Constant(None)
        if cell.body and isinstance(statement := cell.body[-1], ast.Expr):
            line = source.encode().splitlines()[(statement.end_lineno or 0) - 1]
            if not line[statement.end_col_offset :].lstrip().startswith(b";"):
                last, cell.body = statement.value, cell.body[:-1]
        exec(compile(cell, name, "exec"), self.namespace)
        return eval(compile(ast.fix_missing_locations(ast.Expression(last)), name, "eval"), self.namespace)

    def _display(self, *values: object) -> None:
        for value in values:
            self._shown.display(value)


def _no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError("input() has no console to read from on this site. Write the value in the cell.")


def _explain(error: BaseException, cell: str) -> str:
    """The exception, under the lines of cells that it passed through last."""
    missing = str(error.name).split(".")[0] if isinstance(error, ModuleNotFoundError) else ""
    if library := ONLY_IN_JUPYTERLAB.get(missing):
        return f"This needs {library}, which runs only in JupyterLab."
    words = "".join(traceback.format_exception_only(error)).rstrip()
    if isinstance(error, SyntaxError) and (error.text or "").lstrip().startswith(("%", "!")):
        return f"your line {error.lineno}: a command that starts with % or ! runs only in JupyterLab."
    if isinstance(error, SyntaxError):
        return words.replace(f'  File "{cell}", line', "your line")
    steps = {
        step.filename == cell: step
        for step in traceback.extract_tb(error.__traceback__)
        if step.filename.startswith(CELL)
    }
    places = [
        f"{'your line' if here else f'another cell, in {step.name}, line'} {step.lineno}: {step.line}"
        for here, step in steps.items()
    ]
    return "\n".join([*places, words])
