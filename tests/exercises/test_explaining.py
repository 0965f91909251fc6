"""A wrong answer that is no listed mistake still gets a true and useful account."""

import ast
import re

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline

from labutils import EXERCISES, Exercise, check
from labutils.exercises import checking
from tests.exercises.catalogue.edited_answers import define, edited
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
FOLDS = """
def answer(groups, k):
    fold = groups.copy()
    for position, label in enumerate(np.unique(groups)):
        fold[groups == label] = position % k
    return fold
"""
INTERVAL = """
def answer(f, y, f_new, coverage):
    k = math.ceil((len(y) + 1) * coverage)
    margin = np.sort(abs(f - y))[k - 1]
    return f_new - margin, f_new + margin
"""
EQUATION = """
def answer(X, y, lambda_):
    A, L = np.c_[np.ones(len(y)), X], np.diag([0] + [1] * X.shape[1])
    return np.linalg.inv(A.T @ A + lambda_ * L) @ A.T @ y
"""
SOURCES = {
    "descend": DESCEND,
    "grouped_folds": FOLDS,
    "conformal_interval": INTERVAL,
    "normal_equation": EQUATION,
}


def slipped(name, *edits):
    if name not in SOURCES:
        return edited(name, *edits)
    source = SOURCES[name]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return define(source)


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


@pytest.mark.parametrize(
    ("name", "words", "edits"),
    [
        ("grouped_folds", "write `sorted(set(groups))`", ("np.unique", "set")),
        (
            "conformal_interval",
            "is not a whole number",
            ("math.ceil", "int", "coverage)\n", "coverage) + 1\n"),
        ),
        ("conformal_interval", "must be an `int`", ("math.ceil", "np.ceil")),
        ("conformal_interval", "position `k - 1`", ("k - 1", "k")),
        ("stop_early", "write `error < lowest`", ("error < lowest", "error <= lowest")),
        ("inverted_dropout", "different results", ("draws <", "np.random.rand(*A.shape) <")),
        ("layer_gradient", "`dj_db` is `the right value * len(A)`", ("(axis=0) / m", "(axis=0)")),
        ("decay_step", "write `alpha * lambda_ / m`", (" / m", "")),
        (
            "descend",
            "dtype=float",
            ("np.zeros(X.shape[1])", "np.array([0] * len(X.T))", "w, b = w", "w[:], b = w"),
        ),
        ("descend", "and otherwise the value is 1 too low", ("b, max_steps", "b, step")),
        ("normal_equation", "flat array", ("np.diag", "np.array")),
    ],
)
def test_a_slip_gets_a_lead(name, words, edits):
    assert words in check(name, slipped(name, *edits)).message


def test_a_slope_that_gives_the_cost_one_weight_is_told_so():
    message = check("numerical_slope", lambda J, w, j, h: (J(w[j] + h) - J(w[j] - h)) / (2 * h)).message
    assert "the whole array" in message


def test_a_fraction_without_brackets_is_mended():
    exercise = Exercise(lambda a, b: (a - b) / (a + b), [(1, 2), (5, 3)])
    assert "`(a - b) / (a + b)`" in check(exercise, define("def answer(a, b): return a - b / a + b")).message


def test_no_edit_is_offered_that_only_makes_up_for_the_slip():
    doubled = define("def answer(x):\n    m = len(x)\n    return x.sum() / m")
    halved_mean = Exercise(lambda x: x.mean() / 2, [(np.arange(3.0),), (np.arange(6.0),)])
    assert "On line 3" in check(halved_mean, doubled).message
    nested = slipped(
        "decay_step", "1 - alpha * lambda_ / m)", "1 - alpha * lambda_) / m", "* data", "/ m * data"
    )
    assert ") * m`" not in check("decay_step", nested).message


def test_no_edit_steers_round_a_variable_that_has_no_value():
    source = """
def answer(degrees, _, errors):
    lowest = errors[0]
    for degree, error in zip(degrees, errors):
        if error < lowest:
            lowest, best = error, degree
    return best
"""
    message = check(unlisted("best_degree"), define(source)).message
    assert "before it has a value" in message
    assert "it pass" not in message


@pytest.mark.parametrize("line", ["rho = rho - m", "rho += 1", "m *= 2"])
def test_a_line_too_many_is_deleted_and_not_made_idle(line):
    answer = define(f"def answer(rho, m):\n    {line}\n    return rho * m")
    assert f"`{line}`: delete it" in check(unlisted("equivalent_lambda"), answer).message


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("new = w - alpha * slope\n    - alpha * lambda_ / m * w\n    return new", "Line 3 works out"),
        ("w * (1 - alpha * lambda_ / m)\n    return w - alpha * slope", "Line 2 works out"),
        ("return w.copy - alpha * slope", "not called"),
        ("shrunk, step = (lambda: 0)\n    return shrunk - step", "not called"),
    ],
)
def test_a_slip_of_python_is_put_in_plain_words(body, words):
    answer = define(f"def answer(w, slope, alpha, lambda_, m):\n    {body}")
    assert words in check("decay_step", answer).message


def test_a_wrong_key_in_a_grid_is_explained():
    def answer(*_):
        make_pipeline(Ridge()).set_params(ridge_alpha=1)

    assert "two underscores" in check("pipeline_search", answer).message


def test_a_wrong_sign_or_base_is_named_beside_a_second_mistake():
    def scores(*case):
        errors, f = EXERCISES["pipeline_search"].solution(*case, centre=np.nanmean)
        return -errors, f

    assert re.search("(?s)sign.*median", check("pipeline_search", scores).message)
    halved = slipped("logistic_cost", "math.log", "math.log10", "total / m", "total / (2 * m)")
    assert re.search("(?s)halved.*natural", check("logistic_cost", halved).message)


def test_two_results_may_be_the_rows_of_one_array():
    answer = slipped("conformal_interval", "f_new - margin, f_new + margin", "f_new + [[-margin], [margin]]")
    assert check("conformal_interval", answer).passed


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
        ("grouped_folds", slipped("grouped_folds", "fold[groups ==", "fold[fold ==")),
        ("conformal_interval", slipped("conformal_interval", "np.sort", "np.unique")),
        ("conformal_interval", slipped("conformal_interval", "k - 1", "max(k - 1, 1)")),
        ("stop_early", slipped("stop_early", "math.inf", "999")),
        ("stop_early", slipped("stop_early", "< lowest", "< lowest - 1e-4")),
        (
            "stop_early",
            slipped("stop_early", "math.inf", "None", "error < lowest", "not lowest or error < lowest"),
        ),
        ("inverted_dropout", slipped("inverted_dropout", "draws < rate", "draws <= rate")),
        ("inverted_dropout", slipped("inverted_dropout", "A.copy()", "np.maximum(A, 0)")),
        ("best_degree", lambda degrees, _, errors: degrees[errors.round(2).argmin()]),
        ("best_degree", lambda degrees, _, errors: degrees[np.minimum(errors, 9999).argmin()]),
    ],
)
def test_an_answer_that_is_wrong_only_at_an_edge_fails(name, answer):
    assert not checking.judge(name, EXERCISES[name], answer).passed
