"""Python for the browser: Pyodide, the libraries that labutils needs there, and labutils itself."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

HERE = Path(__file__).parent
ROOT = HERE.parent
PYODIDE = ROOT / "node_modules/pyodide"
BROWSER_PLATFORM = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]
NEVER_RUN = re.compile(r"/tests/|^numpy/(f2py|_core/include|_core/lib|random/lib)/|^numpy/.*\.pyi$|\.data/")

Files = dict[str, bytes]


def write_runtime(folder: Path, wheel: Path) -> dict[str, Any]:
    """Returns what scripts/worker.js is to fetch, and its size in bytes for the progress bar."""
    pyodide = folder / f"pyodide-{json.loads((PYODIDE / 'package.json').read_bytes())['version']}"
    pyodide.mkdir()
    wasm = Path(shutil.copy(PYODIDE / "pyodide.asm.wasm", pyodide))

    # Three archives, so that a change to the course does not make learners fetch numpy again.
    worker = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in HERE.glob("worker/*.py")}
    parts = {
        "stdlib": _files_in(PYODIDE / "python_stdlib.zip"),
        "libraries": _files_in(*browser_wheels()),
        "labutils": _files_in(wheel) | worker,
    }
    bytecode = _bytecode(parts["libraries"] | parts["labutils"])
    paths = [_write_archive(folder, name, _with_bytecode(files, bytecode)) for name, files in parts.items()]
    stdlib, *archives = (path.name for path in paths)
    size = sum(path.stat().st_size for path in (wasm, *paths))
    return {"pyodide": pyodide.name, "stdlib": stdlib, "archives": archives, "size": size}


def browser_wheels() -> list[Path]:
    """They are fetched once for each list of versions, and kept in build/."""
    pins = HERE / "browser-packages.txt"
    kept = ROOT / "build/browser-wheels" / fingerprint(pins.read_bytes())
    if not (kept / "complete").exists():
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
        subprocess.run([*pip, "--only-binary=:all:", *BROWSER_PLATFORM, "-r", pins, "-d", kept], check=True)
        (kept / "complete").touch()
    return sorted(kept.glob("*.whl"))


def _files_in(*archives: Path) -> Files:
    files = {}
    for path in archives:
        with ZipFile(path) as archive:
            names = [
                name for name in archive.namelist() if not (name.endswith("/") or NEVER_RUN.search(name))
            ]
            files |= {name: archive.read(name) for name in names}
    return files


def _bytecode(packages: Files) -> Files:
    with tempfile.TemporaryDirectory() as sources, tempfile.TemporaryDirectory() as compiled:
        for name, content in packages.items():
            Path(sources, name).parent.mkdir(parents=True, exist_ok=True)
            Path(sources, name).write_bytes(content)
        subprocess.run(["node", HERE / "precompile.js", sources, compiled], check=True)
        return {
            path.relative_to(compiled).as_posix(): path.read_bytes() for path in Path(compiled).rglob("*.pyc")
        }


def _with_bytecode(files: Files, bytecode: Files) -> Files:
    files = dict(files)
    for name, content in bytecode.items():
        source = re.sub(r"__pycache__/|\.cpython-\d+|c$", "", name)
        if source in files:
            files[name] = content
            if "__pycache__" not in name:
                del files[source]
    return files


def _write_archive(folder: Path, name: str, files: Files) -> Path:
    """It is named for its content, and holds no dates, so that a rebuilt site finds it in the cache."""
    path = folder / name
    with ZipFile(path, "w") as archive:
        for member in sorted(files):
            archive.writestr(ZipInfo(member), files[member], ZIP_DEFLATED)
    return path.rename(folder / f"{name}-{fingerprint(path.read_bytes())}.zip")


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
