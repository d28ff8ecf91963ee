"""Whole LaTeX files, and the blocks of a document in them."""

from collections.abc import Sequence
from itertools import pairwise

from pgm_blocks import content
from pgm_blocks.charts import Bars, Chart
from pgm_blocks.content import Block
from pgm_blocks.graph import Graph
from pgm_blocks.tables import Factors, Table
from pgm_blocks.text import Rich
from pgm_ui.render.cells import bars_table
from pgm_ui.render.latex.tables import tabulars
from pgm_ui.render.latex.text import latex_formula, latex_rich, latex_text
from pgm_ui.render.latex.tikz import graph_tikz

SIDE_BY_SIDE = 8  # tables in one paragraph, since TeX's memory is small
_PACKAGES = r"""\usepackage[T1]{fontenc}
\usepackage[utf8]{inputenc}
\usepackage{lmodern,amsmath,amssymb,booktabs,graphicx,tikz}
\usetikzlibrary{arrows.meta}"""


def article(title: str, body: str) -> str:
    """On A4. The title is plain text, and heads the body."""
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


def figure(body: str) -> str:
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


def paragraphs(blocks: content.Blocks) -> str:
    pieces: list[str] = []
    for before, block in pairwise([None, *filter(None, blocks)]):
        if isinstance(before, content.Title) and _stays_together(block):
            pieces.insert(-1, r"\filbreak")  # the title moves to the next page with it
        pieces += _pieces(block) if block else []
    return "\n\n".join(pieces)


def _stays_together(block: content.Item) -> bool:
    return isinstance(block, content.Stack) and "together" in block.look.split()


def _pieces(block: Block | Rich) -> Sequence[str]:
    """They stand side by side in a row, and one below the other anywhere else."""
    match block:
        case Table():
            return tabulars(block)
        case Factors():
            return tabulars(block.table())
        case Bars():
            return [rf"\textbf{{{latex_text(block.title)}}}", *tabulars(bars_table(block))]
        case content.Offstage():
            return []
        case content.Row():
            pieces = [piece for inner in block.blocks if inner for piece in _pieces(inner)]
            starts = range(0, len(pieces), SIDE_BY_SIDE)
            return ["\\qquad\n".join(pieces[k : k + SIDE_BY_SIDE]) for k in starts]
        case content.Stack():
            title = block.title if isinstance(block, content.Panel) else ""
            written = paragraphs([title and content.Title(title, 3), *block.blocks])
            return [written, r"\filbreak"] if _stays_together(block) else [written]
    return [_paragraph(block)]


def _paragraph(block: Block | Rich) -> str:
    match block:
        case str():
            return latex_rich(block)
        case content.Text():
            return latex_rich(block.text)
        case content.Sentence():
            aside = block.aside if isinstance(block.aside, str) else ""
            return latex_rich(f"{block.text} {aside}")
        case content.Notice():
            return rf"\textit{{{latex_text(block.text)}}}"
        case content.Title():
            command = "section" if block.level <= 2 else "subsection"
            return rf"\{command}*{{{latex_rich(block.text)}}}"
        case content.Caption():
            return rf"\textbf{{{latex_text(block.title)}}}\par\nopagebreak"
        case content.Formula():
            return f"${latex_formula(block.tex)}{{}}$"
        case content.Blanks():
            return rf"{latex_rich(block.label)}\quad {_room(block)}"
        case Graph():
            return rf"{{\centering{graph_tikz(block)}\par}}"
        case Chart():
            return rf"\textit{{{latex_text(block.title)}: this chart is in the HTML version.}}"
    raise TypeError(f"LaTeX has no form for {type(block).__name__}")


def _room(blanks: content.Blanks) -> str:
    names = [*map(latex_rich, blanks.names)]
    if blanks.kind == "choice":
        return r"\quad ".join(rf"\mbox{{$\square$ {name}}}" for name in names)
    if blanks.kind == "line":
        return r"\rule{0pt}{7mm}\hrulefill"
    box = r"\fbox{\parbox[b][9mm][t]{17mm}{\centering\footnotesize\strut %s}}"
    boxes = " ".join(box % name for name in names or [""])
    return rf"\par {boxes}" if len(names) > 1 else boxes
