"""The parts of a handout, written as HTML or as LaTeX. Sentences and heads come as HTML."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pgm_core import Variable
from pgm_core.factors.factor import table_size
from pgm_ui.export.documents import (
    html_document,
    latex_document,
    latex_formula,
    latex_html,
    latex_text,
)
from pgm_ui.export.glyphs import MATHS
from pgm_ui.export.graph_svg import graph_svg
from pgm_ui.export.graph_tikz import graph_tikz
from pgm_ui.export.sheet_latex import tabulars
from pgm_ui.export.sheets import Head, Sheet, factor_sheet, width
from pgm_ui.graph.drawing import Drawing
from pgm_ui.tables import Column, factor_html, list_html
from pgm_ui.text import escape, tex


class Table(NamedTuple):
    over: Sequence[Variable]
    columns: Sequence[Column]


class Html:
    def document(self, title: str, parts: Iterable[str]) -> str:
        return html_document(title, "\n".join(parts))

    def heading(self, text: str) -> str:
        return f"<h2>{escape(text)}</h2>"

    def together(self, *parts: str) -> str:
        """On one sheet, if they fit."""
        return f"<section>{''.join(parts)}</section>"

    def subheading(self, text: str) -> str:
        return f"<h3>{escape(text)}</h3>"

    def paragraph(self, html: str) -> str:
        return f"<p>{html}</p>"

    def names(self, names: Iterable[str], between: str = ", ") -> str:
        """For a formula, like `sub`."""
        return between.join(map(escape, names))

    def sub(self, symbol: str, index: object) -> str:
        return f"{symbol}<sub>{index}</sub>"

    def formulas(self, label: str, *formulas: str) -> str:
        lead = f"<small>{escape(label)}:</small>&ensp;" * bool(label)
        return f'<p class="formula">{lead}{",&emsp;".join(formulas)}</p>'

    def graph(self, drawing: Drawing, title: str) -> str:
        return graph_svg(drawing, title)

    def listing(self, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        return list_html(heads, rows)

    def tables(self, tables: Iterable[Table]) -> str:
        whole = (
            factor_html(*t, range(table_size(t.over)), width(t.over, [c.factor for c in t.columns]))
            for t in tables
        )
        return f'<div class="row">{"".join(whole)}</div>'


class Latex(Html):
    def document(self, title: str, parts: Iterable[str]) -> str:
        return latex_document(title, "\n\n".join([r"\small\lineskip=8pt", *parts]))

    def heading(self, text: str) -> str:
        return rf"\section*{{{latex_text(text)}}}"

    def together(self, *parts: str) -> str:
        return "\n\n".join([*parts, r"\filbreak"])

    def subheading(self, text: str) -> str:
        return rf"\subsection*{{{latex_text(text)}}}"

    def paragraph(self, html: str) -> str:
        return latex_html(html)

    def names(self, names: Iterable[str], between: str = ", ") -> str:
        return between.join(latex_formula(tex(name)) for name in names)

    def sub(self, symbol: str, index: object) -> str:
        return f"{symbol}_{{{index}}}"

    def formulas(self, label: str, *formulas: str) -> str:
        signs = {ord(sign): f"{command} " for sign, command in MATHS.items()}
        written = r",\qquad ".join(f"${formula.translate(signs)}$" for formula in formulas)
        return (
            rf"\textit{{{latex_text(label)}:}}\quad {written}\par\nopagebreak" if label else written
        )

    def graph(self, drawing: Drawing, title: str) -> str:
        return rf"{{\centering{graph_tikz(drawing)}\par}}"

    def listing(self, heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        return "\n\n".join(tabulars(Sheet([*map(Head, heads)], rows)))

    def tables(self, tables: Iterable[Table]) -> str:
        sheets = (factor_sheet(t.over, [(c.head, c.factor) for c in t.columns]) for t in tables)
        parts = [part for sheet in sheets for part in tabulars(sheet)]
        paragraphs = (parts[k : k + 8] for k in range(0, len(parts), 8))  # TeX's memory is small
        return "\n\n".join(map("\\qquad\n".join, paragraphs))
