"""A wrong answer that is no listed mistake still gets a true and useful account."""

import ast
import re

import numpy as np
import pytest

from labutils import EXERCISES, Exercise, check
from labutils.exercises import checking
from tests.exercises.catalogue.edited_answers import define
from tests.exercises.mutants import edited_sources

DESCEND = """
def answer(X, y, gradient, alpha, lambda_, tolerance, max_steps):
    w, b = np.zeros(X.shape[1]), 0
    for step in range(max_steps):
        dj_db, dj_dw = gradient(X, y, w, b, lambda_)
        if np.sqrt(dj_db**2 + dj_dw @ dj_dw) < tolerance:
            return w, b, step
        w, b = w - alpha * dj_dw, b - alpha * dj_db
    return w, b, max_steps
"""
SWEEP = """
def answer(X, y, w, lambda_):
    w = w.copy()
    for j in range(len(w)):
        w[j] = 0
        w[j] = soft_threshold(np.mean(X[:, j] * (y - X @ w)), lambda_, len(y))
    return w
"""


def unlisted(name):
    exercise = EXERCISES[name]
    return Exercise(exercise.solution, exercise._cases, (), exercise.returns, situations=exercise.situations)


def test_most_mutants_are_offered_an_edit_and_following_it_passes():
    source = (
        "def answer(w, slope, alpha, lambda_, m):\n    return (1 - alpha * lambda_ / m) * w - alpha * slope"
    )
    exercise, mended = unlisted("decay_step"), 0
    for text in (texts := [ast.unparse(ast.parse(text)) for text in edited_sources(source)][:24:2]):
        if edit := re.search(
            r"One change .* write `(.+)` in place of `(.+)`", check(exercise, define(text)).message
        ):
            head, body = text.splitlines()
            followed = (body.replace(edit[2], form.format(edit[1])) for form in ("{}", "({})"))
            assert any(check(exercise, define(f"{head}\n{each}")).passed for each in followed)
            mended += 1
    assert mended >= 0.75 * len(texts)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("    return w, b, max_steps", "        return w, b, max_steps", "move it to after the loop"),
        ("b - alpha * dj_db", "b - alpha * dj_dw", "dj_db` in place of"),
        ("dj_db, dj_dw =", "dj_dw, dj_db =", "write `dj_db, dj_dw ="),
    ],
)
def test_the_line_to_mend_is_named(old, new, words):
    message = check("descend", define(DESCEND.replace(old, new))).message
    assert words in message
    assert "sum" not in message


def test_code_that_does_more_than_compute_is_not_experimented_on(tmp_path):
    source = "def answer(rho, m):\n    open(path, 'a').close()\n    return m / rho"
    assert "change makes" not in check("equivalent_lambda", define(source, path=tmp_path / "log")).message
    assert "change makes" in check("equivalent_lambda", define(source.replace("open", "# open"))).message


@pytest.mark.parametrize(
    ("name", "spoil", "words"),
    [
        (
            "descend",
            lambda r, *case: (*r[:2], case[-1]),
            "`w` and `b` are right.\n`steps` is right when it takes all",
        ),
        ("descend", lambda r, *case: r if r[2] < case[-1] else None, "right when it stops early"),
        ("linear_gradient", lambda r, X, *_: (r[0] * len(X), r[1]), "`dj_db` is `the right value * len(X)`"),
        ("linear_cost", lambda r, *case: r + np.sin(case[-1]), "right when `lambda_` is 0"),
        ("numerical_slope", lambda r, J, w, j, h: r + np.sin(j), "right when `j` is 0"),
        ("validation_error", lambda r, *case: r + np.cos(case[-1]), "changes with `lambda_`, but should not"),
        ("variance", lambda r, fits: round(r, 2), "rounded to 2 decimals"),
        ("best_shrinkage", lambda r, *_: (min(r[0], 1), r[1]), "`c` is capped at 1"),
    ],
)
def test_a_pattern_is_found_without_the_source(name, spoil, words):
    solution = EXERCISES[name].solution
    assert words in check(unlisted(name), lambda *case: spoil(solution(*case), *case)).message


def test_an_edit_that_passes_by_way_of_nan_is_not_offered():
    exercise = Exercise(lambda x: 7, [(np.float64(0),)])
    message = check(exercise, define("def answer(x):\n    if x * x:\n        return 7\n    return x")).message
    assert "x / x" not in message


def test_true_is_not_shown_as_1():
    assert "training = True" in check("inverted_dropout", lambda A, *_: A + 9).details


def test_a_missing_return_is_told_from_a_stub():
    feedback = check("equivalent_lambda", define("def answer(rho, m):\n    lambda_ = rho * m"))
    assert feedback.verdict == "not right yet"
    assert "without reaching a `return`" in feedback.message


@pytest.mark.parametrize("body", ["...", "raise NotImplementedError", "return u"])
def test_an_unfinished_exercise_that_is_called_takes_the_blame(body):
    feedback = check("lasso_sweep", define(f"def soft_threshold(u, lambda_, m):\n    {body}\n{SWEEP}"))
    assert feedback.notes == [
        "This function is right, but it calls `soft_threshold`, which is not. Finish that first."
    ]


def test_an_endless_loop_is_stopped_at_its_line(monkeypatch):
    monkeypatch.setattr(checking, "MOST_SECONDS", 0.05)
    feedback = check("equivalent_lambda", define("def answer(rho, m):\n    while m:\n        rho += 1"))
    assert re.match(r"your line [23]: .*\nTimeoutError: still running", feedback.details)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("descend", define(DESCEND.replace("< tolerance", "<= tolerance"))),
        ("soft_threshold", lambda u, lambda_, m: u / abs(u) * np.maximum(abs(u) - lambda_ / m, 0)),
        (
            "next_feature",
            lambda X, y, chosen: EXERCISES["next_feature"].solution(X, y, chosen) if chosen else 1,
        ),
        ("best_degree", lambda degrees, _, errors: degrees[errors.round(2).argmin()]),
        ("best_degree", lambda degrees, _, errors: degrees[np.minimum(errors, 9999).argmin()]),
    ],
)
def test_an_answer_that_is_wrong_only_at_an_edge_fails(name, answer):
    assert not checking.judge(name, EXERCISES[name], answer).passed
