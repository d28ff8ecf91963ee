"""A parfactor's table, and the arithmetic behind one of its entries."""

import math
from collections.abc import Collection, Iterable
from itertools import pairwise

import numpy as np

from pgm_blocks.content import Stack, Text
from pgm_blocks.tables import Cell, Head, Number, Table, Value, Whole
from pgm_blocks.text import Rich, literal, number, span, sup
from pgm_core.explain.lifted_entry import Entry, Term, Working
from pgm_core.limits import count
from pgm_core.parfactors.parfactor import Parfactor

ROWS, ACROSS = 6, 4


def table(g: Parfactor, look: str = "", lit: Collection[Entry] = ()) -> Stack:
    """A count labels the rows. Of many rows, it shows the ends and the one with the most weight."""
    sizes = [a.rows for a in g.arguments]
    across = _across(g)
    down = [k for k in range(len(sizes)) if k not in across]
    height, width = (math.prod(sizes[k] for k in side) for side in (down, across))

    def places(side: list[int], index: int) -> dict[int, int]:
        rows = np.unravel_index(index, [sizes[k] for k in side]) if side else ()
        return dict(zip(side, map(int, rows), strict=True))

    def line(row: int | None) -> list[Value]:
        if row is None:
            return ["⋯", *[""] * (len(down) + width - 1)]
        at = places(down, row)
        cells: list[Value] = [literal(g.arguments[k].row_name(r)) for k, r in at.items()]
        for column in range(width):
            entry = Entry(g, tuple(r for _, r in sorted((at | places(across, column)).items())))
            looks = [look, "lit" if entry in lit else "", "" if column else "first"]
            cells.append(Cell(Number(entry.value, entry.log), " ".join(filter(None, looks))))
        return cells

    heads = [Head(literal(g.headings[k])) for k in down]
    for column in range(width):
        at = [
            (g.headings[k], g.arguments[k].row_name(r)) for k, r in places(across, column).items()
        ]
        heads.append(Head(literal(g.name), look, at))
    shown: Iterable[int | None] = range(height)
    if height > ROWS:
        peak = np.unravel_index(g.table.logs.argmax(), sizes)
        top = int(np.ravel_multi_index([peak[k] for k in down], [sizes[k] for k in down]))
        shown = _with_gaps(sorted({0, 1, top if 1 < top < height - 1 else 2, height - 1}))

    def made(rows: Iterable[int | None], foot: str = "", whole: Whole | None = None) -> Table:
        return Table(heads, [*map(line, rows)], literal(g), "factor", len(down), foot, whole)

    foot = [f"{height:,} rows" if height > ROWS else "", g.constraint and f"for {g.constraint}"]
    whole = Whole(height, len(heads), lambda: made(range(height)))
    return Stack([made(shown, " · ".join(filter(None, foot)), whole)])


def arithmetic(working: Working) -> Text:
    """As in (1 + 2)² = 9."""

    def written(term: Term) -> Rich:
        weight = [] if term.weight is None else [span("weight", count(term.weight))]
        is_count = len(term.powers) > 1 and len({e.parfactor for e, _ in term.powers}) == 1
        powers = [
            sup(_base(entry), k) if k != 1 or is_count else _number(entry)
            for entry, k in term.powers
        ]
        return " · ".join([*weight, *powers])

    terms = [*map(written, working.terms)]
    text = " + ".join([*terms, f"{working.left_out:,} more"] if working.left_out else terms)
    if working.power != 1:
        text = sup(f"({text})", count(working.power))
    return Text(f"The marked entry: {text} = **{_number(working.result)}**", "arithmetic")


def _number(entry: Entry) -> str:
    return number(entry.value, entry.log)


def _base(entry: Entry) -> str:
    text = _number(entry)
    return f"({text})" if "e" in text else text


def _across(g: Parfactor) -> list[int]:
    """The arguments that spread over columns. One always stays to label the rows."""
    order = sorted(range(len(g.arguments)), key=lambda k: not g.arguments[k].counted)
    across: list[int] = []
    for k in order[:0:-1]:
        rest = math.prod(a.rows for j, a in enumerate(g.arguments) if j not in across)
        fits = math.prod(g.arguments[j].rows for j in [k, *across]) <= ACROSS
        if fits and not g.arguments[k].counted and (rest > 4 or not across):
            across.insert(0, k)
    return across


def _with_gaps(rows: list[int]) -> list[int | None]:
    found: list[int | None] = [rows[0]]
    for before, row in pairwise(rows):
        found += [row] if row == before + 1 else [None, row]
    return found
