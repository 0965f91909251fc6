"""`grade` gives marks for right answers that are the learner's own, and for no others."""

import sys
from functools import partial

import numpy as np
import pytest

import labutils as lab
from labutils import EXERCISES, Exercise, Question, grade
from labutils.costs import logistic_loss
from labutils.exercises.borrowing import READY_MADE
from labutils.exercises.grading import NoMarks

COST = lab.compute_cost_linear_reg


def own_cost(X, y, w, b, lambda_):
    return np.mean((X @ w + b - y) ** 2) / 2 + lambda_ / (2 * len(y)) * w @ w


def fitted_theta(X, y, lambda_):
    model = lab.fit_linear(X, y, lambda_)
    return np.append(model.b, model.w)


def from_the_loss(X, y, w, b, lambda_):
    return logistic_loss(X @ w + b, y).mean() + lambda_ / (2 * len(y)) * w @ w


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("linear_cost", COST),
        ("linear_cost", COST.__wrapped__),
        ("linear_cost", partial(COST)),
        ("linear_cost", lambda X, y, w, b, lambda_: COST(X, y, w, b, lambda_) + 0),
        ("linear_cost", EXERCISES["linear_cost"].solution),
        ("validation_error", lambda X, y, w, b, lambda_: 2 * COST(X, y, w, b, 0)),
        ("logistic_cost", lab.compute_cost_logistic_reg),
        ("logistic_cost", from_the_loss),
        ("linear_gradient", lambda *arguments: lab.compute_gradient_linear_reg(*arguments)),
        ("normal_equation", fitted_theta),
        ("scale_new_rows", lambda X_train, X_new: lab.Scaler.fit(X_train).transform(X_new)),
        (Exercise(lambda z: 1 / (1 + np.exp(-z)), [(0.3,)]), lambda z: lab.sigmoid(z)),
    ],
)
def test_a_borrowed_answer_passes_check_but_earns_nothing(name, answer, capsys):
    assert lab.check(name, answer).passed
    with pytest.raises(NoMarks):
        grade(name, answer, seed=3)
    assert "Write the formula yourself" in capsys.readouterr().out
    assert sys.getprofile() is None


def test_an_answer_may_build_on_other_tools_than_its_lessons_solution_does(capsys):
    def k_fold_error(x, y, fold, degree, lambda_):
        X, errors = lab.polynomial_features((x - x.mean()) / x.std(), 1), []
        for k in np.unique(fold):
            scaler = lab.Scaler.fit(X[fold != k])
            train, held = (
                lab.polynomial_features(scaler.transform(X[rows]), degree) for rows in (fold != k, fold == k)
            )
            scaler = lab.Scaler.fit(train)
            model = lab.fit_linear(scaler.transform(train), y[fold != k], lambda_)
            errors.append(model.error(scaler.transform(held), y[fold == k]))
        return np.mean(errors)

    grade("k_fold_error", k_fold_error, seed=3)
    assert "passed" in capsys.readouterr().out


def test_only_what_holds_the_formula_is_borrowing(capsys):
    def roundabout(X, y, w, b, lambda_):
        data = lab.Dataset.from_arrays(X, y).take(slice(None))
        lab.format_number(lab.fit_linear(X, y, 1).b)
        return own_cost(data.X, data.y, w, b, lambda_)

    grade("linear_cost", roundabout, seed=3)
    grade("linear_cost", COST, seed=3, may_call=["compute_cost_linear_reg"])
    assert capsys.readouterr().out.count("passed") == 2


def test_what_is_ready_made_exists():
    assert READY_MADE.keys() <= EXERCISES.keys()
    assert set().union(*READY_MADE.values()) <= {*dir(lab), *dir(lab.costs)}


def test_an_answer_that_goes_beyond_the_cost_may_call_it(capsys):
    def break_even_lambda(X, y, w1, b1, w2, b2):
        gaps = [COST(X, y, w2, b2, lambda_) - COST(X, y, w1, b1, lambda_) for lambda_ in (0, 1)]
        return gaps[0] / (gaps[0] - gaps[1])

    grade("break_even_lambda", break_even_lambda, seed=3)
    assert "passed" in capsys.readouterr().out


def test_an_answer_that_has_learnt_the_visible_cases_fails_the_hidden_ones():
    seen = {case[1].tobytes(): own_cost(*case) for case in EXERCISES["linear_cost"].cases}

    def remembered(X, y, w, b, lambda_):
        return seen.get(y.tobytes(), 0)

    grade("linear_cost", remembered)
    with pytest.raises(NoMarks):
        grade("linear_cost", remembered, seed=3)
    assert lab.check("linear_cost", remembered).passed


def test_a_right_answer_leaves_nothing_on_stderr(capsys):
    grade("linear_cost", lambda *case: print("here", file=sys.stderr) or own_cost(*case), seed=3)
    assert capsys.readouterr().err == ""


def test_trying_a_question_does_not_tell_whether_it_is_right(capsys):
    question = Question(right="b", a="Not so.", b="Just so.")
    grade(question, lambda: "a")
    assert "so." not in capsys.readouterr().out
    grade(question, lambda: " B", seed=3)
    for answer, seed in [(lambda: "a", 3), (lambda: "z", None), (lambda: None, None), (lambda: 1 / 0, None)]:
        with pytest.raises(NoMarks):
            grade(question, answer, seed)
