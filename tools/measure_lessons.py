"""How long each lesson is, and how soon it puts a widget in the learner's hands.

    python -m tools.measure_lessons [NOTEBOOK ...]

The main path runs to the end of the recap. A word is whatever stands between spaces in a markdown cell, so
formulas and folded hints and solutions count. A task is a numbered item in a cell next to a widget's.
The minutes are an estimate from `MINUTES_FOR`: no learner has been timed.
"""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode

MINUTES_FOR = {"words": 1 / 120, "code_cells": 0.75, "exercises": 5, "questions": 1.5, "tasks": 1}
TASK = re.compile(r"(?m)^\d+\. .+")


@dataclass(frozen=True)
class Measure:
    opening_words: int | None  # until there is both a widget and a task; None if there never is
    words: int
    code_cells: int  # those that are only read and run
    exercises: int
    questions: int
    tasks: int

    @property
    def minutes(self) -> float:
        return float(sum(getattr(self, part) * each for part, each in MINUTES_FOR.items()))


def measure(cells: list[NotebookNode]) -> Measure:
    recap = next(k for k, cell in enumerate(cells) if re.search(r"(?m)^## Recap", cell.source))
    path = cells[: recap + 1]
    widgets = [k for k, cell in enumerate(path) if is_widget(cell)]
    tasks = [
        (k, task)
        for k, cell in enumerate(path)
        if {k - 1, k + 1} & set(widgets) and cell.cell_type == "markdown" and "answer" not in tags(cell)
        for task in TASK.finditer(cell.source)
    ]
    opening_words = None
    if tasks:
        k, task = tasks[0]
        opening_words = max(
            words(path[: widgets[0]]), words(path[:k]) + len(task.string[: task.end()].split())
        )
    replies = sum("exercise" in tags(cell) for cell in path)  # a question's reply has this tag too
    questions = sum("question" in tags(cell) for cell in path)
    code_cells = sum(cell.cell_type == "code" for cell in path) - replies
    return Measure(opening_words, words(path), code_cells, replies - questions, questions, len(tasks))


def is_widget(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and bool(re.search(r"\w_example\(", cell.source))


def tags(cell: NotebookNode) -> list[str]:
    return list(cell.metadata.get("tags", []))


def words(cells: list[NotebookNode]) -> int:
    return sum(len(cell.source.split()) for cell in cells if cell.cell_type == "markdown")


def print_table(paths: list[Path]) -> None:
    print(
        "| Lesson | Words to the first task | Words | Code cells | Exercises | Questions | Tasks | Minutes |"
    )
    print("|---" * 8 + "|")
    for path in paths:
        found = measure(nbformat.read(path, as_version=4).cells)
        print("|", " | ".join(map(str, [path.stem, *vars(found).values(), round(found.minutes)])), "|")


if __name__ == "__main__":
    print_table([Path(name) for name in sys.argv[1:]] or sorted(Path("notebooks").glob("*.ipynb")))
