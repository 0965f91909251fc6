"""The files in view/, which every host with a browser uses."""

import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "view"
IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


@cache
def script(entry: str) -> str:
    """A module and all that it imports, joined into the one text that anywidget and a saved page need."""
    joined: dict[str, str] = {}

    def include(name: str) -> None:
        source = (FOLDER / name).read_text(encoding="utf-8")
        for imported in IMPORT.findall(source):
            include(imported)
        joined[name] = IMPORT.sub("", source)

    include(entry)
    return "\n".join(joined.values())


@cache
def stylesheet() -> str:
    return (FOLDER / "view.css").read_text(encoding="utf-8")
