"""Jobs that need much memory take turns, so that a class at once cannot exhaust the server."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition

from pgm_blocks.text import plural
from pgm_lessons.progress import report

BUDGET = 500_000_000  # bytes, for the jobs that run at one time
LIGHT = 20_000_000  # a job that needs less never waits

BYTES_PER_TREE_ENTRY = 24  # a calibration holds up to three times its tree's tables
BYTES_PER_FILE_BYTE = 30  # while a file is parsed

_changed = Condition()
_line: dict[object, int] = {}  # what each job needs, running or not, in their order of arrival


@contextmanager
def room_for(size: int) -> Iterator[None]:
    """Wait until this many bytes are free. A job larger than the budget runs alone.

    Ask the cache for nothing inside: whoever is making that result may be waiting behind us.
    """
    if size < LIGHT:
        yield
        return
    ticket = object()
    with _changed:
        _line[ticket] = size
    try:
        while ahead := _still_ahead(ticket):
            report(f"The server is busy. Waiting for {plural(ahead, 'large job')} before yours…")
        yield
    finally:
        with _changed:
            del _line[ticket]
            _changed.notify_all()


def _still_ahead(ticket: object) -> int:
    """Wait a moment. Gives 0 once this job fits beside all that came before it."""

    def in_the_way() -> int:
        ahead = list(_line).index(ticket)
        return ahead if sum(list(_line.values())[: ahead + 1]) > BUDGET else 0

    with _changed:
        _changed.wait_for(lambda: not in_the_way(), timeout=0.25)
        return in_the_way()
