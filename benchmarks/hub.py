"""A class runs lesson 1 at once on JupyterHub, one learner in Chromium. Linux only.

Usage: python -m benchmarks.hub [LEARNERS]
"""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from statistics import median

from benchmarks.hub_learner import Learner
from benchmarks.hub_server import jupyterhub
from benchmarks.timing import row, table
from benchmarks.widgets import ROOT, Session
from labutils.course.lessons import read_lessons
from tools.jupyter_driver import Notebook, chromium
from tools.screen import Screen

MOST_SECONDS = 900


class BrowserLearner(Session):
    def __init__(self, browser, hub, name, lesson):
        self.page = browser.new_page(viewport={"width": 1200, "height": 1000})
        self.page.set_default_timeout(300_000)
        self.page.goto(f"http://127.0.0.1:{hub.port}/hub/login?next=/user/{name}/lab/tree/{lesson}")
        self.page.fill("[name=username]", name)
        self.page.fill("[name=password]", hub.token)
        self.page.keyboard.press("Enter")
        self.notebook = Notebook(self.page, lesson)
        self.notebook.wait_until_idle()
        self.screen = Screen(self.page.locator(".lab-example").first)

    def run_all(self):
        start = time.perf_counter()
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        self.page.locator(".lab-stage").first.wait_for(state="attached")
        first = time.perf_counter() - start
        self.notebook.python()  # which waits its turn behind the cells
        self.notebook.widget()
        return first, time.perf_counter() - start

    def slider_latency(self):
        self.page.evaluate((ROOT / "benchmarks/probe.js").read_text())
        self.screen.root.scroll_into_view_if_needed()
        return self.slider(0)[0]


def start_server(hub, name, lesson, content):
    (hub.folder / name).mkdir()
    (hub.folder / name / lesson).write_bytes(content)
    start = time.perf_counter()
    hub.request(f"hub/api/users/{name}/server", "POST", {})
    while (user := hub.request(f"hub/api/users/{name}"))["pending"]:
        time.sleep(2)
    if not user["server"]:
        raise RuntimeError("The hub gave up on starting the server.")
    return time.perf_counter() - start


def spread(values, unit):
    return f"median {median(values):.1f} {unit}, most {max(values):.1f} {unit}" if values else "none"


def out_of_time(*_):
    raise TimeoutError(f"The benchmark took more than {MOST_SECONDS} s.")


def main(count=30):
    names, failures = [f"learner{k}" for k in range(count)], []
    lesson, content = next(iter(read_lessons().items()))
    signal.signal(signal.SIGALRM, out_of_time)
    signal.alarm(MOST_SECONDS)

    def results(futures):
        failures.extend(repr(future.exception()) for future in futures if future.exception())
        return [future.result() for future in futures if not future.exception()]

    def keep_busy(learner):
        with suppress(Exception):  # it ends when the hub does
            while True:
                learner.run_all()

    table(f"{count} learners at once (load average {os.getloadavg()[0]:.1f} before)", "Measure", "Result")
    with ThreadPoolExecutor(count) as pool, jupyterhub(names) as hub, chromium() as browser:
        starts = results([pool.submit(start_server, hub, name, lesson, content) for name in names])
        row("server started", f"{spread(starts, 's')}; {len(failures)} failed")
        opening = [pool.submit(Learner, hub, name, lesson) for name in names[1:]]
        watched, learners = BrowserLearner(browser, hub, names[0], lesson), results(opening)

        running = [pool.submit(learner.run_all) for learner in learners]
        first, whole = watched.run_all()
        times = results(running)
        row("Run All to the first widget", f"{spread([t for t, _ in times], 's')}; the browser {first:.1f} s")
        row("Run All to the end", f"{spread([t for _, t in times], 's')}; the browser {whole:.1f} s")
        row("memory for a learner", spread([hub.megabytes(name) for name in names], "MB"))
        row("slider latency, the others idle", f"{watched.slider_latency():.0f} ms")
        busy = [pool.submit(keep_busy, learner) for learner in learners]
        row("slider latency, the others running it again", f"{watched.slider_latency():.0f} ms")
        failures += ["The second run failed." for future in busy if future.done()]
        failures += watched.page.locator(
            "[data-mime-type='application/vnd.jupyter.stderr']"
        ).all_inner_texts()
        # Here the browser shares the hub's cores. Freezing the hub tells that cost from any wait for it.
        for process in hub.process.children(recursive=True):
            process.suspend()
        row("slider latency, the hub frozen", f"{watched.slider_latency():.0f} ms")
        row("failures", "; ".join([str(len(failures)), *sorted(set(failures))]))
    signal.alarm(0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
