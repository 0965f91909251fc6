import io
import re
import subprocess
import sys
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

import labutils
from labutils import EXERCISES, Exercise, Mistake, check
from labutils.exercises.checking import judge
from labutils.exercises.crashes import describe_crash
from tests.exercises.catalogue.edited_answers import WRONG, define, edited, findings


@pytest.mark.parametrize(
    ("name", "mistakes"),
    [
        ("linear_cost", ["The 1/2 is missing", "uses λ/m"]),
        ("linear_cost", ["penalty is missing", "The 1/m is missing"]),
        ("linear_cost", ["b is penalised", "sums |wⱼ|", "b is missing"]),
        ("logistic_cost", ["sigmoid is missing", "b is penalised"]),
        ("logistic_cost", ["m times too large", "log loss is halved"]),
        ("linear_gradient", ["results are swapped", "uses λ/(2m)"]),
        ("linear_gradient", ["not y − f", "penalty's sign is flipped"]),
        ("logistic_gradient", ["results are swapped", "sigmoid is missing", "penalty is missing"]),
        ("validation_error", ["penalty is left in", "b is missing"]),
        ("descent_step", ["results are swapped", "goes uphill"]),
    ],
)
def test_mistakes_made_together_are_all_named(name, mistakes):
    edits = [next(edits for words, *edits in WRONG[name] if words == mistake) for mistake in mistakes]
    found = findings(check(name, edited(name, *[text for edit in edits for text in edit])))
    assert len(found) == len(mistakes)
    assert all(any(words in note for note in found) for words in mistakes)


def test_the_cost_given_as_a_validation_error():
    message = check("validation_error", labutils.compute_cost_linear_reg).message
    assert "penalty is left in" in message
    assert "halved" in message


@pytest.mark.parametrize("model", ["linear", "logistic"])
@pytest.mark.parametrize("what", ["cost", "gradient"])
def test_the_package_passes_without_a_remark(model, what):
    feedback = check(f"{model}_{what}", getattr(labutils, f"compute_{what}_{model}_reg"))
    assert feedback.message == f"{model}_{what}: passed.\nIt is right on all 7 test inputs."


@pytest.mark.parametrize(
    "edits",
    [
        ("return dj_db, dj_dw", "return [float(dj_db), dj_dw.tolist()]"),
        ("return dj_db, dj_dw", "return np.array(dj_db), tuple(dj_dw)"),
        ("return dj_db, dj_dw", "return np.float32(dj_db), dj_dw.astype(np.float32)"),
        ("b, lambda_)", "b, *, lambda_=0)"),
        ("X, y, w, b, lambda_)", "w, b, X, y, lambda_, verbose=False)"),
        ("lambda_", "lam"),
        ("    return", "    print(dj_dw)\n    return"),
    ],
)
def test_any_style_of_right_answer_passes(edits, capsys):
    feedback = check("linear_gradient", edited("linear_gradient", *edits))
    assert feedback.passed
    assert capsys.readouterr().out == feedback.message + "\n"


@pytest.mark.parametrize(
    "edits",
    [
        (),
        ("math.", "np."),
        ("math.", "np.", "        total +=", "        f = np.clip(f, 1e-9, 1 - 1e-9)\n        total +="),
    ],
)
def test_a_cost_that_fails_on_saturated_logits_passes_with_a_remark(edits):
    feedback = check("logistic_cost", edited("logistic_cost", *edits))
    assert feedback.passed
    assert "saturated logit" in feedback.message


@pytest.mark.parametrize("name", ["linear_cost", "logistic_gradient"])
@pytest.mark.parametrize("body", ["...", "return ...", "pass", "raise NotImplementedError"])
def test_a_stub_is_not_attempted_yet(name, body):
    feedback = check(name, define(f"def answer(X, y, w, b, lambda_):\n    {body}"))
    assert not feedback.passed
    assert feedback.message.startswith(f"{name}: not attempted yet.")


def test_an_unknown_mistake_gets_the_smallest_failing_input():
    feedback = check(
        "linear_cost", edited("linear_cost", "w[j] ** 2", "w[j] ** 2 * (j + 1); print('j is', j)")
    )
    assert feedback.notes[0] == "Your result is right when `lambda_` is 0, so look at what differs otherwise."
    X, y, w, b, lambda_ = EXERCISES["linear_cost"].cases[1]  # with one weight, the answer is right
    expected = labutils.compute_cost_linear_reg(X, y, w, b, lambda_)
    assert [line.strip() for line in feedback.details.splitlines()][-7:] == [
        f"w = {w.tolist()}",
        f"b = {b:g}",
        f"lambda_ = {lambda_:g}",
        f"expected {expected:.6g}",
        f"got {expected + lambda_ / 6 * w[1] ** 2:.6g}",
        "printed j is 0",
        "j is 1",
    ]


