"""A lesson's page as a notebook. The cells are given code of the test's own."""

import csv
import re

import numpy as np
from playwright.sync_api import expect

from tests.website.built.reading import downloaded, drop, lesson_with, run, run_all, section, write

FLATS = "area,rooms,rent\n" + "".join(
    f"{30 + k * 7 % 61},{k % 4},{9 * (k * 7 % 61) + k}.5\n" for k in range(60)
)


def test_cells_run_in_order_and_look_stale_and_no_exercise_blocks_them(page, host):
    lesson, _ = lesson_with('check."mean_squared_error"')
    page.goto(f"{host.address}{lesson}.html")
    exercise = section(page, "mean_squared_error")
    one, two, three = (page.locator("[data-name=mean_squared_error] ~ .live").nth(k) for k in range(3))
    write(exercise, "def f(:")
    write(one, "rng = np.random.default_rng(0)\nw = rng.integers(9, size=5)")
    write(two, "w.sort()\nrng.random()")
    rng = np.random.default_rng(0)
    w, first, second = np.sort(rng.integers(9, size=5)), rng.random(), rng.random()
    expect(run(three, "print(w, rng.random())")).to_contain_text(f"{w} {second}")
    expect(two.locator(".outputs")).to_contain_text(str(first))
    expect(exercise.locator(".error")).to_contain_text("SyntaxError")
    expect(three).to_have_attribute("data-stale", "false")
    write(two, "w.sort()")
    expect(three).to_have_attribute("data-stale", "true")
    expect(one).to_have_attribute("data-stale", "false")

    write(exercise, "while True: pass")
    three.locator("[data-do=run]").tap()
    expect(exercise.locator(".error")).to_contain_text("Stopped after")
    expect(three.locator(".outputs")).to_contain_text(f"{w} {first}")
    page.reload()  # the loop never ended, so it does not run unasked
    three.scroll_into_view_if_needed()
    expect(three.locator(".outputs")).to_contain_text(str(w))
    expect(exercise.locator(".cm-content")).to_have_text("while True: pass")


def test_a_learners_own_file_goes_through_its_lesson_and_is_missed_after_a_reload(page, host):
    lesson, loading = lesson_with(r"(?m)^\w+ = load_csv\(data_path")
    page.goto(f"{host.address}{lesson}.html")
    cell = section(page, loading.id)
    cell.locator("input[type=file]").set_input_files(
        {"name": "flats.csv", "mimeType": "", "buffer": FLATS.encode()}
    )
    expect(cell.locator(".files")).to_contain_text("area, rooms, rent")
    name = re.search(r"(?m)^(\w+) = load_csv", loading.source)[1]
    code = f'{name} = load_csv("flats.csv", y="rent")\nnp.savetxt("rents.csv", {name}.y)\nprint({name})'
    code += "\nnew_file = None"
    below = page.locator(f"[data-name='{loading.id}'] ~ .code").first
    write(cell, code.replace("flats", "flat"))
    run(below)
    expect(cell.locator(".error")).to_contain_text("flat.csv")
    expect(below.locator(".state")).to_contain_text("a cell above failed")

    write(cell, code)
    run_all(page)  # in a new worker, which needs the file too
    assert page.locator(".error").all_inner_texts() == []
    assert "Sale_Price" not in below.locator(".outputs").inner_text()
    with open(downloaded(page, "Download rents.csv").path()) as file:
        assert [float(rent) for (rent,) in csv.reader(file)][:2] == [0.5, 64.5]

    page.reload()
    cell.scroll_into_view_if_needed()
    expect(cell.locator(".files")).to_contain_text("flats.csv is gone")
    drop(page, "flats.csv", FLATS)
    expect(cell.locator(".outputs")).to_contain_text("60 rows")
