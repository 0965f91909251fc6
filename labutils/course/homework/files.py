"""The homework's files in a course: the notebooks, each learner's tables, and their hidden y."""

import io
import re
import secrets
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import numpy as np

from labutils.aliases import Array
from labutils.course.homework.problems import PROBLEMS, TRAINING_ROWS, Errors
from labutils.course.notebook_file import CourseError

TABLES = "train.csv", "new.csv"
SECRET = "homework_seed.txt"


def homework_notebooks() -> dict[str, bytes]:
    return {f"{name}.ipynb": (files(__package__) / f"{name}.ipynb").read_bytes() for name in PROBLEMS}


def read_learners(path: Path) -> list[str]:
    """One id on each line. They name folders, here and in nbgrader."""
    lines = [line.strip() for line in path.read_text("utf-8-sig", errors="replace").splitlines()]
    for number, line in enumerate(lines, 1):
        if line and not re.fullmatch(r"\w[\w.@-]*", line):
            raise CourseError(
                f"Line {number} of {path} is {line!r}. Give one learner's id on each line, of letters, "
                "digits and . _ - @ only."
            )
    if not any(lines):
        raise CourseError(f"{path} is empty. Give one learner's id on each line.")
    return list(filter(None, lines))


def learners_files(course: Path, learners: Sequence[str]) -> dict[str, bytes]:
    """By path in the course. The seed is too long to guess, as a learner could test guesses."""
    kept = course / SECRET
    secret = kept.read_text("utf-8").strip() if kept.exists() else secrets.token_hex(16)
    made = {SECRET: secret.encode()}
    for name, problem in PROBLEMS.items():
        inputs = [f"{problem.x_name}_{j + 1}" for j in range(problem.inputs)]
        for learner in learners:
            X, y = problem.rows_for(learner, secret)
            train, new = np.split(np.column_stack([X, y]), [TRAINING_ROWS])
            made[f"learners/{learner}/{name}/train.csv"] = _as_csv([*inputs, problem.y_name], train)
            made[f"learners/{learner}/{name}/new.csv"] = _as_csv(inputs, new[:, :-1])
            made[f"hidden/{learner}/{name}.csv"] = _as_csv([problem.y_name], new[:, -1])
    return made


def tables_of(course: Path, learner: str, name: str) -> list[Path]:
    paths = [course / "learners" / learner / name / table for table in TABLES]
    if not all(path.is_file() for path in paths):
        raise CourseError(
            f"No files were drawn for {learner!r}. Name the folder in submitted/ as it is named in learners/."
        )
    return paths


def errors_of(course: Path, learner: str, name: str, predictions: Array) -> Errors:
    paths = [*tables_of(course, learner, name), course / "hidden" / learner / f"{name}.csv"]
    train, new, hidden = (np.loadtxt(path, delimiter=",", skiprows=1) for path in paths)
    return PROBLEMS[name].errors(
        np.vstack([train[:, :-1], new]), np.append(train[:, -1], hidden), predictions
    )


def _as_csv(names: list[str], rows: Array) -> bytes:
    file = io.BytesIO()
    np.savetxt(file, rows, "%g", ",", header=",".join(names), comments="")
    return file.getvalue()
