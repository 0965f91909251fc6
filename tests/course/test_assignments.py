"""The nbgrader source notebooks, run as plain Python. tests/platforms has nbgrader itself mark them."""

import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from labutils import EXERCISES
from labutils.course.assignments import as_assignment
from labutils.course.cell_code import with_solution
from labutils.course.copying import main
from labutils.course.lessons import lesson_paths
from labutils.course.notebook_file import CourseError
from labutils.course.submission import HIDDEN
from labutils.exercises.grading import NoMarks
from tests.course.own_lesson import OWN_CELLS
from tests.course.submissions import essentials
from tools.classroom import SOLUTION

each_lesson = pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)


def converted(content, seed=1):
    notebook = nbformat.reads(as_assignment("lesson", content, seed).decode(), 4)
    nbformat.validate(notebook)
    return notebook.cells


def from_cells(*cells):
    return converted(nbformat.writes(new_notebook(cells=list(cells))).encode())


def marks(cells, body=None):
    """The points that each test earns. `body` replaces every solution."""
    namespace, earned = {}, []
    for cell in (cell for cell in cells if cell.cell_type == "code"):
        points = cell.metadata.get("nbgrader", {}).get("points")
        try:
            exec(SOLUTION.sub(body, essentials(cell)) if body else essentials(cell), namespace)
            earned += [points] if points else []
        except NoMarks:
            earned.append(0)
    return earned


@each_lesson
def test_the_solutions_earn_every_point_and_blanks_none(path):
    count = sum("exercise" in cell.metadata.get("tags", []) for cell in nbformat.read(path, 4).cells)
    for seed in range(2):
        cells = converted(path.read_bytes(), seed)
        assert [points > 0 for points in marks(cells)] == [True] * count
    assert marks(cells, "raise NotImplementedError()") == marks(cells, "...") == [0] * count
    assert not re.search("<summary>(Solution|Answer)", "".join(cell.source for cell in cells))


def test_the_seed_decides_the_hidden_cases_and_no_two_exercises_share_them(tmp_path):
    def seeds(folder, *options):
        main([str(tmp_path / folder), "--nbgrader", *options, "--from", str(lesson_paths()[0].parent)])
        text = "".join(path.read_text("utf-8") for path in sorted(tmp_path.glob(f"{folder}/source/*/*")))
        return re.findall(r"(?m)seed=(\d+),\\n    ### END", text)

    chosen = seeds("a", "--seed", "7")
    assert chosen == seeds("b", "--seed", "7")
    assert len({*chosen, *seeds("c", "--seed", "8"), *seeds("d"), *seeds("e")}) == 4 * len(EXERCISES)


def test_an_instructors_solution_does_not_replace_the_learners_function(monkeypatch):
    monkeypatch.setitem(EXERCISES, "accuracy", None)  # so that it is removed afterwards
    cells = from_cells(new_code_cell("import numpy as np"), *OWN_CELLS)
    assert marks(cells, "return np.mean((f >= 0.5) == y)") == [3, 0]
    assert marks(cells, 'return "b"') == [0, 1]


@pytest.mark.parametrize(
    ("sources", "words"),
    [
        (["def f(x):\n    ..."], "must end in check"),
        (["def f(:"], "Cannot grade cell 1"),
        (['check("variance", f)'], "define the function f"),
        (['def f(x): ...\ncheck("variance", f)'], "line of its own"),
        (["check(Question(right='a', a='.', b='.'), ...)"], "cell of its own"),
        (['def f(x):\n    ...\ncheck("variance", f)'] * 2, "sets variance twice"),
    ],
)
def test_a_cell_that_cannot_be_graded_is_explained(sources, words):
    with pytest.raises(CourseError, match=words):
        from_cells(*(new_code_cell(source, metadata={"tags": ["exercise"]}) for source in sources))


def test_scaffolding_is_kept_for_the_learner():
    stub = 'def f(x):\n    """Doubles."""\n    y = ...\n    return y'
    assert with_solution(stub, "f", "def f(x):\n    return 2 * x").split("\n")[2:] == [
        "    ### BEGIN SOLUTION",
        "    return 2 * x",
        "    ### END SOLUTION",
        "    y = ...",
        "    return y",
    ]


def test_a_written_answer_gets_a_cell_and_a_mark_scheme():
    task = new_markdown_cell("Why?", metadata={"tags": ["exercise", "5-points"]})
    cells = from_cells(
        task,
        new_markdown_cell("Because.", metadata={"tags": ["solution"]}),
        new_markdown_cell("How?", metadata=task.metadata),
    )
    answers = [cell.metadata.nbgrader for cell in cells if cell.source == "YOUR ANSWER HERE"]
    assert [(answer.grade_id, answer.points) for answer in answers] == [("written_1", 5), ("written_2", 5)]
    assert [HIDDEN.sub("", cell.source).count("Because") for cell in cells if "Because" in cell.source] == [0]


def test_an_own_notebook_of_any_name_comes_with_the_files_that_it_names(tmp_path):
    cells = [new_code_cell("import helpers\nload_csv('data/my flats.csv')"), *OWN_CELLS]
    nbformat.write(new_notebook(cells=cells), tmp_path / "hw3.ipynb")
    (tmp_path / "data").mkdir()
    for name in ("helpers.py", "data/my flats.csv", "answer key.csv"):
        (tmp_path / name).write_text(name)
    for given in (tmp_path, tmp_path / "hw3.ipynb"):
        course = tmp_path / f"course-{given.suffix}"
        main([str(course), "--nbgrader", "--from", str(given)])
        written = {path.name for path in (course / "source/hw3").rglob("*.*")}
        assert written == {"hw3.ipynb", "helpers.py", "my flats.csv"}
