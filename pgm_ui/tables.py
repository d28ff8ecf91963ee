"""Factors and lists as HTML tables, which take less time per rerun than st.dataframe."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from pgm_core import Factor, Variable
from pgm_core.factors.factor import table_size
from pgm_core.factors.scaled_arrays import Array
from pgm_core.factors.variable import cell_at
from pgm_ui.export import offers
from pgm_ui.text import escape, number

Mask = NDArray[np.bool_]
T = TypeVar("T")


@dataclass(frozen=True)
class Column:
    """A factor in a table. Its variables that do not label the rows spread over sub-columns."""

    head: str  # HTML
    factor: Factor
    look: str = ""  # a CSS class for all its cells
    marks: Mapping[str, Mask] = field(default_factory=dict)  # CSS class -> cells, on its own axes
    pick: str = ""  # if given, a click on a cell reports this and the cell's row (see picks.py)


def factor_table(
    over: Sequence[Variable],
    columns: Sequence[Column],
    rows: range | None = None,
    spread: int = 6,
    digits: int = 4,
) -> str:
    """Factors side by side, with a row per assignment to `over`. Returns HTML.

    It shows the given rows, or the first few, and `spread` sub-columns of each factor at most.
    """
    offers.factors(over, [(column.head, column.factor) for column in columns], digits)
    return factor_html(over, columns, rows, spread, digits)


def factor_html(
    over: Sequence[Variable],
    columns: Sequence[Column],
    rows: range | None = None,
    spread: int = 6,
    digits: int = 4,
) -> str:
    """Like `factor_table`, for a caller that offers the download itself."""
    total = table_size(over)
    rows = range(min(total, 6)) if rows is None else rows
    parts = [_Part(column, over, spread) for column in columns]
    tall = ' rowspan="2"' if any(part.across for part in parts) else ""
    head = "".join(f'<th class="state"{tall}>{escape(v.name)}</th>' for v in over)
    head += "".join(part.head(tall) for part in parts)
    below = "".join(part.sub_heads() for part in parts)
    body = "".join(
        "<tr>"
        + "".join(f"<th>{escape(v.states[k])}</th>" for v, k in zip(over, place, strict=True))
        + "".join(part.cells(place, digits) for part in parts)
        + "</tr>"
        for place in (cell_at(over, row) for row in rows)
    )
    more = f"<caption>rows {rows[0] + 1:,}–{rows[-1] + 1:,} of {total:,}</caption>"
    return (
        f'<div class="scroll"><table class="factor">{more if len(rows) < total else ""}'
        f"<thead><tr>{head}</tr>{below and f'<tr>{below}</tr>'}</thead>"
        f"<tbody>{body}</tbody></table></div>"
    )


def compact_table(head: str, factor: Factor, look: str = "", pick: str = "") -> str:
    """One factor, with its last variable across the top if it has several. Returns HTML."""
    column = Column(head, factor, look, pick=pick)
    return factor_table(factor.variables[:-1] or factor.variables, [column])


def row_variables(variables: Sequence[Variable], across: int = 4) -> Sequence[Variable]:
    """Those left to label the rows when the last ones spread over at most `across` columns."""
    fitting = (k for k in range(1, len(variables)) if table_size(variables[k:]) <= across)
    return variables[: next(fitting, len(variables))]


def inline_entries(table: Array, digits: int = 4, most: int = 8) -> str:
    """A table's first entries on one line. Returns HTML."""
    shown = (number(x, digits=digits) for x in table.flat[:most])
    return "&ensp;".join(shown) + " …" * (table.size > most)


def list_table(
    heads: Sequence[str],
    rows: Sequence[Sequence[str]],
    looks: Sequence[str] = (),
    picks: Sequence[object] = (),
    title: str = "",
) -> str:
    """Heads and cells are HTML. A row may have a CSS class and a value to report when clicked.

    The title names its download, which otherwise goes by the last caption or by the heads.
    """
    offers.listing(heads, rows, list, title)
    return list_html(heads, rows, looks, picks)


def list_part(
    heads: Sequence[str],
    items: Sequence[T],
    row: Callable[[T], Sequence[str]],
    shown: Iterable[int],
    look: Callable[[T], str] = lambda _: "",
    title: str = "",
) -> str:
    """Some rows of a longer list, which downloads whole. Only these are made now."""
    offers.listing(heads, items, row, title)
    some = [items[k] for k in shown]
    return list_html(heads, list(map(row, some)), list(map(look, some)))


