"""Numbers and names written for a page. Users' text goes through here, and stays text."""

import html
import math
from collections.abc import Iterable, Sequence

from pgm_core import Factor

_TEX = {c: rf"\{c}" for c in "{}&#%_"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "-": "{-}",  # two in a row would become a dash
    "`": r"\char96{}",
    "'": r"\char39{}",
    "$": r"\char36{}",  # Streamlit ends a formula at a dollar sign, escaped or not
}


def escape(text: object) -> str:
    """Text for HTML."""
    return html.escape(str(text).encode(errors="replace").decode())


def tex(name: str) -> str:
    r"""A name for LaTeX.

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
        return f"{10**rest:.{digits}g}e{power:.0f}"
    if math.isinf(value):
        return "∞"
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


def sub(symbol: str, index: object) -> str:
    """A symbol with a subscript, as HTML."""
    return f"{symbol}<sub>{escape(index)}</sub>"


def bold(text: object) -> str:
    return f"<b>{escape(text)}</b>"


def series(items: Iterable[object], most: int = 6) -> str:
    """A list in a sentence, as HTML.

    >>> series("ABC")
    'A, B and C'
    """
    words = [escape(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def braces(names: Iterable[str]) -> str:
    """A set of variables, as plain text."""
    return "{" + ", ".join(names) + "}"


def plural(n: int, noun: str) -> str:
    return f"{n:,} {noun if n == 1 else noun + 's'}"


def code(text: str) -> str:
    """Text for a Markdown label. A code span, since backslashes would still let links through."""
    fence = "`" * (text.count("`") + 1)
    return f"{fence} {' '.join(text.split())} {fence}"
