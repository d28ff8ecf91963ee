"""A lecture hall: simulated visitors on the real pages of one server process, over loopback."""

import argparse
import asyncio
import random
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from websockets.exceptions import WebSocketException

from benchmarks.server import LESSONS, Server, serve
from benchmarks.timing import heading, ms, networks, row
from benchmarks.visitor import PageError, visiting

PACE = 3  # seconds from one action of a visitor to their next
GOAL = 0.3  # seconds, for the 95th percentile
MOST_VISITORS = 1000


class Answer(NamedTuple):
    seconds: float  # from sending the event to the page's last message
    sent: float
    lesson: str
    what: str
    size: int


@dataclass
class Run:
    visitors: int
    openings: list[Answer] = field(default_factory=list)
    actions: list[Answer] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    megabytes: dict[int, float] = field(default_factory=dict)  # by the second
    server_cpu: float = 0
    own_cpu: float = 0

    @property
    def holds(self) -> bool:
        return bool(self.actions) and not self.errors and percentile(self.actions, 95) < GOAL


def percentile(answers: Sequence[Answer], q: int) -> float:
    return float(np.percentile([answer.seconds for answer in answers] or [np.nan], q))


async def attend(server: Server, lesson: str, seed: int, end: float, run: Run) -> None:
    """Open the link within the first three seconds, and keep clicking until the end."""
    rng = random.Random(seed)
    await asyncio.sleep(PACE * rng.random())
    sent = time.monotonic()
    try:
        async with visiting(server.host, lesson) as visitor:
            await visitor.rerun()
            run.openings.append(Answer(time.monotonic() - sent, sent, lesson, "", visitor.bytes))
            while max(sent + PACE, time.monotonic()) < end:
                await asyncio.sleep(sent + PACE - time.monotonic())
                sent, before = time.monotonic(), visitor.bytes
                try:
                    what = f"`{await visitor.act(rng)}` to `{visitor.link[:120]}`"
                except PageError as error:
                    run.errors[f"{visitor.link[:120]}: {error}"] += 1
                else:
                    seconds, size = time.monotonic() - sent, visitor.bytes - before
                    run.actions.append(Answer(seconds, sent, lesson, what, size))
    except (PageError, OSError, WebSocketException) as error:
        run.errors[f"{lesson}: {error!r}"] += 1


async def lecture(server: Server, lessons: Sequence[str], visitors: int, seconds: float) -> Run:
    run, start = Run(visitors), time.monotonic()
    server_cpu, own_cpu = server.cpu_seconds(), time.process_time()
    everyone = asyncio.gather(
        *(
            attend(server, lessons[k % len(lessons)], k, start + seconds, run)
            for k in range(visitors)
        )
    )
    while not everyone.done():
        run.megabytes[round(time.monotonic() - start)] = server.megabytes()
        await asyncio.wait([everyone], timeout=1)
    await everyone
    run.server_cpu, run.own_cpu = server.cpu_seconds() - server_cpu, time.process_time() - own_cpu
    return run


def summary_heading() -> None:
    cpu = ["Server CPU per action, ms", "Simulator CPU per action, ms", "Peak memory, MB"]
    heading("Visitors", "Actions", "Median, ms", "p95, ms", "Worst, ms", "Errors", *cpu)


def summary(run: Run) -> None:
    n = max(1, len(run.actions) + len(run.openings))
    times = [ms(percentile(run.actions, q)) for q in (50, 95, 100)]
    costs = [ms(run.server_cpu / n), ms(run.own_cpu / n), f"{max(run.megabytes.values()):.0f}"]
    row([run.visitors, len(run.actions), *times, run.errors.total(), *costs])


