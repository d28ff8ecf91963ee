"""A lecture hall: simulated visitors on the real pages of one server process, over loopback."""

import argparse
import asyncio
import random
import sys
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from websockets.exceptions import WebSocketException

from benchmarks.server import LESSONS, Server, serve
from benchmarks.timing import heading, ms, networks, row
from benchmarks.visitor import PageError, visiting


class Plan(NamedTuple):
    visitors: int
    pace: float  # seconds in which all arrive, and from one view of a visitor to their next
    views: int  # that each opens
    links: Sequence[str] = LESSONS


ONE_LINK = ["message-passing?model=asia&evidence=Smoke:yes"]
PLANS = {
    "steady": Plan(500, 30, 5),
    "link": Plan(200, 10, 1, ONE_LINK),
    "barley": Plan(500, 30, 2),  # while one more visitor uploads that network
}


class Answer(NamedTuple):
    seconds: float  # from the request to the reply with the view's first frame
    loaded: float  # and to the last of the frames around it
    sent: float
    link: str


@dataclass
class Run:
    answers: list[Answer] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)


async def attend(server: Server, plan: Plan, k: int, run: Run) -> None:
    """Open a link, and then one view after another. Stepping through them needs no server."""
    rng = random.Random(k)
    route, _, query = plan.links[k % len(plan.links)].partition("?")
    await asyncio.sleep(plan.pace * rng.random())
    sent = time.monotonic()
    try:
        async with visiting(server.host, route) as visitor:
            for view in range(plan.views):
                if view:
                    await asyncio.sleep(sent + plan.pace - time.monotonic())
                    sent = time.monotonic()
                await (visitor.choose(rng) if view else visitor.open(query))
                seconds = time.monotonic() - sent
                await visitor.load_ahead()
                run.answers.append(Answer(seconds, time.monotonic() - sent, sent, visitor.link))
    except (PageError, OSError, WebSocketException) as error:
        run.errors[f"{route}: {error!r}"] += 1


async def lecture(server: Server, plan: Plan) -> Run:
    run, cpu = Run(), server.cpu_seconds()
    everyone = asyncio.gather(*(attend(server, plan, k, run) for k in range(plan.visitors)))
    megabytes = await server.peak_megabytes(everyone)
    report(plan, run, server.cpu_seconds() - cpu, megabytes)
    return run


def report(plan: Plan, run: Run, cpu: float, megabytes: float) -> None:
    for error, times in run.errors.most_common(10):
        print(f"\n{times} × {error}")
    if not run.answers:
        return
    waits = np.percentile([answer.seconds for answer in run.answers], [50, 95, 100])
    loaded = np.percentile([answer.loaded for answer in run.answers], 95)
    titles = "Median, ms", "p95, ms", "Worst, ms", "All frames: p95, ms", "CPU per view, ms"
    heading("Visitors", "Views", "Errors", *titles, "Peak memory, MB")
    figures = map(ms, [*waits, loaded, cpu / len(run.answers)])
    row([plan.visitors, len(run.answers), run.errors.total(), *figures, f"{megabytes:.0f}"])
    heading("Slowest views", "ms")
    for answer in sorted(run.answers, reverse=True)[:5]:
        row([f"`{answer.link[:120]}`", ms(answer.seconds)])


async def barley(server: Server, plan: Plan) -> Run:
    file = networks() / "bnlearn/barley.bif"
    others = asyncio.create_task(lecture(server, plan))
    await asyncio.sleep(plan.pace)
    async with visiting(server.host, "message-passing") as visitor:
        await visitor.open()
        start = time.monotonic()
        await visitor.upload(file.name, file.read_bytes())
        end = time.monotonic()
        await visitor.load_ahead()
    run = await others
    during = [a.seconds for a in run.answers if a.sent < end and a.sent + a.seconds > start]
    heading("Upload and calibration of barley, ms", "Others' views meanwhile", "Their worst, ms")
    row([ms(end - start), len(during), ms(max(during, default=0))])
    return run


async def warm_up(server: Server) -> None:
    """As the lecturer has done, so the imports are over."""
    for lesson in LESSONS:
        async with visiting(server.host, lesson) as visitor:
            await visitor.open()


async def measure(name: str, plan: Plan) -> Run:
    with serve() as server:
        await warm_up(server)
        return await (barley if name == "barley" else lecture)(server, plan)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plan", nargs="?", choices=PLANS, default="steady")
    parser.add_argument("--visitors", type=int)
    parser.add_argument("--pace", type=float, help="seconds from one view to the next")
    parser.add_argument("--views", type=int, help="that each visitor opens")
    parser.add_argument("--links", nargs="+", metavar="ROUTE?QUERY")
    options = vars(parser.parse_args())
    name = options.pop("plan")
    plan = PLANS[name]._replace(**{key: x for key, x in options.items() if x is not None})
    sys.exit(bool(asyncio.run(measure(name, plan)).errors))


if __name__ == "__main__":
    main()
