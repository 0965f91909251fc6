"""Work a widget as a person does, and read back what it has drawn."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from playwright.sync_api import Locator

# Run in a kernel, this makes it like a front end that does not hand the sliders' models to the view.
WITHOUT_SLIDER_MODELS = """
from labutils.widgets.hosts.jupyter import JupyterHost
with_sliders = JupyterHost._with_sliders
JupyterHost._with_sliders = lambda host, scene: with_sliders(host, scene) | {"slider_ids": ["no", "such"]}
"""


def eventually(condition: Callable[[], object], seconds: float = 15) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "The widget never reached the expected state."
        time.sleep(0.03)


@dataclass
class Screen:
    root: Locator

    def text(self, slot: str) -> str:
        return self.root.locator(f".lab-{slot}").inner_text()

    def handle(self, slider: int) -> Locator:
        return self.root.locator(".noUi-handle").nth(slider)

    def drag_slider(self, slider: int, share: float, steps: int = 6) -> None:
        mouse, track = self.root.page.mouse, self.root.locator(".noUi-base").nth(slider).bounding_box()
        self.handle(slider).hover()
        mouse.down()
        mouse.move(track["x"] + share * track["width"], track["y"], steps=steps)
        mouse.up()

    def click(self, label: str) -> None:
        self.root.get_by_role("button", name=label).first.click()

    def settle(self) -> None:
        self.root.locator(".lab-stage[data-ready=true]").wait_for(timeout=60_000)

    def axes(self, panel: str = "main") -> dict[str, float]:
        """Where a panel's axes are on the page."""
        return self.root.locator(f"[data-panel={panel}] .lab-inside").evaluate(
            """inside => {
                const page = inside.parentNode.getBoundingClientRect();
                const [x, y, width, height] = ["x", "y", "width", "height"].map(n => +inside.getAttribute(n));
                return {x: page.x + x, y: page.y + y, width, height};
            }"""
        )

    def spot(self, across: float, up: float, panel: str = "main") -> tuple[float, float]:
        """The page position that is these shares of the way along the axes."""
        box = self.axes(panel)
        return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]

    def drawn(self, style: str, panel: str = "main") -> np.ndarray:
        """The corners of what is drawn in a style, as shares of the way along the axes."""
        path, box = self.root.locator(f"[data-panel={panel}] path[data-style={style}]"), self.axes(panel)
        outline = path.evaluate_all("paths => paths.map(path => path.getAttribute('d')).find(Boolean) ?? ''")
        corners = np.array(re.findall(r"[ML](-?[\d.]+),(-?[\d.]+)(?:a([\d.]+))?", outline)).reshape(-1, 3)
        x, y, radius = np.where(corners == "", "0", corners).astype(float).T
        return np.column_stack([(x + radius) / box["width"], 1 - y / box["height"]])
