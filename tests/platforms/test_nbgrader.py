"""A small class, marked by nbgrader itself. The lesson has an instructor's own exercise and question."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from benchmarks.grading import KINDS, LESSON
from labutils.course.copying import main
from labutils.course.lessons import lesson_paths
from tests.course.own_lesson import OWN_CELLS
from tests.course.submissions import as_from_the_site, made_untidy
from tools.classroom import Assignment

OWN_ANSWERS = {"accuracy": "return np.mean((f >= 0.5) == y)", "own_question": 'return "b"'}


def rewrite(path, change):
    notebook = nbformat.read(path, 4)
    notebook.cells = change(notebook.cells)
    path.write_text(json.dumps(notebook))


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
    skipping = assignment.submit("skipping", lambda name, right: None)
    rewrite(skipping, lambda cells: [cell.metadata.update(tags=["skip-execution"]) or cell for cell in cells])
    for seed in range(2):
        untidy = assignment.submit(f"untidy{seed}", OWN_ANSWERS.get)
        rewrite(untidy, lambda cells, seed=seed: made_untidy(cells, seed, changes=12))
    rewrite(assignment.submit("site", OWN_ANSWERS.get), lambda _: as_from_the_site(lesson.cells))
    assignment.nbgrader("autograde", LESSON)
    assignment.nbgrader("generate_feedback", LESSON)
    return assignment


def test_each_kind_of_submission_gets_its_marks(assignment):
    scores = assignment.scores()
    most = scores["right"][1]
    assert most >= 13
    expected = {kind: max(0, most - lost) for kind, (_, _, lost) in KINDS.items()}
    expected |= {"own": 0, "skipping": 0, "untidy0": most, "untidy1": most, "site": most - 4}
    assert {student: score for student, (score, _) in scores.items()} == expected


@pytest.mark.parametrize(
    ("student", "words"),
    [
        ("wrong", "penalty is missing"),
        ("borrowed", "Write the formula yourself"),
        ("blank", "not attempted yet"),
        ("crashing", "IndexError"),
        ("endless", "never end"),
        ("own", "This is a count"),
    ],
)
def test_the_feedback_names_the_mistake(assignment, student, words):
    assert words in assignment.path(f"feedback/{student}", ".html").read_text("utf-8")


@pytest.mark.parametrize("student", ["right", "endless", "site"])
def test_the_feedback_says_each_thing_once_and_hides_the_tests(assignment, student):
    page = assignment.path(f"feedback/{student}", ".html").read_text("utf-8")
    assert page.count("logistic_cost: passed") == 1
    assert not [words for words in ("after you submit", "Traceback", "Test cell", "seed=") if words in page]


def test_each_test_runs_once(assignment):
    cells = nbformat.read(assignment.path("autograded/right"), 4).cells
    tests = [cell.source for cell in cells if "grade(" in cell.source]
    assert len(tests) == len(set(tests)) > 0


def test_an_instructors_own_notebook_is_marked(tmp_path):
    cells = [
        new_code_cell(
            "import numpy as np\nrows = open('flats.csv').read()", metadata={"tags": ["demonstration"]}
        ),
        *OWN_CELLS,
        new_markdown_cell("## Why?", metadata={"tags": ["exercise"]}),
        new_markdown_cell("Names the variance.", metadata={"tags": ["solution"]}),
    ]
    nbformat.write(new_notebook(cells=cells), tmp_path / "hw3.ipynb")
    (tmp_path / "flats.csv").write_text("x,y")
    main([str(tmp_path / "course"), "--nbgrader", "--from", str(tmp_path)])
    own = Assignment(tmp_path / "course", "hw3")
    own.nbgrader("generate_assignment", "hw3")
    assert "Names the variance" not in own.path("release").read_text()
    path = own.submit("one", lambda name, right: "rows.split()\n    " + OWN_ANSWERS[name])
    path.write_text(path.read_text().replace("YOUR ANSWER HERE", "Since <script>x</script>."))
    own.nbgrader("autograde", "hw3")
    own.nbgrader("generate_feedback", "hw3")
    assert own.scores() == {"one": (4, 7)}
    assert "Names the variance" in own.path("autograded/one").read_text()
    page = own.path("feedback/one", ".html").read_text()
    assert "Since" in page
    assert "<script" not in page


def test_homework_is_marked_on_each_learners_own_hidden_rows(tmp_path):
    fit = "import labutils\npredictions = labutils.fit_polynomial(train.X, train.y, 2, {}).predict(new.X)"
    answers = {"sound": fit.format(30), "flattened": fit.format(3000), "plain": fit.format(0), "blank": None}
    (tmp_path / "ids.txt").write_text("\n".join(answers))
    (tmp_path / "homework_seed.txt").write_text("fixed for this test")
    main([str(tmp_path), "--nbgrader", "--learners", str(tmp_path / "ids.txt")])
    homework = Assignment(tmp_path, "homework_selection")
    homework.nbgrader("generate_assignment", homework.name)
    assert "Points | For" not in homework.path("release").read_text("utf-8")
    for student, code in answers.items():
        path = homework.submit(student, lambda name, right, code=code: code)
        (path.parent / "train.csv").write_text("a neighbour's, or spoilt")
    homework.nbgrader("autograde", homework.name)
    homework.nbgrader("generate_feedback", homework.name)
    scores = homework.scores()
    assert 0 < scores.pop("flattened")[0] < 10
    assert scores == {"sound": (10, 20), "plain": (0, 20), "blank": (0, 20)}
    assert "earns full marks" in homework.path("feedback/sound", ".html").read_text("utf-8")


def test_the_released_notebook_gives_nothing_away(assignment):
    cells = nbformat.read(assignment.path("release"), 4).cells
    tests = "".join(cell.source for cell in cells if cell.metadata.get("nbgrader", {}).get("grade"))
    assert "grade(" in tests
    assert "seed" not in tests
    for secret in ("SOLUTION", "<summary>Solution", "<summary>Answer", "Exercise(", "Question(", 'return "'):
        assert secret not in "".join(cell.source for cell in cells)
