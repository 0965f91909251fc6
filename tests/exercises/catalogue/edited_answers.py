"""Answers as a learner writes them, and the edits that turn each into a known mistake.

Nothing here is shared with the catalogue: each wrong answer is made by changing the text of a right one.
An entry is (words that its message must hold, text to replace, replacement, and any more such pairs).
"""

import linecache
import math

import numpy as np

import labutils

RIGHT = {}
WRONG = {}


def define(source, **names):
    """The function `answer` from this text, whose lines a traceback can quote as it does a cell's."""
    source = source.lstrip()
    cell = f"cell {hash(source)}"
    linecache.cache[cell] = (len(source), None, source.splitlines(keepends=True), cell)
    namespace = {"np": np, "math": math, "labutils": labutils, **names}
    exec(compile(source, cell, "exec"), namespace)
    return namespace["answer"]


def edited(name, *edits, **names):
    source = RIGHT[name]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return define(source, **names)


def findings(feedback):
    return [note for note in feedback.notes if not note.startswith("The smallest test input")]


COST = """
def answer(X, y, w, b, lambda_=1):
    m, n = X.shape
    total = 0.0
    for i in range(m):
        z = np.dot(X[i], w) + b
        f = z
        total += (f - y[i]) ** 2 / 2
    total = total / m
    squares = 0.0
    for j in range(n):
        squares += w[j] ** 2
    penalty = lambda_ / (2 * m) * squares
    return total + penalty
"""
SQUARE, SIGMOID = "(f - y[i]) ** 2 / 2", "f = 1 / (1 + math.exp(-z))"
LOG_LOSS = "-y[i] * math.log(f) - (1 - y[i]) * math.log(1 - f)"
RIGHT["linear_cost"] = COST
RIGHT["logistic_cost"] = COST.replace("f = z", SIGMOID).replace(SQUARE, LOG_LOSS)

IN_THE_MODEL = [
    ("b is missing", "w) + b", "w)"),
    ("b is added once for each feature", "np.dot(X[i], w) + b", "np.sum(X[i] * w + b)"),
]
IN_THE_LOOP = []
IN_EITHER_COST = [
    *IN_THE_MODEL,
    *IN_THE_LOOP,
    ("penalty is missing", "total + penalty", "total"),
    ("b is penalised", "squares = 0.0", "squares = b * b"),
    ("uses λ/m", "/ (2 * m)", "/ m"),
    ("m times too large", "/ (2 * m)", "/ 2"),
    ("m times too large", "total + penalty", "total + sum(penalty for i in range(m))"),
    ("not divided by 2m", " / (2 * m)", ""),
    ("penalty is multiplied by m", "/ (2 * m)", "/ 2 * m"),
    ("penalty is divided by m twice", "total + penalty", "(total * m + penalty) / m"),
    ("penalty is divided by n", "(2 * m)", "(2 * n)"),
    ("penalty's sign is flipped", "total + penalty", "total - penalty"),
    ("squares the sum of the weights", "w[j] ** 2", "w[j]", "* squares", "* squares ** 2"),
    ("sums |wⱼ|", "w[j] ** 2", "abs(w[j])"),
    ("length of w", "* squares", "* np.linalg.norm(w)"),
    ("mean of wⱼ²", "* squares", "* np.mean(w * w)"),
    ("skips `w[0]`", "j in range(n)", "j in range(1, n)"),
    ("The 1/m is missing", "total / m", "total"),
    ("examples are divided by n", "total / m", "total / n"),
    ("losses are divided by m twice", "total / m", "total / m / m"),
    ("losses are multiplied by m", "total / m", "total * m"),
    ("pairs every prediction", "y[i]", "y", "total / m", "total.sum() / m"),
    ("pairs every prediction", "y[i]", "y", "total / m", "total.mean() / m"),
]
WRONG["linear_cost"] = [
    *IN_EITHER_COST,
    ("The 1/2 is missing", SQUARE, "(f - y[i]) ** 2"),
    ("sum of the differences is squared", SQUARE, "f - y[i]", "total / m", "total ** 2 / (2 * m)"),
]
WRONG["logistic_cost"] = [
    *IN_EITHER_COST,
    ("sigmoid is missing", SIGMOID, "f = z"),
    ("sigmoid is missing", SIGMOID, "f = z", "math.log", "np.log"),
    ("classes have changed places", "exp(-z)", "exp(z)"),
    ("log loss is halved", "total / m", "total / (2 * m)"),
    ("loss's sign is flipped", "total +=", "total -="),
    ("y = 0 term is missing", " - (1 - y[i]) * math.log(1 - f)", ""),
    ("This is the squared error", LOG_LOSS, SQUARE),
]

