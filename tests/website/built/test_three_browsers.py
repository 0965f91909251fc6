"""Widgets, exercises and Stop, with real clicks and keys, in Chromium, Firefox and WebKit."""

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.website.built.reading import lesson_with
from tools.other_browsers import chromium, firefox, webkit


@pytest.fixture(scope="module", params=[chromium, firefox, webkit])
def driver(request):
    with request.param() as driver:
        yield driver


class Part:
    """The part of the page that a CSS selector picks out. Whatever it is asked for, it waits for."""

    def __init__(self, driver, selector, number=0):
        self.driver, self.selector, self.number = driver, selector, number

    def until(self, condition):
        passing = [IndexError, StaleElementReferenceException]
        return WebDriverWait(self.driver, 60, 0.05, passing).until(lambda _: condition())

    def all(self, selector):
        root = self.driver.find_elements("css selector", self.selector)[self.number]
        return root.find_elements("css selector", selector)

    def find(self, selector, text=""):
        def shown():
            return [each for each in self.all(selector) if text in each.get_property("textContent")][0]  # noqa: RUF015

        return self.until(shown)

    def reach(self, selector, text=""):
        found = self.find(selector, text)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
        return found

    def press(self, label):
        self.reach("button:not([hidden]):not([aria-disabled=true])", label).click()

    def type(self, code):
        self.reach(".cm-content").click()
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).send_keys(
            code
        ).perform()

    def slide(self, *keys):
        self.reach("input[type=range]").send_keys(*keys)

    def drawn(self, style):
        return self.find(f"[data-panel=main] path[data-style={style}]").get_attribute("d")

    def changes(self, style, action):
        before = self.drawn(style)
        action()
        self.until(lambda: self.drawn(style) != before)
        return before


def test_a_widget_on_the_learners_own_gradient(driver, host):
    lesson, cell = lesson_with(r"descent_example\(")
    driver.get(f"{host.address}{lesson}.html")
    own = Part(driver, f"[data-name='{cell.id}']")
    gradient = "lambda X, y, w, b, k: (np.mean(X @ w + b - y), (X.T @ (X @ w + b - y) + k * w) / len(y))"
    own.type(f"descent_example({gradient}, alpha=0.5, lambda_=30)")
    own.press("Run")
    own.find("[data-stale=false] [data-live=true] .lab-verdict", "converges")
    own.reach("input[name=scaled]").click()
    own.find(".lab-verdict", "unstable")


def test_widgets_and_an_exercise_through_stop_and_a_reload(driver, host):
    lesson, _ = lesson_with('check."mean_squared_error"')
    driver.get(f"{host.address}{lesson}.html")
    widget = Part(driver, "main > .code")
    widget.type("overfit_example(controls=['points', 'pin', 'data'])")
    widget.press("Run")
    widget.find(".lab-tools button", "Reset")
    widget.slide(Keys.END)
    widget.find(".lab-verdict", "overfitting")
    widget.press("Pin fit")
    pinned = widget.until(lambda: widget.drawn("pinned"))
    opening = widget.changes("training", lambda: widget.press("New sample"))
    widget.slide(Keys.HOME, Keys.RIGHT * 3)
    widget.find(".lab-verdict", "good fit")
    assert pinned

    def stray():
        return ActionChains(driver).move_to_element_with_offset(
            widget.reach("[data-panel=main] .lab-plot"), 110, -110
        )

    start = widget.changes("training", lambda: widget.find("[data-live=true]") and stray().click().perform())
    assert widget.drawn("training").count("M") == start.count("M") + 1
    added = widget.changes(
        "training", lambda: stray().click_and_hold().move_by_offset(0, 40).release().perform()
    )

    exercise = Part(driver, "[data-name=mean_squared_error]")
    exercise.type('check("mean_squared_error", lambda f, y: np.sum((f - y) ** 2))')
    exercise.press("Check")
    exercise.find(".feedback", "not right yet")
    exercise.type("while True: pass")
    exercise.press("Check")
    exercise.find(".state", "Running")
    exercise.press("Stop")
    exercise.find(".error", "Stopped")
    exercise.find(".cm-content", "while True: pass")
    widget.press("Undo")  # the new Python knows the history
    widget.until(lambda: widget.drawn("training") == added)
    widget.press("Reset")
    widget.until(lambda: widget.drawn("training") == opening)
    widget.press("Unpin")

    exercise.type('check("mean_squared_error", lambda f, y: np.mean((f - y) ** 2))')
    exercise.press("Check")
    exercise.find(".feedback", "passed")
    question = Part(driver, ".question")
    question.reach("[data-passed=true]").click()
    driver.refresh()
    exercise.find(".cm-content", "np.mean")
    question.find(".feedback", "passed")
    Part(driver, "main").find(".tally", "2 of")
