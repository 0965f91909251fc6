import os

import pytest

from tools import jupyter_driver

# A cell hands its widget's edits on to its next run, which here would be another test's.
FORGET_THE_LAST_TEST = """
from labutils.widgets.hosts.notebook import _cells
while _cells:
    for retire in _cells.popitem()[1].retirers:
        retire()
output.outputs = ()
"""


@pytest.fixture(scope="session")
def browser():
    if not jupyter_driver.CHROMIUM:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        stop("The browser tests need chromium on PATH.")
    with jupyter_driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server(browser):
    with jupyter_driver.jupyter() as server:
        yield server


@pytest.fixture(scope="session")
def shared_notebook(browser, server):
    page = browser.new_page(viewport={"width": 1200, "height": 1500}, has_touch=True)
    notebook = server.open(page, server.write(["from labutils import *\nimport numpy as np", ""]))
    notebook.run_all()
    return notebook


@pytest.fixture
def notebook(shared_notebook):
    """One notebook serves most tests, each of which runs its own code in the first cell."""
    errors = []

    def record(error):
        errors.append(error)

    shared_notebook.python(code=FORGET_THE_LAST_TEST)
    shared_notebook.page.on("pageerror", record)
    yield shared_notebook
    shared_notebook.page.remove_listener("pageerror", record)
    assert (errors, shared_notebook.python("output.outputs")) == ([], [])


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1200, "height": 1000})
    yield page
    page.close()
