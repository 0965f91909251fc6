"""Every preset of the teaching guide, in the windows that people have."""

import re
from pathlib import Path

import pytest

from tools.screen import Screen

GUIDE = (Path(__file__).parents[2] / "docs/teaching.md").read_text("utf-8")
FULLEST = (
    "overfit_example(True, data='penguins', penalty='l1', pinned={'degree': 2}, "
    "panels=['degree', 'lambda', 'weights', 'map'], "
    "controls=['kind', 'penalty', 'points', 'pin', 'map', 'data', 'code'])"
)
PRESETS = [*re.findall(r"`(\w+_example\(.*?\))`", GUIDE), "overfit_example(True)", FULLEST]
COLLISIONS = """root => {
    const texts = [], walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = new Range();
    while (walker.nextNode()) {
        const node = walker.currentNode, parent = node.parentElement;
        if (!node.data.trim() || parent.closest("style, option")) continue;
        range.selectNodeContents(node);
        const cut = parent.closest(".lab-equation, button")?.getBoundingClientRect().right ?? 1e9;
        for (const {left, right, top, bottom} of range.getClientRects())
            if (left < cut)
                texts.push({node, left, right: Math.min(right, cut), top: top + 2, bottom: bottom - 2});
    }
    const edge = root.getBoundingClientRect();
    const overlap = (a, b) =>
        a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom && b.top < a.bottom;
    return texts.flatMap((a, k) => [
        ...(a.right > edge.right + 1 || a.bottom > edge.bottom ? [a.node.data] : []),
        ...texts.slice(0, k).filter(b => overlap(a, b)).map(b => `${a.node.data} / ${b.node.data}`),
    ]);
}"""


@pytest.fixture
def resize(notebook):
    def resize(width, height):
        notebook.page.set_viewport_size({"width": width, "height": height})
        notebook.page.wait_for_timeout(150)

    yield resize
    notebook.page.evaluate("jupyterapp.shell.collapseLeft()")
    resize(1200, 1500)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_fits_a_laptop_and_a_projector_and_nothing_overprints(notebook, resize, preset):
    notebook.python(code=re.search(r"`(from sklearn.+?)`", GUIDE)[1])
    notebook.run_first_cell(preset)
    screen, page = Screen(notebook.page.locator(".lab-example")), notebook.page
    screen.root.locator("path[data-layer=backdrop]").first.wait_for(state="attached")
    for sidebar, size in [("expand", (1366, 700)), ("expand", (1280, 720)), ("collapse", (1366, 700))]:
        page.evaluate(f"jupyterapp.shell.{sidebar}Left()")
        resize(*size)
        room = page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]
        assert screen.root.bounding_box()["height"] <= room
        assert screen.axes()["height"] > 200
        assert screen.root.evaluate(COLLISIONS) == []
    for width in (320, 400, 660):
        screen.root.evaluate("(root, width) => root.style.width = `${width}px`", width)
        page.wait_for_timeout(100)
        assert screen.root.evaluate(COLLISIONS) == [], width
