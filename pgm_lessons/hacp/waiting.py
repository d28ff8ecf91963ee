"""Progress of a loop over levels, in which one level may itself take long."""

from collections.abc import Iterator, Sequence
from contextvars import ContextVar

from pgm_lessons.progress import report

_loop: ContextVar[tuple[str, float, int] | None] = ContextVar("loop", default=None)


def each_level(levels: Sequence[int], doing: str) -> Iterator[int]:
    try:
        for k, level in enumerate(levels):
            _loop.set((doing, k, len(levels)))
            within_level(0)
            yield level
    finally:
        _loop.set(None)


def within_level(share: float) -> None:
    """Inside `each_level` it repeats the loop's report, so that the bar does not jump."""
    doing, done, total = _loop.get() or ("Running exact inference…", share, 1)
    report(doing, done / total)
