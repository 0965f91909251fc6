"""Install the project in each documented way, outside the checkout, and move a slider in lesson 01.

Usage: python -m tools.try_installs [wheel] [git] [conda]. Each installs what is committed.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tools.jupyter_driver import chromium, jupyter
from tools.screen import Screen, eventually

ROOT = Path(__file__).parents[1]
VERSIONS = (
    "import sys; from importlib.metadata import version; "
    "print('Python', sys.version.split()[0], *(f'{n} {version(n)}' for n in ('numpy', 'jupyterlab')))"
)


def run(*command: str | Path, cwd: Path) -> None:
    subprocess.run(command, cwd=cwd, check=True, stdin=subprocess.DEVNULL)


def clone(scratch: Path) -> Path:
    run("git", "clone", "--quiet", ROOT, "clone", cwd=scratch)
    return scratch / "clone"


def pip_environment(scratch: Path, *requirements: str | Path) -> Path:
    run(sys.executable, "-m", "venv", "env", cwd=scratch)
    run(scratch / "env/bin/pip", "install", "--quiet", *requirements, cwd=scratch)
    return scratch / "env/bin/python"


def move_a_slider(python: Path, app: str) -> None:
    with jupyter(str(python), app) as server, chromium() as browser:
        run(python.with_name("overfitting-lab"), ".", cwd=server.folder)
        page = browser.new_page(viewport={"width": 1200, "height": 1000})
        notebook = server.open(page, "01_underfit_overfit.ipynb")
        notebook.run_all()
        screen = Screen(notebook.widget(2))
        before = screen.drawn("fit").tolist()
        screen.drag_slider(0, 3 / 14)
        expect(screen.root.locator(".lab-numbers")).to_contain_text("degree 4,")
        assert screen.drawn("fit").tolist() != before
        eventually(lambda: notebook.python("remedies_widget.degree") == 4)
    print(f"A slider moves in {app}:", flush=True)
    run(python, "-c", VERSIONS, cwd=python.parent)


def wheel(scratch: Path) -> None:
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", clone(scratch), cwd=scratch)
    python = pip_environment(scratch, f"{next(scratch.glob('*.whl'))}[lab]", "notebook>=7")
    move_a_slider(python, "lab")
    move_a_slider(python, "notebook")


def git(scratch: Path) -> None:
    move_a_slider(pip_environment(scratch, f"git+{ROOT.as_uri()}", "jupyterlab"), "lab")


def conda(scratch: Path) -> None:
    tool = os.environ.get("MAMBA_EXE") or shutil.which("micromamba") or shutil.which("conda")
    if not tool:
        sys.exit("The conda check needs micromamba or conda on PATH.")
    checkout, python = clone(scratch), scratch / "env/bin/python"
    run(
        tool,
        "env",
        "create",
        "--quiet",
        "--yes",
        "-p",
        scratch / "env",
        "-f",
        "environment.yml",
        cwd=checkout,
    )
    run(python, "-m", "pytest", "-q", "--nbval", "--nbval-current-env", "notebooks", cwd=checkout)
    move_a_slider(python, "lab")


if __name__ == "__main__":
    routes = {route.__name__: route for route in (wheel, git, conda)}
    for name in sys.argv[1:] or routes:
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            routes[name](Path(folder))