def list_html(
    heads: Sequence[str],
    rows: Sequence[Sequence[str]],
    looks: Sequence[str] = (),
    picks: Sequence[object] = (),
) -> str:
    """Like `list_table`, for a caller that offers the download itself."""
    body = "".join(
        f'<tr class="{looks[k] if looks else ""}"{_pick(picks[k]) if picks else ""}>'
        f"{''.join(f'<td>{c}</td>' for c in row)}</tr>"
        for k, row in enumerate(rows)
    )
    head = "".join(f"<th>{h}</th>" for h in heads)
    return (
        f'<div class="scroll"><table class="list"><thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )


def side_by_side(*html: str, look: str = "") -> str:
    """Tables, and the signs between them, in a row that wraps. Returns HTML."""
    items = (h if h.startswith("<div") else f'<span class="sign">{h}</span>' for h in html)
    return f'<div class="row {look}">{"".join(items)}</div>'


def paged(total: int, size: int, key: str, first: int = 0, label: str = "") -> range:
    """The rows to show, with a pager if there is more than one page. It opens on this row."""
    pages, start = math.ceil(total / size), first // size + 1
    if label and pages > 1:
        st.markdown(f"{label}:", width="content")
    page = (
        st.pagination(pages, default=start, key=f"{key}_{start}_of_{pages}") - 1 if pages > 1 else 0
    )
    return range(page * size, min(total, (page + 1) * size))


def show_paged(
    heads: Sequence[str],
    items: Sequence[T],
    row: Callable[[T], Sequence[str]],
    size: int,
    key: str,
    look: Callable[[T], str] = lambda _: "",
    title: str = "",
) -> None:
    """A list with its pager below it. Only the page's own items are made into rows."""
    place = st.empty()
    place.html(list_part(heads, items, row, paged(len(items), size, key), look, title))


def around(current: int, total: int, size: int) -> range:
    """The rows to show of a list that follows the current step."""
    first = max(0, min(current - size // 2, total - size))
    return range(first, min(total, first + size))


def states_at(variables: Sequence[Variable], row: int) -> list[str]:
    return [v.states[k] for v, k in zip(variables, cell_at(variables, row), strict=True)]


def _pick(value: object) -> str:
    return f' data-pick="{escape(value)}"'


class _Part:
    """The cells of one Column."""

    def __init__(self, column: Column, over: Sequence[Variable], spread: int) -> None:
        self.column, self.over = column, over
        self.across = [v for v in column.factor.variables if v not in over]
        self.shown = range(min(table_size(self.across), spread))
        self.cut = table_size(self.across) > spread
        names = [v.name for v in (*over, *self.across)]
        self.axes = [names.index(x) for x in column.factor.scope]
        self.places = [cell_at(self.across, k) for k in self.shown]
        self.values = column.factor.values

    def head(self, tall: str) -> str:
        span = f' colspan="{len(self.shown) + self.cut}"' if self.across else tall
        names = escape(", ".join(v.name for v in self.across))
        by = f" <small>by {names}</small>" if names else ""
        return f'<th class="head {self.column.look}"{span}>{self.column.head}{by}</th>'

    def sub_heads(self) -> str:
        if not self.across:
            return ""
        heads = [escape(" ".join(states_at(self.across, k))) for k in self.shown]
        heads += [f"+{table_size(self.across) - len(self.shown):,}"] * self.cut
        return "".join(f'<th class="sub">{head}</th>' for head in heads)

    def cells(self, place: tuple[int, ...], digits: int) -> str:
        """Of the row with these states. The browser checks each attribute, so none is idle."""
        html, column = [], self.column
        for k, across in enumerate(self.places):
            cell = tuple([(place + across)[axis] for axis in self.axes])
            looks = [column.look, *(c for c, mask in column.marks.items() if mask[cell])]
            look = " ".join(filter(None, [*looks, "first" * (k == 0)]))
            value = float(self.values[cell])
            log = None if 1e-300 < value < 1e300 else float(self.logs[cell])
            shown, full = number(value, log, digits), number(value, log, 10)
            attributes = f' class="{look}"' * bool(look) + f' title="{full}"' * (full != shown)
            pick = column.pick and _pick(f"{column.pick} {self._row_of(cell)}")
            html.append(f"<td{attributes}{pick}>{shown}</td>")
        return "".join(html) + "<td>⋯</td>" * self.cut

    @cached_property
    def logs(self) -> Array:
        return self.column.factor.log_values

    def _row_of(self, cell: tuple[int, ...]) -> int:
        row = 0
        for k, n in zip(cell, self.values.shape, strict=True):
            row = row * n + k
        return row
