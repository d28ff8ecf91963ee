"""Any text or formula, made safe for pdflatex."""

import re
import unicodedata
from functools import lru_cache

from pgm_blocks.text import Rich, Span, parse
from pgm_ui.render.latex.glyphs import glyph

_LETTER = re.compile(r".[\u0300-\u036f]*", re.DOTALL)
_COMMANDS = {
    "b": "textbf",
    "mark": "textbf",
    "i": "textit",
    "code": "texttt",
    "sub": "textsubscript",
    "sup": "textsuperscript",
}


def latex_text(text: str) -> str:
    r"""Plain text for LaTeX's text mode. What pdflatex cannot draw becomes a [code].

    >>> print(latex_text("φ₁₂ → café_1 costs 5$"))
    $\phi$\textsubscript{12} $\to$ café\_1 costs 5\$
    """
    written = "".join(map(glyph, _LETTER.findall(unicodedata.normalize("NFC", text))))
    written = re.sub(r"([-,'–’‘!?])(?=[-,'’‘])", r"\1{}", written)  # or they would join
    return re.sub(r"(?<=\\textsubscript\{)\d(\}\\textsubscript\{\d)+", _digits, written)


@lru_cache(maxsize=1024)  # states repeat in every row of a table
def latex_rich(text: Rich) -> str:
    r"""With its bold, italics and subscripts.

    >>> print(latex_rich("**δ_{1→2}** < 1"))
    \textbf{$\delta$\textsubscript{1$\to$2}} \textless{} 1
    """
    return "".join(map(_part, parse(text))).strip()


def latex_formula(tex: str) -> str:
    """For maths mode, which takes no characters but ASCII."""
    foreign = r"(?:[A-Za-z](?=[\u0300-\u036f]))?[^\x00-\x7f]+"
    return re.sub(foreign, lambda found: rf"\text{{{latex_text(found[0])}}}", tex)


def shrunk(body: str, width: str = r"\linewidth") -> str:
    """LaTeX in a box that is scaled down if it is wider than this."""
    return rf"\resizebox{{\ifdim\width>{width} {width}\else\width\fi}}{{!}}{{{body}}}"


def _part(part: str | Span) -> str:
    if isinstance(part, str):
        return latex_text(part)
    words = "".join(map(_part, part.parts))
    if part.look in _COMMANDS:
        return rf"\{_COMMANDS[part.look]}{{{words}}}"
    return f" {words} " if part.look.startswith("chip") else words


def _digits(subscripts: re.Match[str]) -> str:
    return re.sub(r"\D", "", subscripts[0])
