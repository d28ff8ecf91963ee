"""A table as LaTeX, in plain tabulars that each fit a page."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from pgm_ui.export.documents import latex_html, latex_text, shrunk
from pgm_ui.export.glyphs import STAND_IN
from pgm_ui.export.markup import plain
from pgm_ui.export.sheets import Cell, Entry, Head, Sheet
from pgm_ui.text import escape, number

LINES, COLUMNS = 48, 12  # of one tabular, not counting the columns that name a row
LINE_LENGTH = 55  # in characters: a column with a longer cell wraps

_latex = lru_cache(maxsize=1024)(latex_html)  # states repeat in every row


def tabulars(sheet: Sheet) -> list[str]:
    """A long or wide table comes in several, which repeat its heads and the names of its rows."""
    width = max([len(sheet.heads), *map(len, sheet.rows)])
    rows = [[*row, *[""] * (width - len(row))] for row in sheet.rows]
    heads = [*sheet.heads, *[Head("")] * (width - len(sheet.heads))]
    labels = range(min(sheet.labels, width))
    return [
        _tabular(heads, part, [*labels, *range(first, min(first + COLUMNS, width))], sheet)
        for first in range(len(labels), max(width, len(labels) + 1), COLUMNS)
        for part in _parts(rows)
    ]


def _length(cell: Cell) -> int:
    """In characters, of which a stand-in takes about four."""
    return len(plain(cell)) + 3 * _latex(cell).count(STAND_IN) if isinstance(cell, str) else 0


def _parts(rows: Sequence[Sequence[Cell]]) -> Iterator[Sequence[Sequence[Cell]]]:
    first, used = 0, 0
    for k, row in enumerate(rows):
        lines = math.ceil(max([1, *map(_length, row)]) / LINE_LENGTH)
        if used and used + lines > LINES:
            yield rows[first:k]
            first, used = k, 0
        used += lines
    yield rows[first:]


def _tabular(
    all_heads: Sequence[Head], rows: Sequence[Sequence[Cell]], kept: Sequence[int], sheet: Sheet
) -> str:
    heads = [all_heads[k] for k in kept]
    alignment = (
        "".join(_alignment([_lowest(all_heads[k]), *(row[k] for row in rows)]) for k in kept) or "l"
    )
    lines = [rf"\begin{{tabular}}[t]{{{alignment}}}", r"\toprule"]
    if any(head.html for head in heads):
        lines += [*_head_lines(heads), r"\midrule"]
    lines += [_line([_cell(row[k], sheet.digits) for k in kept]) for row in rows]
    return shrunk("\n".join(["%", *lines, r"\bottomrule", r"\end{tabular}"]))


def _lowest(head: Head) -> str:
    """What stands right above its column, as HTML."""
    return escape(" ".join(state for _, state in head.at)) if head.at else head.html


def _alignment(cells: Sequence[Cell]) -> str:
    if any(_length(cell) > LINE_LENGTH for cell in cells):
        return "p{9cm}"
    return "r" if any(isinstance(cell, Entry) for cell in cells) else "l"


def _head_lines(heads: Sequence[Head]) -> Iterator[str]:
    top, rules, first = [], "", 1
    for (html, by, _), group in groupby(enumerate(heads), lambda item: _spanned(*item)):
        span, text = len(list(group)), latex_html(html)
        if by:
            text = rf"\multicolumn{{{span}}}{{c}}{{{text} {{\footnotesize by {latex_text(by)}}}}}"
            rules += rf"\cmidrule(lr){{{first}-{first + span - 1}}}"
        top.append(text)
        first += span
    yield _line(top) + rules
    if rules:
        yield _line([_latex(_lowest(head)) * bool(head.at) for head in heads])


def _spanned(k: int, head: Head) -> tuple[str, str, int]:
    """The same for the sub-columns of one factor."""
    return head.html, ", ".join(x for x, _ in head.at), -1 if head.at else k


def _line(cells: Sequence[str]) -> str:
    line = " & ".join(cells)
    return "{}" * line.startswith("(") + rf"{line} \\"  # a rule would read ( as its option


def _cell(cell: Cell, digits: int) -> str:
    if isinstance(cell, str):
        return _latex(cell)
    return latex_text(number(cell.value, cell.log, digits))
