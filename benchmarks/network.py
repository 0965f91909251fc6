"""`fit_network` beside scikit-learn's MLP: the same layers, penalty, learning rate and full-batch steps."""

import warnings
from functools import partial

from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier, MLPRegressor

import labutils as lab
from benchmarks.timing import duration, in_turns, ratio, row, table

CASES = [
    ("bend", 100, (32, 32), 0, 1000),
    ("bend", 100, (32, 32), 1, 1000),
    ("bend", 100, (8,), 0, 1000),
    ("wave", 20, (32, 32), 0, 1000),
    ("bend", 1000, (32, 32), 0, 1000),
    ("bend", 5000, (128, 128), 0, 50),
]


def contenders(name, m, hidden, lambda_, steps):
    """Ours, and the peer with and without its default shuffling, which changes nothing in a full batch."""
    data = lab.make_data(name, m)
    classes = data.kind == "classification"
    peer = partial(
        MLPClassifier if classes else MLPRegressor,
        hidden_layer_sizes=hidden,
        alpha=lambda_,
        batch_size=m,
        learning_rate_init=0.01,
        max_iter=steps,
        n_iter_no_change=steps,
        random_state=0,
    )
    X, y = lab.standardise(data.X), data.y if classes else lab.standardise(data.y)
    peers = [partial(peer(shuffle=shuffle).fit, X, y) for shuffle in (True, False)]
    return partial(lab.fit_network, X, y, hidden, lambda_, steps=steps), *peers


def main():
    warnings.simplefilter("ignore", ConvergenceWarning)
    table("Neural networks", "Work", "Ours", "scikit-learn's MLP", "Ratio", "Ratio with `shuffle=False`")
    for name, m, hidden, lambda_, steps in CASES:
        ours, usual, unshuffled = in_turns(*contenders(name, m, hidden, lambda_, steps))
        work = f"{m:,} rows of {name}, layers {hidden}, λ = {lambda_}, {steps:,} steps"
        row(work, duration(ours), duration(usual), ratio(usual / ours), ratio(unshuffled / ours))
