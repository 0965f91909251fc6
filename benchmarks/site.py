"""The web edition in Chromium, beside bare Pyodide with numpy."""

import gzip
import json
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from benchmarks.timing import duration, ratio, row, table
from tools.execute_lesson import run_lesson
from tools.jupyter_driver import chromium
from tools.screen import Screen
from website.host import hosted
from website.runtime import PYODIDE, browser_wheels

ROUNDS = 3
BARE_PAGE = """<!doctype html><script>
new Worker("worker.js", { type: "module" }).onmessage = () => (window.probe.python = performance.now());
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ packages: [new URL("%s", location.href).href] });
pyodide.runPython("import numpy");
postMessage("ready");"""
# As in the worker, labutils is imported before the clock starts. It prints the time of each of two runs.
NATIVE_RUNS = """import json, os, sys, tempfile, time
from website.worker.session import Notebook
imports, cells = json.load(sys.stdin)
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for _ in range(2):
        notebook, start = Notebook(), time.perf_counter()
        assert not any(notebook.run(cell).failed for cell in [imports, *cells])
        print(time.perf_counter() - start)
"""


def add_bare_pyodide(folder):
    shutil.copytree(PYODIDE, folder)
    (numpy,) = (wheel for wheel in browser_wheels() if wheel.name.startswith("numpy-"))
    shutil.copy(numpy, folder)
    (folder / "index.html").write_text(BARE_PAGE)
    (folder / "worker.js").write_text(BARE_WORKER % numpy.name)


def new_page(browser):
    """With an empty cache."""
    page = browser.new_context(viewport={"width": 1200, "height": 1000}).new_page()
    page.add_init_script(path=Path(__file__).with_name("site_probe.js"))
    return page


def visit(page, address):
    page.goto(address)
    page.wait_for_function("probe.python", polling=100, timeout=120_000)
    return page.evaluate("probe")


def first_visit(browser, address):
    page = new_page(browser)
    probe = visit(page, address)
    page.context.close()
    return probe


def megabytes(files):
    return f"{sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) / 1e6:.1f} MB"


def loading(browser, host, names):
    table(
        "First visit", "Page", "First paint", "Sliders work", "Python ready", "Against bare", "Longest stall"
    )
    probes = {name: [] for name in ("bare/index", *names)}
    for _ in range(ROUNDS):
        for name, found in probes.items():
            found.append(first_visit(browser, f"{host.address}{name}.html"))
    bare = median(probe["python"] for probe in probes.pop("bare/index"))
    row("bare Pyodide with numpy", "", "", duration(bare / 1e3), "", "")
    for name, found in probes.items():
        *times, stall = (
            median(each[key] for each in found) for key in ("paint", "sliders", "python", "stall")
        )
        row(name, *(duration(each / 1e3) for each in times), ratio(times[-1] / bare), longest(stall))


def running_all(browser, host, lessons):
    table("Run all", "Lesson", "Natively", "In the browser", "Ratio", "Ratio of second runs", "Longest stall")
    for name in lessons:
        page = new_page(browser)
        visit(page, f"{host.address}{name}.html")
        page.wait_for_function("!document.querySelector('.editor .source')")
        data = json.loads(page.locator("#lesson").text_content())
        (first, stall), (second, _) = (page.evaluate("probe.runAll()") for _ in range(2))
        page.context.close()
        cells = [cell["code"] for cell in data["cells"] if cell["kind"] in ("code", "exercise")]
        command, given = [sys.executable, "-c", NATIVE_RUNS], json.dumps([data["imports"], cells])
        native, again = map(float, subprocess.check_output(command, input=given, text=True).split())
        ratios = ratio(first / native), ratio(second / again)
        row(name, duration(native), duration(first), *ratios, longest(stall))


def longest(stall):
    return duration(stall / 1e3) if stall else "under 50 ms"  # the browser reports no shorter task


def downloads(browser, host, names):
    table("Python's download, gzipped", "When", "Size")
    page = new_page(browser)
    for when, name in zip(("on the first page", "on the next page"), names, strict=False):
        host.sent.clear()
        visit(page, f"{host.address}{name}.html")
        row(
            when,
            megabytes(
                path for path in host.sent if path.suffix in (".zip", ".wasm") or path.stem == "worker"
            ),
        )
    page.context.close()


def dragging(browser, host):
    table("Dragging a point in the playground", "Model", "Fits drawn a second", "Longest stall")
    page = new_page(browser)
    visit(page, f"{host.address}playground.html")
    screen = Screen(page.locator(".lab-example"))
    for kind, penalty in [("Regression", "L2"), ("Regression", "L1"), ("Classification", "L2")]:
        for button in (kind, penalty):
            screen.click(button)
        page.get_by_role("slider", name="λ").fill("25")
        page.wait_for_timeout(500)
        screen.settle()
        x, y = screen.spot(*screen.drawn("training" if kind == "Regression" else "class0")[5])
        page.mouse.move(x, y)
        page.mouse.down()
        rate = page.evaluate("([x, y]) => probe.drag(x, y, 3)", [x, y])
        page.mouse.up()
        row(f"{kind}, {penalty}", f"{rate:.0f}", longest(page.evaluate("probe.stall")))
    page.context.close()


def building(site):
    table("Building", "What", "Time", "Against the kernels")
    browser_wheels()  # so that no download is timed
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "website", site], check=True, capture_output=True)
    ours = time.perf_counter() - start
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as kernels:
        list(kernels.map(run_lesson, [Path(shutil.copy(path, folder)) for path in site.glob("*.ipynb")]))
    peer = time.perf_counter() - start - ours
    row("only executing the lessons, in two Jupyter kernels", duration(peer), "")
    row("make site", duration(ours), ratio(ours / peer))


def measure(site):
    add_bare_pyodide(site / "bare")
    lessons = sorted(path.stem for path in site.glob("*.ipynb"))
    with_widgets = [name for name in lessons if "data-frames" in (site / f"{name}.html").read_text("utf-8")]
    heaviest = max(with_widgets, key=lambda name: (site / f"{name}.html").stat().st_size)
    names = ["index", with_widgets[0], heaviest, "playground"]
    with hosted(site) as host, chromium() as browser:
        loading(browser, host, names)
        running_all(browser, host, lessons)
        downloads(browser, host, names)
        dragging(browser, host)


def main():
    with tempfile.TemporaryDirectory() as folder:
        building(Path(folder))
        measure(Path(folder))
