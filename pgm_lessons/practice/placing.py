"""Placing a question's blocks, for a screen and for paper alike."""

from dataclasses import replace
from itertools import groupby

from pgm_blocks.content import Blocks, Item, Row
from pgm_blocks.graph import Graph
from pgm_blocks.layout.arranging import arrange
from pgm_blocks.layout.geometry import box
from pgm_blocks.tables import Factors, Table
from pgm_lessons.cache import cached

WIDTH = 505  # a phone can still show this whole
HEIGHTS = (64, 130, 190, 250)


def placed(blocks: Blocks, key: str) -> list[Item]:
    """Tables that follow each other stand in one row, and a graph gets a layout and this key."""
    found: list[Item] = []
    for are_tables, run in groupby(blocks, lambda block: isinstance(block, Table | Factors)):
        if are_tables:
            found.append(Row(list(run), "downward"))
        else:
            found += [_laid_out(x, key) if isinstance(x, Graph) else x for x in run]
    return found


@cached
def _laid_out(graph: Graph, key: str) -> Graph:
    """In the lowest panel that shows it at full size, or else as large as possible."""
    sizes = {name: box(node.label) for name, node in graph.nodes.items()}
    edges = [(edge.a, edge.b) for edge in graph.edges]
    gap = (44, 30) if any(edge.to or edge.back for edge in graph.edges) else (22, 16)
    tries = []
    for height in HEIGHTS if len(sizes) <= 3 else HEIGHTS[1:]:
        panel = WIDTH, height
        layout = arrange(sizes, edges, panel, gap, graph.positions)
        tries.append(replace(graph, key=key, layout=layout.filling(panel, 1.5), height=height))
        if layout.scale(panel) >= 1:
            break
    return max(tries, key=lambda tried: round(tried.placed.scale((WIDTH, tried.height)), 2))
