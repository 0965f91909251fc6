"""What holds for every lesson: its cells can be run again in any order."""

import random

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.lessons.harness import Lesson, all_lessons, rounds_to

each_lesson = pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.name)


def cells_that_change(lesson, order):
    changed = []
    for cell_id, first in [(cell_id, lesson.outputs[cell_id]) for cell_id in order]:
        again = lesson.run(cell_id)
        plotted = [[values.tobytes() for values in output.plotted] for output in (first, again)]
        if again.text != first.text or plotted[0] != plotted[1]:
            changed.append(cell_id)
    return changed


@each_lesson
def test_cells_give_the_same_output_in_reverse(lesson):
    assert cells_that_change(lesson, reversed(lesson.code)) == []


@each_lesson
def test_cells_give_the_same_output_in_a_shuffled_order(lesson):
    order = random.Random(lesson.name).sample(list(lesson.code), len(lesson.code))
    assert cells_that_change(lesson, order) == []


def made_up_lesson(folder, prose, *code):
    cells = [new_code_cell(source, id=f"cell-{k}") for k, source in enumerate(code)]
    nbformat.write(new_notebook(cells=[*cells, new_markdown_cell(prose)]), folder / "00_made_up.ipynb")
    return Lesson(folder / "00_made_up.ipynb")


def test_a_quoted_phrase_must_be_there_and_be_true(tmp_path):
    lesson = made_up_lesson(tmp_path, "It is 0.13.", "a = 0.127")
    lesson.says("is <<0.13>>", lesson["a"])
    with pytest.raises(AssertionError, match="does not say"):
        lesson.says("is <<0.12>>", 0.12)
    with pytest.raises(AssertionError, match="but the value is"):
        lesson.says("is <<0.13>>", 0.12)


@pytest.mark.parametrize(
    ("written", "right", "wrong"),
    [("65%", 0.654, 0.656), ("−1.5", -1.54, 1.5), ("1,000", 1000.4, 1001), ("3.2×10⁸", 3.24e8, 3.26e8)],
)
def test_a_number_is_held_to_its_last_digit(written, right, wrong):
    assert rounds_to(right, written)
    assert not rounds_to(wrong, written)


@pytest.mark.parametrize(
    "use", ["print(b)", "from labutils import plots; plots.curves(None, {'b': [0, b]}, 'x', 'y')"]
)
def test_a_name_with_two_meanings_is_noticed(use, tmp_path):
    lesson = made_up_lesson(tmp_path, "", "b = 1", use, "b = 2")
    assert cells_that_change(lesson, reversed(lesson.code)) == ["cell-1"]
