"""A lesson opens on a widget and a task, and its main path fits the time that it states."""

import re

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from tests.lessons.harness import all_lessons
from tools.measure_lessons import Measure, measure


@pytest.mark.parametrize("lesson", all_lessons(), ids=lambda each: each.name)
def test_a_lesson_has_the_form(lesson):
    found = measure(lesson.cells)
    stated = int(re.search(r"about (\d+) minutes", lesson.cells[0].source)[1])
    assert found.opening_words <= 200
    assert found.words <= 2200
    assert stated - 5 < found.minutes <= stated <= 45
    after_recap = lesson.text.partition("## Recap")[2]
    for heading in re.findall(r"(?m)^## (.+)", after_recap):
        assert heading.startswith(("Optional: ", "Further reading"))


def test_each_part_of_the_main_path_is_counted():
    def tagged(cell, tag):
        cell.metadata.tags = [tag]
        return cell

    cells = [
        new_markdown_cell("1. Not a task"),
        new_code_cell("from labutils import overfit_example"),
        new_code_cell("widget = overfit_example()"),
        new_markdown_cell("Try:\n\n1. Drag it.\n2. Again."),
        tagged(new_code_cell("..."), "exercise"),
        tagged(new_markdown_cell("Why?"), "question"),
        tagged(new_code_cell("..."), "exercise"),
        new_markdown_cell("## Recap"),
        new_markdown_cell("## Optional: more"),
        tagged(new_code_cell("..."), "exercise"),
    ]
    assert measure(cells) == Measure(8, words=13, code_cells=2, exercises=1, questions=1, tasks=2)