def report(run: Run) -> None:
    summary_heading()
    summary(run)
    heading("Lesson", "Answers", "Median, ms", "p95, ms", "Mean size, KB")
    lessons = sorted({answer.lesson for answer in run.actions})
    groups = {name: [a for a in run.actions if a.lesson == name] for name in lessons}
    for name, answers in (groups | {"Opening any page": run.openings}).items():
        size = sum(a.size for a in answers) / max(1, len(answers)) / 1000
        row([name, len(answers), *(ms(percentile(answers, q)) for q in (50, 95)), f"{size:.0f}"])
    moments = list(run.megabytes)
    moments = sorted({moments[round(k * (len(moments) - 1) / 10)] for k in range(11)})
    heading("Second", *map(str, moments))
    row(["Memory, MB", *(f"{run.megabytes[second]:.0f}" for second in moments)])
    heading("Slowest actions", "ms")
    for answer in sorted(run.actions, reverse=True)[:5]:
        row([answer.what, ms(answer.seconds)])
    for error, times in run.errors.most_common(10):
        print(f"\n{times} × {error}")


async def barley(server: Server, lessons: Sequence[str], visitors: int, seconds: float) -> Run:
    """Once the hall has settled, one more visitor uploads barley and has it calibrated."""
    file = networks() / "bnlearn/barley.bif"
    others = asyncio.create_task(lecture(server, lessons, visitors, seconds))
    await asyncio.sleep(3 * PACE)
    async with visiting(server.host, "message-passing") as visitor:
        await visitor.rerun()
        start = time.monotonic()
        await visitor.upload(file)
        end = time.monotonic()
    if others.done():
        sys.exit("The others left before barley was calibrated. Give more --seconds.")
    run = await others
    during = [a for a in run.actions if a.sent < end and a.sent + a.seconds > start]
    heading("Upload and calibration of barley, ms", "Others' actions meanwhile", "Their worst, ms")
    row([ms(end - start), len(during), ms(percentile(during, 100))])
    return run


@asynccontextmanager
async def new_server(lessons: Sequence[str]) -> AsyncIterator[Server]:
    """One for each run, since visitors would find their last run's results in the cache."""
    with serve() as server:
        for lesson in lessons:  # as the lecturer has done, so the imports are over
            async with visiting(server.host, lesson) as visitor:
                await visitor.rerun()
        yield server


async def search(lessons: Sequence[str], visitors: int, seconds: float) -> None:
    """Double the visitors until the goal is missed, then halve the gap down to a tenth."""
    holds, breaks = 0, 0
    summary_heading()
    while not breaks or breaks - holds > max(1, breaks // 10):
        async with new_server(lessons) as server:
            summary(run := await lecture(server, lessons, visitors, seconds))
        holds, breaks = (visitors, breaks) if run.holds else (holds, visitors)
        if holds >= MOST_VISITORS:
            break
        visitors = (holds + breaks) // 2 if breaks else min(2 * holds, MOST_VISITORS)
    verdict = f"breaks with {breaks}" if breaks else "was not broken"
    print(f"\nA p95 under {ms(GOAL)} ms with no errors holds with {holds} visitors, and {verdict}.")


async def measure(options: argparse.Namespace) -> bool:
    hall = options.lessons, options.visitors, options.seconds
    if options.mode == "search":
        await search(*hall)
        return True
    async with new_server(options.lessons) as server:
        report(run := await (barley if options.mode == "barley" else lecture)(server, *hall))
    return not run.errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    modes = "barley: one more visitor uploads it; search: how many visitors break the p95"
    parser.add_argument("mode", nargs="?", choices=["steady", "barley", "search"], help=modes)
    parser.add_argument("--visitors", type=int, default=100, help="default: 100")
    parser.add_argument("--seconds", type=float, default=120, help="of each run; default: 120")
    parser.add_argument("--lessons", nargs="+", default=LESSONS, metavar="ROUTE")
    options = parser.parse_args()
    if not 0 < options.visitors <= MOST_VISITORS or options.seconds <= 2 * PACE:
        parser.error(f"give 1 to {MOST_VISITORS} visitors, and more than {2 * PACE} seconds")
    sys.exit(not asyncio.run(measure(options)))


if __name__ == "__main__":
    main()
