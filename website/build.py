"""Put the site together: a page for each lesson, the other pages, and all that they load."""

import multiprocessing
import re
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import jinja2

from labutils import __version__
from labutils.course.lessons import LESSON, read_lessons
from labutils.course.notebook_file import CourseError, parse_notebook
from labutils.course.solutions import without_solutions
from labutils.datasets.csv_file import MAX_MEGABYTES
from website import assets, markup
from website.execute import run_lesson
from website.lesson import Lesson
from website.licences import notices
from website.runtime import browser_wheels, fingerprint, write_runtime
from website.stored_frames import stored_frames
from website.worker.playground import front_state, usual_state


def build(folder: Path, solutions: bool = True, source: Path | None = None) -> None:
    """`source` is a folder of lessons to take as they are saved. By default they are as last committed."""
    if any(folder.glob(LESSON)) and not (folder / "index.html").exists():
        raise CourseError(f"{folder} holds notebooks that the site would overwrite. Choose another folder.")
    notebooks = read_lessons(source)
    if not solutions:
        notebooks = {name: without_solutions(name, content) for name, content in notebooks.items()}

    cells = {name: parse_notebook(name, content)["cells"] for name, content in notebooks.items()}
    # A new process for each lesson, so that none sees what another has changed.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["website.execute"])
    processes = ProcessPoolExecutor(2, context, max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as scratch, processes:
        beside = source and source.absolute()
        # The later lessons take longest, so they start first.
        runs = {name: processes.submit(run_lesson, name, cells[name], beside) for name in reversed(cells)}
        site, project = Path(scratch, "site"), Path(scratch, "project")
        for place in (site, project / "notebooks"):
            place.mkdir(parents=True)
            for name, content in notebooks.items():
                (place / name).write_bytes(content)
        wheel = assets.build_wheel(project, site)
        npm_packages = assets.write_assets(site / "assets")
        licences = notices([wheel, *browser_wheels()], npm_packages)
        runtime = write_runtime(site / "assets", wheel)
        frames = {"front": stored_frames(front_state()), "playground": stored_frames(usual_state())}
        lessons = [Lesson(Path(name).stem, cells[name], runs[name].result()) for name in cells]
        _write_pages(site, lessons, runtime=runtime, wheel=wheel.name, frames=frames, notices=licences)
        _remove_earlier_build(folder)
        shutil.copytree(site, folder, dirs_exist_ok=True)


def _write_pages(site: Path, lessons: list[Lesson], **shared: object) -> None:
    def asset(name: str) -> str:
        """An address that changes with the content, so that no cache mixes two builds."""
        return f"assets/{name}?{fingerprint((site / 'assets' / name).read_bytes())}"

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(asset=asset, version=__version__, megabytes=MAX_MEGABYTES, **shared)

    def write(name: str, template: str, **values: object) -> None:
        page = templates.get_template(template).render(**values)
        (site / f"{name}.html").write_text(page, encoding="utf-8")

    for previous, lesson, following in zip([None, *lessons], lessons, [*lessons[1:], None], strict=False):
        write(lesson.name, "lesson.html", lesson=lesson, previous=previous, following=following)
    write("index", "contents.html", lessons=lessons)
    write("playground", "playground.html")
    write("jupyterlab", "jupyterlab.html")
    credits = (assets.ROOT / "labutils/datasets/data/CREDITS.md").read_text("utf-8")
    write("licences", "licences.html", credits=markup.prose(re.sub(r"(?m)^#", "##", credits)))


def _remove_earlier_build(folder: Path) -> None:
    """What it wrote may hold solutions, and the new build need not overwrite all of it."""
    if not (folder / "assets/site.js").exists():
        return
    shutil.rmtree(folder / "assets")
    pages = [notebook.with_suffix(".html") for notebook in folder.glob(LESSON)]
    for page in filter(Path.exists, pages):
        page.unlink()
        page.with_suffix(".ipynb").unlink()
    for wheel in folder.glob("overfitting_lab-*.whl"):
        wheel.unlink()
