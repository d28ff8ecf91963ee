"""From a click to the updated picture in Chromium, timed inside the page.

The picture is the graphs, the charts on the first screen, the step's sentence and division's
quotient. It is updated when all that change are painted as they will stay.
"""

import argparse
import os
import shutil
import sys
from pathlib import Path
from statistics import median

from playwright.sync_api import Locator, Page, expect, sync_playwright

from benchmarks.server import LESSONS, serve
from benchmarks.timing import heading, networks, row

STOPWATCH = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
WITHOUT_MODEL = ("factor-division",)
FLAGS = ["--disable-gpu", "--disable-quic"]  # Playwright itself turns off background networking


def settle(page: Page) -> None:
    expect(page.locator("h3", has_text="Things to try")).to_be_attached()
    expect(page.locator('[data-test-script-state="notRunning"]')).to_be_attached()
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    page.wait_for_timeout(300)


def target(page: Page, k: int) -> tuple[str, Locator]:
    """Next, or First at the end. On a page with no steps, another option of its last box."""
    for key in ("next", "first"):
        if (button := page.locator(f".st-key-{key} button:visible:enabled")).count():
            return "Next", button.first
    box = page.get_by_test_id("stSelectbox").locator("input:visible").last
    label = box.get_attribute("aria-label") or "Select box"
    box.click()
    options = page.get_by_role("option", selected=False)
    expect(options.first).to_be_visible()
    return label, options.nth(k % options.count())


def measure(page: Page, name: str, clicks: int) -> None:
    """Each click is the first to reach its step, unless the steps run out and start again."""
    times = []
    for k in range(clicks):
        settle(page)
        what, control = target(page, k)
        control.hover()
        page.locator(".graph").evaluate_all(STOPWATCH)
        page.mouse.down()
        page.mouse.up()
        page.wait_for_timeout(400)  # asking the page now would take time from it
        times.append(page.wait_for_function("window.stopwatch", polling=250).json_value())
    expect(page.get_by_test_id("stException")).to_have_count(0)
    picture, whole = ([t[part] for t in times] for part in ("picture", "page"))
    row([name, what, *(f"{x:.0f}" for x in (median(picture), max(picture), median(whole)))])


def upload(page: Page, file: Path) -> None:
    page.get_by_role("button", name="Upload").first.click()
    page.locator("input[type=file]").set_input_files(file)
    page.wait_for_url(lambda url: "model=" in url)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=15, help="on each page; default: 15")
    parser.add_argument("--lessons", nargs="+", default=LESSONS, metavar="ROUTE")
    options = parser.parse_args()
    alarm = networks() / "bnlearn/alarm.bif"
    program = shutil.which(os.environ.get("PGM_LAB_CHROMIUM", "chromium"))
    if program is None:
        sys.exit("There is no Chromium on PATH. Install it, or name it in PGM_LAB_CHROMIUM.")
    cases: list[tuple[str, Path | None]] = [(lesson, None) for lesson in options.lessons]
    cases += [(lesson, alarm) for lesson in options.lessons if lesson not in WITHOUT_MODEL]
    expect.set_options(timeout=60_000)
    with serve() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        heading("Page", "Click", "Picture: median, ms", "Worst, ms", "Whole page: median, ms")
        for lesson, file in cases:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(f"http://{server.host}/{lesson}")
            if file:
                settle(page)
                upload(page, file)
            measure(page, f"{lesson}, {file.name}" if file else lesson, options.clicks)
            page.close()


if __name__ == "__main__":
    main()
