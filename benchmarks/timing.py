"""What the benchmarks share: stopwatches, the networks, and Markdown tables."""

import gc
import os
import random
import sys
import threading
import time
import tracemalloc
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

Job = Callable[[], object]


def best_times(jobs: Mapping[str, Job], runs: int, seconds: float = 0) -> dict[str, float]:
    """Each job's least CPU time. They take turns, so that a busy moment hits all of them.

    The turns are shuffled, since a job inherits the caches and the memory of the one before.
    There are at least `runs` rounds, and more until `seconds` have passed.
    """
    times: dict[str, list[float]] = {name: [] for name in jobs}
    gc.collect()
    gc.freeze()  # what is loaded already is no job's garbage
    end, rounds = time.monotonic() + seconds, 0
    while rounds < runs or time.monotonic() < end:
        for name, job in random.Random(rounds).sample(list(jobs.items()), len(jobs)):
            gc.collect()
            start = time.process_time()
            job()
            times[name].append(time.process_time() - start)
        rounds += 1
    gc.unfreeze()
    return {name: min(taken) for name, taken in times.items()}


def peak_bytes(job: Job) -> int:
    """The most memory that the job holds at once, NumPy's arrays included."""
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def longest_stall(job: Job) -> float:
    """The longest that another thread, which wakes every millisecond, is kept waiting."""
    worker, longest = threading.Thread(target=job), 0.0
    last = time.perf_counter()
    worker.start()
    while True:
        longest, last = max(longest, time.perf_counter() - last), time.perf_counter()
        if not worker.is_alive():
            return longest
        time.sleep(0.001)


def networks() -> Path:
    """The folder with `bnlearn/` and `expected.json`."""
    folder = Path(os.environ.get("PGM_LAB_NETWORKS", ""))
    if not (folder / "expected.json").is_file():
        sys.exit("Set PGM_LAB_NETWORKS to the folder with bnlearn/ and expected.json.")
    return folder


def ms(seconds: float) -> str:
    return f"{1000 * seconds:,.{1 if seconds < 0.1 else 0}f}"


def heading(*titles: str) -> None:
    """Start a Markdown table, whose first column names the rows and whose others hold figures."""
    print()
    row(titles)
    print("|---|" + "--:|" * (len(titles) - 1))


def row(cells: Iterable[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
