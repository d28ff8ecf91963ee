"""Tables. A screen may show a part of one, and a download holds all of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from pgm_blocks.content import Block
from pgm_blocks.text import Rich, capped, literal, number
from pgm_core import Factor, Variable
from pgm_core.factors.factor import table_size
from pgm_core.factors.scaled_arrays import Array
from pgm_core.factors.variable import cell_at

T = TypeVar("T")

MOST_SEARCHED = 4096  # sub-columns, for those worth showing


class Number(NamedTuple):
    """Rounded on a screen and on paper, but not in CSV."""

    value: float
    log: float | None = None  # takes over where the float has under- or overflowed
    digits: int = 4

    @classmethod
    def of(cls, factor: Factor, row: int = 0) -> "Number":
        return cls(float(factor.values.flat[row]), float(factor.log_values.flat[row]))

    def __str__(self) -> str:
        return number(*self)


class Cell(NamedTuple):
    content: Rich | Number
    look: str = ""
    pick: str = ""  # what a click on it reports to the frame's `Picks`
    tip: str = ""
    share: float | None = None  # from 0 to 1: draws a bar of this length


Value = Rich | Number | Cell


class Head(NamedTuple):
    text: Rich
    look: str = ""
    at: Sequence[tuple[str, str]] = ()  # the variables and states of a factor's sub-column


class Line(NamedTuple):
    """A row with a look, or with something to report when it is clicked."""

    cells: Sequence[Value]
    look: str = ""
    pick: str = ""


Cells = Sequence[Value] | Line


class Whole(NamedTuple):
    """The table that a part was taken from. It is made only when asked for."""

    rows: int
    columns: int
    make: Callable[[], "Table"]


@dataclass(frozen=True)
class Table(Block):
    heads: Sequence[Rich | Head]
    rows: Sequence[Cells]
    title: Rich = ""  # of its download; or else the caption or panel before it, or its heads
    look: str = "list"
    labels: int = 1  # how many of the first columns name a row
    foot: str = ""
    whole: Whole | None = None
    saved: bool = True  # whether Download lists it

    @property
    def shape(self) -> tuple[int, int]:
        """The rows and columns of all of it."""
        return self.whole[:2] if self.whole else (len(self.rows), len(self.heads))

    def in_full(self) -> "Table":
        return self.whole.make() if self.whole else self

    def lines(self) -> list[Line]:
        return [row if isinstance(row, Line) else Line(row) for row in self.rows]


def listing(
    heads: Sequence[Rich | Head],
    items: Sequence[T],
    row: Callable[[T], Cells],
    shown: Iterable[int],
    title: Rich = "",
    look: str = "list",
) -> Table:
    """Some rows of a longer list. The others are made only for a download."""
    part = Table(heads, [row(items[k]) for k in shown], title, look)
    whole = Whole(len(items), len(heads), lambda: replace(part, rows=[*map(row, items)]))
    return replace(part, whole=whole)


@dataclass(frozen=True)
class Column:
    """A factor in a table. Its variables that do not label the rows spread over sub-columns."""

    head: Rich
    factor: Factor
    look: str = ""
    marks: Mapping[str, NDArray[np.bool_]] = field(default_factory=dict)  # look -> cells
    pick: str = ""  # if given, a click on a cell reports this, a space and the cell's row


@dataclass(frozen=True)
class Factors(Block):
    """Factors side by side, with a row per assignment to `over`."""

    over: Sequence[Variable]
    columns: Sequence[Column]
    rows: range | None = None  # those on a screen; or else the first few
    spread: int = 6  # the most sub-columns of one factor on a screen
    digits: int = 4
    title: Rich = ""

    def table(self) -> Table:
        total = table_size(self.over)
        widths = [table_size(self._across(column)) for column in self.columns]
        whole = Whole(
            total, len(self.over) + sum(widths), lambda: self._table(range(total), max(widths))
        )
        rows = range(min(total, 6)) if self.rows is None else self.rows
        foot = f"rows {rows[0] + 1:,}–{rows[-1] + 1:,} of {total:,}" if len(rows) < total else ""
        return replace(self._table(rows, self.spread), foot=foot, whole=whole)

    def _across(self, column: Column) -> list[Variable]:
        return [v for v in column.factor.variables if v not in self.over]

    def _table(self, rows: range, spread: int) -> Table:
        heads = [Head(literal(v.name)) for v in self.over]
        body: list[list[Value]] = [[*map(literal, states_at(self.over, row))] for row in rows]
        for column in self.columns:
            across = self._across(column)
            names, width = [v.name for v in across], table_size(across)
            shown = self._shown(column, rows, spread) if width > spread else range(width)
            for k in shown:
                at = list(zip(names, states_at(across, k), strict=True))
                heads.append(Head(column.head, column.look, at))
            for cells, new in zip(body, self._cells(column, rows, shown), strict=True):
                cells += [*new, "⋯"] if width > spread else new
            if width > spread:
                heads.append(Head(column.head, column.look, [("", f"+{width - spread:,}")]))
        return Table(heads, body, self.title, "factor", len(self.over))

    def _shown(self, column: Column, rows: range, spread: int) -> Sequence[int]:
        """Zeros are the first to be left out, so that no row looks empty unless it is."""
        searched = range(min(table_size(self._across(column)), MOST_SEARCHED))
        filled = column.factor.values.flat[self._grid(column, rows, searched)] > 0
        worth = filled.any(axis=0).astype(int)
        worth[filled.argmax(axis=1)] *= 2  # each row's first entry
        return sorted(np.argsort(-worth, kind="stable")[:spread].tolist())

    def _grid(self, column: Column, rows: range, shown: Sequence[int]) -> NDArray[np.int64]:
        """Where these cells are among the factor's entries."""
        down = _places(column.factor, self.over, rows)
        return down[:, None] + _places(column.factor, self._across(column), shown)

    def _cells(self, column: Column, rows: range, shown: Sequence[int]) -> list[list[Value]]:
        factor, places = column.factor, self._grid(column, rows, shown)
        values = factor.values.flat[places]
        beyond_floats = ((values < 1e-300) | (values > 1e300)).any()
        logs = factor.log_values.flat[places] if beyond_floats else None

        def cell(r: int, k: int) -> Cell:
            place, log = places[r, k], None if logs is None else float(logs[r, k])
            marks = [look for look, mask in column.marks.items() if mask.flat[place]]
            look = " ".join(filter(None, [column.look, *marks, "" if k else "first"]))
            pick = f"{column.pick} {place}" if column.pick else ""
            return Cell(Number(float(values[r, k]), log, self.digits), look, pick)

        return [[cell(r, k) for k in range(len(shown))] for r in range(len(rows))]


