"""The slow part of a site: recording its views, on several cores if there are many."""

import gc
import signal
from collections.abc import Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from pgm_core import PgmError
from pgm_lessons.progress import heard_by, report
from pgm_ui.publishing.linking import Wanted
from pgm_ui.static import assets
from pgm_ui.static.recording import SMALL, record

VIEWS_A_PROCESS = 12  # fewer would not repay its start


class DrawnView(NamedTuple):
    script: bytes
    signs: frozenset[str]


def drawn_views(views: Mapping[str, Wanted], app: str, cores: int) -> dict[str, DrawnView]:
    drawn, doing = {}, f"Drawing {len(views)} views…"
    report(doing, 0)
    for name, view in zip(views, _in_order(views, app, cores), strict=True):
        drawn[name] = view
        report(doing, len(drawn) / len(views))
    return drawn


def _in_order(views: Mapping[str, Wanted], app: str, cores: int) -> Iterator[DrawnView]:
    draw, processes = partial(_draw, app), min(cores, len(views) // VIEWS_A_PROCESS)
    if processes < 2:
        yield from map(draw, views.items())
        return
    with ProcessPoolExecutor(processes, get_context("spawn"), _prepare_process) as pool:
        yield from pool.map(draw, views.items())


def _draw(app: str, view: tuple[str, Wanted]) -> DrawnView:
    name, (target, where, captions) = view
    try:
        with heard_by(None):
            recording = record(target, app, SMALL, captions)
    except PgmError as error:
        raise PgmError(f"Nothing was published.\n{where}: {error}") from None
    return DrawnView(assets.packed(name, recording.text).encode(), recording.signs)


def _prepare_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the first, which stops the others
    threadpool_limits(1)  # each has one core
    gc.freeze()
    gc.set_threshold(100_000)  # a view's frames are all held at once, and few are in cycles
