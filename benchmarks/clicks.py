"""From a click to the updated picture in Chromium, timed inside the page.

The picture is the graphs, the charts on the first screen, the step's sentence and division's
quotient. It is updated when all that change are painted as they will stay.
"""

import argparse
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.chromium import Tab, browsing
from benchmarks.server import LESSONS, serve
from benchmarks.timing import heading, networks, row

STOPWATCH = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
WITHOUT_MODEL = ("factor-division",)


def has(selector: str) -> str:
    return f"!!document.querySelector({selector!r})"


def settle(tab: Tab) -> None:
    finished = has('html:not([data-busy]) [data-test-script-state="notRunning"] .st-key-things')
    tab.wait_for(f"{finished} && !{has('[data-testid=stSkeleton]')}")
    time.sleep(0.3)


def aim(tab: Tab, k: int) -> tuple[str, dict[str, float]]:
    """At Next, or First at the end. On a page with no steps, at another example."""
    for key in ("next", "first"):
        if tab.evaluate(has(button := f".st-key-{key} button:enabled")):
            return "Next", tab.point_at(button)
    tab.click(tab.point_at(".st-key-preset input"))
    time.sleep(0.3)  # the list unfolds
    return "Example", tab.point_at('[role="option"]:not([aria-selected="true"])', k)


def measure(tab: Tab, name: str, clicks: int) -> None:
    """Each click is the first to reach its step, unless the steps run out and start again."""
    times = []
    for k in range(clicks):
        settle(tab)
        what, place = aim(tab, k)
        tab.evaluate(STOPWATCH)
        tab.click(place)
        time.sleep(0.4)  # asking the page now would take time from it
        times.append(tab.wait_for("window.stopwatch"))
    if tab.evaluate(has("[data-testid=stException]")):
        sys.exit(f"{name} shows a traceback.")
    picture, whole = ([t[part] for t in times] for part in ("picture", "page"))
    row([name, what, *(f"{x:.0f}" for x in (median(picture), max(picture), median(whole)))])


def upload(tab: Tab, file: Path) -> None:
    settle(tab)
    tab.click(tab.point_at(".st-key-upload_open button"))
    tab.choose_file(file)
    tab.wait_for("location.search.includes('model=')")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=15, help="on each page; default: 15")
    parser.add_argument("--lessons", nargs="+", default=LESSONS, metavar="ROUTE")
    options = parser.parse_args()
    alarm = networks() / "bnlearn/alarm.bif"
    cases: list[tuple[str, Path | None]] = [(lesson, None) for lesson in options.lessons]
    cases += [(lesson, alarm) for lesson in options.lessons if lesson not in WITHOUT_MODEL]
    heading("Page", "Click", "Picture: median, ms", "Worst, ms", "Whole page: median, ms")
    with serve() as server:
        for lesson, file in cases:
            with browsing() as tab:
                tab.call("Page.navigate", url=f"http://{server.host}/{lesson}")
                if file:
                    upload(tab, file)
                measure(tab, f"{lesson}, {file.name}" if file else lesson, options.clicks)


if __name__ == "__main__":
    main()
