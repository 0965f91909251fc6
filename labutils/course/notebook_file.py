"""A notebook's file as plain data, so that handing out lessons needs nothing from Jupyter."""

import json
from typing import Any, TypeAlias

Notebook: TypeAlias = dict[str, Any]
Cell: TypeAlias = dict[str, Any]


class CourseError(Exception):
    """The lessons cannot be handed out as asked. The message says why, and what to do."""


def parse_notebook(name: str, content: bytes) -> Notebook:
    try:
        notebook = json.loads(content)
    except ValueError:
        notebook = None
    if not (isinstance(notebook, dict) and {"cells", "metadata"} <= notebook.keys()):
        raise CourseError(f"{name} is not a notebook.")
    return notebook


def as_file(notebook: Notebook) -> bytes:
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"


def source(cell: Cell) -> str:
    return "".join(cell["source"])


def tags(cell: Cell) -> set[str]:
    return set(cell["metadata"].get("tags", []))


def role(cell: Cell) -> dict[str, Any]:
    """nbgrader's metadata, if it makes this an answer, a test or a locked cell."""
    found = cell["metadata"].get("nbgrader", {})
    return found if any(map(found.get, ("grade", "solution", "locked", "task"))) else {}


def new_cell(cell_type: str, text: str, **metadata: Any) -> Cell:
    unrun: Cell = {"outputs": [], "execution_count": None} if cell_type == "code" else {}
    return {"cell_type": cell_type, "metadata": metadata, "source": text, **unrun}
