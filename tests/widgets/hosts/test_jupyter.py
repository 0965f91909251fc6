import gc
import tracemalloc

import ipywidgets
import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbclient import NotebookClient
from nbconvert import HTMLExporter

import labutils as lab
from labutils.widgets.hosts import notebook
from labutils.widgets.hosts.jupyter import LIVE_VIEW

LIVE_WIDGETS = ipywidgets.Widget.widgets if ipywidgets.__version__ < "8" else ipywidgets.widget._instances
MAKERS = ["overfit_example", "descent_example", "penalty_example", "variance_example"]


@pytest.fixture
def shell(monkeypatch):
    monkeypatch.setattr(notebook, "has_audience", lambda: True)
    monkeypatch.setattr("labutils.widgets.hosts.jupyter.HEAD_START", 0)
    shell = InteractiveShell.instance()
    shell.user_ns["lab"] = lab
    yield shell
    InteractiveShell.clear_instance()


@pytest.mark.parametrize("cell", ["lab.penalty_example()", "widget = lab.penalty_example()"])
def test_the_live_view_shows_once_and_its_picture_follows(shell, cell):
    with capture_output() as captured:
        shell.run_cell(cell).raise_error()
    live, picture = captured.outputs
    assert LIVE_VIEW in live.data
    assert set(picture.data) == {"image/png", "text/html", "text/plain"}


def test_running_a_cell_again_closes_only_its_own_widgets(shell):
    counts = []
    with capture_output():
        shell.run_cell("other = lab.penalty_example()", cell_id="other")
        for degree in (1, 2, 3):
            shell.run_cell(f"lab.overfit_example(degree={degree}, panels=[])", cell_id="this").raise_error()
            counts.append(len(LIVE_WIDGETS))
    assert len(set(counts)) == 1
    assert shell.user_ns["other"]._host


def test_identical_cells_without_ids_leave_each_other_open(shell):
    shell.user_ns["made"] = made = []
    with capture_output():
        for _ in range(2):
            shell.run_cell("made.append(lab.penalty_example())").raise_error()
    assert [bool(example._host) for example in made] == [True, True]


@pytest.mark.parametrize("make", MAKERS)
def test_closing_frees_every_widget(shell, make):
    before = len(LIVE_WIDGETS)
    with capture_output():
        with pytest.raises(ValueError, match="negative"):
            getattr(lab, make)(lambda_=-1)
        example = getattr(lab, make)()
        example.lambda_ = 0.123
        summary = repr(example)
        assert len(LIVE_WIDGETS) > before
        example.close()
        example.close()
    assert (len(LIVE_WIDGETS), repr(example)) == (before, summary)


def test_closed_widgets_that_are_kept_hold_little_memory():
    kept, sizes = [], []
    tracemalloc.start()
    for _ in range(6):
        kept.append(lab.overfit_example(True))
        kept[-1].close()
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert (sizes[-1] - sizes[1]) / 4 < 30_000


def test_a_mistyped_setting_is_refused():
    with pytest.raises(AttributeError, match="lamda_"):
        lab.penalty_example().lamda_ = 1


def test_an_executed_export_keeps_the_pictures():
    cells = [nbformat.v4.new_code_cell("import labutils as lab; lab.penalty_example()") for _ in range(2)]
    executed = NotebookClient(nbformat.v4.new_notebook(cells=cells), kernel_name="python3").execute()
    page, _ = HTMLExporter().from_notebook_node(executed)
    assert page.count('src="data:image/png') == 2
    assert LIVE_VIEW not in page
