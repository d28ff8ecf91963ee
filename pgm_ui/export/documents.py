"""Printable HTML and LaTeX documents, and any text made safe for pdflatex."""

import re
import unicodedata
from pathlib import Path

from pgm_ui.export import markup
from pgm_ui.export.glyphs import glyph
from pgm_ui.text import escape

_STYLE = Path(__file__).with_name("print.css").read_text(encoding="utf-8")
_PACKAGES = r"""\usepackage[T1]{fontenc}
\usepackage[utf8]{inputenc}
\usepackage{lmodern,amsmath,amssymb,booktabs,graphicx,tikz}
\usetikzlibrary{arrows.meta}"""
_LETTER = re.compile(r".[\u0300-\u036f]*", re.DOTALL)
_COMMANDS = {
    "b": "textbf",
    "mark": "textbf",
    "i": "textit",
    "code": "texttt",
    "sub": "textsubscript",
    "sup": "textsuperscript",
}
_WRAPPERS = {tag: (rf"\{command}{{", "}") for tag, command in _COMMANDS.items()}


def html_document(title: str, body: str, style: str = "") -> str:
    """A page that needs no other file. The title is plain text, and heads the body.

    The tables of `pgm_ui.tables` are styled, and a <section> is kept on one sheet if it fits.
    """
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>\n{_STYLE}{style}</style></head>\n"
        f"<body>\n<h1>{escape(title)}</h1>\n{body}\n</body></html>\n"
    )


def latex_document(title: str, body: str) -> str:
    """An A4 article for pdflatex. The title is plain text, and heads the body."""
    return rf"""\documentclass[a4paper]{{article}}
{_PACKAGES}
\usepackage[margin=2cm]{{geometry}}
\setlength{{\parindent}}{{0pt}}
\setlength{{\parskip}}{{6pt}}
\raggedright
\begin{{document}}
{{\Large\bfseries {latex_text(title)}\par}}

{body}
\end{{document}}
"""


def latex_figure(body: str) -> str:
    """A document of one page, which is as large as its body."""
    return rf"""\documentclass{{article}}
{_PACKAGES}
\setlength{{\textwidth}}{{500cm}}
\newsavebox{{\drawn}}
\begin{{document}}
\begin{{lrbox}}{{\drawn}}%
{to_paste(body)}
\end{{lrbox}}
\pdfpagewidth=\wd\drawn \pdfpageheight=\dimexpr\ht\drawn+\dp\drawn\relax
\hoffset=-1in \voffset=-1in \shipout\box\drawn
\end{{document}}
"""


def to_paste(body: str) -> str:
    return f"% Copy from here, and the packages above.\n{body}%\n% Copy up to here."


def shrunk(body: str, width: str = r"\linewidth") -> str:
    """LaTeX in a box that is scaled down if it is wider than this."""
    return rf"\resizebox{{\ifdim\width>{width} {width}\else\width\fi}}{{!}}{{{body}}}"


def latex_text(text: object) -> str:
    r"""Plain text for LaTeX's text mode. What pdflatex cannot draw becomes a [code].

    >>> print(latex_text("φ₁₂ → café_1 costs 5$"))
    $\phi$\textsubscript{12} $\to$ café\_1 costs 5\$
    """
    letters = _LETTER.findall(unicodedata.normalize("NFC", str(text)))
    written = re.sub(r"([-,'–’‘!?])(?=[-,'’‘])", r"\1{}", "".join(map(glyph, letters)))  # ligatures
    return re.sub(r"(?<=\\textsubscript\{)\d(\}\\textsubscript\{\d)+", _digits, written)


def latex_html(html: str) -> str:
    r"""A page's sentence or table cell for text mode, with its bold, italics and subscripts.

    >>> print(latex_html("<b>δ<sub>1→2</sub></b> &lt; 1"))
    \textbf{$\delta$\textsubscript{1$\to$2}} \textless{} 1
    """
    return markup.convert(html, latex_text, _WRAPPERS).strip()


def latex_formula(formula: str) -> str:
    r"""A formula as `st.latex` takes it, with names from `text.tex`, for pdflatex's maths mode."""
    foreign = r"(?:[A-Za-z](?=[\u0300-\u036f]))?[^\x00-\x7f]+"
    return re.sub(foreign, lambda found: rf"\text{{{latex_text(found[0])}}}", formula)


def _digits(subscripts: re.Match[str]) -> str:
    return re.sub(r"\D", "", subscripts[0])
