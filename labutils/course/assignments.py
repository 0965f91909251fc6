"""Turn notebooks into the source notebooks of an nbgrader course, one assignment for each."""

import ast
import hashlib
import re
from pathlib import Path
from textwrap import dedent, indent
from typing import Any

import labutils
from labutils.course.cell_code import (
    defines_an_exercise,
    label_of,
    letter_function,
    split_check,
    with_solution,
)
from labutils.course.notebook_file import (
    Cell,
    CourseError,
    as_file,
    new_cell,
    parse_notebook,
    role,
    source,
    tags,
)
from labutils.course.solutions import FOLDED

EXERCISE_POINTS, QUESTION_POINTS, WRITTEN_POINTS = 3, 1, 3
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
RULES = (
    "**This notebook is marked.** The locked cell under each answer gives its points. Run it to try your "
    "answer; the marking adds inputs that you have not seen. Calling labutils' own function for the same "
    "formula earns nothing. Keep your code above the locked cell that tests it, and do not rename this file."
)
CONFIG = """\
# Written by overfitting-lab {version}. Mark with the same version.
from labutils.course.marking import configure

c = get_config()
# An answer whose test takes longer than this counts as never ending.
configure(c, seconds_for_a_test=10, seconds_for_another_cell=60)
"""


def course_files(notebooks: dict[str, bytes], seed: int) -> dict[str, bytes]:
    """The content of each file of the course, by its path in the course's folder."""
    files = {"nbgrader_config.py": CONFIG.format(version=labutils.__version__).encode()}
    for name, content in notebooks.items():
        files[f"source/{Path(name).stem}/{name}"] = as_assignment(name, content, seed)
    return files


def as_assignment(name: str, content: bytes, seed: int) -> bytes:
    notebook = parse_notebook(name, content)
    lesson: list[Cell] = notebook["cells"]
    cells: list[Cell] = []
    definitions: list[str] = []
    for k, cell in enumerate(lesson):
        if role(cell):  # made with nbgrader's own toolbar
            cells.append(cell)
        elif "exercise" in tags(cell) and cell["cell_type"] != "code":
            number = 1 + sum(role(each).get("grade_id", "").endswith("-scheme") for each in cells)
            cells += _written_cells(cell, f"written_{number}", _solution_in(lesson[k + 1 :]))
        elif "exercise" in tags(cell):
            try:
                cells += _tested_cells(cell, _solution_in(lesson[k + 1 :]), definitions, seed)
            except (SyntaxError, ValueError) as error:
                raise CourseError(f"Cannot grade cell {k + 1} of {name}: {error}.") from None
        elif cell["cell_type"] == "code" and defines_an_exercise(source(cell)):
            definitions.append(source(cell))
        elif not tags(cell) & FOLDED:
            cells.append(cell)

    ids = [role(cell).get("grade_id") for cell in cells if role(cell)]
    if repeated := [cell_id for cell_id in ids if ids.count(cell_id) > 1]:
        raise CourseError(f"{name} sets {repeated[0]} twice. Give each exercise its own name.")
    if any("exercise" in tags(cell) and cell["cell_type"] == "code" for cell in cells):
        cells.insert(1, new_cell("markdown", RULES))
    for k, cell in enumerate(cells):
        cell.setdefault("id", f"assignment-{k}")
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    metadata = {"kernelspec": KERNEL} | notebook["metadata"]
    return as_file(notebook | {"cells": cells, "metadata": metadata, "nbformat_minor": 5})


def _solution_in(following: list[Cell]) -> Cell:
    """The first solution before the next exercise, or an empty cell."""
    for cell in following:
        if "exercise" in tags(cell):
            break
        if "solution" in tags(cell):
            return cell
    return new_cell("code", "")


def _points(cell: Cell, usual: int) -> int:
    given = [int(match[1]) for tag in sorted(tags(cell)) if (match := re.fullmatch(r"(\d+)-points?", tag))]
    return given[0] if given else usual


def _written_cells(task: Cell, label: str, solution: Cell) -> list[Cell]:
    """The task, the cell for the learner's words, and a mark scheme that only the marker sees."""
    points = _points(task, WRITTEN_POINTS)
    scheme = f"=== BEGIN MARK SCHEME ===\n\n{source(solution)}\n\n=== END MARK SCHEME ==="
    return [
        task,
        _graded_cell("markdown", label, "YOUR ANSWER HERE", solution=True, grade=True, points=points),
        _graded_cell(
            "markdown", f"{label}-scheme", f"*Points: {points}, marked by hand.*\n\n{scheme}", locked=True
        ),
    ]


def _tested_cells(cell: Cell, solved: Cell, definitions: list[str], seed: int) -> list[Cell]:
    """The cell for the learner's answer, and the locked cell that tests it."""
    stub, exercise, given = split_check(source(cell))
    if defines_an_exercise(source(cell)):
        raise ValueError("define the Exercise or Question in a cell of its own, above this one")
    blocks = re.findall(r"(?s)```python\n(.*?)```", source(solved))
    solution = source(solved) if solved["cell_type"] == "code" else "\n".join(blocks)
    name = str(exercise.value) if isinstance(exercise, ast.Constant) else ast.unparse(exercise)
    own = any(re.search(rf"\b{re.escape(name)}\b", definition) for definition in definitions)
    known, label = None if own else labutils.EXERCISES.get(name), label_of(name)
    if isinstance(given, ast.Name):
        function, points = given.id, _points(cell, EXERCISE_POINTS)
    else:
        function, points = f"answer_{label}", _points(cell, QUESTION_POINTS)
        stub = letter_function(label, '"""Write return, and then your letter in quotes."""\n...')
        if isinstance(known, labutils.Question):
            solution = letter_function(label, f'return "{known.right}"')

    graded, hidden_seed = ast.unparse(exercise), _seed_for(name, seed)
    if own:
        # Inside a function, the instructor's names cannot replace the learner's.
        body = "\n".join([*definitions, f"grade({graded}, _answer, seed={hidden_seed})"])
        marking = f"def _mark(_answer):\n{indent(body, '    ')}\n\n\n_mark({function})"
        compile(marking, "the exercise's definition", "exec")
        call = f"# This answer's tests are hidden.\n{_hidden(marking)}"
    else:
        call = (
            "grade(\n" + indent(f"{graded},\n{function},\n{_hidden(f'seed={hidden_seed},')}", "    ") + "\n)"
        )
    test = f"# Points: {points}\nfrom labutils import grade\n\n{call}"
    answer = with_solution(stub, function, dedent(solution))
    return [
        _graded_cell("code", label, answer, "exercise", solution=True),
        # The tag lets Run All go on past an exercise that is not done yet.
        _graded_cell(
            "code", f"{label}-marks", test, "raises-exception", grade=True, locked=True, points=points
        ),
    ]


def _hidden(code: str) -> str:
    return f"### BEGIN HIDDEN TESTS\n{code}\n### END HIDDEN TESTS"


def _seed_for(name: str, seed: int) -> int:
    """A seed of its own for each exercise, so that one which leaks gives away no other."""
    return int.from_bytes(hashlib.sha256(f"{seed} {name}".encode()).digest()[:6])


def _graded_cell(cell_type: str, grade_id: str, text: str, *cell_tags: str, **role: Any) -> Cell:
    nbgrader = {"schema_version": 3, "grade_id": grade_id, "grade": False, "solution": False, "locked": False}
    cell = new_cell(cell_type, text, nbgrader=nbgrader | role, tags=list(cell_tags))
    return cell | {"id": f"graded-{grade_id}"}
