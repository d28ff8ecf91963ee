"""A table as CSV."""

import math
import re

from pgm_blocks.tables import Head, Number, Table
from pgm_blocks.text import Rich, number, plain
from pgm_core.formats.spreadsheet import DIGITS, csv_text
from pgm_ui.render.cells import heads_of, rows_of

_COUNT = re.compile(r"0|[1-9][0-9]{0,2}(,[0-9]{3}){0,4}")


def table_csv(table: Table) -> str:
    """With all its rows and columns."""
    table = table.in_full()
    rows = [
        [_field(cell, is_label=k < table.labels) for k, cell in enumerate(row)]
        for row in rows_of(table)
    ]
    return csv_text([map(_head, heads_of(table)), *rows] if table.heads else rows)


def _head(head: Head) -> str:
    at = ", ".join(f"{name} = {state}" for name, state in head.at)
    return f"{plain(head.text)} ({at})" if at else plain(head.text)


def _field(cell: Rich | Number, is_label: bool) -> str | float:
    if isinstance(cell, str):
        text = plain(cell)
        return int(text.replace(",", "")) if not is_label and _COUNT.fullmatch(text) else text
    if cell.log is not None and 700 < abs(cell.log) < math.inf:  # beyond a float
        return number(cell.value, cell.log, 12)
    rounded = float(f"{cell.value:.{DIGITS}g}")
    return int(rounded) if rounded.is_integer() and abs(rounded) < 10**DIGITS else rounded
