"""Right answers, as learners really hand them in."""

import random
import re
from copy import deepcopy

from nbformat.v4 import new_code_cell

from labutils import EXERCISES, Question
from labutils.course.notebook_file import role


def essentials(cell):
    """What a cell must run for the answers to be marked: all of an answer or a test, and else its imports."""
    if role(cell):
        return cell["source"]
    return "\n".join(re.findall(r"(?m)^(?:from \S+ )?import (?:\([^)]*\)|.*)", cell["source"]))


def made_untidy(cells, seed, changes):
    """Each change leaves the learner with the right answers."""
    chance, cells = random.Random(seed), deepcopy(cells)
    for _ in range(changes):
        k = chance.choice([k for k, cell in enumerate(cells) if role(cell)])
        cell, twin = cells[k], deepcopy(cells[k])
        if not role(cell)["solution"]:
            cells[k : k + 1] = chance.choice([[], [cell, twin], [cell | {"source": "grade = None"}]])
            cells[k : k + 1] = [type(cell)(each) for each in cells[k : k + 1]]
        elif change := chance.randrange(5):
            above = {
                1: cell.source,
                2: "print(np.pi)",
                3: re.sub(r"return .*", "return 0", cell.source),
                4: "1 / 0",
            }
            twin.source = above[change]
            cells.insert(k, twin)
        elif sum(role(each).get("grade_id") == role(cell)["grade_id"] for each in cells) == 1:
            cells[k] = new_code_cell(cell.source)  # typed into a new cell, and the old one deleted
    return cells


def as_from_the_site(lesson):
    """A lesson's own cells, with the solutions and the right letters in them."""
    cells = deepcopy(lesson)
    for k, cell in enumerate(cells):
        name = (
            re.search(r'check\("(\w+)"', cell.source) if "exercise" in cell.metadata.get("tags", []) else None
        )
        if name and isinstance(EXERCISES.get(name[1]), Question):
            cell.source = f'check("{name[1]}", "{EXERCISES[name[1]].right}")'
        elif name and name[1] in EXERCISES:
            solution = next(each for each in cells[k:] if "solution" in each.metadata.get("tags", []))
            code = "\n".join(re.findall(r"(?s)```python\n(.*?)```", solution.source))
            cell.source = f"{code}\n{cell.source[name.start() :]}"
    return cells
