"""Lists that several views page through."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from pgm_blocks.content import Stack, note
from pgm_blocks.tables import Cells, Table, Whole
from pgm_blocks.text import Rich, literal
from pgm_core import Model
from pgm_lessons.hacp.pictures import both_names
from pgm_lessons.settings import Settings

T = TypeVar("T")
ROWS, SYMBOLS = 6, 40  # on one page

Most = Callable[[int], int]  # how many items a cell lists, given how many fit on a screen


def on_screen(fitting: int) -> int:
    return fitting


def in_a_file(fitting: int) -> int:
    return 10**9


def abridged(
    title: Rich,
    heads: Sequence[Rich],
    items: Sequence[T],
    row: Callable[[T, Most], Cells],
    shown: Iterable[int],
) -> Table:
    """Some rows, with short cells. The download leaves out nothing."""

    def whole() -> Table:
        return Table(heads, [row(item, in_a_file) for item in items], title)

    rows = [row(items[k], on_screen) for k in shown]
    return Table(heads, rows, title, whole=Whole(len(items), len(heads), whole))


def paged_list(
    s: Settings,
    name: str,
    title: Rich,
    heads: Sequence[Rich],
    items: Sequence[T],
    row: Callable[[T, Most], Cells],
    size: int = ROWS,
) -> Stack:
    shown, pager = s.paged(len(items), size, name)
    return Stack([abridged(title, heads, items, row, shown), pager])


def symbol_key(s: Settings, model: Model, names: Iterable[str]) -> Stack | None:
    """What φ1, φ2 and so on stand for, if any of these factors is written that way."""
    meanings = [both for name in names if (both := both_names(model, name)) != name]
    shown, pager = s.paged(len(meanings), SYMBOLS, "symbols", label="Symbols")
    key = "; ".join(literal(meanings[k]) for k in shown)
    return Stack([note(f"**Symbols.** {key}."), pager]) if meanings else None
