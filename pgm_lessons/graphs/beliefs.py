"""Factors as a graph shows them: a belief as bars in its node, and a message as a card."""

from collections.abc import Sequence

import numpy as np

from pgm_blocks import palette
from pgm_blocks.layout.geometry import box
from pgm_blocks.layout.miniatures import Histogram, Numbers, Values
from pgm_blocks.tables import Column, states_at
from pgm_blocks.text import capped, entry, number, plain
from pgm_core import Factor, Variable

MOST_HISTOGRAMS, MOST_BARS = 6, 36  # in a node; in a histogram
MOST_ROWS, MOST_NAMES = 8, 4  # of a card
LONGEST_NAME, LONGEST_STATE = 14, 9
_FILLS = {"out": palette.NOW_FILL, "in": palette.DONE_FILL, "wrong": palette.BAD_FILL}


def histogram(now: Factor, tick: Factor | None = None, colour: str = palette.DONE) -> Histogram:
    """Of a distribution over one variable. With very many states, neighbours share a bar."""
    (variable,) = now.variables
    starts = _first_states(variable)
    shares, ticks = (np.add.reduceat(f.values, starts).tolist() if f else () for f in (now, tick))
    return blank_histogram(variable)._replace(shares=shares, ticks=ticks, colour=colour)


def blank_histogram(variable: Variable) -> Histogram:
    """It takes the same room as any other of this variable."""
    starts = _first_states(variable)
    more = " and following" if len(starts) < len(variable.states) else ""
    states = [" ".join(variable.states[k].split()) + more for k in starts]
    return Histogram(cut(variable.name), states, [0] * len(states))


def belief_bars(
    belief: Factor, tick: Factor | None = None, colour: str = palette.DONE
) -> list[Histogram]:
    """What a belief says about each of its variables, and as ticks what another one says."""

    def about(x: str, factor: Factor) -> Factor:
        return factor.marginal([x]).normalized()

    names = belief.scope[:MOST_HISTOGRAMS]
    return [histogram(about(x, belief), about(x, tick) if tick else None, colour) for x in names]


def message_values(*columns: Column, colour: str = palette.NOW) -> Values:
    """Factors over one sepset. Of a long table, the rows where the last factor is largest.

    A head may end with a subscript, and the looks "out", "in" and "wrong" colour the bars.
    A cell with the mark "zero" reads 0/0 = 0.
    """
    last = columns[-1].factor
    rows = sorted(np.argsort(-last.log_values.ravel(), kind="stable")[: _rows(last.size)].tolist())
    numbers = []
    for column in columns:
        factor = column.factor.marginal(last.scope)
        symbol, _, subscript = plain(column.head).partition("_")
        logs = factor.log_values.ravel()[rows]
        shares = np.exp(logs - logs.max()) if np.isfinite(logs.max()) else np.zeros(len(rows))
        axes = [column.factor.scope.index(x) for x in last.scope]
        zero = column.marks.get("zero", np.zeros_like(column.factor.values, bool)).transpose(axes)
        texts = ["0/0 = 0" if zero.flat[k] else entry(factor, k) for k in rows]
        fill = _FILLS.get(column.look, "#dde2e9")
        numbers.append(Numbers(symbol, subscript, texts, shares.tolist(), fill))
    states = [states_at(last.variables, k) for k in rows]
    return _values(last.variables, states, numbers, last.size)._replace(colour=colour)


def widest_values(variables: Sequence[Variable], size: int, columns: int) -> Values:
    """No card with so many columns over these variables takes more room."""
    states = [max((cut(x, LONGEST_STATE) for x in v.states), key=box) for v in variables]
    return _values(variables, [states] * _rows(size), [Numbers("", "", (), ())] * columns, size)


def about_bars(histograms: Sequence[Histogram], foot: str = "") -> str:
    """In plain words, for a tip."""

    def said(h: Histogram) -> str:
        likeliest = sorted(np.argsort(np.negative(h.shares), kind="stable")[:4].tolist())
        shares = [f"{h.states[k]} {number(h.shares[k], digits=2)}" for k in likeliest]
        return f"{h.name}: {', '.join(shares)}{', …' if len(h.states) > len(shares) else ''}"

    bars = f"Its bars show {'; '.join(map(said, histograms))}." if histograms else ""
    return f"{bars} It {foot}." if foot else bars


def about_values(receiver: int, values: Values) -> str:
    last = values.columns[-1]
    entries = [" ".join([*row, text]) for row, text in zip(values.rows, last.texts, strict=True)]
    foot = f" ({values.foot})" if values.foot else ""
    return f"It sends {last.symbol} to {receiver}: {'; '.join(entries)}{foot}."


def cut(name: str, most: int = LONGEST_NAME) -> str:
    """Both ends of a long name, since names often differ only at the end."""
    name = " ".join(name.split())
    return name if len(name) <= most else f"{name[: most - 4]}…{name[-3:]}"


def _rows(size: int) -> int:
    """How many a card shows. If not all, then two fewer, to make room for saying so."""
    return size if size <= MOST_ROWS else MOST_ROWS - 2


def _first_states(variable: Variable) -> range:
    n = len(variable.states)
    return range(0, n, -(-n // MOST_BARS))


def _values(
    variables: Sequence[Variable], rows: Sequence[Sequence[str]], columns: list[Numbers], size: int
) -> Values:
    names = capped([cut(v.name, LONGEST_STATE + 1) for v in variables], MOST_NAMES)
    states = [capped([cut(x, LONGEST_STATE) for x in row], MOST_NAMES) for row in rows]
    foot = f"the {len(rows)} largest of {size:,} rows" if size > len(rows) else ""
    return Values(names, states, columns, foot)
