"""These tests read the site that `make site` has built. `make site-test` does both."""

import pytest

from tests.website.built.reading import SITE
from tools import jupyter_driver
from website.host import hosted


@pytest.fixture
def host():
    with hosted(SITE) as host:
        yield host


@pytest.fixture(scope="session")
def browser():
    with jupyter_driver.chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, host):
    """A phone with nothing stored. The test fails if a script throws, or asks another host for anything."""
    phone = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
    context, trouble = browser.new_context(**phone, permissions=["clipboard-read", "clipboard-write"]), []
    context.set_default_timeout(60_000)
    ours = (host.address, "data:", "blob:", "file:")
    context.on("request", lambda request: request.url.startswith(ours) or trouble.append(request.url))
    context.on("weberror", lambda error: trouble.append(error.error))
    yield context.new_page()
    context.close()
    assert trouble == []
