"""The costs, descent and solvers, beside their peers."""

import math
import subprocess
import sys
import warnings
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression, Ridge

import labutils as lab
from benchmarks.timing import compare, duration, in_turns, peak_bytes, ratio, row, table

SIZES = [(50, 10), (40, 3_000), (200, 1_000), (2_000, 300), (5_000, 30), (50_000, 50), (500_000, 50)]
COLUMNS = ("easy", "correlated", "ill-conditioned")


def problem(m, n, columns="easy"):
    """X, targets and labels. Correlated: 0.9 between all pairs. Ill-conditioned: also offsets and units."""
    random = np.random.default_rng(m + n)
    X = random.normal(size=(m, n))
    z = X @ random.normal(size=n) * 2 / n**0.5
    if columns != "easy":
        X = 0.9**0.5 * random.normal(size=(m, 1)) + 0.1**0.5 * X
    if columns == "ill-conditioned":
        X[:, 1] = X[:, 0] + 1e-5 * X[:, 1]
        X = (X + 100) * np.geomspace(1e-3, 1e3, n)[::-1]
    return X, z + random.normal(size=m), (random.random(m) < lab.sigmoid(z)).astype(float)


def loop_formulas(X, y, w, b, lambda_, logistic):
    m, cost, dj_db, dj_dw = len(y), 0.0, 0.0, np.zeros(len(w))
    for i in range(m):
        z = np.dot(X[i], w) + b
        f = 1 / (1 + math.exp(-z)) if logistic else z
        cost += -y[i] * math.log(f) - (1 - y[i]) * math.log(1 - f) if logistic else (f - y[i]) ** 2 / 2
    for i in range(m):
        z = np.dot(X[i], w) + b
        miss = (1 / (1 + math.exp(-z)) if logistic else z) - y[i]
        dj_db += miss
        dj_dw += miss * X[i]
    return (cost + lambda_ / 2 * (w @ w)) / m, dj_db / m, (dj_dw + lambda_ * w) / m


def bare_formulas(X, y, w, b, lambda_, logistic):
    m, z = len(y), X @ w + b
    losses = np.maximum(z, 0) - y * z + np.log1p(np.exp(-np.abs(z))) if logistic else (z - y) ** 2 / 2
    z = X @ w + b
    miss = (1 / (1 + np.exp(-z)) if logistic else z) - y
    return (losses.sum() + lambda_ / 2 * (w @ w)) / m, miss.sum() / m, (X.T @ miss + lambda_ * w) / m


def bare_descent(X, y, w, b, cost, gradient, alpha, iterations, lambda_):
    costs = [cost(X, y, w, b, lambda_)]
    for _ in range(iterations):
        dj_db, dj_dw = gradient(X, y, w, b, lambda_)
        w, b = w - alpha * dj_dw, b - alpha * dj_db
        costs.append(cost(X, y, w, b, lambda_))


FUNCTIONS = {
    "linear": (lab.compute_cost_linear_reg, lab.compute_gradient_linear_reg),
    "logistic": (lab.compute_cost_logistic_reg, lab.compute_gradient_logistic_reg),
}


def formulas():
    table(
        "Cost and gradient, one call of each", "Work", "Ours", "Faster than loops by", "Time ÷ bare numpy's"
    )
    for name, (cost, gradient) in FUNCTIONS.items():
        for m, n in [(50, 10), (10_000, 20), (200_000, 20)]:
            X, _, y = problem(m, n)
            arguments = X, y, np.full(n, 0.1), 0.5, 1.0
            ours, loops, bare = in_turns(
                lambda c=cost, g=gradient, a=arguments: (c(*a), g(*a)),
                partial(loop_formulas, *arguments, name == "logistic"),
                partial(bare_formulas, *arguments, name == "logistic"),
            )
            row(f"{name}, {m:,} × {n}", duration(ours), ratio(loops / ours), ratio(ours / bare))

    table("gradient_descent, 10,000 steps", "Work", "Ours", "Time ÷ a bare loop's")
    for name, functions in FUNCTIONS.items():
        for m, n in [(50, 10), (2_000, 20)]:
            X, _, y = problem(m, n)
            arguments = X, y, np.zeros(n), 0.0, *functions, 0.1, 10_000, 1.0
            ours, bare = in_turns(
                partial(lab.gradient_descent, *arguments), partial(bare_descent, *arguments)
            )
            row(f"{name}, {m:,} × {n}", duration(ours), f"{ours / bare:.2f}×")


def solver(title, fit, peers, target, kinds=COLUMNS):
    table(
        title,
        "Size",
        "Columns",
        "Ours",
        "Fastest peer",
        "Faster by",
        "Peer's w differs by",
        "Extra memory ÷ X",
    )
    for m, n in SIZES:
        for columns in kinds if m not in (40, 200, 2_000, 50_000) else kinds[:1]:
            X, y = (data := problem(m, n, columns))[0], data[target]
            ours, *times = in_turns(
                partial(fit, X, y, 1), *(partial(peer.fit, X, y) for peer in peers.values())
            )
            w, spread = fit(X, y, 1).w, X.std(axis=0)
            gaps = [
                np.abs((np.ravel(p.coef_) - w) * spread).max() / np.abs(w * spread).max()
                for p in peers.values()
            ]
            # A peer that stops far from the answer has not done the work.
            _, seconds, name, gap = min(zip([gap > 1e-3 for gap in gaps], times, peers, gaps, strict=True))
            memory = peak_bytes(partial(fit, X, y, 1)) / X.nbytes
            row(
                f"{m:,} × {n}",
                columns,
                duration(ours),
                name,
                ratio(seconds / ours),
                f"{gap:.0e}",
                f"{memory:.2f}",
            )


def main():
    formulas()
    warnings.simplefilter("ignore")  # the peers complain of the ill-conditioned columns
    solver("fit_linear, λ = 1", lab.fit_linear, {"Ridge": Ridge(1)}, 1)
    solver(
        "The same, beside the SVD that ill-conditioned columns need",
        lab.fit_linear,
        {"Ridge (svd)": Ridge(1, solver="svd")},
        1,
        COLUMNS[2:],
    )
    peers = {name: LogisticRegression(solver=name, tol=1e-8) for name in ("lbfgs", "newton-cholesky")}
    solver("fit_logistic, λ = 1", lab.fit_logistic, peers, 2)

    table("Import, with the interpreter's start", "Work", "Ours", "Peer", "Its time", "Faster by")
    ours, peer = (
        partial(subprocess.run, [sys.executable, "-c", code], check=True)
        for code in ("from labutils import fit_linear", "import sklearn.linear_model")
    )
    compare("`from labutils import fit_linear`", ours, "`import sklearn.linear_model`", peer, rounds=5)
