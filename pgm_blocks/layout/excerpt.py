"""A readable part of a graph that is too large to draw whole."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

import networkx as nx

from pgm_blocks.layout.arranging import NEIGHBOURHOOD, WHOLE_GRAPH, Edges, Sizes, neighbourhood
from pgm_blocks.layout.geometry import Layout
from pgm_core.factors.model import Point

HUB = 7  # neighbours, or more
WIDEST_GAP = (46.0, 76.0)  # between two columns of nodes, and two rows


def excerpts(
    nodes: Sequence[str], edges: Edges, centre: str, wanted: Sequence[str] = ()
) -> Iterator[list[str]]:
    """Smaller and smaller parts, to try in turn, ending with the centre's neighbourhood.

    If the graph is many small branches on a few hubs, the first are whole branches: those with
    a wanted node, and others from all over it.
    """
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(edges)
    hubs = [x for x in nodes if len(graph[x]) >= HUB]
    graph.remove_nodes_from(hubs)
    branches = list(nx.connected_components(graph))
    largest = max(map(len, branches), default=WHOLE_GRAPH)
    if 0 < len(hubs) <= 3 and largest <= NEIGHBOURHOOD:
        first = [b for x in reversed(wanted) for b in branches if x in b]
        for n in range(min(8, len(branches), WHOLE_GRAPH // largest), 0, -1):
            spread = [branches[k * len(branches) // n] for k in range(n)]
            chosen = list(dict.fromkeys(map(frozenset, [*first, *spread])))[:n]
            kept = set(hubs).union(*chosen)
            yield [x for x in nodes if x in kept]
    yield neighbourhood(nodes, edges, [centre], NEIGHBOURHOOD)


def closed_up(stored: Mapping[str, Point], nodes: Sizes) -> dict[str, Point]:
    """These nodes' stored positions without the gaps that others leave, and widened to fit."""
    if not all(x in stored for x in nodes):
        return {}
    moved = []
    for axis, widest in enumerate(WIDEST_GAP):
        places = sorted({stored[x][axis] for x in nodes})
        steps = (min(b - a, widest) for a, b in pairwise(places))
        moved.append(dict(zip(places, accumulate(steps, initial=0.0), strict=True)))
    for stretch in (1, 1.15, 1.3, 1.5, 1.8):
        at = {x: (stretch * moved[0][stored[x][0]], moved[1][stored[x][1]]) for x in nodes}
        if Layout(at, nodes).crowding((2, 2)) <= 1:
            break
    return at
