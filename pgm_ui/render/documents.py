"""Handouts, worksheets and answer keys, as HTML and as LaTeX."""

from pathlib import Path

import htpy as h
from markupsafe import Markup

from pgm_blocks import content
from pgm_blocks.charts import Bars, Chart
from pgm_blocks.content import Document
from pgm_blocks.graph import Graph
from pgm_blocks.tables import Factors, Table
from pgm_ui.render.html import render
from pgm_ui.render.latex.documents import article, paragraphs
from pgm_ui.render.svg.bars import bars_svg
from pgm_ui.render.svg.chart import chart_svg
from pgm_ui.render.svg.graph import graph_svg

_STYLE = Markup(Path(__file__).with_name("print.css").read_text(encoding="utf-8"))


def document_html(document: Document) -> str:
    """A page that needs no other file."""
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[document.title],
        h.style[_STYLE],
    ]
    body = h.body[h.h1[document.title], map(_on_paper, document.blocks)]
    return str(h.html(lang="en")[head, body])


def document_latex(document: Document) -> str:
    return article(document.title, "\\small\\lineskip=8pt\n\n" + paragraphs(document.blocks))


def _on_paper(block: content.Item) -> h.Node:
    match block:
        case None | content.Offstage():
            return None
        case Factors():
            return _on_paper(block.table())
        case Table():
            return render(block.in_full())
        case Graph():
            return h.figure[graph_svg(block)]
        case Chart():
            return h.figure[chart_svg(block)]
        case Bars():
            return h.figure[bars_svg(block, block.title)]
        case content.Row() | content.Columns():
            return h.div(class_=["row", block.look])[map(_on_paper, block.blocks)]
        case content.Stack():
            title = block.title if isinstance(block, content.Panel) else ""
            inside = [content.Title(title, 3), *block.blocks] if title else block.blocks
            return h.section(class_=block.look or None)[map(_on_paper, inside)]
    return render(block)