GRADIENT = """
def answer(X, y, w, b, lambda_):
    m, n = X.shape
    dj_dw, dj_db = np.zeros(n), 0.0
    for i in range(m):
        z = np.dot(X[i], w) + b
        f = z
        miss = f - y[i]
        for j in range(n):
            dj_dw[j] += miss * X[i, j]
        dj_db += miss
    dj_dw = dj_dw / m
    dj_db = dj_db / m
    for k in range(n):
        dj_dw[k] += lambda_ / m * w[k]
    return dj_db, dj_dw
"""
RIGHT["linear_gradient"] = GRADIENT
RIGHT["logistic_gradient"] = GRADIENT.replace("f = z", SIGMOID)

IN_EITHER_GRADIENT = [
    *IN_THE_MODEL,
    *IN_THE_LOOP,
    ("results are swapped", "return dj_db, dj_dw", "return dj_dw, dj_db"),
    ("penalty is missing", "lambda_ / m * w[k]", "0"),
    ("b is penalised", "dj_db / m", "dj_db / m + lambda_ * b / m"),
    ("uses λ/(2m)", "lambda_ / m", "lambda_ / (2 * m)"),
    ("penalty's term is twice too large", "w[k]\n", "2 * w[k]\n"),
    ("m times too large", "lambda_ / m", "lambda_"),
    ("m times too large", "    for k in range(n):", "    for k in list(range(n)) * m:"),
    (
        "penalty is divided by m twice",
        "lambda_ / m * w[k]",
        "0",
        "dj_dw / m",
        "(dj_dw + lambda_ / m * w) / m",
    ),
    ("penalty is divided by n", "lambda_ / m", "lambda_ / len(w)"),
    ("penalty's sign is flipped", "dj_dw[k] +=", "dj_dw[k] -="),
    ("uses wⱼ²", "* w[k]", "* w[k] ** 2"),
    ("sums the weights", "* w[k]", "* sum(w)"),
    ("skips `w[0]`", "k in range(n)", "k in range(1, n)"),
    ("sums over the examples are not divided", "dj_dw / m", "dj_dw", "dj_db / m", "dj_db"),
    ("divided by 2m", "dj_dw / m", "dj_dw / m / 2", "dj_db / m", "dj_db / m / 2"),
    ("not 2/m", "f - y[i]", "2 * (f - y[i])"),
    ("examples are divided by n", "dj_dw / m", "dj_dw / n", "dj_db / m", "dj_db / n"),
    ("missing from the data's term", "dj_dw / m", "dj_dw"),
    ("not y − f", "f - y[i]", "y[i] - f"),
    ("f − y is squared", "f - y[i]", "(f - y[i]) ** 2"),
    ("does not multiply f − y", " * X[i, j]", ""),
    ("losses are divided by m twice", "f - y[i]", "(f - y[i]) / m"),
    (
        "pairs every prediction",
        *("y[i]", "y", "np.zeros(n)", "np.zeros((n, m))", "dj_db / m", "dj_db.mean() / m"),
        *("    for k in range(n):\n        dj_dw[k]", "    dj_dw", "w[k]", "w"),
    ),
]
WRONG["linear_gradient"] = [*IN_EITHER_GRADIENT, ("has no sigmoid", "f = z", SIGMOID)]
WRONG["logistic_gradient"] = [
    *IN_EITHER_GRADIENT,
    ("sigmoid is missing", SIGMOID, "f = z"),
    ("rounded to a class", "f - y[i]", "(f >= 0.5) - y[i]"),
    ("multiplied by f(1 − f)", "f - y[i]", "(f - y[i]) * (f - f * f)"),
]

RIGHT["numerical_slope"] = """
def answer(J, w, j, h):
    up, down = w.copy(), w.copy()
    up[j] += h
    down[j] -= h
    return (J(up) - J(down)) / (2 * h)
"""
WRONG["numerical_slope"] = [
    ("one way only", "J(down)) / (2 * h)", "J(w)) / h"),
    ("Every weight", "up[j]", "up", "down[j]", "down"),
]

RIGHT["mean_squared_error"] = """
def answer(f, y):
    total = 0
    for i in range(len(y)):
        total += (f[i] - y[i]) ** 2
    return total / len(y)
"""
RIGHT["validation_error"] = """
def answer(X, y, w, b, lambda_):
    m, n = X.shape
    f = [np.dot(X[i], w) + b for i in range(m)]
    total = 0
    for i in range(len(y)):
        total += (f[i] - y[i]) ** 2
    return total / len(y)
"""
IN_A_SQUARED_ERROR = [
    ("The 1/m is missing", "total / len(y)", "total"),
    ("halved", "total / len(y)", "total / (2 * len(y))"),
    ("averages |f − y|", "(f[i] - y[i]) ** 2", "abs(f[i] - y[i])"),
    ("root of", "total / len(y)", "math.sqrt(total / len(y))"),
    ("mean of the differences is squared", " ** 2", "", "total / len(y)", "(total / len(y)) ** 2"),
    ("sum of the differences is squared", " ** 2", "", "total / len(y)", "total ** 2 / len(y)"),
    ("pairs every prediction", "y[i]", "y", "total / len(y)", "total.mean() / len(y)"),
    ("pairs every prediction", "y[i]", "y", "total / len(y)", "total.sum() / len(y)"),
]
WRONG["mean_squared_error"] = IN_A_SQUARED_ERROR
WRONG["validation_error"] = [
    *IN_A_SQUARED_ERROR,
    *IN_THE_MODEL,
    ("penalty is left in", "total = 0", "total = lambda_ * sum(w * w) / 2"),
    ("penalty is left in", "total = 0", "total = lambda_ * sum(w * w)"),
]

