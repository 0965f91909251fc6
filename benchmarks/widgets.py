"""The widgets in real JupyterLab, beside a tuned ipympl demo and a plain `interact`."""

import random
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.slow_link import slow_link
from benchmarks.timing import ratio, row, table
from labutils.course.lessons import lesson_paths
from tools.jupyter_driver import chromium, jupyter
from tools.screen import Screen

ROOT = Path(__file__).parents[1]
KINDS = ("regression", "classification")
ESTIMATOR = (
    "from sklearn.neighbors import KNeighborsRegressor\n"
    "estimator_example(KNeighborsRegressor(), 'n_neighbors', range(1, 41))"
)
OURS = "from labutils import *"
PEERS = f"import sys; sys.path.append({str(ROOT)!r})\nfrom benchmarks.peer_demos import *"
OTHER_WIDGETS = {
    "descent_example": ("α", "λ", "step"),
    "network_example": ("step", "λ"),
    "penalty_example": ("λ",),
    "variance_example": ("degree", "λ"),
}
PATHS = {f"path_example, Ames, {each.upper()}": f"path_example('ames', {each!r})" for each in ("l2", "l1")}
LARGE = "data=(lambda d: (d.X, d.y))(make_data({!r}, 10_000))"


class Session:
    """A notebook with a fresh kernel, and the probe that watches it."""

    def __init__(self, browser, server, setup, port=None):
        server.end_sessions()
        self.page = browser.new_page(viewport={"width": 1200, "height": 1000})
        self.notebook = server.open(self.page, server.write([setup, ""]), port)
        self.notebook.run_all()
        self.notebook.python()  # so that the kernel has finished starting
        self.page.evaluate((ROOT / "benchmarks/probe.js").read_text())
        self.screen = Screen(self.page.locator(".jp-OutputArea").first)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.close()

    def forget(self):
        return self.page.evaluate(
            "probe.inputs = []; probe.frames = []; probe.moves = probe.shifts = 0; performance.now()"
        )

    def next_frame(self):
        self.page.wait_for_function("probe.frames.length", polling=50, timeout=60_000)
        return self.page.evaluate("probe.frames[0]")

    def show(self, code):
        """Milliseconds from running the cell to the first picture, and from there to every stop."""
        start = self.forget()
        self.notebook.run_first_cell(code)
        first = self.next_frame()
        ready = "!document.querySelector('.lab-stage[data-ready=false]') && performance.now()"
        last = self.page.wait_for_function(ready, polling=20, timeout=120_000).json_value()
        self.page.wait_for_timeout(500)
        return first - start, last - first

    def latency(self, action, repeats, pause, settle=False):
        times = []
        for k in range(repeats):
            self.forget()
            action(k)
            times.append(self.next_frame() - self.page.evaluate("probe.inputs.at(-1)"))
            if settle:
                self.screen.settle()
            self.page.wait_for_timeout(pause + 17 * random.random())  # any phase of the screen's cycle
        return median(times)

    def slider(self, number, repeats=14):
        """Median milliseconds for a key press, the share of a drag's moves drawn, and layout shifts."""
        handle = self.screen.root.locator(".noUi-handle").nth(number)
        self.screen.drag_slider(number, 0.5, steps=1)
        handle.focus()
        self.page.wait_for_timeout(1000)
        wait = self.latency(
            lambda k: self.page.keyboard.press(("ArrowRight", "ArrowLeft")[k % 2]), repeats, 120
        )

        track = self.screen.root.locator(".noUi-base").nth(number).bounding_box()
        handle.hover()
        self.forget()
        self.page.mouse.down()
        for share in (0.8, 0.2, 0.5):
            self.page.mouse.move(track["x"] + share * track["width"], track["y"], steps=15)
        self.page.mouse.up()
        self.page.wait_for_timeout(700)
        drawn, moves, shifts = self.page.evaluate("[probe.frames.length, probe.moves, probe.shifts]")
        return wait, min(1, drawn / moves), shifts

    def new_sample(self, _):
        self.screen.click("New sample")

    def new_data_set(self, k):
        menu = self.page.get_by_label("Data set")
        menu.select_option(index=0 if k % 2 else menu.locator("option").count() - 1)

    def new_point(self, _):
        taken = np.vstack([self.screen.drawn(style) for style in ("training", "class0", "class1")])
        spots = np.random.default_rng(0).uniform(0.05, 0.95, (200, 2))
        emptiest = np.linalg.norm(spots[:, None] - taken, axis=2).min(axis=1).argmax()
        self.page.mouse.click(*self.screen.spot(*spots[emptiest].tolist()))

    def point_drag(self):
        """Fits drawn a second while a point is dragged."""
        self.page.mouse.down()  # on the point just added
        start = self.forget()
        for k in range(4):
            self.page.mouse.move(*self.screen.spot(0.3 + 0.4 * (k % 2), 0.3), steps=25)
        frames, end = self.page.evaluate("[probe.frames.length, performance.now()]")
        self.page.mouse.up()
        return 1000 * frames / (end - start)


