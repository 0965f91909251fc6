"""Lesson 09 runs on other files when its one marked cell is changed, and nothing else."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pytest

LESSON = Path(__file__).parents[2] / "notebooks" / "09_your_own_data.ipynb"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("rows", "inputs", "labels"),
    [
        (16, 1, None),
        (300, 3, None),
        (4000, 12, None),
        (40, 1, ("no", "yes")),
        (120, 2, (0, 1)),
        (200, 30, ("$ in", "$ out")),
    ],
)
def test_the_rest_of_the_lesson_runs_unchanged(rows, inputs, labels, tmp_path, capsys):
    rng = np.random.default_rng(rows)
    X = rng.normal(size=(rows, inputs))
    score = X[:, 0] + 0.2 * rng.normal(size=rows)
    y = np.take(labels, score > 0) if labels else 1e5 * score
    names, file = [f"input_{j} ($)" for j in range(inputs)], tmp_path / "mine.csv"
    lines = [[*names, "result"], *([*(2000 + 10 * row), target] for row, target in zip(X, y, strict=True))]
    file.write_text("\n".join(",".join(map(str, line)) for line in lines))

    cells = {cell.id: cell.source for cell in nbformat.read(LESSON, 4).cells if cell.cell_type == "code"}
    assert "load_csv" in cells["your-data"]
    cells["your-data"] = f"data = load_csv({str(file)!r}, x={names}, y='result')"
    variables = {}
    for name, source in cells.items():
        exec(source, variables)
        if name == "test-once":
            break
    variables["ofit"].close()

    printed = capsys.readouterr().out
    as_python = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789", ",")
    errors = re.findall(r"test error (\S+) ±", printed)
    model, baseline = (float(error.replace("×10", "e").translate(as_python)) for error in errors)
    assert "e+" not in "".join(re.findall(r".*test error.*", printed))
    assert f"examples: {rows:,} lines" in printed
    assert model < baseline / 2
    assert ("accuracy" in printed) == bool(labels)
    assert str(tmp_path) not in printed
