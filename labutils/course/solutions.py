"""Take the folded solutions and answers out of a lesson."""

from labutils.course.notebook_file import Cell, CourseError, as_file, parse_notebook, tags

FOLDED = {"solution", "answer"}


def without_solutions(name: str, content: bytes) -> bytes:
    """The lesson with its hints, but with no cell tagged `solution` or `answer`."""
    notebook = parse_notebook(name, content)
    if solved := sum(map(_is_solved, notebook["cells"])):
        raise CourseError(
            f"{name} has right answers typed into {solved} of its exercises. "
            "Put the `...` back, and run those cells again."
        )
    notebook["cells"] = [cell for cell in notebook["cells"] if not tags(cell) & FOLDED]
    return as_file(notebook)


def has_solutions(name: str, content: bytes) -> bool:
    return any(tags(cell) & FOLDED or _is_solved(cell) for cell in parse_notebook(name, content)["cells"])


def _is_solved(cell: Cell) -> bool:
    """Whether this is an exercise whose saved output is a pass from `check`."""
    shown = ["".join(output.get("data", {}).get("text/plain", "")) for output in cell.get("outputs", [])]
    return "exercise" in tags(cell) and any(text.partition("\n")[0].endswith(": passed.") for text in shown)
