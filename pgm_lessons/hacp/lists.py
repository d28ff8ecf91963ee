"""Lists that several views page through."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from pgm_blocks.content import Stack, note
from pgm_blocks.tables import Cells, listing
from pgm_blocks.text import Rich, literal
from pgm_core import Model
from pgm_lessons.hacp.pictures import both_names
from pgm_lessons.settings import Settings

T = TypeVar("T")
ROWS, SYMBOLS = 6, 40  # on one page


def paged_list(
    s: Settings,
    name: str,
    title: Rich,
    heads: Sequence[Rich],
    items: Sequence[T],
    row: Callable[[T], Cells],
) -> Stack:
    shown, pager = s.paged(len(items), ROWS, name)
    return Stack([listing(heads, items, row, shown, title), pager])


def symbol_key(s: Settings, model: Model, names: Sequence[str]) -> Stack | None:
    """What φ1, φ2 and so on stand for, if any of these factors is written that way."""
    meanings = [both for name in names if (both := both_names(model, name)) != name]
    shown, pager = s.paged(len(meanings), SYMBOLS, "symbols", label="Symbols")
    key = "; ".join(literal(meanings[k]) for k in shown)
    return Stack([note(f"**Symbols.** {key}."), pager]) if meanings else None