def _places(
    factor: Factor, variables: Sequence[Variable], rows: Sequence[int]
) -> NDArray[np.int64]:
    """How far each of these assignments to some variables moves along the factor's entries."""
    strides = {v: table_size(factor.variables[k + 1 :]) for k, v in enumerate(factor.variables)}
    places, rest = np.zeros(len(rows), dtype=np.int64), np.array(rows, dtype=np.int64)
    for v in reversed(variables):
        rest, state = np.divmod(rest, len(v.states))
        places += state * strides.get(v, 0)
    return places


def compact_table(head: Rich, factor: Factor, look: str = "", pick: str = "") -> Factors:
    """One factor, with its last variable across the top if it has several."""
    over = factor.variables[:-1] or factor.variables
    return Factors(over, [Column(head, factor, look, pick=pick)])


def row_variables(variables: Sequence[Variable], across: int = 4) -> Sequence[Variable]:
    """Those left to label the rows when the last ones spread over at most `across` columns."""
    fitting = (k for k in range(1, len(variables)) if table_size(variables[k:]) <= across)
    return variables[: next(fitting, len(variables))]


def inline_entries(table: Array, digits: int = 4, most: int = 8) -> str:
    """A table's first entries on one line."""
    return "\N{EN SPACE}".join(
        capped([number(x, None, digits) for x in table.flat[: most + 1]], most)
    )


def around(current: int, total: int, size: int) -> range:
    """The rows to show of a list that follows the current step."""
    first = max(0, min(current - size // 2, total - size))
    return range(first, min(total, first + size))


def states_at(variables: Sequence[Variable], row: int) -> list[str]:
    return [v.states[k] for v, k in zip(variables, cell_at(variables, row), strict=True)]
