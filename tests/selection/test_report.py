from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import sem
from sklearn import metrics
from sklearn.dummy import DummyClassifier

from labutils import Dataset, evaluate, fit_network, fit_polynomial, make_data, split
from labutils.models import Model


def judged(data, degree=1, lambda_=1, penalty="l2"):
    rest, test = split(data)
    return evaluate(fit_polynomial(rest.X, rest.y, degree, lambda_, penalty=penalty), test, rest)


@pytest.mark.parametrize("seed", range(5))
def test_amounts_agree_with_scikit_learn(seed):
    rest, test = split(make_data("wave", 200, seed=seed))
    model = fit_polynomial(rest.X, rest.y, 4)
    f, guess, report = model.predict(test.X), np.full(50, rest.y.mean()), evaluate(model, test, rest)
    assert report.error.mean == pytest.approx(metrics.mean_squared_error(test.y, f))
    assert report.baseline_error.mean == pytest.approx(metrics.mean_squared_error(test.y, guess))
    assert report.error.margin == pytest.approx(2 * sem((f - test.y) ** 2))
    assert report.gain.margin == pytest.approx(2 * sem((guess - test.y) ** 2 - (f - test.y) ** 2))
    assert f"RMSE {metrics.root_mean_squared_error(test.y, f):.3g} " in repr(report)


@pytest.mark.parametrize("share", [0.05, 0.3, 0.5, 0.95])
def test_classes_agree_with_scikit_learn(share):
    x, noise = np.random.default_rng(0).normal(size=(2, 400))
    rest, test = split((x, x + noise < np.quantile(x + noise, share)))
    for model in (fit_polynomial(rest.X, rest.y, 1, 1), Model(np.zeros(1), 0, "classification")):
        report, named = evaluate(model, test, rest), model.predict(test.X)
        dummy = DummyClassifier().fit(rest.X, rest.y)
        assert report.error.mean == pytest.approx(metrics.log_loss(test.y, model.predict_proba(test.X)))
        assert report.baseline_error.mean == pytest.approx(
            metrics.log_loss(test.y, dummy.predict_proba(test.X))
        )
        assert report.accuracy == metrics.accuracy_score(test.y, named)
        assert report.baseline_accuracy == dummy.score(test.X, test.y)
        expected = metrics.precision_recall_fscore_support(test.y, named, zero_division=np.nan)[:2]
        np.testing.assert_allclose(
            [np.r_[c.precision, c.recall] for c in report.classes], np.transpose(expected)
        )
        assert repr(report).count("is rare") == (share in (0.05, 0.95))


@pytest.mark.parametrize(("rows", "size", "covers"), [(100, 1, True), (10, 1, False), (600, 6, True)])
def test_the_margin_covers_the_truth_about_19_times_in_20_in_groups_too_but_less_for_few(rows, size, covers):
    rng, model, hits = np.random.default_rng(0), Model(np.ones(1), 0), []
    for _ in range(300):
        y = (3 * rng.normal(size=rows // size).repeat(size) + rng.normal(size=rows)) / 10**0.5
        test = Dataset.from_arrays(np.zeros(rows), y)
        error = evaluate(
            model, replace(test, groups=np.arange(rows) // size) if size > 1 else test, test
        ).error
        hits.append(abs(error.mean - 1) < error.margin)
    assert (0.9 < np.mean(hits) < 0.98) == covers


def test_each_verdict():
    line, wave = make_data("line", 400, noise=0.3), make_data("wave", 40)
    assert "beats the baseline by" in repr(judged(line))
    assert "too little to matter" in repr(slight := judged(line, lambda_=1e5))
    assert slight.gain.mean > slight.gain.margin
    assert "makes no use of the inputs" in repr(judged(line, lambda_=1e5, penalty="l1"))
    assert "under 30 test rows" in repr(judged(wave))
    assert "under 30 test groups" in repr(judged(replace(line, groups=np.arange(400) % 20)))
    assert "is worse than" in repr(evaluate(fit_polynomial(line.X, -line.y, 1), line, line))
    assert "inf" not in repr(evaluate(fit_polynomial(wave.X, wave.y, 1), wave.take(slice(1)), wave))


def test_noise_is_seldom_said_to_beat_the_baseline():
    tables = np.random.default_rng(0).normal(size=(100, 200, 4))
    reports = [repr(judged((table[:, 1:], table[:, 0]))) for table in tables]
    assert sum("beats the baseline by" in report for report in reports) <= 3
    assert not any("Caution" in report for report in reports)


def test_an_error_near_0_names_the_columns_behind_it():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 4)), columns=list("abcd"))
    parts = Dataset.from_table(table.assign(y=table.b + table.d), y="y")
    assert sorted(judged(parts).suspects) == ["b", "d"]
    assert "removes over 99%" in repr(judged(parts))
    assert sorted(evaluate(fit_network(parts.X, parts.y, (8,), steps=300), parts, parts).suspects) == [
        "b",
        "d",
    ]
    assert "Check that 'c' would" in repr(judged(Dataset.from_table(table.assign(y=table.c), y="y")))


def test_rows_that_cannot_be_judged_are_refused():
    table = pd.DataFrame({"a": [1.5, 2, 4], "b": [3.5, 1, 2], "y": [1.5, 2, 3]})
    train = Dataset.from_table(table, y="y")
    model = fit_polynomial(train.X, train.y, 1, 1)
    with pytest.raises(ValueError, match="rows with no y"):
        evaluate(model, Dataset.from_table(table[["a", "b"]], like=train), train)
    with pytest.raises(ValueError, match="another order"):
        evaluate(model, Dataset.from_table(table, ["b", "a"], "y"), train)
