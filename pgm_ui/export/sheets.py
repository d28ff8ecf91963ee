"""A whole table, apart from its look, and as CSV."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pgm_core import Factor, Variable
from pgm_core.factors.factor import ones, table_size
from pgm_core.factors.variable import assignments
from pgm_core.formats.spreadsheet import csv_text
from pgm_ui.export.markup import plain
from pgm_ui.text import escape, number

_COUNT = re.compile(r"0|[1-9][0-9]{0,2}(,[0-9]{3}){0,4}")


class Entry(NamedTuple):
    """A number that LaTeX rounds, and CSV does not."""

    value: float
    log: float | None = None


class Rounded(str):
    """A factor's entry as a cell of a list, which keeps all its digits for the downloads."""

    entry: Entry

    def __new__(cls, factor: Factor, row: int = 0) -> "Rounded":
        entry = Entry(float(factor.values.flat[row]), float(factor.log_values.flat[row]))
        cell = super().__new__(cls, number(*entry))
        cell.entry = entry
        return cell


class Head(NamedTuple):
    html: str
    at: Sequence[tuple[str, str]] = ()  # the variables and states of a factor's sub-column


Cell = str | Entry  # a string is HTML


class Sheet(NamedTuple):
    heads: Sequence[Head]
    rows: Sequence[Sequence[Cell]]
    labels: int = 1  # how many of the first columns name a row
    digits: int = 4


def factor_sheet(
    over: Sequence[Variable], columns: Sequence[tuple[str, Factor]], digits: int = 4
) -> Sheet:
    """Laid out like `tables.factor_table`, with every row and sub-column. Heads are HTML."""
    heads = [Head(escape(v.name)) for v in over]
    rows: list[list[Cell]] = [[*map(escape, states)] for states in assignments(over)]
    for head, factor in columns:
        across = [v for v in factor.variables if v not in over]
        names = [v.name for v in across]
        heads += [Head(head, [*zip(names, at, strict=True)]) for at in assignments(across)]
        spread = ones([*over, *across]) * factor
        values, logs = (np.reshape(x, (len(rows), -1)) for x in (spread.values, spread.log_values))
        for row, xs, ys in zip(rows, values.tolist(), logs.tolist(), strict=True):
            row += map(Entry, xs, ys)
    return Sheet(heads, rows, len(over), digits)


def width(over: Sequence[Variable], factors: Sequence[Factor]) -> int:
    """How many columns their sheet has."""
    return len(over) + sum(table_size([v for v in f.variables if v not in over]) for f in factors)


def as_csv(sheet: Sheet) -> str:
    heads = [
        plain(head.html) + f" ({', '.join(f'{x} = {s}' for x, s in head.at)})" * bool(head.at)
        for head in sheet.heads
    ]
    return csv_text([heads] * bool(heads) + [[*_fields(row, sheet.labels)] for row in sheet.rows])


def _fields(row: Sequence[Cell], labels: int) -> Iterator[str | float]:
    for k, cell in enumerate(row):
        cell = cell.entry if isinstance(cell, Rounded) else cell
        if isinstance(cell, str):
            text = plain(cell)
            yield int(text.replace(",", "")) if k >= labels and _COUNT.fullmatch(text) else text
        elif cell.log is not None and 700 < abs(cell.log) < math.inf:  # beyond a float
            yield number(cell.value, cell.log, 12)
        else:
            yield float(cell.value)
