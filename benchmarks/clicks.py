"""From a step, or a change of settings, to the painted page in Chromium, timed inside the page."""

import argparse
import random
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.chromium import Tab, browsing
from benchmarks.server import LESSONS, serve
from benchmarks.timing import heading, networks, row

STOPWATCH = Path(__file__).with_suffix(".js").read_text(encoding="utf-8").replace("export ", "")
WITHOUT_MODEL = ("factor-division",)


def has(selector: str) -> str:
    return f"!!document.querySelector({selector!r})"


def settle(tab: Tab) -> None:
    tab.wait_for(has(".pgm:not([data-busy], [data-loading]) .topbar"))
    time.sleep(0.2)
    if tab.evaluate(has(".refusal")):
        sys.exit(tab.evaluate("location.href + ' ' + document.querySelector('.refusal').innerText"))


def read_stopwatch(tab: Tab) -> float:
    time.sleep(0.3)  # asking the page now would take time from it
    return float(tab.wait_for("window.stopwatch"))


def step(tab: Tab) -> float:
    """A real click on Next, or on First at the end."""
    settle(tab)
    is_over = not tab.evaluate(has("[data-go=next]:not([aria-disabled])"))
    place = tab.point_at("[data-go=first]" if is_over else "[data-go=next]")
    tab.evaluate("timeNextClick()")
    tab.click(place)
    return read_stopwatch(tab)


def setting(tab: Tab, rng: random.Random) -> float:
    settle(tab)
    tab.evaluate(f"timeSetting({rng.random()}, {rng.random()})")
    return read_stopwatch(tab)


def median_and_worst(times: list[float]) -> list[str]:
    return [f"{median(times):.0f}", f"{max(times):.0f}"] if times else ["", ""]


def measure(tab: Tab, name: str, clicks: int) -> None:
    settle(tab)
    tab.evaluate(STOPWATCH)
    steps = [step(tab) for _ in range(clicks)] if tab.evaluate(has("[data-go=next]")) else []
    rng = random.Random(0)
    settings = [setting(tab, rng) for _ in range(clicks)]
    row([name, *median_and_worst(steps), *median_and_worst(settings)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=15, help="of each kind; default: 15")
    parser.add_argument("--lessons", nargs="+", default=LESSONS, metavar="ROUTE")
    options = parser.parse_args()
    alarm = networks() / "bnlearn/alarm.bif"
    cases: list[tuple[str, Path | None]] = [(lesson, None) for lesson in options.lessons]
    cases += [(lesson, alarm) for lesson in options.lessons if lesson not in WITHOUT_MODEL]
    heading("Page", "Step: median, ms", "Worst, ms", "Setting: median, ms", "Worst, ms")
    with serve() as server:
        for lesson, file in cases:
            with browsing() as tab:
                query = "?view=invariant" if lesson == "calibrated-tree" else ""  # it has steps
                tab.call("Page.navigate", url=f"http://{server.host}/{lesson}{query}")
                if file:
                    tab.choose_file(file)
                    tab.wait_for("location.search.includes('model=')")
                measure(tab, f"{lesson}, {file.name}" if file else lesson, options.clicks)


if __name__ == "__main__":
    main()
