import subprocess
import sys

import nbclient
import nbformat

from labutils import cross_validate
from labutils.selection import progress

SEARCH = "_ = labutils.cross_validate(range(9), range(9), [1], [1])"


def test_only_a_long_search_in_a_terminal_shows_progress(monkeypatch, capsys):
    def printed(patience, terminal):
        monkeypatch.setattr(progress, "PATIENCE", patience)
        monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
        cross_validate(range(9), range(9), [1], [1])
        return capsys.readouterr()

    assert printed(1000, terminal=True) == printed(0, terminal=False) == ("", "")
    out, err = printed(0, terminal=True)
    assert out == ""
    assert err.startswith("Cross-validating ████░")
    assert err.split("\r")[-2].isspace()


def test_a_notebook_is_shown_the_bar_but_nbval_is_not(tmp_path):
    source = f"import labutils.selection.progress as progress, labutils\nprogress.PATIENCE = 0\n{SEARCH}"
    cell = nbformat.v4.new_code_cell(source, execution_count=1)
    notebook = nbformat.v4.new_notebook(cells=[cell])
    nbformat.write(notebook, tmp_path / "slow.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "slow.ipynb"]
    subprocess.run(command, cwd=tmp_path, check=True)

    shown = []

    class Watcher(nbclient.NotebookClient):
        def process_message(self, message, *rest):
            shown.append(message["content"].get("data", {}).get("text/plain", ""))
            return super().process_message(message, *rest)

    Watcher(notebook).execute()
    assert any(text.startswith("Cross-validating") for text in shown)
    assert not any(output.data for output in cell.outputs)
