"""The benchmarks' simulated visitor must really drive the pages, or its timings mean nothing."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor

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


def test_a_simulated_visitor_steps_chooses_and_uploads():
    with serve() as server, ThreadPoolExecutor() as pool:  # Playwright may own this thread's loop
        pool.submit(asyncio.run, tour(server.host)).result()
