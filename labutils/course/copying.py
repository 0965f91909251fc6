"""The `overfitting-lab` command, which copies the lessons into a folder."""

import argparse
import secrets
from collections.abc import Sequence
from pathlib import Path

from labutils.course.assignments import course_files
from labutils.course.companions import companion_files
from labutils.course.homework.files import homework_notebooks, learners_files, read_learners
from labutils.course.lessons import read_lessons, read_notebooks
from labutils.course.notebook_file import CourseError
from labutils.course.solutions import has_solutions, without_solutions


def write_new_files(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("xb") as copy:
                copy.write(content)
            print(f"copied {path}")
        except FileExistsError:
            print(f"kept   {path} (already there, and not changed)")


def write_handout(folder: Path, lessons: dict[str, bytes]) -> None:
    """Write the lessons without solutions, unless the folder would give them away all the same."""
    handout = {name: without_solutions(name, content) for name, content in lessons.items()}
    # Jupyter's hidden checkpoints travel with a folder too.
    present = sorted([*folder.glob("*.ipynb"), *folder.glob(".ipynb_checkpoints/*.ipynb")])
    if telling := [str(path) for path in present if has_solutions(str(path), path.read_bytes())]:
        raise CourseError(
            f"Nothing was copied, because {folder} already holds solutions, and no file is ever overwritten. "
            "Choose a new folder, or remove these:\n  " + "\n  ".join(telling)
        )
    write_new_files(folder, handout)


def write_course(folder: Path, lessons: dict[str, bytes], seed: int | None, learners: Path | None) -> None:
    homework, tables = {}, {}
    if learners:
        homework, tables = homework_notebooks(), learners_files(folder, read_learners(learners.expanduser()))
    seed = secrets.randbits(64) if seed is None else seed
    write_new_files(folder, course_files(lessons | homework, seed) | tables)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="overfitting-lab", description="Copy the lessons into a folder. No file is ever overwritten."
    )
    parser.add_argument("folder", nargs="?", type=Path, default=Path("lessons"), help="default: lessons")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--no-solutions", action="store_true", help="leave out the solutions and answers")
    form.add_argument("--nbgrader", action="store_true", help="write an nbgrader course, for marking")
    parser.add_argument("--seed", type=int, help="draws the hidden cases of --nbgrader (default: random)")
    parser.add_argument(
        "--learners", type=Path, metavar="FILE", help="adds homework to --nbgrader, for the id on each line"
    )
    parser.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="PATH",
        help="take this notebook, or this folder's, as saved (default: the lessons as committed)",
    )
    options = parser.parse_args(arguments)
    for option in ("seed", "learners"):
        if getattr(options, option) is not None and not options.nbgrader:
            parser.error(f"--{option} only applies to --nbgrader")
    folder = options.folder.expanduser()
    try:
        source = options.source and options.source.expanduser()
        lessons = read_notebooks(source) if source else read_lessons()
        if options.no_solutions:
            write_handout(folder, lessons)
        elif options.nbgrader:
            write_course(folder, lessons, options.seed, options.learners)
        else:
            write_new_files(folder, lessons)
        for name, content in lessons.items() if source else ():
            home = folder / "source" / Path(name).stem if options.nbgrader else folder
            write_new_files(
                home, companion_files(name, content, source if source.is_dir() else source.parent)
            )
    except CourseError as error:
        parser.exit(1, f"{error}\n")
    except OSError as error:
        parser.exit(1, f"Cannot copy the lessons: {error.filename}: {error.strerror}.\n")
