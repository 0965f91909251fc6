"""Find the files beside a notebook that it reads, so that they are handed out with it."""

import re
from pathlib import Path

from labutils.course.notebook_file import parse_notebook, source, tags
from labutils.course.solutions import FOLDED

QUOTED = re.compile(r"""(?=["'(]([^"'()\n]{1,200})["')])""")  # a string, or the target of a link or picture
IMPORTED = re.compile(r"(?m)^\s*(?:from|import) +(\w+)")


def companion_files(name: str, content: bytes, folder: Path) -> dict[str, bytes]:
    """Only the files that the learner's cells name are taken, since the folder may hold an answer key too."""
    cells = [cell for cell in parse_notebook(name, content)["cells"] if not tags(cell) & FOLDED]
    text = "\n".join(map(source, cells))
    named = {*QUOTED.findall(text), *(f"{module}.py" for module in IMPORTED.findall(text))}
    paths = sorted(Path(each) for each in named if each.isprintable() and len(each.encode()) < 250)
    return {
        str(path): (folder / path).read_bytes()
        for path in paths
        if not path.is_absolute()
        and ".." not in path.parts
        and path.suffix != ".ipynb"
        and (folder / path).is_file()
    }
