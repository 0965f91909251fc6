"""What a course's nbgrader_config.py adds to nbgrader. Only this module needs nbgrader itself."""

import shutil
from pathlib import Path
from typing import Any

import nbformat
from nbgrader import preprocessors
from nbgrader.converters import Autograde
from nbgrader.coursedir import CourseDirectory
from traitlets.config import Config

from labutils.course.cell_code import STUB
from labutils.course.feedback_page import marked_answers
from labutils.course.homework.files import errors_of, tables_of
from labutils.course.homework.predictions import handed_in, marked_outputs
from labutils.course.homework.problems import PROBLEMS
from labutils.course.notebook_file import new_cell, role
from labutils.course.submission import needs_drawing, ready_to_mark

WITHOUT_DRAWING = "from labutils.exercises.grading import show_only_feedback\n\nshow_only_feedback()"
TIMED_OUT = "This cell was stopped at the time limit. Does a loop in your answer never end?"
Resources = dict[str, Any]


class RestoreTests(preprocessors.NbGraderPreprocessor):  # type: ignore[misc]
    """Put back all that the learner was given, so that only their own code differs."""

    def preprocess(self, notebook: Any, resources: Resources) -> tuple[Any, Resources]:
        course, names = CourseDirectory(config=self.config), resources["nbgrader"]
        folder = Path(course.format_path(course.source_directory, ".", names["assignment"]))
        assignment = nbformat.read(folder / f"{names['notebook']}.ipynb", 4).cells
        cells = ready_to_mark(notebook.cells, assignment)
        if not needs_drawing(cells):
            cells.insert(0, new_cell("code", WITHOUT_DRAWING) | {"id": "without-drawing"})
        notebook.update(cells=nbformat.from_dict(cells), nbformat_minor=5)

        if names["notebook"] in PROBLEMS:
            marked = Path(
                course.format_path(course.autograded_directory, names["student"], names["assignment"])
            )
            for table in tables_of(Path(course.root), names["student"], names["notebook"]):
                (marked / table.name).unlink(missing_ok=True)  # the learner's copy may be read-only
                shutil.copy(table, marked)
        return notebook, resources


class MarkPredictions(preprocessors.NbGraderPreprocessor):  # type: ignore[misc]
    def preprocess_cell(self, cell: Any, resources: Resources, _index: int) -> tuple[Any, Resources]:
        if role(cell).get("grade") and (predictions := handed_in(cell)) is not None:
            course, names = Path(CourseDirectory(config=self.config).root), resources["nbgrader"]
            errors = errors_of(course, names["student"], names["notebook"], predictions)
            cell.outputs = nbformat.from_dict(marked_outputs(errors, role(cell)["points"]))
        return cell, resources


class ListAnswers(preprocessors.NbGraderPreprocessor):  # type: ignore[misc]
    def preprocess(self, notebook: Any, resources: Resources) -> tuple[Any, Resources]:
        resources["answers"] = marked_answers(notebook.cells)
        return notebook, resources


def configure(c: Config, seconds_for_a_test: int, seconds_for_another_cell: int) -> None:
    c.ClearSolutions.code_stub = {"python": STUB}
    c.ClearMarkScheme.enforce_metadata = False  # ours are in locked cells, which marking restores too
    # nbgrader loads this file twice, so `prepend` would add each step twice.
    traits = Autograde.class_traits()
    execute, *after = traits["autograde_preprocessors"].default()
    c.Autograde.sanitize_preprocessors = [RestoreTests, *traits["sanitize_preprocessors"].default()]
    c.Autograde.autograde_preprocessors = [execute, MarkPredictions, *after]
    c.Execute.timeout_func = lambda cell: (
        seconds_for_a_test if role(cell).get("grade") else seconds_for_another_cell
    )
    c.Execute.error_on_timeout = {"ename": "CellTimeoutError", "evalue": TIMED_OUT, "traceback": [TIMED_OUT]}
    c.Execute.shutdown_kernel = "immediate"
    c.GenerateFeedback.preprocessors = [preprocessors.GetGrades, ListAnswers]
    c.HTMLExporter.extra_template_basedirs = [str(Path(__file__).parent)]
    c.HTMLExporter.template_name = "feedback_template"
