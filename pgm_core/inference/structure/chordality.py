"""Is a graph chordal? Maximum cardinality search finds a perfect order, or a chordless cycle.

A graph is chordal if every cycle of four or more nodes has a chord: an edge across it. An
elimination order is perfect if it adds no fill. A graph has one exactly if it is chordal.
"""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import networkx as nx

from pgm_core.inference.structure.elimination import Graph, add_edges
from pgm_core.inference.structure.moral_graph import Edge


class Visit(NamedTuple):
    """One step of the search."""

    variable: str
    earlier: tuple[str, ...]  # its neighbours that were visited before it, in that order
    missing: Edge | None  # two of those that are not joined, which ends the search


class Chordality(NamedTuple):
    """The answer with its proof: one of `order` and `cycle` is empty."""

    visits: tuple[Visit, ...]
    order: tuple[str, ...]  # a perfect elimination order: the visits, backward
    cycle: tuple[str, ...]  # a chordless cycle, whose last node is joined to its first

    @property
    def is_chordal(self) -> bool:
        return not self.cycle


def graph_of(nodes: Iterable[str], edges: Iterable[Edge]) -> Graph:
    """Each node's neighbours. Ties in a search go to the node that is listed first."""
    graph: Graph = {x: set() for x in nodes}
    add_edges(graph, edges)
    return graph


def chordality(graph: Graph) -> Chordality:
    """Visit the nodes, and check that each one's visited neighbours are all joined.

    >>> chordality(graph_of("ABCD", ["AB", "BC", "CD", "DA"])).cycle
    ('D', 'A', 'B', 'C')
    >>> chordality(graph_of("ABCD", ["AB", "BC", "CD", "DA", "AC"])).order
    ('D', 'C', 'B', 'A')
    """
    visits: list[Visit] = []
    turn: dict[str, int] = {}
    for x in maximum_cardinality_search(graph):
        earlier = tuple(sorted((y for y in graph[x] if y in turn), key=turn.__getitem__))
        missing = _missing_edge(graph, earlier)
        visits.append(Visit(x, earlier, missing))
        if missing:
            return Chordality(tuple(visits), (), _chordless_cycle(graph, x, missing, turn))
        turn[x] = len(turn)
    return Chordality(tuple(visits), tuple(reversed(turn)), ())


def maximum_cardinality_search(graph: Graph) -> Iterator[str]:
    """Always visit the node with the most visited neighbours."""
    place = {x: k for k, x in enumerate(graph)}
    waiting = dict.fromkeys(graph, 0)  # node -> how many of its neighbours are visited
    queue = [(0, place[x], x) for x in graph]
    while waiting:
        *_, x = heapq.heappop(queue)
        if x in waiting:  # or else this is an old entry, with a lower count
            del waiting[x]
            yield x
            for y in graph[x]:
                if y in waiting:
                    waiting[y] += 1
                    heapq.heappush(queue, (-waiting[y], place[y], y))


def visited_neighbours(graph: Graph, visited: Iterable[str]) -> dict[str, int]:
    """For each node that is left, the count that the search goes by."""
    done = set(visited)
    return {x: len(around & done) for x, around in graph.items() if x not in done}


def _missing_edge(graph: Graph, earlier: Sequence[str]) -> Edge | None:
    """It is enough to check the latest of them: its own earlier neighbours are all joined."""
    return next(((y, earlier[-1]) for y in earlier[:-1] if y not in graph[earlier[-1]]), None)


def _chordless_cycle(graph: Graph, x: str, missing: Edge, turn: dict[str, int]) -> tuple[str, ...]:
    """Two neighbours of x lack an edge. Go from one to the other around x's other neighbours.

    The order of the search makes sure that there is such a path. The shortest has no chord.
    """
    allowed = [y for y in turn if y in missing or y not in graph[x]]
    inside = set(allowed)
    around = {y: sorted(graph[y] & inside, key=turn.__getitem__) for y in allowed}
    rest: nx.Graph[str] = nx.Graph((y, z) for y in allowed for z in around[y])
    return (x, *nx.shortest_path(rest, *missing))
