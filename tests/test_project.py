"""The project's files agree with each other and with the package."""

import doctest
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from sklearn.tree import DecisionTreeRegressor

import labutils
from labutils.course.lessons import lesson_paths

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_a_lesson_is_committed_executed_and_without_live_widgets(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert not re.search(r"jupyter\.widget|NBVAL|nbval-|\"stderr\"", json.dumps(notebook))


def test_nbval_fails_on_a_wrong_gradient(tmp_path):
    shutil.copy(ROOT / "notebooks/03_gradients.ipynb", tmp_path)
    costs = shutil.copytree(ROOT / "labutils", tmp_path / "labutils") / "costs.py"
    costs.write_text(costs.read_text("utf-8").replace("lambda_ / m * w", "lambda_ / (2 * m) * w"), "utf-8")
    command = [sys.executable, "-m", "pytest", "-x", "--nbval", "--nbval-current-env", "03_gradients.ipynb"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout


def test_the_reference_runs_an_example_of_every_public_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs/reference.md").read_text("utf-8").replace("\n```", "\n\n```")
    test = doctest.DocTestParser().get_doctest(text, {}, "reference", None, 0)
    assert (
        doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test).failed
        == 0
    )
    used = set(re.findall(r"\w+", "".join(example.source for example in test.examples)))
    assert set(labutils.__all__) | set(labutils.plots.__all__) <= used


def test_the_teaching_guides_presets_run():
    presets = re.findall(r"`(\w+_example\(.*?\))`", (ROOT / "docs/teaching.md").read_text("utf-8"))
    assert len(presets) >= 5
    for preset in presets:
        eval(
            f"labutils.{preset}", {"labutils": labutils, "DecisionTreeRegressor": DecisionTreeRegressor}
        ).close()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
