"""Drive a real JupyterLab on 127.0.0.1 from Chromium. The browser tests and the benchmarks share this."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
COLLABORATION = Path(sys.prefix) / "collaboration"  # where `make platforms` installs jupyter-collaboration
KERNEL = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@dataclass
class Server:
    folder: Path
    port: int
    token: str
    app: str

    def request(self, path: str, method: str = "GET") -> Any:
        request = urllib.request.Request(
            f"http://127.0.0.1:{self.port}/{path}?token={self.token}", method=method
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as reply:
            return json.loads(reply.read() or "null")

    def end_sessions(self) -> None:
        for session in self.request("api/sessions"):
            self.request(f"api/sessions/{session['id']}", "DELETE")

    def write(self, cells: Sequence[str]) -> str:
        name = f"scratch-{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    def open(self, page: Page, name: str, port: int | None = None) -> "Notebook":
        """Open a notebook of the server's folder, and wait for its kernel."""
        route = "notebooks" if self.app == "notebook" else f"lab/workspaces/{secrets.token_hex(4)}/tree"
        page.goto(f"http://127.0.0.1:{port or self.port}/{route}/{name}?token={self.token}")
        notebook = Notebook(page, name)
        notebook.wait_until_idle()
        if self.app == "lab":
            page.evaluate("jupyterapp.shell.collapseLeft()")
        return notebook


@contextmanager
def jupyter(python: str = sys.executable, app: str = "lab", collaboration: bool = False) -> Iterator[Server]:
    """A server from the environment of `python`, on an empty folder and with settings of its own."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:  # a kernel may outlive it
        home = Path(scratch)
        server = Server(home / "work", free_port(), secrets.token_hex(16), app)
        server.folder.mkdir()
        for plugin, settings in SETTINGS.items():
            file = home / "config/lab/user-settings" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(settings))
        module, name = ("jupyterlab", "LabApp") if app == "lab" else ("notebook", "JupyterNotebookApp")
        command = [
            python,
            "-m",
            module,
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={server.port}",
        ]
        command += [f"--IdentityProvider.token={server.token}", f"--{name}.expose_app_in_browser=True"]
        if app == "classic":  # Notebook 6
            command.append(f"--NotebookApp.token={server.token}")
        environment = os.environ | {
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "PATH": f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}",
        }
        if collaboration:
            environment |= {
                "PYTHONPATH": str(next(COLLABORATION.glob("lib/*/site-packages"))),
                "JUPYTER_PATH": str(COLLABORATION / "share/jupyter"),
                "JUPYTER_CONFIG_PATH": str(COLLABORATION / "etc/jupyter"),
            }
        with (home / "log").open("w") as log:
            process = subprocess.Popen(command, cwd=server.folder, env=environment, stdout=log, stderr=log)
        try:
            _wait_for(server, process, home / "log")
            yield server
        finally:
            process.terminate()
            process.wait(30)


def _wait_for(server: Server, process: subprocess.Popen[bytes], log: Path) -> None:
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        try:
            server.request("api/status")
            return
        except OSError:
            time.sleep(0.1)
    raise RuntimeError(f"Jupyter did not start:\n{log.read_text()}")


@dataclass
class Notebook:
    page: Page
    name: str

    def wait_until_idle(self) -> None:
        self.page.wait_for_function(f"window.{KERNEL.replace('.', '?.')}?.status === 'idle'", timeout=90_000)

    def command(self, name: str, **arguments: Any) -> None:
        self.page.evaluate(
            "async ([n, a]) => void await jupyterapp.commands.execute(n, a)", [name, arguments]
        )

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")

    def run_first_cell(self, code: str) -> None:
        self.page.evaluate(
            """code => {
                const notebook = jupyterapp.shell.currentWidget.content;
                notebook.activeCellIndex = 0;
                notebook.activeCell.model.sharedModel.setSource(code);
            }""",
            code,
        )
        self.command("notebook:run-cell")

    def python(self, expression: str = "None", code: str = "") -> Any:
        """Run `code` in the kernel, and return the value of `expression` by way of JSON."""
        as_json = (
            f"__import__('json').dumps({expression}, default=lambda array: array.tolist()).encode().hex()"
        )
        reply = self.page.evaluate(
            f"async ([code, value]) => (await {KERNEL}.requestExecute("
            "{code, user_expressions: {value}, store_history: false}).done).content",
            [code, as_json],
        )
        value = reply.get("user_expressions", {}).get("value", reply)
        if value["status"] != "ok":
            raise RuntimeError(f"{value.get('ename')}: {value.get('evalue')}")
        return json.loads(bytes.fromhex(value["data"]["text/plain"].strip("'")))

    def widget(self, number: int = 0) -> Locator:
        """A widget of ours, once it has all its frames."""
        widget = self.page.locator(".lab-example").nth(number)
        widget.locator(".lab-stage[data-ready=true]").wait_for(state="attached", timeout=60_000)
        widget.scroll_into_view_if_needed()
        return widget
