"""Put the site together: a page for each lesson, the other pages, and all that they load."""

import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jinja2

from labutils.course.lessons import LESSON, read_lessons
from labutils.course.notebook_file import CourseError
from labutils.course.solutions import without_solutions
from labutils.datasets.csv_file import MAX_MEGABYTES
from tools.execute_lesson import run_lesson
from website import assets
from website.lesson import Lesson
from website.runtime import fingerprint, write_runtime
from website.stored_frames import stored_frames
from website.worker.playground import usual_state

ROOT = Path(__file__).parents[1]
PRELUDE = (
    f"import sys; sys.path.append({str(ROOT)!r}); "
    "from website.kernel_outputs import register; register(get_ipython())"
)


def build(folder: Path, solutions: bool = True, source: Path | None = None) -> None:
    """`source` is a folder of lessons to take as they are saved. By default they are as last committed."""
    if any(folder.glob(LESSON)) and not (folder / "index.html").exists():
        raise CourseError(f"{folder} holds notebooks that the site would overwrite. Choose another folder.")
    notebooks = read_lessons(source)
    if not solutions:
        notebooks = {name: without_solutions(name, content) for name, content in notebooks.items()}

    with tempfile.TemporaryDirectory() as scratch:
        site, project = Path(scratch, "site"), Path(scratch, "project")
        for place in (site, project / "notebooks"):
            place.mkdir(parents=True)
            for name, content in notebooks.items():
                (place / name).write_bytes(content)
        wheel = assets.build_wheel(project, site)
        assets.write_assets(site / "assets")
        runtime = write_runtime(site / "assets", wheel)

        def read(name: str) -> Lesson:
            return Lesson(Path(name).stem, run_lesson(project / "notebooks" / name, PRELUDE, source))

        with ThreadPoolExecutor(2) as kernels:
            lessons = list(kernels.map(read, notebooks))
        _write_pages(site, lessons, runtime=runtime, wheel=wheel.name)
        _remove_earlier_build(folder)
        shutil.copytree(site, folder, dirs_exist_ok=True)


def _write_pages(site: Path, lessons: list[Lesson], **shared: object) -> None:
    def asset(name: str) -> str:
        """An address that changes with the content, so that no cache mixes two builds."""
        return f"assets/{name}?{fingerprint((site / 'assets' / name).read_bytes())}"

    def figure(png: bytes) -> str:
        path = site / "assets/figures" / f"{fingerprint(png)}.png"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(png)
        return path.relative_to(site).as_posix()

    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )

    def write(name: str, template: str, **values: object) -> None:
        page = templates.get_template(template).render(asset=asset, figure=figure, **shared, **values)
        (site / f"{name}.html").write_text(page, encoding="utf-8")

    for previous, lesson, following in zip([None, *lessons], lessons, [*lessons[1:], None], strict=False):
        write(lesson.name, "lesson.html", lesson=lesson, previous=previous, following=following)
    write("index", "contents.html", lessons=lessons)
    write("playground", "playground.html", frames=stored_frames(usual_state()), megabytes=MAX_MEGABYTES)
    write("jupyterlab", "jupyterlab.html")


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