def sliders(browser, server, title, port=None):
    peers = {}
    for demo, backend in (("ipympl", "widget"), ("interact", "inline")):
        with Session(browser, server, f"%matplotlib {backend}\n{PEERS}", port) as session:
            for kind in KINDS:
                session.show(f"{demo}_demo({kind!r})")
                for number, name in enumerate(("degree", "λ")):
                    peers[demo, kind, name] = session.slider(number, repeats=10)

    table(
        title,
        "Slider",
        "Ours",
        "ipympl",
        "interact",
        "Sooner than ipympl",
        "Moves drawn (ipympl)",
        "Layout shifts",
    )
    cases = [(kind, f"overfit_example(True, kind={kind!r})", kind, ("degree", "λ")) for kind in KINDS]
    cases.append(("estimator_example", ESTIMATOR, "regression", ("n_neighbors",)))
    cases += [
        (
            f"{kind}, L1",
            f"overfit_example(True, kind={kind!r}, lambda_=0.1, penalty='l1')",
            kind,
            ("degree", "λ"),
        )
        for kind in KINDS
    ]
    cases += [(name, f"{name}()", "regression", names) for name, names in OTHER_WIDGETS.items()]
    cases += [(label, call, "regression", ("λ",)) for label, call in PATHS.items()]
    with Session(browser, server, OURS, port) as session:
        for label, code, kind, names in cases:
            session.show(code)
            for number, name in enumerate(names):
                wait, drawn, shifts = session.slider(number)
                ipympl, interact = (
                    peers[demo, kind, "degree" if name == "degree" else "λ"]
                    for demo in ("ipympl", "interact")
                )
                times = (f"{each:.0f} ms" for each in (wait, ipympl[0], interact[0]))
                row(
                    f"{label}, {name}",
                    *times,
                    ratio(ipympl[0] / wait),
                    f"{drawn:.0%} ({ipympl[1]:.0%})",
                    shifts,
                )


def cold_start(browser, server, code):
    """Seconds from Run in a fresh kernel to the plot, and to its answer to a key pressed at once."""
    with Session(browser, server, "") as session:
        start = session.forget()
        session.page.evaluate("void probe.pressAtFirstFrame()")
        session.notebook.run_first_cell(code)
        first = session.next_frame()
        session.page.wait_for_function("probe.frames.length > 1", polling=50, timeout=60_000)
        ready = "!document.querySelector('.lab-stage[data-ready=false]') && performance.now()"
        last = session.page.wait_for_function(ready, polling=20, timeout=120_000).json_value()
        return (
            np.array([first - start, session.page.evaluate("probe.frames[1]") - first, last - first]) / 1000
        )


def starting(browser, server, rounds=3):
    columns = "Live plot", "Sooner than ipympl", "First key answered after", "Every stop ready after"
    table("From Run in a fresh kernel, imports included", "Widget", *columns)
    calls = {f"overfit_example, {kind}": f"overfit_example(True, kind={kind!r})" for kind in KINDS}
    for name in ("wave", "bend"):
        calls[f"the same, 10,000 rows of {name}"] = f"overfit_example(True, {LARGE.format(name)})"
    calls |= {name: f"{name}()" for name in OTHER_WIDGETS} | PATHS
    cells = {"ipympl": f"%matplotlib widget\n{PEERS}\nipympl_demo('regression')"}
    cells |= {
        label: f"from labutils import make_data, {call.partition('(')[0]}\n{call}"
        for label, call in calls.items()
    }
    with_its_import = "estimator_example, with scikit-learn's import"
    calls[with_its_import] = cells[with_its_import] = f"from labutils import estimator_example\n{ESTIMATOR}"
    runs = [[cold_start(browser, server, code) for code in cells.values()] for _ in range(rounds)]
    times = np.median(runs, axis=0)
    row("the ipympl demo", f"{times[0, 0]:.2f} s", "", "", "")
    for label, (first, answer, rest) in zip(calls, times[1:], strict=True):
        row(label, f"{first:.2f} s", ratio(times[0, 0] / first), f"{1000 * answer:.0f} ms", f"{rest:.2f} s")


def editing(browser, server):
    table(
        "Changing the data: time to the new fit (and while the last change's frames are still being made)",
        "Data",
        "New sample",
        "New data set",
        "New point",
        "Dragging a point",
    )
    cases = [(kind, f"kind={kind!r}") for kind in KINDS]
    cases += [(f"10,000 rows of {name}", LARGE.format(name)) for name in ("wave", "bend")]
    for label, argument in cases:
        with Session(browser, server, OURS) as session:
            session.show(f"overfit_example(True, lambda_=0.1, {argument})")
            session.screen.click("Data")
            actions = (session.new_sample, session.new_data_set, session.new_point)
            cells = []
            for action in actions:
                at_rest = session.latency(action, 6, 100, settle=True)
                cells.append(f"{at_rest:.0f} ms ({session.latency(action, 6, 200):.0f})")
            row(label, *cells, f"{session.point_drag():.0f} fits a second")


def memory(browser, server):
    table("Memory for a learner", "Lesson, after Run All", "Kernel", "With the Jupyter server")
    for path in lesson_paths():
        server.end_sessions()
        (server.folder / path.name).write_bytes(path.read_bytes())
        page = browser.new_page()
        notebook = server.open(page, path.name)
        notebook.run_all()
        for number in range(path.read_text("utf-8").count('"labutils": {}')):
            notebook.widget(number)
        sizes = "[p.memory_info().rss / 1e6 for p in (Process(), Process().parent())]"
        kernel, jupyter_server = notebook.python(sizes, "from psutil import Process")
        row(path.stem, f"{kernel:.0f} MB", f"{kernel + jupyter_server:.0f} MB")
        page.close()

    table("One cell, run again and again", "Runs", "Kernel")
    with Session(browser, server, f"{OURS}\nfrom psutil import Process") as session:
        for runs in range(1, 101):
            session.notebook.run_first_cell("overfit_example(True)")
            if runs in (1, 25, 50, 100):
                session.notebook.widget()
                row(runs, f"{session.notebook.python('Process().memory_info().rss / 1e6'):.0f} MB")


def main():
    with jupyter() as server, chromium() as browser:
        sliders(browser, server, "Sliders: key press to changed plot")
        with slow_link(server.port, 0.1) as port:
            sliders(browser, server, "The same, with 100 ms between browser and kernel", port)
        starting(browser, server)
        editing(browser, server)
        memory(browser, server)
