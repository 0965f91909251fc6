"""However a notebook is handed in, its answers get the marks that they deserve."""

from copy import deepcopy

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from labutils.course.assignments import as_assignment
from labutils.course.cell_code import STUB
from labutils.course.lessons import lesson_paths
from labutils.course.notebook_file import role
from labutils.course.submission import HIDDEN, needs_drawing, ready_to_mark
from tests.course.submissions import as_from_the_site, essentials, made_untidy

RIGHT = "def mean_squared_error(f, y):\n    return np.mean((f - y) ** 2)"
WRONG = RIGHT.replace("mean(", "sum(")


def assignment_of(cells):
    content = nbformat.writes(new_notebook(cells=cells)).encode()
    return nbformat.reads(as_assignment("lesson", content, seed=1).decode(), 4).cells


def tagged(source, tag="exercise"):
    return new_code_cell(source, metadata={"tags": [tag]})


ASSIGNMENT = assignment_of(
    [
        new_code_cell("import numpy as np\nshown = 1"),
        tagged('def mean_squared_error(f, y):\n    ...\n\ncheck("mean_squared_error", mean_squared_error)'),
        tagged(RIGHT, "solution"),
        tagged('check("more_examples", ...)'),
    ]
)
IMPORTS, _, ANSWER, TEST, *_ = ASSIGNMENT


def marks(submitted, assignment=ASSIGNMENT, code=lambda cell: cell["source"]):
    cells, namespace, earned = ready_to_mark(submitted, assignment), {}, {}
    assert sorted(role(cell)["grade_id"] for cell in cells if role(cell)) == sorted(
        role(cell)["grade_id"] for cell in assignment if role(cell)
    )
    nbformat.validate(new_notebook(cells=nbformat.from_dict(cells)))
    for cell in (cell for cell in cells if cell["cell_type"] == "code"):
        try:
            exec(code(cell), namespace)
            earned[role(cell).get("grade_id")] = role(cell).get("points", 0)
        except Exception:
            pass
    return sum(earned.values())


def written(cell, source):
    return deepcopy(cell) | {"source": source}


@pytest.mark.parametrize("seed", range(60))
def test_an_untidy_notebook_keeps_its_marks(seed):
    assert marks(made_untidy(ASSIGNMENT, seed, changes=1 + seed % 6)) == 4


BLANK = written(ANSWER, HIDDEN.sub("", ANSWER.source).replace("### ", STUB))


@pytest.mark.parametrize(
    ("cells", "points"),
    [
        ([written(ANSWER, f"print(shown)\n{RIGHT}"), TEST], 3),
        ([written(ANSWER, WRONG), TEST, written(ANSWER, RIGHT)], 3),
        ([written(ANSWER, RIGHT), written(ANSWER, WRONG), TEST], 0),
        ([written(ANSWER, RIGHT), BLANK, TEST], 3),
        ([TEST, written(ANSWER, RIGHT)], 3),
        ([BLANK, TEST, new_code_cell(RIGHT)], 3),
        ([written(ANSWER, RIGHT), TEST, new_code_cell(WRONG)], 3),
        ([written(ANSWER, RIGHT) | {"metadata": {}}, TEST | {"metadata": {}}], 3),
        ([written(TEST, f"{RIGHT}\n{TEST.source}")], 3),
        ([BLANK, written(TEST, "pass")], 0),
        ([TEST], 0),
        ([], 0),
    ],
)
def test_the_learners_own_latest_answer_is_marked(cells, points):
    assert marks([IMPORTS, *cells]) == points


def test_figures_are_drawn_only_for_a_person_or_for_matplotlib():
    by_hand = assignment_of([new_markdown_cell("Why?", metadata={"tags": ["exercise"]})])
    own_plot = [*ASSIGNMENT, new_code_cell("import matplotlib.pyplot as plt")]
    assert [needs_drawing(cells) for cells in (ASSIGNMENT, by_hand, own_plot)] == [False, True, True]


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_a_lesson_from_the_site_gets_the_marks_of_its_answers(path):
    lesson = nbformat.read(path, 4).cells
    assignment = assignment_of(lesson)
    most = sum(role(cell).get("points", 0) for cell in assignment)
    assert marks(as_from_the_site(lesson), assignment, essentials) == most
    assert marks(lesson, assignment, essentials) == 0
