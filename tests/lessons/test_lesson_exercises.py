"""Every exercise in every lesson: its stub is inert, and its folded solution is right.

Every question offers the letters that its `Question` explains.
"""

import ast
import re
from pathlib import Path

import nbformat
import pytest

from labutils import EXERCISES, Question, check
from tests.exercises.mutants import survivors

PATHS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
LESSONS = {path.stem: nbformat.read(path, as_version=4).cells for path in PATHS}


def tagged(cells, tag):
    return [k for k, cell in enumerate(cells) if tag in cell.metadata.get("tags", [])]


def stubs_in(cells):
    """The cells of the exercises in code. A question's cell has the same tag."""
    return [k for k in tagged(cells, "exercise") if k - 1 not in tagged(cells, "question")]


def question_named_in(cell):
    (statement,) = ast.parse(cell.source).body
    return re.fullmatch(r"check\('(\w+)', \.\.\.\)", ast.unparse(statement))[1]


def names_in(stub):
    """The exercise's name and the function's, from the call to `check` that ends a stub."""
    return re.fullmatch(r'check\("(\w+)", (\w+)\)', stub.source.splitlines()[-1]).groups()


def run_after_imports(source, earlier_cells):
    """Run `source` with nothing but what the lesson has imported so far."""
    namespace = {}
    for cell in earlier_cells:
        if cell.cell_type == "code":
            imports = [s for s in ast.parse(cell.source).body if isinstance(s, ast.Import | ast.ImportFrom)]
            exec(compile(ast.Module(imports, []), "imports", "exec"), namespace)
    exec(source, namespace)
    return namespace


each_exercise = pytest.mark.parametrize(
    ("cells", "k"),
    [
        pytest.param(cells, k, id=f"{lesson}-{cells[k].id}")
        for lesson, cells in LESSONS.items()
        for k in stubs_in(cells)
    ],
)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_has_two_to_five_exercises_each_with_a_hint_and_a_solution(lesson):
    cells = LESSONS[lesson]
    stubs = stubs_in(cells)
    assert 2 <= len(stubs) <= 5
    assert tagged(cells, "hint") == [k + 1 for k in stubs]
    assert tagged(cells, "solution") == [k + 2 for k in stubs]
    for k in stubs:
        assert "### Exercise: " in cells[k - 1].source
        for cell, summary in ((cells[k + 1], "Hint"), (cells[k + 2], "Solution")):
            assert re.fullmatch(
                rf"(?s)<details><summary>{summary}</summary>\n\n.+\n\n</details>", cell.source
            )


@each_exercise
def test_the_stub_is_not_attempted_yet(cells, k):
    name, function = names_in(cells[k])
    stub = run_after_imports(cells[k].source, cells[:k])[function]
    assert stub.__doc__
    assert check(name, stub).verdict == "not attempted yet"


@each_exercise
def test_the_solution_passes(cells, k):
    name, function = names_in(cells[k])
    (source,) = re.findall(r"(?s)```python\n(.*?)```", cells[k + 2].source)
    feedback = check(name, run_after_imports(source, cells[:k])[function])
    assert feedback.passed, feedback.message


@each_exercise
def test_every_mutant_of_the_solution_fails(cells, k):
    name, function = names_in(cells[k])
    (source,) = re.findall(r"(?s)```python\n(.*?)```", cells[k + 2].source)
    assert survivors(EXERCISES[name], source, function, run_after_imports("", cells[:k])) == []


@each_exercise
def test_no_later_cell_uses_the_learners_answer(cells, k):
    _, function = names_in(cells[k])
    later = [ast.parse(cell.source) for cell in cells[k + 1 :] if cell.cell_type == "code"]
    assert function not in {
        node.id for tree in later for node in ast.walk(tree) if isinstance(node, ast.Name)
    }


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_question_offers_the_letters_that_are_explained(lesson):
    cells = LESSONS[lesson]
    for k in tagged(cells, "question"):
        assert (cells[k].cell_type, cells[k + 1].cell_type) == ("markdown", "code")
        assert k + 1 in tagged(cells, "exercise")
        question = EXERCISES[question_named_in(cells[k + 1])]
        assert isinstance(question, Question)
        assert re.findall(r"(?m)^- \*\*(\w)\.\*\* \S", cells[k].source) == list(question.choices), cells[k].id


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_has_three_to_five_questions_whose_right_letters_vary(lesson):
    cells = LESSONS[lesson]
    letters = [EXERCISES[question_named_in(cells[k + 1])].right for k in tagged(cells, "question")]
    assert 3 <= len(letters) <= 5
    assert len(set(letters)) > 1


def test_every_exercise_and_question_in_the_catalogue_is_set_once():
    names = []
    for cells in LESSONS.values():
        names += [names_in(cells[k])[0] for k in stubs_in(cells)]
        names += [question_named_in(cells[k + 1]) for k in tagged(cells, "question")]
    assert sorted(names) == sorted(EXERCISES)