RIGHT["best_degree"] = """
def answer(degrees, training_errors, validation_errors):
    scores = list(validation_errors)
    place = scores.index(min(scores))
    return degrees[place]
"""
WRONG["best_degree"] = [
    ("by training error", "list(validation_errors)", "list(training_errors)"),
    ("smallest gap", "list(validation_errors)", "list(abs(training_errors - validation_errors))"),
    ("training error too", "list(validation_errors)", "list((training_errors + validation_errors) / 2)"),
    ("a position in the array", "degrees[place]", "place"),
    ("position plus 1", "degrees[place]", "place + 1"),
    ("error itself", "degrees[place]", "scores[place]"),
]

RIGHT["descent_step"] = """
def answer(X, y, w, b, gradient, alpha, lambda_):
    dj_db, dj_dw = gradient(X, y, w, b, lambda_)
    w = w - alpha * dj_dw
    b = b - alpha * dj_db
    return w, b
"""
WRONG["descent_step"] = [
    ("goes uphill", "- alpha", "+ alpha"),
    ("divided by m", "alpha *", "alpha / len(y) *"),
    ("applied twice", "w = w -", "w = w * (1 - alpha * lambda_ / len(y)) -"),
    ("after w has moved", "* dj_db", "* gradient(X, y, w, b, lambda_)[0]"),
    ("after b has moved", "* dj_dw", "* gradient(X, y, w, b - alpha * dj_db, lambda_)[1]"),
    ("results are swapped", "return w, b", "return b, w"),
]

RIGHT["decay_step"] = """
def answer(w, data_slope, alpha, lambda_, m):
    return w * (1 - alpha * lambda_ / m) - alpha * data_slope
"""
WRONG["decay_step"] = [
    ("uses λ/(2m)", "/ m", "/ m / 2"),
    ("already a mean", "* data_slope", "* data_slope / m"),
    ("shrunk too", " - alpha * data_slope", "", "w * (", "(w - alpha * data_slope) * ("),
]

RIGHT["layer_gradient"] = """
def answer(A, delta, W, b, lambda_):
    m = A.shape[0]
    dj_dW = sum(np.outer(A[i], delta[i]) for i in range(m)) / m
    dj_dW = dj_dW + lambda_ / m * W
    dj_db = delta.sum(axis=0) / m
    return dj_dW, dj_db
"""
WRONG["layer_gradient"] = [
    ("penalty is missing", " + lambda_ / m * W", ""),
    ("cancels", "lambda_ / m", "lambda_ / (2 * m)"),
    ("twice too large", "* W", "* 2 * W"),
    ("has W²", "* W", "* W**2"),
    ("lasso", "* W", "* np.sign(W)"),
    ("`b` is penalised", "(axis=0) / m", "(axis=0) / m + lambda_ / m * b"),
    ("swapped", "return dj_dW, dj_db", "return dj_db, dj_dW"),
]

RIGHT["stop_early"] = """
def answer(errors, patience):
    lowest, best, waited = math.inf, 0, 0
    for k, error in enumerate(errors):
        if error < lowest:
            lowest, best = error, k
            waited = 0
        else:
            waited += 1
            if waited == patience:
                break
    return best, k
"""
WRONG["stop_early"] = [
    ("one before it", "error < lowest", "k == 0 or error < errors[k - 1]"),
    ("back to 0", "            waited = 0\n", ""),
    (
        "first check",
        "math.inf",
        "errors[0]",
        "            if waited == patience",
        "            if waited >= patience",
    ),
    ("too long", "waited == patience", "waited > patience"),
    ("too soon", "waited == patience", "waited >= patience - 1"),
    ("never sees", "return best", "return np.argmin(errors)"),
    ("Go back", "return best", "return k"),
    ("is an error", "return best", "return lowest"),
    ("swapped", "return best, k", "return k, best"),
]

RIGHT["inverted_dropout"] = """
def answer(A, draws, rate, training):
    if training:
        return np.where(draws < rate, 0, A / (1 - rate))
    return A.copy()
"""
WRONG["inverted_dropout"] = [
    ("not scaled up", "A / (1 - rate)", "A"),
    ("divides by `rate`", "(1 - rate)", "rate"),
    ("happened to stay", "(1 - rate)", "np.mean(draws >= rate)"),
    ("highest draws", "draws < rate", "draws > 1 - rate"),
    ("No unit is dropped", "draws < rate", "False"),
    ("uses them all", "if training", "if True"),
    ("scaled up when", "A.copy()", "A / (1 - rate)"),
    ("scaled down when", "A.copy()", "A * (1 - rate)"),
]
