"""A notebook and what its cells gave, as the blocks that templates/lesson.html sets on a page."""

import re
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from labutils.course.notebook_file import Cell, CourseError, source, tags
from website import markup
from website.execute import CHOICE, Result, browser_imports
from website.runtime import fingerprint

CHECK = re.compile(r"""^check\(\s*["'](\w+)["']""", re.MULTILINE)
HOW_TO_TYPE = re.compile(r"Replace the `\.\.\.`[^.]*\.")  # on the page, a choice is a button


@dataclass
class Block:
    """`kind` is "prose", "code", "exercise", "question", or "fixed" for code that the browser cannot run."""

    kind: str
    cell: Cell
    result: Result
    question: str = ""
    name: str = ""
    """What the learner's work is stored under."""

    @property
    def html(self) -> Markup:
        if self.kind == "question":
            return markup.prose(HOW_TO_TYPE.sub("", CHOICE.sub("", self.question)))
        return (markup.prose if self.kind == "prose" else markup.code)(source(self.cell))

    @property
    def choices(self) -> dict[str, Markup]:
        return {letter: markup.prose(words) for letter, words in CHOICE.findall(self.question)}

    @property
    def only_imports(self) -> bool:
        lines = re.findall(r"^[^\s)#].*", source(self.cell), re.MULTILINE)
        return (
            self.kind == "code"
            and bool(lines)
            and all(line.startswith(("import ", "from ")) for line in lines)
        )

    @property
    def needs_jupyterlab(self) -> bool:
        return self.kind == "prose" and "jupyterlab" in tags(self.cell)


class Lesson:
    def __init__(self, name: str, cells: list[Cell], results: list[Result]) -> None:
        opening = source(cells[0]).split("\n\n")
        if len(opening) < 3:
            raise CourseError(f"The first cell of {name} must hold three paragraphs: title, length and goal.")
        self.name, self.title, self.length = name, opening[0].lstrip("# "), opening[1].strip("*")
        self.goal = markup.prose(opening[2])
        self.blocks = [
            Block(kind, cell, result, source(before) if kind == "question" else "")
            for before, cell, result in zip([cells[0], *cells], cells, results, strict=False)
            if (kind := _kind(cell, result))
        ]
        self.code = [block for block in self.blocks if block.kind != "prose"]
        _give_names(self.code)
        self.tasks = [block.name for block in self.code if block.kind in ("exercise", "question")]
        self.fixed = [block for block in self.code if block.kind == "fixed"]

    def for_script(self) -> dict[str, Any]:
        """A `LessonData`, as in scripts/types.d.ts."""
        imports = [line for block in self.fixed for line in browser_imports(source(block.cell))]
        cells = [
            {"name": block.name, "id": block.cell.get("id"), "kind": block.kind, "code": source(block.cell)}
            | {"outputs": block.result.outputs, "choices": list(block.result.choices.values())}
            for block in self.code
        ]
        return {"name": self.name, "imports": "\n".join(imports), "cells": cells}


def _kind(cell: Cell, result: Result) -> str:
    """Empty for a cell that has no block of its own."""
    if cell["cell_type"] != "code":
        return "prose" if cell["cell_type"] == "markdown" and "question" not in tags(cell) else ""
    if result.choices:
        return "question"
    return "exercise" if "exercise" in tags(cell) else "fixed" if result.library else "code"


def _give_names(blocks: list[Block]) -> None:
    """An exercise goes by its own name, which outlasts a rewriting of its lesson, and other cells by id."""
    taken: set[str] = set()
    for block in sorted(blocks, key=lambda block: block.kind in ("code", "fixed")):
        checked = CHECK.search(source(block.cell)) if block.kind in ("exercise", "question") else None
        block.name = (
            checked[1] if checked else block.cell.get("id") or fingerprint(source(block.cell).encode())
        )
        while block.name in taken:
            block.name += "+"
        taken.add(block.name)
