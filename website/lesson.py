"""An executed notebook, as the blocks that templates/lesson.html sets on a page."""

import base64
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup
from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from PIL import Image

from labutils.course.notebook_file import CourseError, tags
from website import markup
from website.kernel_outputs import FRAMES, PHONE_PNG
from website.worker.cells import ONLY_IN_JUPYTERLAB, run_cell
from website.worker.earlier import needed_by

CHECK = re.compile(r"""^check\(\s*["'](\w+)["']""", re.MULTILINE)
CHOICE = re.compile(r"^- \*\*([a-z])\.\*\* (.*(?:\n +\S.*)*)\n?", re.MULTILINE)
HOW_TO_TYPE = re.compile(r"Replace the `\.\.\.`[^.]*\.")  # on the page, a choice is a button


@dataclass(frozen=True)
class Picture:
    png: bytes

    @property
    def size(self) -> tuple[int, int]:
        return Image.open(io.BytesIO(self.png)).size


@dataclass(frozen=True)
class Choice:
    letter: str
    text: Markup
    code: str
    """The question's cell, with this choice filled in."""
    feedback: dict[str, Any]


@dataclass(frozen=True)
class Block:
    """`kind` is "prose", "code", "widget", "exercise" or "question"."""

    kind: str
    html: Markup
    cell: NotebookNode
    position: int = 0
    """Among the lesson's code cells."""
    outputs: list[dict[str, Any]] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    library: str = ""
    """One that the cell needs, and that the browser lacks."""

    @property
    def name(self) -> str:
        """What the learner's work is stored under. An exercise's name outlasts a rewriting of its lesson."""
        checked = CHECK.search(self.cell.source) if self.kind in ("exercise", "question") else None
        return checked[1] if checked else self.cell.id

    @property
    def only_imports(self) -> bool:
        unindented = re.findall(r"^[^\s)#].*", self.cell.source, re.MULTILINE)
        return self.kind == "code" and all(line.startswith(("import ", "from ")) for line in unindented)

    @property
    def needs_jupyterlab(self) -> bool:
        return "jupyterlab" in tags(self.cell)


class Lesson:
    def __init__(self, name: str, notebook: NotebookNode) -> None:
        opening = notebook.cells[0].source.split("\n\n")
        if len(opening) < 3:
            raise CourseError(f"The first cell of {name} must hold three paragraphs: title, length and goal.")
        self.name, self.title, self.length = name, opening[0].lstrip("# "), opening[1].strip("*")
        self.goal = markup.prose(opening[2])
        self.code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        self.blocks = list(self._blocks(notebook.cells))
        self.tasks = [block.name for block in self.blocks if block.kind in ("exercise", "question")]
        self.frames = [out["frames"] for block in self.blocks for out in block.outputs if "frames" in out]

    def _blocks(self, cells: list[NotebookNode]) -> Iterator[Block]:
        position = 0
        for before, cell in zip([None, *cells], cells, strict=False):
            if cell.cell_type == "markdown" and "question" not in tags(cell):
                yield Block("prose", markup.prose(cell.source), cell)
            elif cell.cell_type == "code":
                if before and "question" in tags(before):
                    yield self._question(before.source, cell, position)
                elif "exercise" in tags(cell):
                    yield Block("exercise", markup.code(cell.source), cell, position)
                else:
                    outputs = [_shown(output) for output in cell.outputs]
                    kind = "widget" if any("frames" in output for output in outputs) else "code"
                    library = _missing_library(cell.source, self.code[:position])
                    yield Block(kind, markup.code(cell.source), cell, position, outputs, library=library)
                position += 1

    def _question(self, text: str, cell: NotebookNode, position: int) -> Block:
        """Each choice is marked now, so that a tap need not wait for Python."""
        choices = []
        for letter, words in CHOICE.findall(text):
            code = re.sub(r"(check\(.*), \.\.\.\)", rf'\1, "{letter}")', cell.source)
            feedback = run_cell(code, self.code[:position]).outputs[-1]
            if code == cell.source or feedback["type"] != "feedback":
                raise CourseError(f'In {self.name}, a question must end in check("name", ...): {cell.source}')
            choices.append(Choice(letter, markup.prose(words), code, feedback))
        return Block(
            "question",
            markup.prose(HOW_TO_TYPE.sub("", CHOICE.sub("", text))),
            cell,
            position,
            choices=choices,
        )


def _missing_library(source: str, earlier: list[str]) -> str:
    modules = {name.split(".")[0] for statement in needed_by(source, earlier) for name in statement.co_names}
    return next((name for module, name in ONLY_IN_JUPYTERLAB.items() if module in modules), "")


def _shown(output: NotebookNode) -> dict[str, Any]:
    data = output.get("data", {})
    if FRAMES in data:
        return {"frames": data[FRAMES]}
    if "image/png" in data:
        wide = Picture(base64.b64decode(data["image/png"]))
        phone = Picture(base64.b64decode(data[PHONE_PNG])) if PHONE_PNG in data else None
        about = output.metadata.get("image/png", {})
        width = about.get("width", wide.size[0])
        return {"picture": wide, "phone": phone, "width": width, "alt": about.get("alt", "A plot")}
    # Other libraries' HTML brings styles and scripts of its own, so only a table is taken as HTML.
    if table := re.search(r'<table[^>]*class="dataframe">.*</table>', data.get("text/html", ""), re.DOTALL):
        return {"table": Markup(table[0])}
    return {"text": strip_ansi(output.get("text") or data.get("text/plain", "")).rstrip()}
