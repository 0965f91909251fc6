"""The files beside the pages: our scripts, the styles, the font for formulas, and the wheel."""

import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from hatchling.builders.wheel import WheelBuilder
from pygments.formatters import HtmlFormatter

from labutils.widgets.hosts.view_files import stylesheet

HERE = Path(__file__).parent
ROOT = HERE.parent


def build_wheel(project: Path, folder: Path) -> Path:
    """The package, with the lessons that are in `project` in place of the checkout's."""
    shutil.copytree(
        ROOT / "labutils", project / "labutils", ignore=shutil.ignore_patterns("__pycache__", ".*")
    )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, project)
    (wheel,) = WheelBuilder(str(project)).build(directory=str(folder), versions=["standard"])
    return Path(wheel)


def write_assets(folder: Path) -> list[Path]:
    """Returns the npm packages that went into the scripts."""
    folder.mkdir()
    packages = subprocess.check_output(["node", HERE / "bundle.js", folder], cwd=ROOT, text=True)
    code_colours = HtmlFormatter(style="xcode").get_token_style_defs(".highlight")
    styles = [stylesheet(), (HERE / "templates/site.css").read_text(encoding="utf-8"), *code_colours]
    (folder / "site.css").write_text("\n".join(styles), encoding="utf-8")
    _write_font(folder / "maths.woff")
    return [ROOT / package for package in packages.splitlines()]


def _write_font(path: Path) -> None:
    """All of STIX Two Math, less the hints that distort small Greek letters."""
    font = TTFont(Path(find_spec("ziamath").origin).parent / "fonts/STIXTwoMath-Regular.ttf")
    subsetter = subset.Subsetter(subset.Options(hinting=False, layout_features=["*"], name_IDs=["*"]))
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)
    font.flavor, font.recalcTimestamp = "woff", False
    font.save(path)
