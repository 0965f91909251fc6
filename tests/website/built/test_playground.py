from pathlib import Path

from playwright.sync_api import expect

from tests.website.built.reading import drop, wait_until_whole
from tools.screen import Screen

SAMPLES = Path(__file__).parents[1] / "samples"
HTML_NAME = "<img src=x onerror=alert(1)>"
CSV = f"id,{HTML_NAME},price\n" + "".join(
    f"{k},{k * 7 % 31},{(k * 7 % 31) ** 2 + k % 5}\n" for k in range(40)
)


def test_a_dropped_file_is_drawn_stays_here_and_comes_back_from_a_link(page, host):
    page.goto(host.address + "playground.html")
    drop(page, "early.csv", CSV)
    expect(page.locator("#notice")).to_contain_text("Python has to load first")
    expect(page.locator("#account summary")).to_have_text(f"40 rows: price from {HTML_NAME}")
    requests, screen = [], Screen(page.locator(".lab-example"))
    page.context.on("request", lambda request: requests.append(request.url))
    drop(page, "big.csv", "1,2\n" * 2_600_000)
    expect(page.locator("#notice")).to_contain_text("big.csv is larger than the 10 MB")
    page.locator("input[type=file]").set_input_files(
        {"name": "empty.csv", "mimeType": "text/csv", "buffer": b"\n"}
    )
    expect(page.locator("#notice")).to_contain_text("empty.csv is empty")
    expect(page.locator("#notice")).to_be_in_viewport()
    expect(screen.root).to_be_hidden()
    expect(page.get_by_role("button", name="Copy link")).to_be_disabled()
    drop(page, "houses.csv", CSV)
    page.locator("select[name=x1]").select_option(label="id")
    expect(page.locator("#account summary")).to_contain_text("40 rows: price from id")
    page.locator("select[name=x1]").select_option(label=HTML_NAME)
    expect(page.locator("#account summary")).to_have_text(f"40 rows: price from {HTML_NAME}")

    page.get_by_role("slider", name="Degree").fill("3")
    screen.click("Pin fit")
    screen.click("L1")
    expect(screen.root.locator(".lab-numbers")).to_contain_text("L1 λ")  # the pin's legend has moved the axes
    # To the middle, because the sliders stay at the top of a phone's screen and would take the tap.
    screen.root.locator(".lab-plot").first.evaluate("plot => plot.scrollIntoView({block: 'center'})")
    page.touchscreen.tap(*screen.spot(0.2, 0.9))
    expect(screen.root.get_by_role("button", name="Undo")).to_be_enabled()
    screen.settle()
    before = screen.text("numbers"), screen.drawn("training").tolist(), screen.drawn("pinned").tolist()
    page.get_by_role("button", name="Copy link").tap()
    expect(page.locator("#shared")).to_contain_text(
        "Copied. It opens the widget as it is now. It holds the columns"
    )
    assert requests == []

    link = page.evaluate("navigator.clipboard.readText()")
    page.get_by_role("slider", name="Degree").fill("4")
    expect(page.locator("#shared")).to_contain_text("has changed since")
    expect(page.locator("#shared input")).to_be_hidden()
    page.goto("about:blank")
    page.goto(link)
    expect(screen.root.locator(".lab-numbers")).to_have_text(before[0])
    screen.settle()
    assert (
        screen.text("numbers"),
        screen.drawn("training").tolist(),
        screen.drawn("pinned").tolist(),
    ) == before
    expect(screen.root).to_contain_text(HTML_NAME[:12])
    assert page.locator("img").count() == 0
    page.get_by_role("slider", name="Degree").fill("1")
    page.wait_for_function("link => location.hash && location.href !== link", arg=link)
    page.reload()
    expect(screen.root.locator(".lab-numbers")).to_contain_text("degree 2")

    page.goto(link[:-20])
    expect(page.locator("#notice")).to_contain_text("This link is damaged")
    page.goto(link + "A" * 70_000)
    expect(page.locator("#notice")).to_contain_text("This link is larger")
    page.goto(f"{host.address}playground.html#{(SAMPLES / 'link-v1.txt').read_text().split()[0]}")
    expect(screen.root.locator(".lab-numbers")).to_contain_text("degree 5")


def test_every_control_of_the_widget_works(page, host):
    page.goto(host.address + "playground.html")
    wait_until_whole(page)
    screen, numbers = Screen(page.locator(".lab-example")), page.locator(".lab-numbers")
    page.get_by_role("slider", name="λ").fill("30")
    for step in [
        "L1",
        "New sample",
        {"Data set": "cars (real)"},
        {"Training points": "10"},
        "Undo",
        "L2",
        "Classification",
    ]:
        before = numbers.inner_text()
        if isinstance(step, str):
            screen.click(step)
        else:
            page.get_by_label(*step).select_option(label=next(iter(step.values())))
        expect(numbers).not_to_have_text(before)
    screen.click("Regression")
    expect(numbers).to_contain_text("degree 12")  # which classification had to lower
    screen.click("Map")
    page.locator("[data-panel=map] .lab-plot").scroll_into_view_if_needed()
    page.touchscreen.tap(*screen.spot(0.5, 0.5, "map"))
    expect(numbers).to_contain_text("degree 8")
