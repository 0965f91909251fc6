"""Firefox and WebKit under Selenium, since Playwright drives only its own builds of them.

They need Debian's firefox-esr, webkit2gtk-driver and xvfb, and geckodriver. `.ci/run` installs all four.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

from tools.jupyter_driver import QUIET

WINDOW = (1200, 1000)
GECKODRIVER = Path(sys.prefix) / "geckodriver/bin"  # where `make .venv/geckodriver` installs it


def program(*names: str) -> str:
    """Where the first of these is. Selenium, if not told, would download one."""
    folders = [os.environ["PATH"], GECKODRIVER, *sorted(Path("/usr/lib").glob("*/webkit2gtk-*"))]
    for name in names:
        if found := shutil.which(name, path=os.pathsep.join(map(str, folders))):
            return found
    raise FileNotFoundError(f"{names[0]} is not installed. .ci/run shows how to install it.")


@contextmanager
def firefox() -> Iterator[WebDriver]:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        driver.set_window_size(*WINDOW)
        yield driver


@contextmanager
def webkit() -> Iterator[WebDriver]:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program("MiniBrowser")
    options.add_argument("--automation")
    with _virtual_screen() as display:
        environment = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.command_executor.client_config.timeout = 120  # seconds, where it would wait for ever
            driver.set_window_size(*WINDOW)
            yield driver


@contextmanager
def chromium() -> Iterator[WebDriver]:
    """For tests that take all three browsers through the same steps. It needs Debian's chromium-driver."""
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium", "chromium-browser")
    for flag in ["--headless", *QUIET, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver"))) as driver:
        driver.set_window_size(*WINDOW)
        yield driver


BROWSERS = {"firefox": firefox, "webkit": webkit}


@contextmanager
def _virtual_screen() -> Iterator[str]:
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number once it is ready."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1600x1600x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()
