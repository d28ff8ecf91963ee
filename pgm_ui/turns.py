"""Visitors' runs take turns in the order in which they came, and long ones give way.

Python runs one thread at a time anyway. Left to itself it shares the time out evenly, so that one
long computation holds up everybody's quick clicks.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event, Lock
from time import monotonic

SLICE = 0.1  # seconds; then the next turn begins, and the run goes on as a long one
PATIENCE = 2  # a long run waits at most this many times as long as it has just worked


class Turn:
    def __init__(self) -> None:
        self.begun, self.over = Event(), Event()
        self.deadline = 0.0
        self.resumed = 0.0  # when its run last went on as a long one

    def wait_out(self) -> None:
        self.begun.wait()
        self.over.wait(self.deadline - monotonic())

    @property
    def is_past(self) -> bool:
        return self.begun.is_set() and (self.over.is_set() or monotonic() > self.deadline)


_queue: list[Turn] = []  # only its last turn is kept, and each run knows the one before its own
_queue_lock = Lock()
_mine: ContextVar[Turn | None] = ContextVar("turn", default=None)


@contextmanager
def taking() -> Iterator[None]:
    """Wait for a turn, unless this run already has one."""
    if _mine.get():
        yield
        return
    turn = Turn()
    with _queue_lock:
        earlier, _queue[:] = _queue[:], [turn]
    for before in earlier:
        before.wait_out()
    turn.deadline = turn.resumed = monotonic() + SLICE
    turn.begun.set()
    token = _mine.set(turn)
    try:
        yield
    finally:
        turn.over.set()
        _mine.reset(token)


def leave() -> None:
    """Before waiting for something else: let the next run begin."""
    if turn := _mine.get():
        turn.over.set()


def give_way() -> None:
    """Between the parts of a job. If it has become a long one, the quick runs go first."""
    if (turn := _mine.get()) and (worked := monotonic() - turn.resumed) > 0:
        until = monotonic() + PATIENCE * worked
        while not _queue[-1].is_past and (left := until - monotonic()) > 0:
            _queue[-1].over.wait(min(left, SLICE))
        turn.resumed = monotonic()
