"""The web edition: the lessons as static pages whose sliders still work."""

import re
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import jinja2
from fontTools import subset
from fontTools.ttLib import TTFont
from latex2mathml.converter import convert as to_mathml
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments.formatters import HtmlFormatter

from labutils.course.lessons import lesson_paths
from tools.execute_lesson import run_lesson

HERE = Path(__file__).parent
WIDGETS_AS_HTML = (
    "from labutils.widgets.hosts.page import embedded; "
    "get_ipython().display_formatter.formatters['text/html']"
    ".for_type_by_name('labutils.widgets.hosts.still', 'Still', lambda still: embedded(still.state))"
)


class Renderer(IPythonRenderer):
    """Formulas become MathML, which needs no script, and links to notebooks become links to pages."""

    def inline_math(self, body):
        return to_mathml(body)

    def block_math(self, body):
        body = body.replace(r"\sum_", r"\sum\limits_")  # or a brace under a sum moves its limits aside
        # Chromium cuts a long brace short, so the stylesheet draws them.
        formula = re.sub(
            r"<mo[^>]*>&#x0?23DF;</mo>", '<mspace class="brace" />', to_mathml(body, display="block")
        )
        return f'<span class="formula">{formula}</span>'

    def link(self, text, url, title=None):
        return super().link(text, re.sub(r"^(\w+)\.ipynb", r"\1.html", url), title)


class Exporter(HTMLExporter):
    @jinja2.pass_context
    def markdown2html(self, context, source):
        return MarkdownWithMath(renderer=Renderer(escape=False, exclude_anchor_links=True)).render(source)


def describe(path, notebook):
    """A lesson's first cell holds its title, its length and its goal."""
    title, length, goal = notebook.cells[0].source.split("\n\n")[:3]
    goal = Exporter().markdown2html(None, goal)
    return {"name": path.stem, "title": title.lstrip("# "), "length": length.strip("*"), "goal": goal}


def build(folder: Path) -> None:
    paths = lesson_paths()
    with ThreadPoolExecutor(2) as kernels:
        notebooks = list(kernels.map(lambda path: run_lesson(path, WIDGETS_AS_HTML), paths))
    lessons = [describe(path, notebook) for path, notebook in zip(paths, notebooks, strict=True)]

    folder.mkdir(parents=True, exist_ok=True)
    template = jinja2.Template((HERE / "page.html").read_text(encoding="utf-8"), autoescape=True)
    exporter = Exporter(template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True)
    neighbours = zip([None, *lessons[:-1]], lessons, [*lessons[1:], None], strict=True)
    for path, notebook, (previous, lesson, following) in zip(paths, notebooks, neighbours, strict=True):
        for cell in notebook.cells:
            if "exercise" in cell.metadata.get("tags", []):
                cell.outputs = []  # "not attempted yet" means nothing where no code runs
        body, _ = exporter.from_notebook_node(notebook)
        page = template.render(lesson=lesson, previous=previous, following=following, body=body)
        (folder / f"{path.stem}.html").write_text(page, encoding="utf-8")
        (folder / path.name).write_bytes(path.read_bytes())
    (folder / "index.html").write_text(template.render(lessons=lessons), encoding="utf-8")

    code_colours = HtmlFormatter(style="xcode").get_token_style_defs(".highlight")
    (folder / "site.css").write_text(
        "\n".join([(HERE / "site.css").read_text(encoding="utf-8"), *code_colours])
    )
    font = TTFont(Path(find_spec("ziamath").origin).parent / "fonts/STIXTwoMath-Regular.ttf")
    subsetter = subset.Subsetter(subset.Options(hinting=False, layout_features=["*"], name_IDs=["*"]))
    subsetter.populate(
        unicodes=font.getBestCmap()
    )  # all of it, less the hints that distort small Greek letters
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(folder / "maths.woff")
