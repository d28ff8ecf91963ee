"""Each view of HACP on the largest generated models, with nothing in the cache.

python -m benchmarks.hacp_views
"""

import sys
from functools import partial

from benchmarks.timing import best_times, heading, ms, row
from pgm_lessons.cache import RESULTS
from pgm_lessons.hacp import levels as ladder
from pgm_lessons.settings import parse_query
from pgm_lessons.shared import choices
from pgm_lessons.visit import Visit

MODELS = ("employees-512-20-0", "epidemic-512-20-0")
VIEWS = ("overview", "colours", "colours&step=last", "hierarchy", "merges", "gain", "cost")
MOST_SECONDS = 2


def cold(address: str) -> None:
    RESULTS.clear()
    Visit().open("hacp", parse_query(address)).frame()


def main() -> None:
    cold("view=gain&model=employees")  # the imports
    missed = []
    for model in MODELS:
        last = len(ladder.hierarchy(choices.named(model).model).epsilons) - 1
        levels = (0, last // 2, last - 50, last)
        heading(model, *(f"Level {level:,}, ms" for level in levels))
        for view in VIEWS:
            links = [f"model={model}&view={view}&level={level}" for level in levels]
            times = best_times({link: partial(cold, link) for link in links}, runs=2)
            row([view, *map(ms, times.values())])
            missed += [link for link, seconds in times.items() if seconds > MOST_SECONDS]
    if missed:
        sys.exit(f"Over {MOST_SECONDS} s: {', '.join(missed)}.")


if __name__ == "__main__":
    main()
