"""What the site says of itself."""

import re

from playwright.sync_api import expect

from labutils import __version__
from tests.website.built.reading import SITE


def test_the_licences_cover_each_wheel_and_data_set(page, host):
    page.goto(host.address + "jupyterlab.html")
    expect(page.locator("footer")).to_contain_text(__version__)
    page.get_by_role("link", name="Licences").tap()
    pins = re.findall(r"(?m)^([\w-]+)==(\S+)", (SITE.parent / "website/browser-packages.txt").read_text())
    names = [f"{name.replace('-', '.')} {version}" for name, version in pins]
    for name in (*names, "CPython", "pyodide", "codemirror.view", "STIX-Two-Math", "overfitting-lab"):
        summary = page.locator("summary", has_text=re.compile(f"^@?{name}( |$)", re.IGNORECASE))
        expect(page.locator("details", has=summary)).to_contain_text(re.compile("warrant", re.IGNORECASE))
    for data in (SITE.parent / "labutils/datasets/data").glob("*.csv"):
        expect(page.locator("table")).to_contain_text(data.name)


def test_only_an_old_browser_is_told_so(page, host):
    page.goto(host.address + "jupyterlab.html")
    expect(page.locator("#too-old")).to_be_hidden()
    page.add_init_script("delete window.DecompressionStream")
    page.reload()
    expect(page.locator("#too-old")).to_be_in_viewport()
