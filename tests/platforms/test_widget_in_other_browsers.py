"""The JupyterLab widget in Firefox and WebKit: its sliders, its points, and a reload."""

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tools.jupyter_driver import KERNEL, jupyter
from tools.other_browsers import BROWSERS

CELL = "import labutils\nofit = labutils.overfit_example(True, degree=2)"


@pytest.fixture(scope="module")
def server():
    with jupyter() as server:
        yield server


class Widget:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        patiently = WebDriverWait(self.driver, 60, 0.1, [StaleElementReferenceException])
        return patiently.until(lambda _: condition())

    def find(self, selector, number=0):
        return self.until(
            lambda: self.driver.find_elements(By.CSS_SELECTOR, f".lab-example {selector}")[number:]
        )[0]

    def command(self, name):
        self.driver.execute_script("jupyterapp.commands.execute(arguments[0])", name)

    def drawn(self, style):
        return self.find(f"[data-panel=main] path[data-style={style}]").get_attribute("d")

    def wait_for(self, points, degree):
        self.until(lambda: self.drawn("training").count("M") == points)
        self.until(lambda: f"degree {degree}," in self.find(".lab-numbers").get_property("textContent"))
        self.find(".lab-stage[data-ready=true]")

    def point_at(self, across, up):
        """Actions that start with the pointer these shares of the way along the axes."""
        x, y = self.driver.execute_script(
            """const [inside, across, up] = arguments, page = inside.parentNode.getBoundingClientRect();
            const [x, y, width, height] = ["x", "y", "width", "height"].map(n => +inside.getAttribute(n));
            return [page.x + x + across * width, page.y + y + (1 - up) * height];""",
            self.find("[data-panel=main] .lab-inside"),
            across,
            up,
        )
        actions = ActionChains(self.driver, duration=50)
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y))
        return actions


@pytest.mark.parametrize("browser", BROWSERS)
def test_sliders_points_and_a_reload(server, browser):
    name = server.write([CELL])
    with BROWSERS[browser]() as driver:
        widget = Widget(driver)
        driver.get(
            f"http://127.0.0.1:{server.port}/lab/workspaces/{browser}/tree/{name}?token={server.token}"
        )
        widget.until(
            lambda: driver.execute_script(f"return window.{KERNEL.replace('.', '?.')}?.status === 'idle'")
        )
        widget.until(lambda: not driver.find_elements(By.ID, "jupyterlab-splash"))
        widget.command("notebook:run-all-cells")
        widget.wait_for(points=20, degree=2)

        fit, track = widget.drawn("fit"), widget.find(".noUi-base").rect["width"]
        ActionChains(driver).drag_and_drop_by_offset(
            widget.find(".noUi-handle"), round(track * 4 / 14), 0
        ).perform()
        widget.wait_for(points=20, degree=6)
        unpenalised = widget.drawn("fit")
        assert unpenalised != fit
        widget.find(".noUi-handle", 1).send_keys(Keys.END)
        widget.until(lambda: widget.drawn("fit") != unpenalised)
        widget.find(".noUi-handle", 1).send_keys(Keys.HOME)
        widget.until(lambda: widget.drawn("fit") == unpenalised)

        widget.point_at(0.3, 0.05).click().perform()
        widget.wait_for(points=21, degree=6)
        fit = widget.drawn("fit")
        widget.point_at(0.3, 0.05).click_and_hold().perform()
        for share in (0.5, 0.7, 0.95):
            widget.point_at(0.6, share).perform()
        widget.until(lambda: widget.drawn("fit") != fit)  # while the button is still down
        ActionChains(driver).release().perform()
        assert driver.execute_script("return getSelection().toString()") == ""
        widget.wait_for(points=21, degree=6)
        widget.point_at(0.6, 0.95).double_click().perform()
        widget.wait_for(points=20, degree=6)
        widget.point_at(0.8, 0.05).click().perform()
        widget.wait_for(points=21, degree=6)

        picture = ".lab-still img[alt*='21 made-up points, degree 6']"
        widget.until(lambda: driver.find_elements(By.CSS_SELECTOR, picture))
        widget.command("docmanager:save")
        widget.until(lambda: b"21 made-up points, degree 6" in (server.folder / name).read_bytes())
        widget.until(lambda: not driver.execute_script("return jupyterapp.shell.currentWidget.model.dirty"))
        driver.refresh()
        widget.wait_for(points=21, degree=6)
        widget.until(lambda: not driver.find_elements(By.ID, "jupyterlab-splash"))
        widget.find(".noUi-handle").send_keys(Keys.ARROW_RIGHT)
        widget.point_at(0.15, 0.05).click().perform()
        widget.wait_for(points=22, degree=7)
    server.end_sessions()
