"""The parts of the site's builder that need only Python."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from labutils import EXERCISES
from labutils.course.notebook_file import CourseError
from website.build import build
from website.lesson import Lesson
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


def test_an_instructors_own_question_is_marked_and_foreign_html_stays_text():
    own = 'from labutils import *\nEXERCISES["own"] = Question(right="b", a="Why not.", b="Why.")'
    html = new_output("execute_result", {"text/html": "<script></script>", "text/plain": "Ridge()"})
    question = "Which?\n\n- **a.** This.\n- **b.** That,\n  at length.\n\nReplace the `...` with a letter."
    cells = [
        new_markdown_cell("# 1. Title\n\n*Length*\n\nGoal."),
        new_code_cell(own, outputs=[html]),
        new_markdown_cell(question, metadata={"tags": ["question"]}),
        new_code_cell('check("own", ...)', metadata={"tags": ["exercise"]}),
    ]
    try:
        _, code, asked = Lesson("01_own", new_notebook(cells=cells)).blocks
    finally:
        del EXERCISES["own"]
    assert code.outputs == [{"text": "Ridge()"}]
    assert asked.html.striptags() == "Which?"
    marked = [(choice.text.striptags(), choice.code, choice.feedback["passed"]) for choice in asked.choices]
    assert marked == [("This.", 'check("own", "a")', False), ("That, at length.", 'check("own", "b")', True)]


def test_the_site_is_never_built_over_someones_notebooks(tmp_path):
    (tmp_path / "01_mine.ipynb").write_text("my work")
    with pytest.raises(CourseError, match="would overwrite"):
        build(tmp_path)


def test_a_cell_is_marked_if_it_needs_scikit_learn_even_by_way_of_another():
    code = ["import numpy as np\nfrom sklearn.svm import SVC", "model = SVC()", "print(model)", "np.ones(2)"]
    cells = [new_markdown_cell("# 1. Title\n\n*Length*\n\nGoal."), *map(new_code_cell, code)]
    blocks = Lesson("01_own", new_notebook(cells=cells)).blocks
    assert [block.library for block in blocks[2:]] == ["scikit-learn", "scikit-learn", ""]
