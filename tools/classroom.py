"""Run nbgrader and JupyterHub, which `make .venv/classroom` installs apart from the learner's packages."""

import csv
import os
import re
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import nbformat

CLASSROOM = Path(sys.prefix) / "classroom"
SOLUTION = re.compile(r"(?s)### BEGIN SOLUTION\n\s*(.*?)\s*### END SOLUTION")


def classroom_environment() -> dict[str, str]:
    programs = [str(CLASSROOM / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]]
    packages = next(CLASSROOM.glob("lib/*/site-packages"))
    return os.environ | {"PATH": os.pathsep.join(programs), "PYTHONPATH": str(packages)}


@dataclass
class Assignment:
    """One lesson of the course that `overfitting-lab FOLDER --nbgrader` wrote."""

    course: Path
    name: str

    def nbgrader(self, *arguments: str) -> None:
        command = [CLASSROOM / "bin/nbgrader", *arguments]
        run = subprocess.run(command, cwd=self.course, env=classroom_environment(), capture_output=True)
        if run.returncode:
            raise RuntimeError(run.stderr.decode()[-3000:])

    def path(self, stage: str, suffix: str = ".ipynb") -> Path:
        return self.course / stage / self.name / f"{self.name}{suffix}"

    def submit(self, student: str, answer: Callable[[str, str], str | None]) -> Path:
        """Fill in the released notebook. `answer(exercise, right body)` gives a body, or None for a blank."""
        notebook = nbformat.read(self.path("release"), 4)
        sources = {cell.id: cell.source for cell in nbformat.read(self.path("source"), 4).cells}
        for cell in notebook.cells:
            if right := SOLUTION.search(sources[cell.id]):
                body = answer(cell.metadata.nbgrader.grade_id, right[1])
                cell.source = cell.source if body is None else sources[cell.id].replace(right[0], body)
        path = self.path(f"submitted/{student}")
        path.parent.mkdir(parents=True)
        nbformat.write(notebook, path)
        return path

    def scores(self) -> dict[str, tuple[float, float]]:
        """Each student's score and the most that it could be, from nbgrader's export."""
        self.nbgrader("export")
        with (self.course / "grades.csv").open() as file:
            return {
                row["student_id"]: (float(row["score"]), float(row["max_score"]))
                for row in csv.DictReader(file)
                if row["assignment"] == self.name
            }
