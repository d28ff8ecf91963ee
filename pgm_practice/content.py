"""Words, numbers and tables as the questions write them."""

import re
from collections.abc import Iterable, Mapping, Sequence

from pgm_blocks.tables import Column, Factors, row_variables
from pgm_blocks.text import Rich, braces, literal, series, sub
from pgm_core import Factor, Variable
from pgm_core.factors.factor import table_size

MOST_ROWS = 6  # a longer table is made wider instead


def whole_tables(factors: Mapping[Rich, Factor]) -> list[Factors]:
    """Each factor under its symbol, with no entry left out."""
    tables = []
    for head, factor in factors.items():
        down: Sequence[Variable] = factor.variables[:-1] or factor.variables
        if table_size(down) > MOST_ROWS:
            down = row_variables(factor.variables, across=6)
        tables.append(Factors(down, [Column(head, factor)], range(table_size(down)), factor.size))
    return tables


def figure(x: float) -> str:
    """Four significant digits, or all those before the point.

    >>> figure(0.1 * 3), figure(2 / 3), figure(12345)
    ('0.3', '0.6667', '12345')
    """
    return f"{x:.0f}" if 1000 <= x < 1e9 else f"{x:.4g}"


def symbol(letter: str, *index: object) -> Rich:
    """A letter with a clique's number, or with the two ends of a message.

    >>> symbol("ψ", 2), symbol("δ", 1, 2)
    ('ψ_{2}', 'δ_{1→2}')
    """
    return sub(letter, "→".join(map(str, index)))


def over(name: Rich, factor: Factor) -> Rich:
    """A symbol with the factor's variables."""
    return f"{name}({commas(factor.scope)})"


def joined(items: Iterable[object]) -> Rich:
    """A list in a sentence, however long or short it is."""
    listed = list(items)
    return series(listed, most=len(listed)) or "none"


def commas(names: Iterable[str]) -> Rich:
    return literal(", ".join(names))


def states_text(states: Iterable[str]) -> str:
    """A row's states. Only the lecture's names are clear without commas.

    >>> states_text(["a0", "b1"]), states_text(["yes", "very low"])
    ('a0 b1', 'yes, very low')
    """
    row = list(states)
    return (" " if all(re.fullmatch(r"[a-z]\d", state) for state in row) else ", ").join(row)


def sets_text(sets: Iterable[Iterable[str]]) -> str:
    return " ".join(map(braces, sorted(map(sorted, sets)))) or "none"


def pairs_text(pairs: Iterable[Sequence[object]], sign: str = "–") -> str:
    """Edges, or with an arrow as the sign, messages."""
    return ", ".join(f"{a}{sign}{b}" for a, b in pairs) or "none"
