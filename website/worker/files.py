"""Python's working folder. In the browser, it is only the worker's memory."""

import base64
from pathlib import Path
from typing import Any

import labutils  # by attribute, so that the file reader loads only when there is a file

MOST_MEGABYTES = 50
"""Of a file that a cell offers for download."""


def put_file(name: str, content: bytes) -> None:
    Path(Path(name).name).write_bytes(content)


def columns_of(name: str) -> list[str]:
    """None if the file is no table. Whatever reads it can say why."""
    try:
        return labutils.csv_columns(name)
    except ValueError:
        return []


def listing() -> dict[Path, tuple[int, int]]:
    """Each file, with what changes when it is written."""
    files = sorted(path for path in Path().rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {file: (file.stat().st_mtime_ns, file.stat().st_size) for file in files}


def as_download(file: Path) -> dict[str, Any]:
    """The output that offers a file. It holds the content, and so outlasts the worker."""
    if file.stat().st_size > MOST_MEGABYTES * 1_000_000:
        return {
            "type": "text",
            "text": f"{file} is larger than the {MOST_MEGABYTES} MB that can be downloaded.",
        }
    return {"type": "file", "name": file.name, "content": base64.b64encode(file.read_bytes()).decode()}
