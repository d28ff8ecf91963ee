"""One cache for all visitors, bounded in bytes. What was used longest ago goes first."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import wraps
from threading import Lock
from time import monotonic
from typing import Any, ParamSpec, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from pgm_ui import turns
from pgm_ui.limits import CACHE_BYTES, IDLE_CACHE_BYTES, IDLE_SECONDS
from pgm_ui.weighing import Scales

P = ParamSpec("P")
T = TypeVar("T")

ENTRY_BYTES = 1000  # for an entry's key and book-keeping


class Cache:
    def __init__(self, most_bytes: int, most_idle_bytes: int = IDLE_CACHE_BYTES) -> None:
        self.most_bytes, self.most_idle_bytes = most_bytes, most_idle_bytes
        self._used: dict[int, float] = {}  # when, by the entry's id
        self._entries: OrderedDict[Hashable, tuple[Any, ...]] = OrderedDict()  # *arguments, result
        self._scales = Scales()
        self._computing: dict[Hashable, Lock] = {}
        self._order_lock, self._scales_lock = Lock(), Lock()  # a hit never waits for a weighing

    @property
    def size(self) -> int:
        """In bytes."""
        return self._scales.total + ENTRY_BYTES * len(self._entries)

    def find(self, key: Hashable) -> tuple[Any, ...] | None:
        with self._order_lock:
            if entry := self._entries.get(key):
                self._entries.move_to_end(key)
                self._used[id(entry)] = monotonic()
            return entry

    def compute(self, key: Hashable, arguments: Sequence[object], work: Callable[[], T]) -> T:
        """When a whole class opens one link, one visitor computes and the others wait."""
        computing = self._computing.setdefault(key, Lock())
        if computing.locked():
            turns.leave()
        try:
            with computing:
                entry = self.find(key) or self._keep(key, (*arguments, work()))
        finally:
            self._computing.pop(key, None)
        turns.give_way()
        result: T = entry[-1]
        return result

    def _keep(self, key: Hashable, entry: tuple[Any, ...]) -> tuple[Any, ...]:
        with self._scales_lock:
            if earlier := self.find(key):
                return earlier
            for thing in entry:
                self._scales.hold(thing)
            with self._order_lock:
                self._entries[key], self._used[id(entry)] = entry, monotonic()
                self._make_room()
        return entry

    def _make_room(self) -> None:
        while oldest := next(iter(self._entries.values()), None):
            is_idle = monotonic() - self._used[id(oldest)] > IDLE_SECONDS
            if self.size <= self.most_bytes and (self.size <= self.most_idle_bytes or not is_idle):
                return
            self._entries.popitem(last=False)
            del self._used[id(oldest)]
            for thing in oldest:
                self._scales.release(thing)


SHARED = Cache(CACHE_BYTES)


def cached(function: Callable[P, T], doing: str = "") -> Callable[P, T]:
    """For a pure function of hashable arguments. A refusal is not kept."""

    @wraps(function, updated=())
    def lookup(*args: P.args, **kwargs: P.kwargs) -> T:
        key = function, args, *kwargs.items()
        if entry := SHARED.find(key):
            result: T = entry[-1]
            return result
        with _spinner(doing):
            return SHARED.compute(key, [*args, *kwargs.values()], lambda: function(*args, **kwargs))

    return lookup


def slow(doing: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `cached`, and a visitor who has to wait is told what for."""
    return lambda function: cached(function, doing)


def first_of(key: tuple[Hashable, ...], result: T) -> T:
    """The first of some equal results. As one object, they share all that is computed from it."""
    return SHARED.compute((first_of, key), key, lambda: result)


def _spinner(doing: str) -> AbstractContextManager[object]:
    on_a_page = doing and get_script_run_ctx(suppress_warning=True)
    return st.spinner(doing, show_time=True) if on_a_page else nullcontext()
