"""What a course's nbgrader_config.py adds to nbgrader. Only this module needs nbgrader itself."""

from pathlib import Path
from typing import Any

import nbformat
from nbgrader import preprocessors
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

from labutils.course.cell_code import STUB
from labutils.course.feedback_page import marked_answers
from labutils.course.notebook_file import new_cell, role
from labutils.course.submission import ready_to_mark

WITHOUT_DRAWING = "from labutils.exercises.grading import show_only_feedback\n\nshow_only_feedback()"
TIMED_OUT = "This cell was stopped at the time limit. Does a loop in your answer never end?"
Resources = dict[str, Any]


class RestoreTests(preprocessors.NbGraderPreprocessor):  # type: ignore[misc]
    def preprocess(self, notebook: Any, resources: Resources) -> tuple[Any, Resources]:
        course, names = CourseDirectory(config=self.config), resources["nbgrader"]
        folder = Path(course.format_path(course.source_directory, ".", names["assignment"]))
        assignment = nbformat.read(folder / f"{names['notebook']}.ipynb", 4).cells
        cells = ready_to_mark(notebook.cells, assignment)
        # Drawing takes most of a lesson's time, and is of use only where a person marks some answers.
        if not any(role(cell).get("solution") and role(cell).get("grade") for cell in assignment):
            cells.insert(0, new_cell("code", WITHOUT_DRAWING) | {"id": "without-drawing"})
        notebook.update(cells=nbformat.from_dict(cells), nbformat_minor=5)
        return notebook, resources


class ListAnswers(preprocessors.NbGraderPreprocessor):  # type: ignore[misc]
    def preprocess(self, notebook: Any, resources: Resources) -> tuple[Any, Resources]:
        resources["answers"] = marked_answers(notebook.cells)
        return notebook, resources


def configure(c: Config) -> None:
    c.ClearSolutions.code_stub = {"python": STUB}
    c.ClearMarkScheme.enforce_metadata = False  # ours are in locked cells, which marking restores too
    c.Autograde.sanitize_preprocessors.prepend([RestoreTests])
    c.Execute.error_on_timeout = {"ename": "CellTimeoutError", "evalue": TIMED_OUT, "traceback": [TIMED_OUT]}
    c.Execute.shutdown_kernel = "immediate"
    c.GenerateFeedback.preprocessors = [preprocessors.GetGrades, ListAnswers]
    c.HTMLExporter.extra_template_basedirs = [str(Path(__file__).parent)]
    c.HTMLExporter.template_name = "feedback_template"
