"""A question's text, tables and graphs, as HTML and as drawings."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby

import streamlit as st

from pgm_blocks.content import Item as Block
from pgm_blocks.graph import Graph
from pgm_blocks.tables import Factors, Table
from pgm_core import Factor, Variable
from pgm_core.factors.factor import table_size
from pgm_ui import blocks
from pgm_ui.graph import component
from pgm_ui.graph import drawing as looks
from pgm_ui.graph.drawing import Drawing
from pgm_ui.graph.geometry import Layout, box
from pgm_ui.graph.layout import arrange
from pgm_ui.tables import Column, factor_table, list_table, row_variables, side_by_side
from pgm_ui.text import escape

WIDTH, HEIGHTS = 505, (64, 130, 190, 250)  # a phone can still show this width whole
MOST_ROWS = 6


def html(text: str) -> str:
    r"""A question's text as HTML.

    >>> html(r"**δ_{1→2}** < x\_{y}")
    '<b>δ<sub>1→2</sub></b> &lt; x&#95;{y}'
    """
    text = re.sub(r"\\([\\*_^@{}])", lambda kept: f"&#{ord(kept[1])};", escape(text))
    for pattern, tag in ((r"_\{(.*?)\}", "sub"), (r"\^\{(.*?)\}", "sup"), (r"\*\*(.*?)\*\*", "b")):
        text = re.sub(pattern, rf"<{tag}>\1</{tag}>", text)
    return text


def as_html(content: Sequence[Block], picture: Callable[[Graph], str] = lambda _: "") -> str:
    """Tables that follow each other stand in one row."""
    written = []
    for is_table, run in groupby(content, key=lambda block: isinstance(block, Factors | Table)):
        items = []
        for block in run:
            if isinstance(block, Factors):
                items += [_whole_table(html(c.head), c.factor) for c in block.columns]
            elif isinstance(block, Table):
                rows = [list(map(html, row)) for row in block.rows]
                items.append(list_table(list(map(html, block.heads)), rows))
            else:
                items.append(
                    picture(block) if isinstance(block, Graph) else f"<p>{html(block)}</p>"
                )
        written.append(side_by_side(*items, look="downward") if is_table else "".join(items))
    return "".join(written)


def show(content: Sequence[Block], key: str) -> None:
    for is_graph, run in groupby(content, key=lambda block: isinstance(block, Graph)):
        group = list(run)
        if not is_graph:
            st.html(f'<div class="exercise {key}">{as_html(group)}</div>')
        for graph in (block for block in group if isinstance(block, Graph)):
            blocks.caption(graph.title)
            component.show(draw(graph), f"{key}_graph", _placed(graph)[1], graph.title)
            st.html(f'<p class="spoken">{escape(_description(graph))}</p>')


def draw(graph: Graph) -> Drawing:
    drawing = Drawing(_placed(graph)[0])
    for name, node in graph.nodes.items():
        drawing.node(name, node.label, looks.NodeLook(*node.look), node.kind)
    for line in graph.edges:
        drawing.edge(line.a, line.b, looks.EdgeLook(*line.look), to=line.to, back=line.back)
    return drawing


def _whole_table(head: str, factor: Factor) -> str:
    over: Sequence[Variable] = factor.variables[:-1] or factor.variables
    if table_size(over) > MOST_ROWS:
        over = row_variables(factor.variables, across=6)
    return factor_table(over, [Column(head, factor)], range(table_size(over)), factor.size)


def _description(graph: Graph) -> str:
    """The whole graph in words, for a screen reader."""
    nodes = "; ".join(node.label for node in graph.nodes.values())
    signs = {(False, False): "–", (True, False): "→", (False, True): "←", (True, True): "↔"}
    lines = ", ".join(f"{line.a} {signs[line.to, line.back]} {line.b}" for line in graph.edges)
    return f"Nodes: {nodes}. Edges: {lines}."


@lru_cache(maxsize=256)
def _placed(graph: Graph) -> tuple[Layout, int]:
    """In the lowest panel that shows it at full size, or else as large as possible."""
    sizes = {name: box(node.label) for name, node in graph.nodes.items()}
    edges = [(line.a, line.b) for line in graph.edges]
    gap = (44, 30) if any(line.to or line.back for line in graph.edges) else (22, 16)
    tries = []
    for height in HEIGHTS[len(sizes) > 3 :]:
        layout = arrange(sizes, edges, (WIDTH, height), gap, graph.positions)
        tries.append((layout.filling((WIDTH, height), 1.5), height))
        if layout.scale((WIDTH, height)) >= 1:
            break
    return max(tries, key=lambda placed: round(placed[0].scale((WIDTH, placed[1])), 2))
