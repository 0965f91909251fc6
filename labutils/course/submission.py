"""Make a learner's notebook ready to mark, however its cells were copied, split, moved or deleted.

All of the learner's code stays, in its order. Only the tests are ours: each is put back once, below the
answer that it marks.
"""

import re
from collections import defaultdict
from copy import deepcopy

from labutils.course.cell_code import STUB, functions_defined, with_letter_returned
from labutils.course.notebook_file import Cell, new_cell, role, source

HIDDEN = re.compile(r"(?s)BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME).*?END \1")
PLACEHOLDERS = {STUB, "YOUR ANSWER HERE"}


def ready_to_mark(submitted: list[Cell], assignment: list[Cell]) -> list[Cell]:
    """The submitted cells, with each of the `assignment`'s answer cells and locked cells exactly once."""
    # The metadata goes, since a tag could have a cell skipped, and a copied grade_id ends the whole run.
    own: dict[int, Cell] = {k: cell | {"metadata": {}} for k, cell in enumerate(submitted)}
    below: dict[int, list[Cell]] = defaultdict(list)
    answer = -1
    for original in filter(role, assignment):
        copies = [k for k in own if _is_copy(submitted[k], original)]
        spare = [k for k in copies if _lines(source(own[k])) == _lines(HIDDEN.sub("", source(original)))]
        if role(original).get("solution"):
            attempts = [k for k in copies if k not in spare] or _answers_elsewhere(own, copies, original)
            answer = max(attempts or copies or [len(submitted)])
            if answer not in own or own[answer]["metadata"]:  # deleted, or merged into another answer's cell
                below[answer].append(new_cell(original["cell_type"], "", **deepcopy(original["metadata"])))
            else:
                own[answer]["metadata"] = deepcopy(original["metadata"])
            spare = [k for k in spare if k != answer]
        else:
            place = max([answer, *copies]) if role(original).get("grade") else min(copies, default=answer)
            below[place].append(deepcopy(original))
        for k in spare:
            del own[k]
    cells = [cell for k in range(-1, len(submitted) + 1) for cell in (own.get(k), *below[k]) if cell]
    return [cell | {"id": f"cell-{k}"} for k, cell in enumerate(cells)]


def needs_drawing(cells: list[Cell]) -> bool:
    """Drawing is slow, and only a person who marks, or code that uses matplotlib, needs it."""
    marked_by_hand = any(role(cell).get("solution") and role(cell).get("grade") for cell in cells)
    code = [source(cell) for cell in cells if cell["cell_type"] == "code"]
    return marked_by_hand or "matplotlib" in "".join(code)


def _is_copy(cell: Cell, original: Cell) -> bool:
    if role(cell).get("grade_id"):
        return bool(role(cell)["grade_id"] == role(original)["grade_id"])
    return "id" in cell and cell["id"] == original.get("id")  # some editors lose the metadata


def _lines(text: str) -> list[str]:
    """What a cell says, apart from spacing and nbgrader's placeholders."""
    lines = [line.strip() for line in text.splitlines()]
    return [line for line in lines if line.strip("#= ") and line not in PLACEHOLDERS]


def _answers_elsewhere(own: dict[int, Cell], copies: list[int], original: Cell) -> list[int]:
    """The other cells that define an answer's function, as those of a lesson from the web edition do."""
    found = []
    for k, cell in own.items():
        if cell["cell_type"] == "code" and k not in copies:
            cell["source"] = with_letter_returned(source(cell), role(original)["grade_id"])
            if functions_defined(source(cell)) & functions_defined(source(original)):
                found.append(k)
    return found
