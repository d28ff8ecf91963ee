"""Long work says how far it is, to whoever listens."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Listener = Callable[[str, float | None], None]

listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(doing: str, share: float | None = None) -> None:
    if tell := listener.get():
        tell(doing, share)


def with_progress(items: Sequence[T], doing: str) -> Iterator[T]:
    for k, item in enumerate(items):
        report(doing, k / len(items))
        yield item
