"""The benchmarks' simulated visitor must really drive the pages, or its timings mean nothing."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from benchmarks.server import LESSONS, serve
from benchmarks.visitor import visiting
from tests.models import ROOT


async def tour(host):
    for lesson in LESSONS:
        async with visiting(host, lesson) as visitor:
            await visitor.rerun()
            rng, links = random.Random(0), {visitor.link}
            for _ in range(4):
                await visitor.act(rng)
                links.add(visitor.link)
            assert len(links) > 2

    async with visiting(host, "message-passing") as visitor:
        await visitor.rerun()
        opening = visitor.bytes
        await visitor.rerun()
        assert visitor.bytes - opening < opening - 10_000  # what is cached is not sent again
        await visitor.press("next")
        assert visitor.query == "step=1"
        await visitor.upload(ROOT / "sample_networks/asia.json")
        assert visitor.query.startswith("model=own.")


async def crowd(host):
    async def attend(route, query, steps):
        async with visiting(host, route) as visitor:
            visitor.query = query
            await visitor.rerun()
            for _ in range(steps):
                await visitor.press("next")
            return visitor.query

    async def leave_at_once():
        async with visiting(host, "hacp") as visitor:
            with suppress(TimeoutError):
                await asyncio.wait_for(visitor.rerun(), 0.02)

    slow = attend("hacp", "model=employees-32-20-1&level=0", 2)
    quick = (attend("message-passing", "", k) for k in range(1, 9))
    return (await asyncio.gather(leave_at_once(), slow, *quick))[1:]


def test_in_a_crowd_everyone_gets_their_own_answers_whole():
    with serve() as server, ThreadPoolExecutor() as pool:
        slow, *quick = pool.submit(asyncio.run, crowd(server.host)).result()
    assert slow == "model=employees-32-20-1&level=2"
    assert quick == [f"step={k}" for k in range(1, 9)]


def test_a_simulated_visitor_steps_chooses_and_uploads():
    with serve() as server, ThreadPoolExecutor() as pool:  # Playwright may own this thread's loop
        pool.submit(asyncio.run, tour(server.host)).result()
