"""The `overfitting-lab` command, which copies the lessons into a folder."""

import argparse
import json
from collections.abc import Sequence
from importlib.metadata import files
from pathlib import Path

LESSON = "[0-9][0-9]_*.ipynb"


def lesson_paths() -> list[Path]:
    """The notebooks of the checkout that this module is in or, failing that, those installed with it."""
    root = Path(__file__).parents[2]
    if (root / "pyproject.toml").exists():
        return sorted((root / "notebooks").glob(LESSON))
    installed = files("overfitting-lab") or []
    return sorted(Path(file.locate()) for file in installed if file.match(f"notebooks/{LESSON}"))


def without_solutions(notebook: bytes) -> bytes:
    content = json.loads(notebook)
    content["cells"] = [
        cell for cell in content["cells"] if "solution" not in cell["metadata"].get("tags", [])
    ]
    return json.dumps(content, indent=1, ensure_ascii=False).encode() + b"\n"


def copy_lessons(folder: Path, solutions: bool = True) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for lesson in lesson_paths():
        content = lesson.read_bytes() if solutions else without_solutions(lesson.read_bytes())
        try:
            with (folder / lesson.name).open("xb") as copy:
                copy.write(content)
            print(f"copied {folder / lesson.name}")
        except FileExistsError:
            print(f"kept   {folder / lesson.name} (already there, and not changed)")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="overfitting-lab", description="Copy the lessons into a folder. No file is ever overwritten."
    )
    parser.add_argument("folder", nargs="?", type=Path, default=Path("lessons"), help="default: lessons")
    parser.add_argument("--no-solutions", action="store_true", help="leave out the exercises' solutions")
    options = parser.parse_args(arguments)
    try:
        copy_lessons(options.folder.expanduser(), solutions=not options.no_solutions)
    except OSError as error:
        parser.exit(1, f"Cannot write the lessons into {options.folder}: {error.strerror}.\n")
