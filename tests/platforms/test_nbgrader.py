"""A small class, marked by nbgrader itself. The lesson has an instructor's own exercise and question."""

import nbformat
import pytest

from benchmarks.grading import KINDS, LESSON
from labutils.course.copying import main
from labutils.course.lessons import lesson_paths
from tests.course.own_lesson import OWN_CELLS
from tools.classroom import Assignment

OWN_ANSWERS = {"accuracy": "return np.mean((f >= 0.5) == y)", "own_question": 'return "b"'}


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    lessons, course = tmp_path_factory.mktemp("lessons"), tmp_path_factory.mktemp("course")
    lesson = nbformat.read(lesson_paths()[1], 4)
    lesson.cells += OWN_CELLS
    nbformat.write(lesson, lessons / f"{LESSON}.ipynb")
    main([str(course), "--nbgrader", "--seed", "5", "--from", str(lessons)])

    assignment = Assignment(course, LESSON)
    assignment.nbgrader("generate_assignment", LESSON)
    for kind, (_, answer, _) in KINDS.items():
        assignment.submit(kind, lambda name, right, answer=answer: answer(name, OWN_ANSWERS.get(name, right)))
    assignment.submit("own", lambda name, right: {"accuracy": "return np.sum((f >= 0.5) == y)"}.get(name))
    for tag in ("skip-execution", "demonstration"):
        path = assignment.submit(tag, lambda name, right: None)
        notebook = nbformat.read(path, 4)
        for cell in notebook.cells:
            cell.metadata.tags = [tag]
        nbformat.write(notebook, path)
    assignment.nbgrader("autograde", LESSON)
    assignment.nbgrader("generate_feedback", LESSON)
    return assignment


def test_each_kind_of_submission_gets_its_marks(assignment):
    scores = assignment.scores()
    most = scores["right"][1]
    assert most >= 13
    expected = {kind: max(0, most - lost) for kind, (_, _, lost) in KINDS.items()}
    expected |= {"own": 0, "skip-execution": 0, "demonstration": 0}
    assert {student: score for student, (score, _) in scores.items()} == expected


@pytest.mark.parametrize(
    ("student", "words"),
    [
        ("wrong", "penalty is missing"),
        ("borrowed", "Write the formula yourself"),
        ("blank", "not attempted yet"),
        ("crashing", "IndexError"),
        ("endless", "CellTimeoutError"),
        ("own", "This is a count"),
    ],
)
def test_the_feedback_names_the_mistake(assignment, student, words):
    assert words in assignment.path(f"feedback/{student}", ".html").read_text("utf-8")


def test_the_released_notebook_gives_nothing_away(assignment):
    cells = nbformat.read(assignment.path("release"), 4).cells
    tests = "".join(cell.source for cell in cells if cell.metadata.get("nbgrader", {}).get("grade"))
    assert "grade(" in tests
    assert "seed" not in tests
    for secret in ("SOLUTION", "<summary>Solution", "<summary>Answer", "Exercise(", "Question(", 'return "'):
        assert secret not in "".join(cell.source for cell in cells)
