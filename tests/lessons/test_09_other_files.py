"""Lesson 9 runs, and says true things, when its one marked cell is changed and nothing else."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import precision_score, recall_score

from labutils import Dataset, load_csv, plots, save_predictions
from tests.lessons.harness import load

lesson = load("09")


@pytest.fixture
def undrawn(monkeypatch):
    """Plots stay scenes, as on the site. Making matplotlib's figures would take most of the time."""
    monkeypatch.setattr("labutils.scene.plot.host_display", lambda: print)


@pytest.fixture
def run_on(tmp_path, monkeypatch, undrawn):
    monkeypatch.setattr(
        "labutils.save_predictions", lambda name, *rest: save_predictions(tmp_path / name, *rest)
    )

    def run(table, new=None, groups=None):
        """The variables after Run All, with all that was printed under "printed"."""
        table.to_csv(tmp_path / "train.csv", index=False)
        variables = {"data": load_csv(tmp_path / "train.csv", y="result", groups=groups), "new_file": None}
        if new is not None:
            variables["new_file"] = tmp_path / "test.csv"
            new.to_csv(variables["new_file"], index=False)
        printed = ""
        for cell_id in lesson.code:
            if cell_id == "rare" and variables["data"].kind == "regression":
                break  # the rest is about the houses
            if cell_id != "your-data":
                printed += lesson.run(cell_id, variables).text + "\n"
        assert not re.search(r"\de[-+]\d|\bnan\b|\binf\b", printed)
        assert (tmp_path / "predictions.csv").exists() == (new is not None)
        return variables | {"printed": printed}

    return run


def made_up(rows, inputs, result, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, inputs))
    table = pd.DataFrame(2000 + 10 * X, columns=[f"input {j} ($)" for j in range(inputs)])
    return table.assign(result=result(X[:, 0], 0.5 * rng.normal(size=rows)))


def beats_baseline(run):
    return "The model beats the baseline" in run["printed"]


def test_one_input_gets_its_curve_in_any_units(run_on):
    small, large = (
        run_on(made_up(200, 1, lambda x, noise, unit=unit: unit * (x**2 + noise))) for unit in (1e-3, 1e8)
    )
    assert small["chosen"].degree == 2
    assert beats_baseline(small)
    assert "Caution" not in small["printed"]
    np.testing.assert_allclose(large["chosen"].w, 1e11 * small["chosen"].w, rtol=1e-5)


def test_a_wide_table_gets_its_one_real_input(run_on):
    run = run_on(made_up(130, 300, lambda x, noise: x + noise))
    assert run["penalty"] == "l1"
    assert np.abs(run["chosen"].w).argmax() == 0
    assert beats_baseline(run)


def test_the_penalty_is_chosen_by_the_models_that_would_be_tested(request):
    variables, differs = lesson.variables, 0
    request.getfixturevalue("undrawn")  # only now: other tests share the lesson's own figures
    for seed in range(8):
        X = np.random.default_rng(seed).normal(size=(40, 4))
        run = variables | {"degrees": [1]}
        run["sample"] = run["rest"] = Dataset.from_arrays(X[:, 1:], X.sum(axis=1))
        run["lambdas"] = dict.fromkeys(["l2", "l1"], np.logspace(-1, 2, 7))
        for cell_id in ("search", "winner"):
            lesson.run(cell_id, run)
        errors = {
            name: run["cross_validate"](X[:, 1:], X.sum(axis=1), *setting, penalty=name).best_error
            for name, setting in run["candidates"].items()
        }
        assert run["penalty"] == min(errors, key=errors.get)
        differs += run["penalty"] != min(errors, key=lambda name: run["searches"][name].best_error)
    assert differs


