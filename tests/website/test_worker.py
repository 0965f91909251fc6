"""The Python that runs in the browser, run here."""

import base64
import json
import subprocess
import sys
from pathlib import Path

import pytest

from labutils import check
from website.worker.cells import MOST_PRINTED, Notebook
from website.worker.session import Session

IMPORTS = "import numpy as np, labutils as lab\nfrom labutils import check, overfit_example, plots"


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def outputs(*cells):
    """Those of the last."""
    notebook = Notebook()
    return [notebook.run(cell) for cell in (IMPORTS, *cells)][-1].outputs


def shown(*cells):
    return "".join(output.get("text") or output["html"] for output in outputs(*cells))


def new_session():
    session = Session()

    def ask(method, place="cell", **values):
        return json.loads(session.answer(json.dumps([method, {"place": place, **values}])))["result"]

    ask("run", source=IMPORTS, sliders={})
    return ask


def test_cells_give_what_plain_python_gives():
    cells = [
        "rng = np.random.default_rng(0)\nw = rng.normal(size=4)",
        "w.sort()\nalias = w",
        "rng.shuffle(alias)\nrng.random()",
        "print(w, rng.random())",
    ]
    plain = subprocess.check_output(
        [sys.executable, "-c", "\n".join(["import numpy as np", *cells])], text=True
    )
    assert shown(*cells) == plain


def test_each_thing_shows_once_and_in_order():
    cell = (
        'print(1)\ndisplay(plots.curves([1, 2], {"a": [1, 2]}, "x", "y"))\ncheck("mean_squared_error", len)'
    )
    assert [output["type"] for output in outputs(cell)] == ["text", "plot", "feedback"]
    assert [shown("'a;'  # b;"), shown("'é';  # c"), shown("overfit_example()")] == ["'a;'\n", "", ""]


def test_feedback_is_that_of_check_and_quotes_the_learners_line():
    feedback = check("mean_squared_error", lambda f, y: sum((f - y) ** 2)).as_html()
    assert shown('check("mean_squared_error", lambda f, y: sum((f - y) ** 2))') == feedback
    crash = 'def mine(f, y):\n    return f.nope\ncheck("mean_squared_error", mine)'
    assert "your line 2: return f.nope" in shown(crash)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1\nx / 0", "your line 2: x / 0\nZeroDivisionError"),
        ("x = 1\nif x", "your line 2\n    if x"),
        ("raise SystemExit", "SystemExit"),
        ("brokn()", "NameError: name 'brokn' is not defined"),
        ("broken()", "your line 1: broken()\nanother cell, in broken, line 1: def broken(): 1 / 0"),
        (
            "raise ModuleNotFoundError(name='sklearn.svm')",
            "needs scikit-learn, which runs only in JupyterLab",
        ),
        ("input('x')", "no console"),
        ("%time 1", "only in JupyterLab"),
    ],
)
def test_an_error_says_where_it_is(source, words):
    assert words in shown("def broken(): 1 / 0", source)


def test_endless_printing_is_cut_short():
    text = shown("for k in range(100_000): print(k)")
    assert len(text) < MOST_PRINTED + 100
    assert text.count("left out") == 1


def test_a_file_is_offered_by_the_cell_that_writes_it_and_no_other():
    Path("given.txt").write_text("1")
    (offer,) = outputs("np.savetxt('out.txt', [np.loadtxt('given.txt')], '%d')")
    assert (offer["name"], base64.b64decode(offer["content"])) == ("out.txt", b"1\n")
    assert outputs("kept = np.loadtxt('out.txt')") == []


def numbers(scene):
    (text,) = {frame["text"].get("numbers") for frame in scene["frames"].values()} - {None}
    return text


def act(name, value=None, position=(3, 9)):
    return {"message": {"type": "act", "name": name, "value": value}, "position": list(position)}


def test_a_new_session_replays_a_widget_with_its_history_and_a_failed_run_keeps_it():
    acts = [("add", {"at": [0.5, 3]}), ("pin", None), ("m", "no number"), ("resample", None), ("undo", None)]
    journal = [act(name, value, [k, 9]) for k, (name, value) in enumerate(acts)]
    old, new = new_session(), new_session()
    for ask in (old, new):
        ask("run", source="overfit_example(True)", sliders={})
    for entry in journal:
        (last,) = old("tell", number=0, **entry)
    assert new("run", source="overfit_example(degree=0)", sliders={})["scenes"] is None
    assert new("replay", number=0, journal=journal, position=[4, 9]) | {"version": 0} == last | {"version": 0}


def test_a_cell_reads_and_sets_another_cells_widget():
    ask = new_session()
    ask("run", source="fit = overfit_example()", sliders={})
    read = ask("run", "below", source="fit.degree", sliders={"cell": [[6, 0]]})
    assert (read["outputs"][0]["text"], read["changed"]) == ("7\n", [])
    ((place, number, scene),) = ask("run", "below", source="fit.degree = 2", sliders={"cell": [[6, 0]]})[
        "changed"
    ]
    assert (place, number, scene["position"]) == ("cell", 0, [1, 0])


@pytest.mark.parametrize(
    ("cell", "kept"),
    [
        ("λ = 1; fit = overfit_example(True)  # é", ["λ = 1; fit = overfit_example(", ")  # é"]),
        (
            "if True:\n    fit = lab.overfit_example(\n        True,\n    )\nx = 1",
            ["lab.overfit", ")\nx = 1"],
        ),
        (
            "one = overfit_example(True)\ntwo = overfit_example(True)",
            ["one = ", "two = overfit_example(True)"],
        ),
        ("for k in 1, 2:\n    overfit_example(True, seed=k)", ["overfit_example(True, seed=k)\n"]),
    ],
)
def test_a_cell_with_its_widgets_edits_makes_that_widget_again(cell, kept):
    ask = new_session()
    ask("run", source=cell, sliders={})
    ask("tell", number=0, **act("add", {"at": [0.5, 3]}))
    (edited,) = ask("tell", number=0, **act("add", {"at": [0.25, -1]}))
    code = ask("code_with_edits")
    assert all(part in code for part in kept)
    assert numbers(edited) in map(numbers, new_session()("run", source=code, sliders={})["scenes"])
    for _ in range(2):
        ask("tell", number=0, **act("undo"))
    assert ask("code_with_edits") == cell
