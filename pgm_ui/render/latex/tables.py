"""A table as LaTeX, in plain tabulars that each fit a page."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby

from pgm_blocks.tables import Head, Number, Table
from pgm_blocks.text import Rich, literal, plain
from pgm_ui.render.cells import Row, heads_of, rows_of
from pgm_ui.render.latex.glyphs import STAND_IN
from pgm_ui.render.latex.text import latex_rich, latex_text, shrunk

LINES, COLUMNS = 48, 12  # of one tabular, not counting the columns that name a row
LINE_LENGTH = 55  # in characters: a column with a longer cell wraps


def tabulars(table: Table) -> list[str]:
    """A long or wide table comes in several, which repeat its heads and the names of its rows."""
    table = table.in_full()
    heads, rows = heads_of(table), rows_of(table)
    width = max([len(heads), *map(len, rows)])
    heads += [Head("")] * (width - len(heads))
    rows = [[*row, *[""] * (width - len(row))] for row in rows]
    labels, written = min(table.labels, width), []
    for first in range(labels, max(width, labels + 1), COLUMNS):
        kept = [*range(labels), *range(first, min(first + COLUMNS, width))]
        for part in _parts([[row[k] for k in kept] for row in rows]):
            written.append(_tabular([heads[k] for k in kept], part))
    return written


def _length(cell: Rich | Number) -> int:
    """In characters, of which a stand-in takes about four."""
    return len(plain(cell)) + 3 * latex_rich(cell).count(STAND_IN) if isinstance(cell, str) else 0


def _parts(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    first, used = 0, 0
    for k, row in enumerate(rows):
        lines = math.ceil(max([1, *map(_length, row)]) / LINE_LENGTH)
        if used and used + lines > LINES:
            yield rows[first:k]
            first, used = k, 0
        used += lines
    yield rows[first:]


def _tabular(heads: Sequence[Head], rows: Sequence[Row]) -> str:
    columns = zip((_states(head) or head.text for head in heads), *rows, strict=True)
    lines = [rf"\begin{{tabular}}[t]{{{''.join(map(_alignment, columns)) or 'l'}}}", r"\toprule"]
    if any(head.text for head in heads):
        lines += [*_head_lines(heads), r"\midrule"]
    lines += [_line([latex_rich(str(cell)) for cell in row]) for row in rows]
    return shrunk("\n".join(["%", *lines, r"\bottomrule", r"\end{tabular}"]))


def _states(head: Head) -> Rich:
    return literal(" ".join(state for _, state in head.at))


def _alignment(column: Row) -> str:
    if any(_length(cell) > LINE_LENGTH for cell in column):
        return "p{9cm}"
    return "r" if any(isinstance(cell, Number) for cell in column) else "l"


def _head_lines(heads: Sequence[Head]) -> Iterator[str]:
    """A factor's head spans its sub-columns, and their states stand below it."""
    top, rules, first = [], "", 1
    for (text, by), group in groupby(heads, lambda h: (h.text, ", ".join(x for x, _ in h.at))):
        span = len(list(group))
        if by:
            spanning = rf"{latex_rich(text)} {{\footnotesize by {latex_text(by)}}}"
            top.append(rf"\multicolumn{{{span}}}{{c}}{{{spanning}}}")
            rules += rf"\cmidrule(lr){{{first}-{first + span - 1}}}"
        else:
            top += [latex_rich(text)] * span
        first += span
    yield _line(top) + rules
    if rules:
        yield _line([latex_rich(_states(head)) for head in heads])


def _line(cells: Sequence[str]) -> str:
    line = " & ".join(cells) + r" \\"
    return "{}" + line if line.startswith("(") else line  # a rule would read ( as its option
