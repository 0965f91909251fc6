"""`overfitting-lab` hands out clean lessons, and never solutions that were asked to be left out."""

import shutil
import subprocess
from types import SimpleNamespace

import nbformat
import pytest

from labutils.course import lessons
from labutils.course.copying import main

ORIGINALS = lessons.lesson_paths()
NAMES = [path.name for path in ORIGINALS]
SOURCE = ["--from", str(ORIGINALS[0].parent)]


@pytest.fixture
def download(tmp_path, monkeypatch):
    """The notebooks of a copy of the project that has two lessons and no git."""
    folder = tmp_path / "project/notebooks"
    folder.mkdir(parents=True)
    for path in ORIGINALS[:2]:
        shutil.copy(path, folder)
    shutil.copy(lessons.ROOT / "pyproject.toml", folder.parent)
    monkeypatch.setattr(lessons, "ROOT", folder.parent)
    return folder


@pytest.fixture
def clone(download):
    if not shutil.which("git"):
        pytest.skip("needs git")
    subprocess.run(["git", "init", "--quiet"], cwd=download.parent, check=True)
    commit(download)
    return download


def commit(folder):
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    subprocess.run([*git, "add", "."], cwd=folder, check=True)
    subprocess.run([*git, "commit", "--quiet", "-m", "Lessons"], cwd=folder, check=True)


def work_in(path):
    notebook = nbformat.read(path, 4)
    notebook.cells.append(nbformat.v4.new_code_cell('load_csv("patients.csv")'))
    notebook.metadata.language_info.version = "3.11.2"
    nbformat.write(notebook, path)


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit, match="1"):
        main([*map(str, arguments)])
    return capsys.readouterr().err


def test_copying_never_overwrites(tmp_path, capsys):
    (tmp_path / NAMES[0]).write_text("my work")
    main([str(tmp_path), *SOURCE])
    assert (tmp_path / NAMES[0]).read_text() == "my work"
    assert "already there" in capsys.readouterr().out
    for path in ORIGINALS[1:]:
        assert (tmp_path / path.name).read_bytes() == path.read_bytes()


def test_a_handout_folds_nothing_but_hints_and_can_be_made_twice(tmp_path):
    for _ in range(2):
        main([str(tmp_path), "--no-solutions", *SOURCE])
    for name in NAMES:
        text = "".join(cell.source for cell in nbformat.read(tmp_path / name, 4).cells)
        assert "<summary>Hint" in text
        assert "<summary>Solution" not in text
        assert "<summary>Answer" not in text


@pytest.mark.parametrize("place", [NAMES[1], "old.ipynb", ".ipynb_checkpoints/lesson-checkpoint.ipynb"])
def test_a_handout_is_refused_in_a_folder_that_holds_solutions(tmp_path, capsys, place):
    (tmp_path / place).parent.mkdir(exist_ok=True)
    shutil.copy(ORIGINALS[1], tmp_path / place)
    assert str(tmp_path / place) in refusal(capsys, tmp_path, "--no-solutions", *SOURCE)
    assert not (tmp_path / NAMES[0]).exists()


def test_a_handout_is_refused_if_an_exercise_was_solved_in_place(download, tmp_path, capsys):
    lesson = download / NAMES[0]
    lesson.write_bytes(lesson.read_bytes().replace(b": not attempted yet.", b": passed."))
    assert "right answers typed" in refusal(capsys, tmp_path / "out", "--no-solutions", "--from", download)


def test_uncommitted_work_is_left_out_and_reported(clone, tmp_path, capsys):
    work_in(clone / NAMES[0])
    shutil.copy(clone / NAMES[0], clone / "01_private-Copy1.ipynb")
    main([str(tmp_path / "out")])
    assert {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()} == {
        path.name: path.read_bytes() for path in ORIGINALS[:2]
    }
    assert f"uncommitted work in 01_private-Copy1.ipynb, {NAMES[0]}." in capsys.readouterr().err


def test_work_is_handed_out_if_asked_for_or_committed(clone, capsys):
    work_in(clone / NAMES[0])
    assert b"patients.csv" in lessons.read_lessons(clone)[NAMES[0]]
    commit(clone)
    assert b"patients.csv" in lessons.read_lessons()[NAMES[0]]
    assert capsys.readouterr().err == ""


def test_without_git_a_lesson_that_was_worked_in_is_refused(download, tmp_path, capsys):
    assert list(lessons.read_lessons()) == NAMES[:2]
    work_in(download / NAMES[1])
    assert f"saved work in {NAMES[1]}" in refusal(capsys, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_another_packages_pyproject_is_not_taken_for_a_checkout(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text('[project]\nname = "stray"')
    installed = [SimpleNamespace(match=path.match, locate=path.resolve) for path in ORIGINALS]
    monkeypatch.setattr(lessons, "ROOT", tmp_path)
    monkeypatch.setattr(lessons, "files", lambda _: installed)
    assert lessons.lesson_paths() == ORIGINALS


def test_finding_no_lessons_is_an_error(download, tmp_path, capsys):
    assert "nor a folder that holds any" in refusal(capsys, tmp_path / "out", "--from", tmp_path)
    shutil.rmtree(download)
    assert "No lessons were found" in refusal(capsys, tmp_path / "out")


def test_a_broken_notebook_is_named(download, tmp_path, capsys):
    (download / NAMES[0]).write_text("[]")
    assert f"{NAMES[0]} is not a notebook" in refusal(capsys, tmp_path / "out")
