"""Visitors' runs take turns, in the order in which they came.

Python runs one thread at a time anyway. Left to itself it interleaves them, which makes each
slower, and lets a long computation hold up all the quick clicks.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event, Lock
from time import monotonic

SLICE = 0.06  # seconds; after that the next turn begins, even if this one's run goes on


class Turn:
    def __init__(self) -> None:
        self.begun, self.over = Event(), Event()
        self.deadline = 0.0


_latest: Turn | None = None
_queue_lock = Lock()
_mine: ContextVar[Turn | None] = ContextVar("turn", default=None)


@contextmanager
def taking() -> Iterator[None]:
    """Wait for a turn, unless this run already has one."""
    if _mine.get():
        yield
        return
    _queue_up()
    try:
        yield
    finally:
        leave()
        _mine.set(None)


def leave() -> None:
    """Let the next run begin."""
    if turn := _mine.get():
        turn.over.set()


def give_way() -> None:
    """Between the parts of a long job. If its turn is over, those who are waiting go first."""
    if (turn := _mine.get()) and (turn.over.is_set() or monotonic() > turn.deadline):
        leave()
        _queue_up()


def _queue_up() -> None:
    global _latest
    turn = Turn()
    with _queue_lock:
        before, _latest = _latest, turn
    if before:
        before.begun.wait()
        before.over.wait(before.deadline - monotonic())
    turn.deadline = monotonic() + SLICE
    turn.begun.set()
    _mine.set(turn)
