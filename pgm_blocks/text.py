r"""Words and numbers as blocks hold them.

A `Rich` string is plain text but for `**bold**`, `δ_{1→2}`, `e^{d}` and `@look{words}`. A backslash
keeps the next sign as it is, which is how `literal` keeps a user's names from being read as marks.
Whatever is typed `str` in a block is plain text throughout.
"""

import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pgm_core import Factor
from pgm_core.errors import joined

Rich = str

_SIGN = re.compile(r"[\\*_^@{}]")
_TOKEN = re.compile(r"(\\[\\*_^@{}]|\*\*|[_^]\{|@[a-z][a-z0-9 ]*\{|[{}])")
_LOOKS = {"**": "b", "_{": "sub", "^{": "sup"}

_TEX = {c: rf"\{c}" for c in "{}&#%_$"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "-": "{-}",  # two in a row would become a dash
    "`": r"\char96{}",
    "'": r"\char39{}",
}
TEX_SIGNS = {written: sign for sign, written in _TEX.items()}  # to read `tex` back


class Span(NamedTuple):
    """The look is b, i, sub, sup, small, code, mark, or classes of the style sheet."""

    look: str
    parts: "Parts"


Parts = Sequence[str | Span]


@lru_cache(maxsize=4096)
def parse(text: Rich) -> Parts:
    """The plain pieces and the marked ones, for a renderer.

    >>> parse("δ_{1} of {A}")
    ['δ', Span(look='sub', parts=['1']), ' of ', '{', 'A', '}']
    """
    whole: list[str | Span] = []
    opened = [("", whole)]  # the token that opened each level, and where its pieces go
    for token in filter(None, _TOKEN.split(text)):
        opener, parts = opened[-1]
        if not _TOKEN.fullmatch(token):
            parts.append(token)
        elif token[0] == "\\":
            parts.append(token[1])
        elif token == "{":  # of a set
            parts.append(token)
            opened.append((token, parts))
        elif token == "}":
            if opener in ("", "{", "**"):
                parts.append(token)
            if opener.endswith("{"):
                opened.pop()
        elif token == opener == "**":
            opened.pop()
        else:
            inner: list[str | Span] = []
            parts.append(Span(_LOOKS.get(token, token[1:-1]), inner))
            opened.append((token, inner))
    return whole


def plain(text: Rich) -> str:
    """Without its marks, on one line.

    >>> plain("**δ_{1→2}** < x^{2}")
    'δ_1→2 < x^2'
    """

    def written(part: str | Span) -> str:
        if isinstance(part, str):
            return part
        words = "".join(map(written, part.parts))
        if part.look.startswith("chip"):  # on a page, a margin keeps chips apart
            return f" {words} "
        return {"sub": "_", "sup": "^"}.get(part.look, "") + words

    return " ".join("".join(map(written, parse(text))).split())


def literal(text: object) -> Rich:
    """A name, or any other text that has no marks."""
    return _SIGN.sub(r"\\\g<0>", str(text))


def span(look: str, text: Rich) -> Rich:
    return f"@{look}{{{text}}}"


def bold(name: object) -> Rich:
    return f"**{literal(name)}**"


def sub(symbol: Rich, index: object) -> Rich:
    return f"{symbol}_{{{literal(index)}}}"


def sup(symbol: Rich, power: object) -> Rich:
    return f"{symbol}^{{{literal(power)}}}"


def verdict(good: bool, text: Rich) -> Rich:
    """The outcome of a check."""
    return span("verdict good", f"✓ {text}") if good else span("verdict bad", f"✗ {text}")


def remark(text: Rich) -> Rich:
    """Like a verdict, for what is neither right nor wrong."""
    return span("verdict", text)


def series(items: Iterable[object], most: int = 6) -> Rich:
    """A list in a sentence.

    >>> series("ABC")
    'A, B and C'
    """
    words = [literal(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return joined(words)


def capped(items: Sequence[str], most: int, more: str = "…") -> list[str]:
    """The first few, and a sign if there are others.

    >>> capped("ABC", 2)
    ['A', 'B', '…']
    """
    return [*items[:most], more] if len(items) > most else list(items)


def braces(names: Iterable[str]) -> str:
    return "{" + ", ".join(names) + "}"


def plural(n: int, noun: str) -> str:
    return f"{n:,} {noun if n == 1 else noun + 's'}"


def tex(name: str) -> str:
    r"""A name for a formula.

    >>> print(tex("G"), tex("a_1"))
    G \text{a\_1}
    """
    if len(name) == 1 and name.isascii() and name.isalpha():
        return name
    return r"\text{" + "".join(_TEX.get(c, c if c.isprintable() else " ") for c in name) + "}"


def tex_list(names: Iterable[str], most: int = 6) -> str:
    words = [tex(name) for name in names]
    return ",".join(words if len(words) <= most else [*words[: most - 1], r"\ldots"])


def number(value: float, log: float | None = None, digits: int = 4) -> str:
    """A table entry. Its logarithm takes over where the float has under- or overflowed.

    >>> [number(x) for x in (0.0825, 5000500.0, 1 / 3, 1e-9, 0)], number(0, log=-5000)
    (['0.0825', '5000500', '0.3333', '1e-9', '0'], '3.37e-2172')
    """
    if log is not None and math.isfinite(log) and abs(log) > 700:
        power, rest = divmod(log / math.log(10), 1)
        front = number(10**rest * (1 + 10.0 ** -(digits + 5)), digits=digits)
        return f"1e{power + 1:.0f}" if front == "10" else f"{front}e{power:.0f}"
    if math.isinf(value):
        return "∞"
    value *= 1 + 1e-13  # a tie such as 0.0028875 rounds up, on whichever side float noise left it
    if 10**digits - 0.5 <= value < 1e8:
        return f"{value:.0f}"
    return f"{value:.{digits}g}".replace("e-0", "e-").replace("e+0", "e").replace("e+", "e")


def told_apart(values: Sequence[float]) -> list[str]:
    """Numbers with as many digits as it takes for different ones to look different.

    >>> told_apart([0.09106, 0.09112, 1 / 3])
    ['0.09106', '0.09112', '0.3333']
    """
    for digits in range(3, 11):
        texts = [number(value, digits=digits) for value in values]
        if len(set(texts)) == len(set(values)):
            break
    return texts


def entry(factor: Factor, row: int = 0, digits: int = 4) -> str:
    """One of a factor's entries, counted in table order."""
    return number(float(factor.values.flat[row]), float(factor.log_values.flat[row]), digits)
