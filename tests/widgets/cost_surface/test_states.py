import re
import time

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge

import labutils as lab
from labutils.display.notation import read_number


@pytest.mark.parametrize("kind", ["regression", "classification"])
@pytest.mark.parametrize("scaled", [True, False])
@pytest.mark.parametrize("lambda_", [0, 30])
def test_the_largest_stable_alpha_is_where_descent_stops_settling(kind, scaled, lambda_):
    example = lab.descent_example(kind=kind, scaled=scaled, lambda_=lambda_)
    problem = example.state._problem
    best = problem.minimum(lambda_)

    def distance_after(share):
        alpha, functions = share * example.stable_alpha, (problem.cost, problem.gradient)
        run = lab.gradient_descent(
            problem.X, problem.y, best.w + 1e-6, best.b, *functions, alpha, 150, lambda_
        )
        return np.linalg.norm(run.w - best.w)

    assert distance_after(0.98) < 2e-6 < 1e-4 < distance_after(1.03)
    example.alpha = 1.03 * example.stable_alpha
    assert "above the largest stable α" in repr(example)
    example.close()


def test_a_right_gradient_converges_and_a_wrong_one_walks_elsewhere():
    def no_penalty(X, y, w, b, lambda_):
        error = X @ w + b - y
        X *= 0  # and a learner's function may spoil its arguments
        return error.mean(), error @ example.state._problem.X / len(y)

    example = lab.descent_example(lab.compute_gradient_linear_reg, alpha=0.5, lambda_=30)
    X, y = example.state._problem.X, example.state._problem.y
    assert example.verdict == "converges"
    assert_allclose(example.run.w, Ridge(30).fit(X, y).coef_, atol=1e-8)
    wrong = lab.descent_example(no_penalty, alpha=1, lambda_=30)
    assert wrong.verdict == "off course"
    assert_allclose(wrong.run.w, Ridge(0).fit(X, y).coef_, atol=1e-4)
    wrong.lambda_ = 0
    assert wrong.verdict == "converges"


def crashing(X, y, w, b, lambda_):
    return 0.0, w[5]


def forgets_to_return(X, y, w, b, lambda_):
    lab.compute_gradient_linear_reg(X, y, w, b, lambda_)


def endless(X, y, w, b, lambda_):
    while True:
        w = w + 0


@pytest.mark.parametrize(
    ("gradient", "message"),
    [
        (lambda *_: None, "not attempted yet"),
        (forgets_to_return, "End it with: return"),
        (crashing, "return 0.0, w[5]"),
        (lambda X, y, w, b, lambda_: (w, b), "dj_db (one number) first"),
        (lambda X, y, w, b, lambda_: (np.nan, w), "NaN"),
        (endless, "too slow"),
        (lambda *_: time.sleep(1), "too slow"),
    ],
)
def test_a_broken_gradient_is_explained_and_leaves_the_widget_usable(gradient, message):
    example = lab.descent_example(gradient)
    assert example.verdict == "stopped"
    assert message in repr(example)
    assert example.scene.on_demand or message != "too slow"
    example.step = 3
    assert_allclose(example.run.w, example.state._problem.start)


def note(example):
    frames = [example.scene.frame(key) for key in example.scene.keys_at(example.position)]
    return "".join(frame.text.get("note", "") for frame in frames)


@pytest.mark.parametrize("share", [1 + 1e-9, 1.0001, 1.5])
def test_an_alpha_above_the_limit_reads_as_above_it(share):
    example = lab.descent_example(lambda_=10)
    example.alpha = share * example.stable_alpha
    alpha, limit = re.match(r"α = (\S+) is above the largest stable α, (\S+)\. ", note(example)).groups()
    assert float(alpha) > float(limit)


def test_a_path_that_ends_in_the_right_place_is_shown_where_it_differs():
    def hasty(*arguments):
        return [1.01 * part for part in lab.compute_gradient_linear_reg(*arguments)]

    example = lab.descent_example(hasty, alpha=0.8)
    got, expected = re.search(r"is (\S+) and should be (\S+)\.", note(example)).groups()
    assert (example.verdict, got == expected) == ("off course", False)


def test_it_says_when_only_b_lags():
    example = lab.descent_example(alpha=0.02, lambda_=1000)
    assert example.verdict == "not there yet"
    assert "but b" in note(example)
    assert "but b" not in note(lab.descent_example(alpha=0.02))


def test_the_penalty_pulls_the_minimum_to_zero_though_one_weight_first_grows():
    example = lab.penalty_example()
    track = []
    for example.lambda_ in (0, 1, 10, 100, 1e4):
        assert_allclose(
            example.w, Ridge(example.lambda_).fit(example.state._problem.X, example.state._problem.y).coef_
        )
        track.append(example.w)
    assert np.all(np.diff(np.linalg.norm(track, axis=1)) < 0)
    assert track[2][1] > 2 * track[0][1] > 0


@pytest.mark.parametrize(("penalty", "order"), [("l2", 2), ("l1", 1)])
@pytest.mark.parametrize("lambda_", [1, 15, 32])
def test_the_circle_or_diamond_touches_the_datas_contour_at_the_minimum(penalty, order, lambda_):
    example = lab.penalty_example(lambda_, penalty=penalty)
    X, y = example.state._problem.X, example.state._problem.y
    peer = Ridge(lambda_) if penalty == "l2" else Lasso(lambda_ / len(y), tol=1e-12)
    assert_allclose(example.w, peer.fit(X, y).coef_, atol=1e-8)
    assert (example.w[1] == 0) == (penalty == "l1" and lambda_ > 10)

    marks = {
        mark.style: mark.paths[0] for mark in example.scene.frame(f"minimum:{example.position[0]}").marks
    }
    size, error = np.linalg.norm(example.w, order), np.var(y - X @ example.w)
    assert_allclose(np.linalg.norm(marks["budget"], order, axis=1), size)
    assert_allclose(np.var(y - marks["touching"] @ X.T, axis=1), error)
    assert np.linalg.norm(marks["touching"], order, axis=1).min() > size - 1e-9


@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_a_weight_reads_as_zero_only_if_it_is(penalty):
    example = lab.penalty_example(penalty=penalty)
    for lambda_ in (*example.stops["lambda_"].values, 1e9):
        example.lambda_ = lambda_
        written = repr(example).partition("w = (")[2].partition(")")[0].split(", ")
        assert [read_number(w.removeprefix("exactly ")) == 0 for w in written] == list(example.w == 0)
