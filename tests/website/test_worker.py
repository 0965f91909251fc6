"""The Python that runs in the browser, run here."""

import json

import pytest

from labutils import check
from website.worker.cells import MOST_PRINTED, run_cell
from website.worker.session import Session

IMPORTS = "import numpy as np, not_installed\nfrom labutils import check, overfit_example, no_such_name"


def shown(source, *earlier):
    return "".join(output.get("text") or output["html"] for output in run_cell(source, earlier).outputs)


@pytest.mark.parametrize(
    ("earlier", "expected"),
    [
        (["a = 1", "a = a + 1\nb = 1 / 0\nprint('noise')"], "2"),
        (["a = []\nfor k in range(3):\n    a.append(k)\na.plot()"], "[0, 1, 2]"),
        (["a = 1 / 0", "for k in 1 / 0: pass", "a = 0\nfor k in (1, 2):\n    a += k"], "3"),
        (["a = {}\na['k'] = 1"], "{'k': 1}"),
        (["def f():\n    return [n for _ in 'x']", "n = 3\na = f()"], "[3]"),
        (["from math import *", "a = floor(pi)", "def half_written(:"], "3"),
        ([IMPORTS, "a, b = int(np.sum([1, 2])), 0"], "3"),
    ],
)
def test_a_cell_gets_what_it_needs_of_earlier_cells_and_no_more(earlier, expected):
    assert shown("a", *earlier) == f"{expected}\n"


def test_feedback_is_that_of_check_and_quotes_the_learners_line():
    feedback = check("mean_squared_error", lambda f, y: sum((f - y) ** 2)).as_html()
    assert shown('check("mean_squared_error", lambda f, y: sum((f - y) ** 2))', IMPORTS) == feedback
    crash = 'def mine(f, y):\n    return f.nope\ncheck("mean_squared_error", mine)'
    assert "your line 2: return f.nope" in shown(crash, IMPORTS)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1\nx / 0", "your line 2: x / 0\nZeroDivisionError"),
        ("x = 1\nif x", "your line 2\n    if x"),
        ("raise SystemExit", "SystemExit"),
        ("broken", "an earlier cell, line 1: broken = 1 / 0"),
        (
            "raise ModuleNotFoundError(name='sklearn.svm')",
            "needs scikit-learn, which runs only in JupyterLab",
        ),
    ],
)
def test_an_error_says_where_it_is(source, words):
    assert words in shown(source, "broken = 1 / 0")


def test_endless_printing_is_cut_short():
    text = shown("for k in range(100_000): print(k)")
    assert len(text) < MOST_PRINTED + 100
    assert text.count("left out") == 1


def test_a_new_session_replays_a_widget_with_its_history_and_a_failed_run_keeps_it():
    def ask(session, method, **values):
        return json.loads(session.answer(json.dumps([method, {"place": "cell", **values}])))["result"]

    acts = [("add", {"at": [0.5, 3]}), ("pin", None), ("m", "no number"), ("resample", None), ("undo", None)]
    journal = [
        {"message": {"type": "act", "name": n, "value": v}, "position": [k, 9]}
        for k, (n, v) in enumerate(acts)
    ]
    old, new = Session(), Session()
    for session in (old, new):
        ask(session, "run", source="overfit_example(True)", earlier=[IMPORTS])
    for entry in journal:
        (last,) = ask(old, "tell", number=0, **entry)
    assert ask(new, "run", source="overfit_example(degree=0)", earlier=[IMPORTS])["scenes"] == []
    assert ask(new, "replay", number=0, journal=journal, position=[4, 9]) | {"version": 0} == last | {
        "version": 0
    }
