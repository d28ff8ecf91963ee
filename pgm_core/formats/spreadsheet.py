"""CSV as spreadsheets write and read it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from pgm_core.editing.entries import PLAIN_SIGNS
from pgm_core.errors import PgmError

DIGITS = 14  # in a table of results: any further ones are the noise of floating-point arithmetic

# How a formula starts. Leading apostrophes match too: writing adds one, and reading removes it.
_FORMULA = re.compile(r"'*+\s*+[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[-+]?[.,]?\d[-+\d.,eE/%\s]*+")
_SEPARATORS = "\t;, "


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: list[str]


def csv_text(rows: Iterable[Iterable[str | float]]) -> str:
    """CSV to be saved as UTF-8, which a leading byte order mark tells Excel.

    Numbers keep every digit. An apostrophe goes before text that would be run as a formula.

    >>> csv_text([["=1+1", "a", -0.1]])
    '\\ufeff"\\'=1+1","a",-0.1\\r\\n'
    """
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_guarded, row) for row in rows)
    return "\ufeff" + file.getvalue()


def is_number(cell: str) -> bool:
    """Whether a cell is meant as a number, even a faulty one."""
    return bool(_NUMBER.fullmatch(cell.translate(PLAIN_SIGNS)))


def readings(text: str) -> list[list[Row]]:
    """The table under each separator, the likeliest first. No row or column is empty."""
    text = re.sub(r'\A"?sep=.?"?(?=\n)', "", text)  # Excel's hint
    separators = [s for s in _SEPARATORS if s in text or s == "\t"]  # tab, for a single column
    tables = [rows for s in separators if (rows := _rows(text, s))]
    if not tables:
        raise PgmError("The table has no cells, or a quotation mark that is never closed.")
    return sorted(tables, key=_fit, reverse=True)


def usual_width(rows: Iterable[Row]) -> int:
    """How many cells most rows have."""
    counts = Counter(len(row.cells) for row in rows)
    return max(counts, key=lambda width: (counts[width], width))


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        rows = [Row(k, [_plain(cell) for cell in cells]) for k, cells in enumerate(reader, 1)]
    except csv.Error:
        return []
    used = {k for row in rows for k, cell in enumerate(row.cells) if cell}
    for _, cells in rows:
        cells[:] = [cell for k, cell in enumerate(cells) if k in used]
        while cells and not cells[-1]:
            cells.pop()
    return [row for row in rows if row.cells]


def _fit(rows: list[Row]) -> tuple[int, int]:
    """Under the right separator, rows are equally long and end in a number."""
    width = usual_width(rows)
    full = [cells for _, cells in rows if len(cells) == width > 1]
    numeric = sum(is_number(cells[-1]) and not cells[0].endswith((",", ";")) for cells in full)
    return numeric, len(full)


def _guarded(cell: str | float) -> str | float:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _plain(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
