"""Run a lesson natively, with the worker's own cell runner, for the outputs that its page opens with."""

import ast
import re
import shutil
import tempfile
from contextlib import chdir
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from labutils.course.notebook_file import Cell, CourseError, source, tags
from website.stored_frames import stored_frames
from website.worker.cells import ONLY_IN_JUPYTERLAB, Notebook

CHOICE = re.compile(r"^- \*\*([a-z])\.\*\* (.*(?:\n +\S.*)*)\n?", re.MULTILINE)
NEED_A_KERNEL = {"matplotlib", "IPython", "ipywidgets"}


@dataclass
class Result:
    """What a code cell gave."""

    outputs: list[dict[str, Any]] = field(default_factory=list)
    frames: list[str] = field(default_factory=list)
    """For each of its widgets."""
    choices: dict[str, tuple[str, dict[str, Any]]] = field(default_factory=dict)
    """For a question: by letter, the cell with that letter in it, and the feedback."""
    library: str = ""
    """One that the browser lacks, and that this cell or one above it imports."""


def run_lesson(name: str, cells: list[Cell], folder: Path | None = None) -> list[Result]:
    """One for each cell. They run in a copy of `folder`, since they may write files."""
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), threadpool_limits(1):
        if folder:
            shutil.copytree(folder, scratch, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True)
        notebook, results, missing = Notebook(), [], set[str]()
        for before, cell in zip([None, *cells], cells, strict=False):
            if cell["cell_type"] != "code":
                results.append(Result())
            elif before and "question" in tags(before):
                results.append(_marked(name, notebook, source(cell), source(before)))
            else:
                missing |= _missing_modules(source(cell))
                results.append(_run(name, notebook, cell, set() if "exercise" in tags(cell) else missing))
        return results


def browser_imports(code: str) -> list[str]:
    """The imports of a cell that the browser cannot run, less those that are the cause."""
    return [ast.unparse(node) for node in _imports(code) if not _modules(node) & ONLY_IN_JUPYTERLAB.keys()]


def _run(lesson: str, notebook: Notebook, cell: Cell, missing: set[str]) -> Result:
    library = ONLY_IN_JUPYTERLAB["sklearn" if "sklearn" in missing else min(missing)] if missing else ""
    if missing & NEED_A_KERNEL and cell.get("execution_count"):
        notebook.run("\n".join(browser_imports(source(cell))))
        return Result([_as_saved(output) for output in cell["outputs"]], library=library)
    shown = notebook.run(source(cell))
    if shown.failed and "raises-exception" not in tags(cell):
        raise CourseError(f"A cell of {lesson} fails:\n{source(cell)}\n\n{shown.outputs[-1]['text']}")
    outputs = [] if "exercise" in tags(cell) else shown.outputs
    return Result(outputs, [stored_frames(widget.state) for widget in shown.widgets], library=library)


def _marked(lesson: str, notebook: Notebook, code: str, question: str) -> Result:
    """Each choice is marked now, so that a tap need not wait for Python."""
    result = Result()
    for letter, _ in CHOICE.findall(question):
        answer = re.sub(r"(check\(.*), \.\.\.\)", rf'\1, "{letter}")', code)
        outputs = notebook.run(answer).outputs
        if answer == code or not outputs or outputs[-1]["type"] != "feedback":
            raise CourseError(f'In {lesson}, a question must end in check("name", ...): {code}')
        result.choices[letter] = answer, outputs[-1]
    return result


def _as_saved(output: dict[str, Any]) -> dict[str, Any]:
    data = {kind: "".join(content) for kind, content in output.get("data", {}).items()}
    text = "".join(output.get("text", "")) or data.get("text/plain", "")
    if "image/png" in data:
        return {"type": "picture", "content": data["image/png"], "text": text}
    return {"type": "text", "text": text}


def _missing_modules(code: str) -> set[str]:
    magics = {"IPython"} if re.search(r"^(%%?[a-z]|!)", code, re.MULTILINE) else set()
    return magics.union(*map(_modules, _imports(code))) & ONLY_IN_JUPYTERLAB.keys()


def _imports(code: str) -> list[ast.Import | ast.ImportFrom]:
    try:
        statements = ast.parse(re.sub(r"(?m)^[%!].*", "", code)).body
    except SyntaxError:
        return []
    return [node for node in statements if isinstance(node, ast.Import | ast.ImportFrom)]


def _modules(node: ast.Import | ast.ImportFrom) -> set[str]:
    names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module or ""]
    return {name.partition(".")[0] for name in names}
