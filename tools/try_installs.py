"""Install the project in each documented way, outside the checkout, and move a slider in lesson 01.

Usage: python -m tools.try_installs [wheel] [git] [conda] [oldest] [colab]. Each installs what is committed.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tools.jupyter_driver import chromium, jupyter
from tools.screen import WITHOUT_SLIDER_MODELS, Screen, eventually

ROOT = Path(__file__).parents[1]
# From the list that Colab published in late 2026, with the nearest front end that PyPI has.
COLAB = [
    "anywidget==0.9.21",
    "ipykernel==6.17.1",
    "ipython==7.34.0",
    "ipywidgets==7.7.1",
    "matplotlib==3.10.0",
    "numpy==2.1.3",
    "pandas==2.2.3",
    "scikit-learn==1.6.1",
    "traitlets==5.7.1",
    "notebook==6.5.7",
]
COLAB_ASSUMED = ["beautifulsoup4==4.13.4", "chardet==5.2.0", "requests==2.32.4"]
# The tests that lean most on other packages, and what they need besides.
TESTS = ["tests/widgets/hosts", "tests/plots"]
TESTS += ["tests/datasets/test_csv_file.py", "tests/exercises/test_checking.py"]
TEST_TOOLS = ["pytest", "pytest-xdist", "nbconvert", "scikit-learn"]
SCROLL_TO_LAST_WIDGET = """() => {
    const notebook = jupyterapp.shell.currentWidget.content;
    const makesIt = (cell) => cell.model.sharedModel.source.includes("remedies_widget =");
    return notebook.scrollToItem(notebook.widgets.findIndex(makesIt), "start");
}"""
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
        page.evaluate(SCROLL_TO_LAST_WIDGET)  # older JupyterLabs hide the cells that are out of sight
        screen = Screen(page.locator(".jp-Cell", has_text="remedies_widget =").locator(".lab-example"))
        screen.settle()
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


def uv_install(scratch: Path, *arguments: str | Path) -> Path:
    python = scratch / "env/bin/python"
    if not python.exists():
        run(sys.executable, "-m", "venv", "env", cwd=scratch)
    run(sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", python, *arguments, cwd=scratch)
    return python


def run_tests(scratch: Path) -> None:
    python = uv_install(scratch, *TEST_TOOLS)
    options = ["-q", "-n", "2", "--dist", "loadfile", "--disable-warnings"]
    run(python, "-m", "pytest", *options, *TESTS, cwd=scratch / "clone")


def oldest(scratch: Path) -> None:
    python = uv_install(scratch, "--resolution", "lowest-direct", "--editable", f"{clone(scratch)}[lab]")
    run_tests(scratch)
    move_a_slider(python, "lab")


def colab(scratch: Path) -> None:
    python = uv_install(scratch, *COLAB, *COLAB_ASSUMED)
    listing = [python, "-m", "pip", "freeze"]
    before = set(subprocess.check_output(listing, text=True).splitlines())
    run(python, "-m", "pip", "install", "--quiet", clone(scratch), cwd=scratch)
    if changed := before - set(subprocess.check_output(listing, text=True).splitlines()):
        sys.exit(f"Installing the package replaced {', '.join(sorted(changed))}.")
    run_tests(scratch)

    with jupyter(str(python), "classic") as server, chromium() as browser:
        for setup in ("", WITHOUT_SLIDER_MODELS):
            page = browser.new_page(viewport={"width": 1200, "height": 1200})
            name = server.write([f"{setup}\nimport labutils\nofit = labutils.overfit_example(True)"])
            page.goto(f"http://127.0.0.1:{server.port}/notebooks/{name}?token={server.token}")
            page.wait_for_function(
                "window.Jupyter?.WidgetManager && Jupyter.notebook.kernel?.info_reply.status"
            )
            page.evaluate("Jupyter.notebook.execute_all_cells()")
            screen = Screen(page.locator(".lab-example"))
            screen.settle()
            plot = screen.root.locator("[data-panel=main] .lab-plot")
            assert plot.locator("> svg").last.bounding_box() == plot.bounding_box()
            before = screen.drawn("fit").tolist()
            screen.root.locator(".ui-slider-handle").first.press("Home")
            expect(screen.root.locator(".lab-numbers")).to_contain_text("degree 1,")
            assert screen.drawn("fit").tolist() != before
            page.mouse.click(*screen.spot(0.5, 0.05))
            eventually(lambda: len(screen.drawn("training")) == 21)  # noqa: B023
    print("A slider moves in Notebook 6, on Colab's versions.")


if __name__ == "__main__":
    routes = {route.__name__: route for route in (wheel, git, conda, oldest, colab)}
    for name in sys.argv[1:] or routes:
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            routes[name](Path(folder))
