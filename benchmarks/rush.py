"""A class that does one heavy thing at the same moment, beside one visitor who does it alone."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from benchmarks.hall import warm_up
from benchmarks.models import big_clique, many_tables
from benchmarks.server import Server, serve
from benchmarks.timing import heading, networks, row
from benchmarks.visitor import PATIENCE, visiting
from pgm_core.formats import lab_json


class Case(NamedTuple):
    title: str
    visitors: int
    link: str
    file: Callable[[int], tuple[str, bytes]] | None = None  # for each visitor
    patience: float = PATIENCE  # seconds until they close the tab


def cases() -> list[Case]:
    barley = (networks() / "bnlearn/barley.bif").read_bytes()
    models = many_tables(), many_tables(700), big_clique()
    refused, tables, clique = (lab_json.write(model).encode() for model in models)
    cost, large = "hacp?model=epidemic-128-20-3&view=cost", "hacp?model=epidemic-512-20-3&view=cost"
    return [
        Case("What it costs, 128 people", 1, cost),
        Case("the same link", 12, cost),
        Case("Uploading barley", 1, "message-passing", lambda _: ("barley.bif", barley)),
        Case("the same file", 15, "message-passing", lambda _: ("barley.bif", barley)),
        Case("a file each", 15, "message-passing", lambda k: (f"barley{k}.bif", barley)),
        Case(
            "HACP refuses 3,000 tables of five variables", 1, "hacp", lambda _: ("m.json", refused)
        ),
        Case("and takes 700", 1, "hacp", lambda _: ("m.json", tables)),
        Case("What it costs, a clique of 24", 1, "hacp?view=cost", lambda _: ("m.json", clique)),
        Case("What it costs, 512 people", 1, large),
        Case("closing the tab after 1 s", 1, large, patience=1),
    ]


async def attend(server: Server, case: Case, k: int) -> None:
    route, _, query = case.link.partition("?")
    async with visiting(server.host, route) as visitor:
        with suppress(TimeoutError):
            async with asyncio.timeout(case.patience):
                await visitor.open(query)
                if case.file:
                    await visitor.upload(*case.file(k))


async def rush(server: Server, case: Case) -> float:
    """Gives the last visitor's wait, once the server has come to rest."""
    start = time.monotonic()
    await asyncio.gather(*(attend(server, case, k) for k in range(case.visitors)))
    waited, cpu = time.monotonic() - start, 0.0
    while server.cpu_seconds() > cpu + 0.05:
        cpu = server.cpu_seconds()
        await asyncio.sleep(0.5)
    return waited


async def measure(case: Case) -> None:
    with serve() as server:
        await warm_up(server)
        cpu, job = server.cpu_seconds(), asyncio.create_task(rush(server, case))
        peak = await server.peak_megabytes(job)
        seconds = job.result(), server.cpu_seconds() - cpu
        row([case.title, case.visitors, *(f"{x:.1f}" for x in seconds), f"{peak:,.0f}"])


def main() -> None:
    heading("Case", "Visitors", "Longest wait, s", "Server CPU, s", "Peak memory, MB")
    for case in cases():
        asyncio.run(measure(case))


if __name__ == "__main__":
    main()
