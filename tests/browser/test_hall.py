"""The benchmarks' simulated visitor must really drive the pages, or its timings mean nothing."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress
from urllib.parse import urlsplit

from benchmarks.server import LESSONS
from benchmarks.visitor import visiting
from tests.models import ROOT
from tests.server import STREAMLIT, serve


def run(script, lab):
    with ThreadPoolExecutor() as pool:  # Playwright owns this thread's loop
        return pool.submit(asyncio.run, script(urlsplit(lab).netloc)).result()


async def tour(host):
    for lesson in LESSONS:
        async with visiting(host, lesson) as visitor:
            await visitor.open()
            rng, links = random.Random(0), {visitor.link}
            for _ in range(4):
                await visitor.choose(rng)
                links.add(visitor.link)
            assert len(links) > 2

    async with visiting(host, "message-passing") as visitor:
        await visitor.open()
        await visitor.load_ahead()
        assert visitor.steps == set(range(10))
        await visitor.upload("asia.json", (ROOT / "sample_networks/asia.json").read_bytes())
        assert visitor.query.startswith("model=own.")


async def crowd(host):
    async def attend(route, query, key, value):
        async with visiting(host, route) as visitor:
            await visitor.open(query)
            await visitor.act(key, value)
            return visitor.query

    async def leave_at_once():
        async with visiting(host, "hacp") as visitor:
            with suppress(TimeoutError):
                await asyncio.wait_for(visitor.open(), 0.02)

    slow = attend("hacp", "model=employees-32-20-1&level=2", "present", None)
    quick = (attend("message-passing", "", "root", str(k)) for k in range(1, 5))
    return (await asyncio.gather(leave_at_once(), slow, *quick))[1:]


def test_in_a_crowd_everyone_gets_their_own_answer(lab):
    slow, *quick = run(crowd, lab)
    assert slow == "model=employees-32-20-1&level=2&present=1"
    assert quick == [f"root={k}" for k in range(1, 5)]


def test_a_simulated_visitor_chooses_loads_ahead_and_uploads(lab):
    run(tour, lab)


def test_a_server_that_starts_with_256_open_files_holds_a_class():
    async def fill(host):
        async with AsyncExitStack() as room:
            seated = []
            for _ in range(280):
                seated.append(await room.enter_async_context(visiting(host, "factor-division")))
                await seated[-1].open()
            return sum("frames" in visitor.first for visitor in seated)

    with serve(["sh", "-c", 'ulimit -Sn 256 && exec "$@"', "sh", *STREAMLIT]) as address:
        assert run(fill, address) == 280