@pytest.mark.parametrize("result", ["0", "np.nan", "np.inf", "b"])
def test_a_guess_is_not_taken_for_a_listed_mistake(result):
    feedback = check("logistic_cost", define(f"def answer(X, y, w, b, lambda_): return {result}"))
    assert not feedback.passed
    assert "expected" in feedback.details
    assert "Only the" not in feedback.message


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (
            "dj_db, dj_dw[:, None]",
            "dj_dw should be an array of shape (4,), but yours is an array of shape (4, 1)",
        ),
        (
            "dj_db * y, dj_dw",
            "dj_db should be a single number, but yours is an array of shape (2,).",
        ),
        ("dj_dw", "Return 2 things, `dj_db, dj_dw`. Your function returns 1."),
        ("None, dj_dw", "dj_db should be a single number, but yours is None"),
        ("str(dj_db), dj_dw", "of type `str`"),
        ("dj_dw * 7, dj_db", "swapped"),
    ],
)
def test_a_wrong_shape_or_type_is_described(result, words):
    answer = edited("linear_gradient", "return dj_db, dj_dw", f"return {result}")
    assert words in judge("gradient", EXERCISES["linear_gradient"], answer).message


def test_a_modified_argument_fails_and_does_not_spoil_the_next_check():
    feedback = check("descent_step", edited("descent_step", "w = w -", "w -="))
    assert not feedback.passed
    assert feedback.notes[0] == "The values are right."
    assert "modifies its argument `w`" in feedback.notes[1]
    assert check("descent_step", edited("descent_step")).passed


def test_a_variable_taken_from_the_notebook_is_pointed_out():
    feedback = check("linear_cost", edited("linear_cost", "m, n = X.shape", "n = len(w)", m=20))
    assert "reads `m` from outside" in feedback.message


def test_a_crash_shows_the_learners_line_and_not_numpys():
    feedback = check("linear_cost", edited("linear_cost", "np.dot(X[i], w)", "np.linalg.solve(X[i], w)"))
    assert feedback.details.startswith("your line 5: z = np.linalg.solve(X[i], w) + b\nLinAlgError")


@pytest.mark.parametrize("wrap", [lambda function: function, partial])
def test_a_crash_in_the_learners_own_helper(wrap):
    function = wrap(define("def helper():\n    return 1 / 0\ndef answer():\n    return helper()"))
    with pytest.raises(ZeroDivisionError) as caught:
        function()
    assert describe_crash(caught.value, function) == (
        "your line 2 (in helper): return 1 / 0\nZeroDivisionError: division by zero"
    )
    assert describe_crash(caught.value, len) == "ZeroDivisionError: division by zero"


def test_the_learners_text_is_escaped():
    page = check("linear_cost", edited("linear_cost", "total = 0.0", "raise ValueError('<b>&')")).as_html()
    assert "<b>" not in page
    assert "ValueError: &lt;b&gt;&amp;" in page


def test_bad_calls_are_explained():
    with pytest.raises(ValueError, match=r"Did you mean 'linear_cost'\?.*logistic_gradient"):
        check("linear_costs", len)
    with pytest.raises(TypeError, match="name first"):
        check(len, "linear_cost")
    with pytest.raises(TypeError, match="no brackets"):
        check("linear_cost", 0.5)
    assert "`(X, y, w, b, lambda_)`" in check("linear_cost", lambda X, y, w, b: 0).message


def test_an_instructors_own_exercise():
    def accuracy(f, y, *, threshold=0.5):
        return np.mean((f >= threshold) == y)

    cases = [(np.array([0.2, 0.7, 0.4]), np.array([0, 1, 0]))]
    exercise = Exercise(
        accuracy, cases, [Mistake("Use 0.5.", threshold=0), Mistake("Divide.", lambda f, y: 3)]
    )
    assert check(exercise, accuracy).passed
    assert check(exercise, lambda f, y: np.mean(y)).notes == ["Use 0.5."]
    assert check(exercise, lambda f, y: np.sum(f.round() == y)).notes == ["Divide."]
    with pytest.raises(ValueError, match="treshold"):
        Exercise(accuracy, cases, [Mistake("Use 0.5.", treshold=0)])
    with pytest.raises(ValueError, match="list of tuples"):
        Exercise(accuracy, [1, 2])
    with pytest.raises(ValueError, match="fault is in the exercise"):
        check(Exercise(lambda x: 1 / x, [(0,)]), lambda x: 1)


