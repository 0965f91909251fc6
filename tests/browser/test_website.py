import functools
import http.server
import threading

import nbformat
import pytest
from playwright.sync_api import expect

from labutils.course.lessons import lesson_paths
from tools.website import build


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    build(folder / "course")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/course/"
        host.shutdown()


def test_contents_and_next_lead_through_every_lesson(site, page):
    page.goto(site)
    page.locator(".contents a").first.click()
    for path in lesson_paths()[1:]:
        page.locator("a[rel=next]").first.click()
        expect(page).to_have_url(f"{site}{path.stem}.html")
    page.locator("a[rel=prev]").first.click()
    expect(page).to_have_url(f"{site}{lesson_paths()[-2].stem}.html")


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_a_lesson_reads_on_a_phone_and_its_sliders_move(site, page, path):
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on(
        "request", lambda request: request.url.startswith((site, "data:", "blob:")) or trouble.append(request)
    )
    page.on("response", lambda response: response.ok or trouble.append(response))
    page.set_viewport_size({"width": 375, "height": 800})
    page.goto(f"{site}{path.stem}.html")

    outputs = [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]
    expect(page.locator(".lab-stage")).to_have_count(
        sum("labutils" in o.get("metadata", {}) for o in outputs)
    )
    for widget in page.locator(".lab-example").all():
        for slider in widget.get_by_role("slider").all():
            before = widget.locator("[data-panel=main] .lab-inside").inner_html()
            slider.press("Home" if slider.input_value() == slider.get_attribute("max") else "End")
            assert widget.locator("[data-panel=main] .lab-inside").inner_html() != before

    assert page.locator("details[open]").count() == 0 < page.locator("details").count()
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    prose = "".join(page.locator(".text_cell_render").all_inner_texts())
    assert "$" not in prose
    assert "\\" not in "".join(page.locator("math").all_text_contents())
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert trouble == []
