"""What makes clusters and edges a clique tree. A fault says what is wrong, and where."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import networkx as nx

from pgm_core.errors import listed

Cliques = Mapping[int, Sequence[str]]


@dataclass(frozen=True)
class Fault:
    kind: Literal["cycle", "intersection", "apart"]
    message: str
    path: Sequence[int]  # around the cycle, along the broken path, or the two that lack a path
    variable: str | None = None  # which both ends of the path hold


def is_tree(neighbours: Mapping[int, Sequence[int]]) -> bool:
    """Whether the graph is connected, with one edge fewer than it has nodes."""
    stack = [next(iter(neighbours))]
    reached = set(stack)
    while stack:
        for j in neighbours[stack.pop()]:
            if j not in reached:
                reached.add(j)
                stack.append(j)
    return len(reached) == len(neighbours) == sum(map(len, neighbours.values())) / 2 + 1


def find_fault(cliques: Cliques, edges: Sequence[tuple[int, int]]) -> Fault | None:
    """None for a clique tree. The faults that no further edge can mend are named first."""
    graph: nx.Graph[int] = nx.Graph()
    graph.add_nodes_from(cliques)
    for i, j in edges:
        if graph.has_edge(i, j):
            return Fault("cycle", f"The edge {i}–{j} is given twice.", [i, j, i])
        graph.add_edge(i, j)
    return _cycle(graph) or _broken_path(graph, cliques) or _missing_link(graph, cliques)


def hopeless_edges(
    cliques: Cliques, valid: Sequence[tuple[int, int]], edges: Sequence[tuple[int, int]]
) -> list[tuple[int, int]]:
    """Those of the edges that no clique tree has, given the edges of one valid tree.

    Clique trees are the maximum spanning trees. So an edge is in none if its sepset is smaller
    than every sepset on the valid tree's path between its ends.
    """

    def weight(i: int, j: int) -> int:
        return len({*cliques[i]} & {*cliques[j]})

    tree: nx.Graph[int] = nx.Graph(valid)
    return [
        edge
        for edge in edges
        if all(weight(*edge) < weight(*step) for step in pairwise(nx.shortest_path(tree, *edge)))
    ]


def holders(cliques: Cliques) -> dict[str, list[int]]:
    """For each variable, the cliques that hold it."""
    found = defaultdict(list)
    for i in sorted(cliques):
        for x in cliques[i]:
            found[x].append(i)
    return dict(found)


def _cycle(graph: "nx.Graph[int]") -> Fault | None:
    for cycle in nx.cycle_basis(graph):
        first = cycle.index(min(cycle))
        path = [*cycle[first:], *cycle[: first + 1]]
        message = f"The edges {_dashed(path)} form a cycle, so this is not a tree. Remove one."
        return Fault("cycle", message, path)
    return None


def _broken_path(forest: "nx.Graph[int]", cliques: Cliques) -> Fault | None:
    """Running intersection holds if, walking out from a root, no variable enters a second time."""
    for part in nx.connected_components(forest):
        root = min(part)
        met_in = dict.fromkeys(cliques[root], root)
        for parent, i in nx.bfs_edges(forest, root):
            for x in cliques[i]:
                if x not in cliques[parent] and met_in.setdefault(x, i) != i:
                    return _gap(x, nx.shortest_path(forest, met_in[x], i), cliques)
    return None


def _gap(x: str, path: list[int], cliques: Cliques) -> Fault:
    """The first stretch of a path that leaves the cliques with x, and comes back to them."""
    holding = [k for k, i in enumerate(path) if x in cliques[i]]
    start, end = next((a, b) for a, b in pairwise(holding) if b > a + 1)
    path = min(path[start : end + 1], path[start : end + 1][::-1])
    message = (
        f"Running intersection fails for {x}: it is in cliques {path[0]} and {path[-1]}, "
        f"but not in {listed(path[1:-1])} on the path {_dashed(path)} between them."
    )
    return Fault("intersection", message, path, x)


def _missing_link(forest: "nx.Graph[int]", cliques: Cliques) -> Fault | None:
    parts = list(nx.connected_components(forest))
    if len(parts) == 1:
        return None
    part_of = {i: k for k, part in enumerate(parts) for i in part}
    start = "The tree is not connected: no path leads from clique"
    for x, (i, *others) in holders(cliques).items():
        for j in others:
            if part_of[i] != part_of[j]:
                return Fault("apart", f"{start} {i} to {j}, though both hold {x}.", [i, j], x)
    i, j = min(parts[0]), min(parts[1])
    return Fault("apart", f"{start} {i} to {j}. Add an edge; its sepset may be empty.", [i, j])


def _dashed(path: Sequence[int]) -> str:
    shown = path if len(path) <= 12 else [*path[:6], "…", *path[-5:]]
    return "–".join(map(str, shown))
