"""Long work says how far it is. A listener who no longer waits stops it, with an exception."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Listener = Callable[[str, float | None], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def heard_by(listener: Listener | None) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(doing: str, share: float | None = None) -> None:
    if tell := _listener.get():
        tell(doing, share)


def with_progress(items: Sequence[T], doing: str) -> Iterator[T]:
    for k, item in enumerate(items):
        report(doing, k / len(items))
        yield item
