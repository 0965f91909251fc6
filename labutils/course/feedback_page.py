"""What a learner's feedback page says: each answer, its points, and why."""

import html
import re
from dataclasses import dataclass, field

from labutils.course.notebook_file import Cell, role, source
from labutils.course.submission import HIDDEN

EXPLAINED_ABOVE = {"NoMarks", "KeyboardInterrupt"}  # by the feedback, and by the time limit's own error


@dataclass
class MarkedAnswer:
    title: str
    cell: Cell
    score: float = 0
    points: float = 0
    remarks: list[str] = field(default_factory=list)
    """As HTML."""


def marked_answers(cells: list[Cell]) -> list[MarkedAnswer]:
    """Each answer that carries points, under the heading above it, with what its tests found."""
    answers: list[MarkedAnswer] = []
    heading, failure = "", ""
    for cell in cells:
        marks = role(cell)
        if cell["cell_type"] == "markdown" and not marks.get("solution"):
            heading = [heading, *re.findall(r"(?m)^#{2,} +(.+)", source(cell))][-1]
        if marks.get("solution") or marks.get("task") or (marks.get("grade") and not answers):
            shown = cell | {"source": HIDDEN.sub("", source(cell))}
            answers.append(MarkedAnswer(heading.replace("$", "") or marks["grade_id"], shown))
            answers[-1].remarks += map(_paragraph, _errors(cell) if marks.get("solution") else [])
            heading = ""
        if "score" in marks:
            answer = answers[-1]
            answer.score, answer.points = answer.score + marks["score"], answer.points + marks["points"]
            answer.remarks += [] if marks.get("solution") else _findings(cell)
            if failure and marks["score"] < marks["points"] and "NameError" in "".join(answer.remarks):
                answer.remarks.append(_paragraph(f"The first of your cells to fail ended in {failure}"))
        if not marks:
            failure = failure or next(iter(_errors(cell)), "")
    return [answer for answer in answers if answer.points]


def _findings(test: Cell) -> list[str]:
    shown = [output["data"].get("text/html", "") for output in test.get("outputs", []) if "data" in output]
    return [*filter(None, shown), *map(_paragraph, _errors(test))]


def _errors(cell: Cell) -> list[str]:
    """Each error's last line. A traceback would bury it, and show the hidden tests."""
    errors = [output for output in cell.get("outputs", []) if output["output_type"] == "error"]
    return [
        error["evalue"] if error["ename"] == "CellTimeoutError" else f"{error['ename']}: {error['evalue']}"
        for error in errors
        if error["ename"] not in EXPLAINED_ABOVE
    ]


def _paragraph(text: str) -> str:
    return f'<p class="error">{html.escape(text.removesuffix(": "))}</p>'
