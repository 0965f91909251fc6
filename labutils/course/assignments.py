"""Turn lessons into the source notebooks of an nbgrader course, one assignment for each."""

import ast
import hashlib
import re
from pathlib import Path
from textwrap import dedent, indent
from typing import Any

import labutils
from labutils.course.cell_code import (
    cells_that_only_show,
    defines_an_exercise,
    globals_read,
    split_check,
    with_solution,
)
from labutils.course.notebook_file import Cell, CourseError, as_file, parse_notebook, source, tags
from labutils.course.solutions import FOLDED

EXERCISE_POINTS, QUESTION_POINTS = 3, 1
RULES = (
    f"**This lesson is marked.** An exercise is worth {EXERCISE_POINTS} points, and a question "
    f"{QUESTION_POINTS}. The locked cell under each lets you try your answer, and the marking adds inputs "
    "that you have not seen. Calling labutils' own function for the same formula earns nothing. "
    "Keep your code in the answer cells, or in new cells above them, and do not rename this file."
)
CONFIG = """\
from nbconvert.preprocessors import TagRemovePreprocessor


class DropDemonstrations(TagRemovePreprocessor):
    \"""Marking does not need the lesson's plots and widgets, which take most of its time.\"""


c = get_config()
c.DropDemonstrations.enabled = True
c.DropDemonstrations.remove_cell_tags = {{"demonstration"}}
c.Autograde.sanitize_preprocessors.prepend([DropDemonstrations])

c.ClearSolutions.code_stub = {{"python": "...  # your code here"}}
c.Execute.timeout = 10  # seconds for a cell, after which an answer counts as never ending
# nbgrader gives full marks to a test cell that is skipped, so learners must not know the tag for that.
c.Execute.skip_cells_with_tag = "skip-{secret}"
"""


def course_files(lessons: dict[str, bytes], seed: int) -> dict[str, bytes]:
    """The content of each file of the course, by its path in the course's folder."""
    files = {"nbgrader_config.py": CONFIG.format(secret=_seed_for("skip", seed)).encode()}
    for name, content in lessons.items():
        files[f"source/{Path(name).stem}/{name}"] = as_assignment(name, content, seed)
    return files


def as_assignment(name: str, content: bytes, seed: int) -> bytes:
    notebook = parse_notebook(name, content)
    lesson: list[Cell] = notebook["cells"]
    cells: list[Cell] = []
    definitions: list[str] = []
    for k, cell in enumerate(lesson):
        if "exercise" in tags(cell):
            try:
                cells += _graded_cells(cell, _solution_in(lesson[k + 1 :]), definitions, seed)
            except (SyntaxError, ValueError) as error:
                raise CourseError(f"Cannot grade cell {k + 1} of {name}: {error}.") from None
        elif cell["cell_type"] == "code" and defines_an_exercise(source(cell)):
            definitions.append(source(cell))
        elif not tags(cell) & FOLDED:
            cells.append(cell)

    ids = [cell["metadata"]["nbgrader"]["grade_id"] for cell in cells if "nbgrader" in cell["metadata"]]
    if repeated := [cell_id for cell_id in ids if ids.count(cell_id) > 1]:
        raise CourseError(f"{name} sets {repeated[0]} twice. Give each exercise its own name.")
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    for cell in code:
        cell.update(outputs=[], execution_count=None)
    end = max((k + 1 for k, cell in enumerate(code) if "nbgrader" in cell["metadata"]), default=0)
    for cell in cells_that_only_show(code[:end]) + code[end:]:
        cell["metadata"]["tags"] = [*sorted(tags(cell)), "demonstration"]
    cells.insert(1, {"cell_type": "markdown", "id": "how-it-is-marked", "metadata": {}, "source": RULES})
    return as_file(notebook | {"cells": cells})


def _solution_in(following: list[Cell]) -> str:
    """The code of the first solution before the next exercise, if there is one."""
    for cell in following:
        if "exercise" in tags(cell):
            break
        if "solution" in tags(cell):
            blocks = re.findall(r"(?s)```python\n(.*?)```", source(cell))
            return source(cell) if cell["cell_type"] == "code" else "\n".join(blocks)
    return ""


def _graded_cells(cell: Cell, solution: str, definitions: list[str], seed: int) -> list[Cell]:
    """The cell for the learner's answer, and the locked cell that tests it."""
    stub, exercise, given = split_check(source(cell))
    if defines_an_exercise(source(cell)):
        raise ValueError("define the Exercise or Question in a cell of its own, above this one")
    name = str(exercise.value) if isinstance(exercise, ast.Constant) else ast.unparse(exercise)
    own = any(re.search(rf"\b{re.escape(name)}\b", definition) for definition in definitions)
    known, options = None if own else labutils.EXERCISES.get(name), ""
    label = re.sub(r"\W", "_", name, flags=re.ASCII)
    if isinstance(given, ast.Name):
        function, points = given.id, EXERCISE_POINTS
        if may_call := sorted(globals_read(solution) & set(dir(labutils))):
            options = f", may_call={may_call}"
    else:
        function, points = f"answer_{label}", QUESTION_POINTS
        stub = f'def {function}():\n    """Write return, and then your letter in quotes."""\n    ...'
        if isinstance(known, labutils.Question):
            solution = f'def {function}():\n    return "{known.right}"'

    graded, hidden_seed = ast.unparse(exercise), _seed_for(name, seed)
    if own:
        # Inside a function, the instructor's names cannot replace the learner's.
        body = "\n".join([*definitions, f"grade({graded}, _answer, seed={hidden_seed}{options})"])
        trial = "# This answer is tested after you submit."
        hidden = f"def _mark(_answer):\n{indent(body, '    ')}\n\n\n_mark({function})"
        compile(hidden, "the exercise's definition", "exec")
    else:
        trial = f"grade({graded}, {function}{options})"
        hidden = f"grade({graded}, {function}, seed={hidden_seed}{options})"
    test = f"from labutils import grade\n\n{trial}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
    return [
        _code_cell(label, with_solution(stub, function, dedent(solution)), "exercise", solution=True),
        # The tag lets Run All go on past an exercise that is not done yet.
        _code_cell(f"{label}-marks", test, "raises-exception", grade=True, locked=True, points=points),
    ]


def _seed_for(name: str, seed: int) -> int:
    """nbgrader's feedback shows the hidden tests, so one exercise's seed must not give away another's."""
    return int.from_bytes(hashlib.sha256(f"{seed} {name}".encode()).digest()[:6])


def _code_cell(grade_id: str, code: str, tag: str, **role: Any) -> Cell:
    nbgrader = {"schema_version": 3, "grade_id": grade_id, "grade": False, "solution": False, "locked": False}
    metadata = {"nbgrader": nbgrader | role, "tags": [tag]}
    return {"cell_type": "code", "id": f"graded-{grade_id}", "metadata": metadata, "source": code}
