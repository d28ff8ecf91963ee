"""Long work tells a callback which share of it is done. The callback may raise, to stop it."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[float], None]


def unheard(share: float) -> None:
    """The callback of a caller who does not ask."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The callback for the part of the work that lies between these shares."""
    return lambda share: progress(start + share * (end - start))


def tracked(items: Collection[T], progress: Progress) -> Iterator[T]:
    for k, item in enumerate(items):
        progress(k / len(items))
        yield item


def parts(items: Collection[T], progress: Progress) -> Iterator[tuple[T, Progress]]:
    """Each item, with the callback for the work on it."""
    for k, item in enumerate(items):
        yield item, part(progress, k / len(items), (k + 1) / len(items))
