"""Find the lessons, and read them without whatever was last typed into the working notebooks."""

import subprocess
import sys
from importlib.metadata import files
from pathlib import Path

from labutils.course.notebook_file import CourseError, parse_notebook

LESSON = "[0-9][0-9]_*.ipynb"
ROOT = Path(__file__).parents[2]


def lesson_paths() -> list[Path]:
    """The notebooks of the checkout that this module is in or, failing that, those installed with it."""
    if _in_checkout():
        paths = list((ROOT / "notebooks").glob(LESSON))
    else:
        installed = files("overfitting-lab") or []
        paths = [Path(file.locate()) for file in installed if file.match(f"notebooks/{LESSON}")]
    if not paths:
        raise CourseError("No lessons were found with this copy of overfitting-lab. Install it again.")
    return sorted(paths)


def read_lessons(source: Path | None = None) -> dict[str, bytes]:
    """Each lesson's file name and content, in order.

    These are the lessons as last committed, or as installed. Changes that this leaves out are reported
    on stderr. Give a `source` folder to take its notebooks exactly as they are saved, outputs included.
    """
    if source is not None:
        return _as_saved(source)
    working = {path.name: path.read_bytes() for path in lesson_paths()}
    folder = lesson_paths()[0].parent
    on_purpose = f"To hand them out as they are saved, outputs included, use --from {folder}"
    if committed := _as_committed(folder):
        changed = [
            name for name in working if working[name].splitlines() != committed.get(name, b"").splitlines()
        ]
        if changed:
            print(f"Left out the uncommitted work in {', '.join(changed)}.\n{on_purpose}", file=sys.stderr)
        return committed
    if used := [name for name in working if _saved_by_jupyter(name, working[name])]:
        raise CourseError(
            f"Jupyter has saved work in {', '.join(used)}, and git has no clean copy to use instead. "
            f"Start from a fresh download.\n{on_purpose}"
        )
    return working


def read_notebooks(path: Path) -> dict[str, bytes]:
    """An instructor's own notebook, or all those of a folder, whatever their names."""
    paths = [path] if path.is_file() else sorted(path.glob("[!.]*.ipynb"))
    if not paths:
        raise CourseError(f"{path} is not a notebook, nor a folder that holds any.")
    return {each.name: each.read_bytes() for each in paths}


def _in_checkout() -> bool:
    # Other packages leave a pyproject.toml in site-packages, so its being there proves nothing.
    project = ROOT / "pyproject.toml"
    return project.is_file() and b'name = "overfitting-lab"' in project.read_bytes()


def _as_saved(folder: Path) -> dict[str, bytes]:
    lessons = {path.name: path.read_bytes() for path in sorted(folder.glob(LESSON))}
    if not lessons:
        raise CourseError(f"{folder} holds no lessons. Their names look like 01_topic.ipynb.")
    return lessons


def _as_committed(folder: Path) -> dict[str, bytes]:
    """Empty if there is no git, or if it does not know this folder."""

    def git(*arguments: str) -> bytes:
        return subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=True).stdout

    try:
        names = git("ls-tree", "-z", "--name-only", "HEAD").decode().split("\0")
        return {name: git("show", f"HEAD:./{name}") for name in names if name and Path(name).match(LESSON)}
    except (FileNotFoundError, subprocess.CalledProcessError):
        return {}


def _saved_by_jupyter(name: str, content: bytes) -> bool:
    # Jupyter records the kernel's Python version as it saves, and `make notebooks` removes it.
    return "version" in parse_notebook(name, content)["metadata"].get("language_info", {})