def test_feedback_shows_once_in_a_notebook():
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))

    def shown(cell):
        with capture_output() as captured:
            shell.run_cell(cell, store_history=True).raise_error()
        assert "passed" not in captured.stdout
        return [sorted(output.data) for output in captured.outputs if output.data]

    try:
        assert shown("from labutils import check, compute_cost_linear_reg as cost") == []
        for cell in ["check('linear_cost', cost)", "result = check('linear_cost', cost)", "result"]:
            assert shown(cell) == [["text/html", "text/plain"]]
    finally:
        InteractiveShell.clear_instance()


def test_the_examples_in_the_docs_print_what_they_say(capsys):
    page = (Path(__file__).parents[2] / "docs" / "exercises.md").read_text(encoding="utf-8")
    examples, namespace = re.findall(r"(?s)```python\n(.*?)```\n\n```text\n(.*?)```", page), {}
    assert len(examples) == 3
    with patch.dict(EXERCISES):
        for source, printed in examples:
            exec(source, namespace)
            assert capsys.readouterr().out == printed


def test_printing_instead_of_returning_is_named():
    result = check("mean_squared_error", lambda f, y: print(np.mean((f - y) ** 2)))
    assert "prints, but returns nothing" in result.message


@pytest.mark.parametrize("wrap", ["np.array([{}])", "np.array([[{}]])"])
def test_one_number_in_an_array_is_judged_by_its_value_and_its_shape(wrap):
    right = check("linear_cost", edited("linear_cost", "total + penalty", wrap.format("total + penalty")))
    wrong = check("linear_cost", edited("linear_cost", "total + penalty", wrap.format("total")))
    assert right.passed
    assert not wrong.passed
    assert "penalty is missing" in wrong.message
    assert all("should be a single number" in feedback.message for feedback in (right, wrong))


def test_a_column_of_right_values_is_told_so_and_fails():
    feedback = check("linear_gradient", edited("linear_gradient", "dj_db, dj_dw\n", "dj_db, dj_dw[:, None]"))
    assert not feedback.passed
    assert feedback.notes[0] == "The values are right."


@pytest.mark.parametrize("ending", ["total + penalty", "total", "total + 7", "None", "1 / 0", "[1, 2]"])
@pytest.mark.parametrize("when", ["True", "m == 5"])
def test_printing_is_shown_for_one_input_whatever_the_verdict(ending, when):
    edits = "total + penalty", ending, "    total = 0.0", f"    if {when}: print('o' * 4)\n    total = 0.0"
    assert judge("cost", EXERCISES["linear_cost"], edited("linear_cost", *edits)).message.count("oooo") == 1


@pytest.mark.parametrize(("last_line", "passes"), [("w[j] += h", True), ("pass", False)])
def test_a_nudge_in_place_must_be_put_back(last_line, passes):
    body = f"w[j] += h; up = J(w); w[j] -= 2 * h; down = J(w); {last_line}; return (up - down) / (2 * h)"
    assert check("numerical_slope", define(f"def answer(J, w, j, h): {body}")).passed == passes


def test_mistakes_that_the_cases_cannot_tell_apart_are_not_named():
    mistakes = [Mistake("Squared.", lambda x: x * x), Mistake("Doubled.", lambda x: 2 * x)]
    assert findings(check(Exercise(lambda x: x, [(2,)], mistakes), lambda x: 2 * x))[0].startswith(
        "Work the input"
    )
    assert findings(check(Exercise(lambda x: x, [(2,), (3,)], mistakes), lambda x: 2 * x)) == ["Doubled."]


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_console_without_greek_gets_it_spelled_out(encoding, monkeypatch):
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), encoding=encoding))
    check("linear_cost", edited("linear_cost", "total + penalty", "total"))
    console.seek(0)
    assert "Add lambda/(2m)" in console.read()


def test_describing_a_crash_does_not_load_the_catalogue():
    code = "import sys, labutils.exercises.crashes; sys.exit('labutils.exercises.catalogue' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
