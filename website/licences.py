"""The notice of all that the site passes on. Each comes from its package or, failing that, notices/."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from email import message_from_bytes
from pathlib import Path
from zipfile import ZipFile

from labutils.course.notebook_file import CourseError

NOTICES = Path(__file__).with_name("notices")
NOTICE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


@dataclass(frozen=True)
class Notice:
    name: str
    text: str


def notices(wheels: Iterable[Path], npm_packages: Iterable[Path]) -> list[Notice]:
    found = [*map(_of_wheel, wheels), *map(_of_npm_package, npm_packages)]
    for notice in found:
        if not notice.text.strip():
            raise CourseError(
                f"{notice.name} comes with no licence, which the site must show. Add it to {NOTICES}."
            )
    # The rest are compiled into Pyodide, or are the font.
    packages = {notice.name.split()[0] for notice in found}
    others = [
        Notice(path.stem, _kept(path.stem)) for path in NOTICES.glob("*.txt") if path.stem not in packages
    ]
    return sorted([*found, *others], key=lambda notice: notice.name.lstrip("@").lower())


def _of_wheel(wheel: Path) -> Notice:
    with ZipFile(wheel) as archive:
        about = [name for name in archive.namelist() if ".dist-info/" in name and not name.endswith("/")]
        metadata = message_from_bytes(
            archive.read(next(name for name in about if name.endswith("/METADATA")))
        )
        texts = [archive.read(name).decode() for name in about if NOTICE_FILE.search(name.partition("/")[2])]
    return Notice(f"{metadata['Name']} {metadata['Version']}", "\n\n".join(texts) or _kept(metadata["Name"]))


def _of_npm_package(folder: Path) -> Notice:
    package = json.loads((folder / "package.json").read_bytes())
    texts = [path.read_text("utf-8") for path in sorted(folder.iterdir()) if NOTICE_FILE.match(path.name)]
    return Notice(f"{package['name']} {package['version']}", "\n\n".join(texts) or _kept(folder.name))


def _kept(name: str) -> str:
    path = NOTICES / f"{name}.txt"
    return path.read_text("utf-8") if path.exists() else ""
