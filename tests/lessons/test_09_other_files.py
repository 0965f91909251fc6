"""Lesson 9 runs, and says true things, when its one marked cell is changed and nothing else."""

import io
import re

import numpy as np
import pandas as pd
import pytest

from labutils.display.notation import read_number
from tests.lessons.harness import load

lesson = load("09")


@pytest.fixture
def run_on(tmp_path):
    def run(table):
        """The variables after steps 1 to 6, with what they printed under "printed"."""
        table.to_csv(tmp_path / "mine.csv", index=False)
        variables, printed = {}, ""
        for cell_id in lesson.code:
            if cell_id == "your-data":
                variables["data"] = variables["load_csv"](tmp_path / "mine.csv", y="result")
            else:
                printed += lesson.run(cell_id, variables).text
            if cell_id == "predict-one":
                break
        assert not re.search(r"\de[-+]\d|\bnan\b|\binf\b", printed)
        return variables | {"printed": printed}

    return run


def made_up(rows, inputs, result, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, inputs))
    table = pd.DataFrame(2000 + 10 * X, columns=[f"input {j} ($)" for j in range(inputs)])
    return table.assign(result=result(X[:, 0], 0.2 * rng.normal(size=rows)))


def beats_baseline(run):
    return "The model beats the baseline" in run["printed"]


def test_a_narrow_table_gets_its_curve(run_on):
    run = run_on(made_up(200, 1, lambda x, noise: x**2 + noise))
    assert run["chosen"].degree == 2
    assert beats_baseline(run)


def test_a_margin_made_wide_by_extreme_rows_is_explained(run_on):
    run = run_on(made_up(200, 1, lambda x, noise: x**3 - 2 * x + noise))
    assert run["chosen"].degree == 3
    assert "a few extreme rows" in run["printed"]


def test_a_wide_table_gets_its_one_real_input(run_on):
    run = run_on(made_up(130, 300, lambda x, noise: x + noise))
    assert run["chosen"] is run["lasso"]
    assert np.abs(run["lasso"].w).argmax() == 0
    assert beats_baseline(run)


def test_twenty_inputs_still_get_a_parabola(run_on):
    run = run_on(made_up(130, 20, lambda x, noise: x**2 + noise))
    assert run["chosen"].degree == 2
    assert beats_baseline(run)


def test_a_mixed_table_with_text_first_and_gaps(run_on):
    table = made_up(160, 2, lambda x, noise: noise)
    table.insert(0, "town", np.resize(["Leeds", "York", "$ & $"], 160))
    table["result"] += 5 * (table["town"] == "York")
    table.loc[:4, "input 1 ($)"] = np.nan
    run = run_on(table)
    assert run["rest"].x_names[np.abs(run["chosen"].w).argmax()] == "town = york"
    assert list(run["first_inputs"].x_names) == ["input 0 ($)"]
    assert "gaps that were filled: input 1 ($) (5)" in run["printed"]
    assert beats_baseline(run)


def test_the_units_of_y_change_nothing_else(run_on):
    small, large = (
        run_on(made_up(130, 2, lambda x, noise, unit=unit: unit * (9 + x + noise))) for unit in (1e-3, 1e8)
    )
    for name in ("ridge", "lasso"):
        np.testing.assert_allclose(large[name].w, 1e11 * small[name].w, rtol=1e-5)
    rmse = read_number(re.search(r"RMSE +(\S+)", large["printed"])[1])
    assert rmse == pytest.approx(large["chosen"].error(large["test"].X, large["test"].y) ** 0.5, rel=0.01)


@pytest.mark.parametrize(
    "result",
    [lambda x, noise: noise, lambda x, noise: noise > 0, lambda x, noise: 0.1],
    ids=["amounts", "classes", "constant"],
)
def test_noise_is_not_said_to_beat_the_baseline(run_on, result):
    run = run_on(made_up(200, 40, result))
    assert re.search(
        "does not exceed its margin|too little to matter|the model is the baseline", run["printed"]
    )
    assert not run["lasso"].w.any()


@pytest.mark.parametrize(
    "result",
    [lambda x, noise: x + noise, lambda x, noise: np.where(x >= np.sort(x)[-3], "yes", "no")],
    ids=["amounts", "three of a class"],
)
def test_a_dozen_rows_settle_nothing(run_on, result):
    run = run_on(made_up(12, 1, result))
    assert re.search("too rough to settle anything|the model is the baseline", run["printed"])
    assert not beats_baseline(run)


def test_a_table_of_text_alone(run_on):
    towns = np.resize(["Leeds", "York", "Hull"], 150)
    run = run_on(pd.DataFrame({"town": towns, "result": np.where(towns == "York", "dear", "cheap")}))
    assert list(run["first_inputs"].x_names) == ["town = hull", "town = leeds"]
    assert beats_baseline(run)


def test_a_tiny_gain_is_no_win_even_if_it_clears_its_margin(run_on):
    run = run_on(made_up(200, 1, lambda x, noise: x + noise))
    rest = run["rest"]
    run |= {"chosen": run["fit_polynomial"](rest.X, rest.y, 1, 1e5)}
    printed = lesson.run("test-once", run).text
    gain, margin = map(read_number, re.search(r"gain +(\S+) ± (\S+)", printed).groups())
    assert gain > margin
    assert "too little to matter" in printed
    assert "beats the baseline" not in printed


def test_round_off_is_no_gain(run_on):
    run = run_on(made_up(150, 1, lambda x, noise: x > 0.1))
    rest, fit = run["rest"], run["fit_polynomial"]
    run |= {"chosen": fit(rest.X, rest.y, 1, 1e3, penalty="l1")}
    assert not run["chosen"].w.any()
    assert "the model is the baseline" in lesson.run("test-once", run).text


@pytest.mark.parametrize(("labels", "rare"), [((0, 1), "1"), (("well", "ill"), "ill")])
def test_a_rare_class_is_pointed_out(run_on, labels, rare):
    run = run_on(made_up(400, 35, lambda x, noise: np.take(labels, x + noise > 1.9)))
    assert re.search(
        rf"class {rare}: \d+ of \d right\n +This class is rare.*\n +With under 10", run["printed"]
    )
    assert run["printed"].count("This class is rare") == 1


def test_balanced_classes_draw_no_such_remark(run_on):
    run = run_on(made_up(160, 1, lambda x, noise: np.where(x + noise > 0, "$ in", "$ out")))
    assert "rare" not in run["printed"]
    assert beats_baseline(run)
    run["plots"].predictions(run["chosen"], run["test"]).savefig(io.BytesIO())
