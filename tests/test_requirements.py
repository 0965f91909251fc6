"""What the project asks to have installed is what it uses, and is the same by every route."""

import ast
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
RUNTIME, EXTRAS = PROJECT["dependencies"], PROJECT["optional-dependencies"]
CONDA = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
OLDEST_PYTHON = PROJECT["requires-python"].removeprefix(">=")


def name_of(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def imported_in(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module.partition(".")[0]


@pytest.mark.parametrize("folder", ["labutils", "website", "tools", "benchmarks", "tests"])
def test_every_direct_import_is_declared(folder):
    names = {"labutils": ["marking"], "website": ["site"]}.get(folder, EXTRAS)
    extras = [requirement for name in names for requirement in EXTRAS[name]]
    declared, providers = set(map(name_of, RUNTIME + extras)), packages_distributions()
    foreign = set(imported_in(folder)) - sys.stdlib_module_names - {path.name for path in ROOT.iterdir()}
    assert foreign
    assert {
        name for name in foreign if not declared & set(map(name_of, providers.get(name, [name])))
    } == set()


def test_conda_and_pip_ask_for_the_same_versions():
    pip = {name_of(requirement): requirement for requirement in RUNTIME + EXTRAS["lab"]}
    assert {name.replace("-base", "") for name in CONDA if ">=" in name} == set(pip.values())


def test_binder_is_given_an_exact_python_that_is_new_enough():
    minor = re.fullmatch(r"python=3\.(\d+)", CONDA[0])[1]
    assert int(minor) >= int(OLDEST_PYTHON.removeprefix("3."))


@pytest.mark.parametrize("left_behind", [False, True])
def test_make_stops_at_once_with_an_old_python(tmp_path, left_behind):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    old = tmp_path / (".venv/bin/python" if left_behind else "old-python")
    old.parent.mkdir(parents=True, exist_ok=True)
    old.with_name("pip").touch()
    old.write_text(f'#!/bin/sh\nexec "{sys.executable}" -c "import sys; sys.version_info = (3, 10, 9); $2"')
    old.chmod(0o755)
    make = subprocess.run(["make", "lab", f"PYTHON={old}"], cwd=tmp_path, capture_output=True, text=True)
    assert make.returncode != 0
    assert f"Python {OLDEST_PYTHON} or later is needed" in make.stderr
    assert ("Delete the folder .venv" if left_behind else "PYTHON=") in make.stderr
    assert (tmp_path / ".venv").exists() == left_behind
