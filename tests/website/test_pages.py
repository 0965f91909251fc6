"""The parts of the site's builder that need only Python."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from labutils import EXERCISES
from labutils.course.notebook_file import CourseError
from website.build import build
from website.execute import run_lesson
from website.lesson import Lesson
from website.licences import notices
from website.markup import split_before


@pytest.mark.parametrize(
    ("latex", "parts"),
    [
        (r"a = b + \frac{c + d}{e}", ["a ", "= b ", r"+ \frac{c + d}{e}"]),
        (r"\left| a + b \right| + (c + X^+)", [r"\left| a + b \right| ", "+ (c + X^+)"]),
        (r"\begin{cases} a = b \end{cases} X^+", [r"\begin{cases} a = b \end{cases} X^+"]),
    ],
)
def test_formulas_are_cut_only_outside_brackets(latex, parts):
    assert split_before(latex, {"=", "+"}) == parts


def lesson_of(*cells):
    cells = [new_markdown_cell("# 1. Title\n\n*Length*\n\nGoal."), *cells]
    return Lesson("01_own", cells, run_lesson("01_own", cells))


def exercise(code):
    return new_code_cell(code, metadata={"tags": ["exercise"]})


def test_an_instructors_own_question_is_marked_and_keeps_its_name():
    own = 'from labutils import *\nEXERCISES["own"] = Question(right="b", a="Why not.", b="Why.")'
    question = "Which?\n\n- **a.** This.\n- **b.** That,\n  at length.\n\nReplace the `...` with a letter."
    try:
        code, asked = lesson_of(
            new_code_cell(own, id="own"),
            new_markdown_cell(question, metadata={"tags": ["question"]}),
            exercise('check("own", ...)'),
        ).code
    finally:
        del EXERCISES["own"]
    assert (code.name, asked.name, asked.html.striptags()) == ("own+", "own", "Which?")
    assert [text.striptags() for text in asked.choices.values()] == ["This.", "That, at length."]
    marked = [(answer, feedback["passed"]) for answer, feedback in asked.result.choices.values()]
    assert marked == [('check("own", "a")', False), ('check("own", "b")', True)]


def test_the_site_is_never_built_over_someones_notebooks(tmp_path):
    (tmp_path / "01_mine.ipynb").write_text("my work")
    with pytest.raises(CourseError, match="would overwrite"):
        build(tmp_path)


def test_from_a_library_that_the_browser_lacks_only_exercises_run():
    code = ["x = 1", "from scipy.constants import pi\nimport numpy as np", "print(round(pi))"]
    lesson = lesson_of(*map(new_code_cell, code), exercise("np.ones(2)"))
    assert [block.kind for block in lesson.code] == ["code", "fixed", "fixed", "exercise"]
    assert lesson.code[2].result.outputs == [{"type": "text", "text": "3\n"}]
    assert lesson.for_script()["imports"] == "import numpy as np"


def test_a_cell_that_needs_a_kernel_shows_what_was_saved_and_one_that_fails_stops_the_build():
    picture = new_output("display_data", {"image/png": "AAAA", "text/plain": "<Figure>"})
    (block,) = lesson_of(new_code_cell("%matplotlib inline", outputs=[picture], execution_count=1)).code
    assert block.result.outputs == [{"type": "picture", "content": "AAAA", "text": "<Figure>"}]
    with pytest.raises(CourseError, match="ZeroDivisionError"):
        lesson_of(new_code_cell("1 / 0"))


def test_nothing_is_shipped_without_its_licence(tmp_path):
    (tmp_path / "package.json").write_text('{"name": "bare", "version": "1.0"}')
    with pytest.raises(CourseError, match=r"bare 1\.0 comes with no licence"):
        notices([], [tmp_path])
    (tmp_path / "LICENSE").write_text("Its terms.")
    assert {notice.name: notice.text for notice in notices([], [tmp_path])}["bare 1.0"] == "Its terms."