def test_text_and_gaps_reach_a_prediction_for_each_row_of_a_file_without_y(run_on, tmp_path):
    table = made_up(190, 2, lambda x, noise: noise)
    table.insert(0, "town", np.resize(["Leeds", "York", "$ & $"], 190))
    table["result"] += 3 * (table["town"] == "York")
    table.loc[::20, "input 1 ($)"] = np.nan
    new = table[160:].drop(columns="result").iloc[:, ::-1].replace("Leeds", "Hull")
    run = run_on(table[:160], new)
    assert beats_baseline(run)
    assert run["printed"].count("Tested on") == 1
    written = pd.read_csv(tmp_path / "predictions.csv")["result"]
    assert (written > 2).tolist() == (new["town"] == "York").tolist()


@pytest.mark.parametrize(
    "result", [lambda x, noise: noise, lambda x, noise: noise > 0], ids=["amounts", "classes"]
)
def test_noise_is_not_said_to_beat_the_baseline(run_on, result):
    run = run_on(made_up(160, 40, result))
    assert re.search("within its margin|too little to matter|no use of the inputs", run["printed"])
    assert not beats_baseline(run)
    assert "Caution" not in run["printed"]


def test_the_smallest_table_runs_and_settles_nothing(run_on):
    run = run_on(made_up(20, 1, lambda x, noise: np.where(x >= np.sort(x)[-5], "yes", "no")))
    lesson.says("about <<20>> rows or more", len(run["data"].y))
    assert "too rough to settle anything" in run["printed"]
    assert not beats_baseline(run)


@pytest.mark.parametrize(("common", "rare"), [("No", "Yes"), ("Well ($)", "Ill ($)")])
def test_the_rare_class_is_the_one_looked_for(run_on, tmp_path, common, rare):
    table = made_up(450, 25, lambda x, noise: np.where(x + 2 * noise > 1.8, rare, common))
    run = run_on(table[:400], table[400:])
    assert re.search(rf"result = {re.escape(rare)}: finds .*\n +This class is rare", run["printed"])
    model, test = run["classifier"], run["class_test"]
    label = model.labels.classes.index(rare)
    actual, flagged = test.y == label, abs(1 - label - model.predict_proba(test.X)) >= 0.1
    expected = [f"{score(actual, flagged):.0%}" for score in (recall_score, precision_score)]
    assert lesson.run("threshold-test", run).text.split()[-2:] == expected
    written = pd.read_csv(tmp_path / "predictions.csv")["result"]
    assert np.mean(written.to_numpy() == table["result"][400:].to_numpy()) > 0.8
    plots.predictions(model, test).savefig(io.BytesIO(), dpi=20)


def test_a_column_that_gives_y_away_is_named_before_and_after_the_test(run_on):
    table = made_up(160, 25, lambda x, noise: x + noise)
    printed = run_on(table.assign(fee=0.02 * table["result"]))["printed"]
    assert "Caution: 'fee' puts" in printed
    assert "Check that 'fee' would" in printed
    assert "100%" not in printed


@pytest.mark.parametrize("count", [5, 40])
def test_groups_stay_whole_so_copies_of_a_row_cannot_vouch_for_it(run_on, count):
    table = made_up(count, 3, lambda x, noise: noise).assign(who=[f"p{k}" for k in range(count)])
    run = run_on(pd.concat([table] * 6), groups="who")
    assert not set(run["rest"].groups) & set(run["test"].groups)
    assert min(*run["errors"].values(), *run["curve"].validation_errors) > 0.1 * run["rest"].y.var()
    assert "under 30 test groups" in run["printed"] or not run["chosen"].w.any()


def test_a_large_table_is_searched_on_a_sample_and_fitted_whole(run_on, monkeypatch):
    monkeypatch.setattr("labutils.selection.splits.QUICK_WORK", {"regression": 0})
    run = run_on(made_up(1000, 25, lambda x, noise: x + noise))
    assert "450 rows to search on" in run["printed"]
    assert run["chosen"].b == pytest.approx(run["rest"].y.mean())
    assert run["final"].b == pytest.approx(run["data"].y.mean())
