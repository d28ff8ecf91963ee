"""What questions and solutions are made of, for a screen and for paper alike.

Text is plain, but for subscripts `δ_{1→2}`, superscripts `e^{d}` and `**bold**`. A backslash keeps
the next character as it is.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pgm_core import Factor
from pgm_core.factors.model import Point


@dataclass(frozen=True)
class Tables:
    """Factors in a row, each under its symbol."""

    factors: Mapping[str, Factor]


@dataclass(frozen=True)
class Listing:
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]


class Node(NamedTuple):
    label: str
    kind: Literal["variable", "clique", "factor"] = "variable"
    lit: bool = False


class Line(NamedTuple):
    a: str
    b: str
    label: str = ""
    to: bool = False  # an arrowhead at b
    back: bool = False
    look: Literal["plain", "now", "sent", "married", "fill"] = "plain"


@dataclass(frozen=True, eq=False)
class Graph:
    title: str
    nodes: Mapping[str, Node]
    lines: Sequence[Line]
    positions: Mapping[str, Point] = field(default_factory=dict)


Block = str | Tables | Listing | Graph


def figure(x: float) -> str:
    """Four significant digits, or all those before the point.

    >>> figure(0.1 * 3), figure(2 / 3), figure(12345)
    ('0.3', '0.6667', '12345')
    """
    return f"{x:.0f}" if 1000 <= x < 1e9 else f"{x:.4g}"


def symbol(letter: str, *index: object) -> str:
    """A letter with a clique's number, or with the two ends of a message.

    >>> symbol("ψ", 2), symbol("δ", 1, 2)
    ('ψ_{2}', 'δ_{1→2}')
    """
    return f"{letter}_{{{'→'.join(map(str, index))}}}"


def literal(text: object) -> str:
    """A name that must not be read as markup."""
    return re.sub(r"[\\*_^]", r"\\\g<0>", str(text))


def over(name: str, factor: Factor) -> str:
    """A symbol with the factor's variables."""
    return f"{name}({literal(', '.join(factor.scope))})"


def joined(items: Iterable[object]) -> str:
    """A list in a sentence."""
    *first, last = [literal(item) for item in items] or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


def sets_text(sets: Iterable[Iterable[str]]) -> str:
    return " ".join("{" + ", ".join(names) + "}" for names in sorted(map(sorted, sets))) or "none"


def pairs_text(pairs: Iterable[Sequence[object]], sign: str = "–") -> str:
    """Edges, or with an arrow as the sign, messages."""
    return ", ".join(f"{a}{sign}{b}" for a, b in pairs) or "none"
