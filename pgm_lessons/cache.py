"""One cache for all visitors, bounded in bytes. Those who ask at once share the work."""

from collections.abc import Callable, Hashable
from functools import partial, wraps
from threading import Condition
from typing import Any, ParamSpec, TypeVar

import cachetools

from pgm_lessons.limits import CACHE_BYTES
from pgm_lessons.memory_use import Scales
from pgm_lessons.progress import report

P = ParamSpec("P")
T = TypeVar("T")

MOST_ENTRIES = 50_000


class Results(cachetools.LRUCache[tuple[Hashable, ...], Any]):
    """What was used longest ago goes first. A model that many results share counts once."""

    def __init__(self, most_bytes: int) -> None:
        super().__init__(MOST_ENTRIES)
        self.most_bytes, self.scales = most_bytes, Scales()
        self._held: dict[Hashable, tuple[object, ...]] = {}

    def __setitem__(self, key: tuple[Hashable, ...], result: Any) -> None:
        self.pop(key, None)
        super().__setitem__(key, result)
        self._held[key] = (*key, result)
        for thing in self._held[key]:
            self.scales.hold(thing)
        while self.scales.total > self.most_bytes:
            self.popitem()

    def __delitem__(self, key: tuple[Hashable, ...]) -> None:
        super().__delitem__(key)
        for thing in self._held.pop(key):
            self.scales.release(thing)

    def clear(self) -> None:
        super().clear()
        self.scales, self._held = Scales(), {}


RESULTS = Results(CACHE_BYTES)


@cachetools.cached(RESULTS, key=lambda key, _: key, condition=Condition())
def once(key: tuple[Hashable, ...], work: Callable[[], T]) -> T:
    """The work's result, or the one kept under this key. A refusal is not kept."""
    return work()


def cached(function: Callable[P, T], doing: str = "") -> Callable[P, T]:
    """For a pure function of hashable arguments."""

    @wraps(function, updated=())
    def lookup(*args: P.args, **kwargs: P.kwargs) -> T:
        key = function, *args, *kwargs.items()
        if doing and key not in RESULTS:
            report(doing)
        result: T = once(key, partial(function, *args, **kwargs))
        return result

    return lookup


def slow(doing: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `cached`, and a visitor who has to wait is told what for."""
    return lambda function: cached(function, doing)
