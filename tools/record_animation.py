"""Record the README's animation from the real widget in JupyterLab."""

import io
import sys

from PIL import Image

from tools.jupyter_driver import chromium, jupyter
from tools.screen import Screen

DEGREE, LAMBDA = 0, 1
STEP_MS, PAUSE_MS = 130, 1300


def record(path: str) -> None:
    frames, durations = [], []
    with jupyter() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1060, "height": 900})
        cell = "from labutils import overfit_example\nofit = overfit_example(True, degree=1)"
        notebook = server.open(page, server.write([cell]))
        notebook.run_all()
        screen = Screen(notebook.widget())

        def slide(slider: int, stops: int, start: int, end: int, step: int) -> None:
            for stop in range(start, end + 1, step):
                screen.drag_slider(slider, stop / (stops - 1), steps=1)
                frames.append(Image.open(io.BytesIO(screen.root.screenshot())).convert("RGB"))
                durations.append(STEP_MS)
            durations[-1] = PAUSE_MS

        for start, end in [(0, 0), (1, 3), (4, 13)]:
            slide(DEGREE, 15, start, end, 1)
        slide(LAMBDA, 51, 2, 30, 2)
        screen.drag_slider(LAMBDA, 0)
        screen.click("Classification")
        screen.root.get_by_text("decision boundary").wait_for()
        screen.settle()
        slide(DEGREE, 10, 5, 5, 1)
        slide(LAMBDA, 51, 15, 33, 2)
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0, optimize=True)


if __name__ == "__main__":
    record(sys.argv[1])
