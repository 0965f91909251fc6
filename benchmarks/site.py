"""The web edition in Chromium, beside bare Pyodide with numpy."""

import gzip
import shutil
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.timing import duration, ratio, row, table
from tools.jupyter_driver import chromium
from tools.screen import Screen
from website.build import build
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
    table("First visit", "Page", "Sliders work", "Every control works", "Against bare", "Longest stall")
    probes = {name: [] for name in ("bare/index", *names)}
    for _ in range(ROUNDS):
        for name, found in probes.items():
            found.append(first_visit(browser, f"{host.address}{name}.html"))
    bare = median(probe["python"] for probe in probes.pop("bare/index"))
    row("bare Pyodide with numpy", "", duration(bare / 1e3), "", "")
    for name, found in probes.items():
        sliders, python, stall = (
            median(each[key] for each in found) for key in ("sliders", "python", "stall")
        )
        row(name, duration(sliders / 1e3), duration(python / 1e3), ratio(python / bare), longest(stall))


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


def measure(site):
    add_bare_pyodide(site / "bare")
    names = [*(next(site.glob(f"{number}_*.html")).stem for number in ("01", "04", "09")), "playground"]
    with hosted(site) as host, chromium() as browser:
        loading(browser, host, names)
        downloads(browser, host, names)
        dragging(browser, host)


def main():
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder))
        measure(Path(folder))
