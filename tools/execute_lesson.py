"""Run a lesson from a fresh kernel, and leave it in the form in which it is committed."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient

METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def run_lesson(path: Path) -> nbformat.NotebookNode:
    """The notebook, free of times and versions."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        extra_arguments=["--log-level=ERROR"],
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute()
    for cell in notebook.cells:
        if "outputs" in cell:  # on a slow machine, a progress bar leaves an empty one
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
    notebook.metadata = nbformat.from_dict(METADATA)
    return notebook
