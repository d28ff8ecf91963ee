"""A question as HTML that a platform keeps: no style sheet, no inline SVG and no script."""

import re
from collections.abc import Callable, Sequence
from hashlib import sha256

import htpy as h
from markupsafe import Markup

from pgm_blocks.banks import Box, Boxes
from pgm_blocks.content import Blocks, Item, Row
from pgm_blocks.graph import Graph
from pgm_blocks.tables import Factors, Table
from pgm_ui.render.html import render
from pgm_ui.render.inline import inline
from pgm_ui.render.svg.graph import graph_svg
from pgm_ui.render.words import graph_in_words

Pictures = dict[str, bytes]  # by their file names

ACROSS = 4  # boxes in a row
_TABLE = "border-collapse:collapse;width:auto;margin:0 0 1em"
_CELL = "border:1px solid #aab;padding:2px 8px;text-align:center"
_BESIDE = (
    "display:inline-block;vertical-align:top;margin-right:1.5em;max-width:100%;overflow-x:auto"
)


def blocks_html(blocks: Blocks, pictures: Pictures | None, folder: str = "") -> Markup:
    """A graph is added to `pictures` and shown from the folder. With None, it is put in words."""

    def written(block: Item) -> h.Node:
        match block:
            case Factors():
                return written(block.table())
            case Table():
                return _ruled(render(block.in_full()))
            case Row():
                return h.div[[h.div(style=_BESIDE)[written(x)] for x in block.blocks]]
            case Graph() if pictures is not None:
                svg = graph_svg(block).encode()
                pictures[name := f"{sha256(svg).hexdigest()[:16]}.svg"] = svg
                words = graph_in_words(block)
                return h.p[h.img(src=f"{folder}/{name}", alt=words, style="max-width:100%")]
            case Graph():
                return h.p[f"{block.title}. {graph_in_words(block)}"]
        return render(block)

    return Markup(h.fragment[[written(block) for block in blocks]])


def boxes_html(part: Boxes, blank: Callable[[Box], str]) -> h.Node:
    """Each blank under the name of its entry."""
    if len(part.boxes) == 1:
        return h.p[inline(part.label), " = ", Markup(blank(part.boxes[0]))]

    def rows(boxes: Sequence[Box]) -> h.Node:
        return h.tr[[h.th[x.name] for x in boxes]], h.tr[[h.td[Markup(blank(x))] for x in boxes]]

    count = len(part.boxes)
    across = 3 if count % 3 == 0 and count % ACROSS else ACROSS
    table = h.table[h.tbody[[rows(part.boxes[k : k + across]) for k in range(0, count, across)]]]
    return h.p[inline(part.label), ":"], h.div(style="overflow-x:auto")[_ruled(str(table))]


def decimal(value: float) -> str:
    """
    >>> decimal(1e-5), decimal(1200.0)
    ('0.00001', '1200')
    """
    return f"{value:.6f}".rstrip("0").rstrip(".")


def _ruled(table: str) -> Markup:
    """With what the style sheets would add to it."""
    table = re.sub(r'<td class="[^"]*\bzero\b[^>]*>', r"\g<0>0/0 = ", table)
    table = re.sub(r' class="[^"]*"', "", table).replace("<table", f'<table style="{_TABLE}"')
    return Markup(re.sub(r"<t[dh]\b", rf'\g<0> style="{_CELL}"', table))
