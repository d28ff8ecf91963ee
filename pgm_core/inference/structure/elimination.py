"""Greedy elimination, which triangulates H_Φ: join a variable's neighbours, then remove it.

This is the plain form. `fast_elimination.py` takes the same steps without recounting the costs.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from pgm_core.errors import refuse_repeats
from pgm_core.factors.factor import table_size
from pgm_core.factors.model import Model
from pgm_core.inference.structure.moral_graph import Edge, moral_edges

Graph = dict[str, set[str]]  # each variable's neighbours, with the variables in the model's order
Cost = Callable[[Model, Graph, str], int]  # of eliminating a variable next


def greedy_elimination(
    model: Model, cost: Cost, order: Iterable[str] = ()
) -> Iterator[Elimination]:
    """Eliminate the variables in `order`, then always the cheapest; ties go to the first."""
    graph: Graph = {x: set() for x in model.variables}
    add_edges(graph, moral_edges(model))
    given = checked_order(model, order)
    while graph:
        x = given.pop(0) if given else min(graph, key=lambda y: cost(model, graph, y))
        cluster = tuple(y for y in graph if y == x or y in graph[x])
        size = table_size(map(model.variable, cluster))
        fill = fill_edges(graph, x)
        yield Elimination(x, cluster, fill, size, cost(model, graph, x), neighbours(graph, x))
        add_edges(graph, fill)
        for y in graph.pop(x):
            graph[y].remove(x)


def min_fill(model: Model, graph: Graph, x: str) -> int:
    """The number of fill edges."""
    return len(fill_edges(graph, x))


def weighted_min_fill(model: Model, graph: Graph, x: str) -> int:
    """The same, where a fill edge a–b counts |Val(a)| · |Val(b)|."""
    return sum(table_size(map(model.variable, edge)) for edge in fill_edges(graph, x))


def min_neighbours(model: Model, graph: Graph, x: str) -> int:
    """The number of neighbours."""
    return len(graph[x])


HEURISTICS: dict[str, Cost] = {
    "min-fill": min_fill,
    "weighted-min-fill": weighted_min_fill,
    "min-neighbours": min_neighbours,
}
DEFAULT_HEURISTIC = "weighted-min-fill"


class Elimination(NamedTuple):
    """One step. Variables are listed in the model's order."""

    variable: str
    cluster: tuple[str, ...]  # the variable and its neighbours: the scope of ψ
    fill: tuple[Edge, ...]  # the edges added between those neighbours
    size: int  # the entries of a table over the cluster
    cost: int  # the heuristic's score for this variable
    neighbours: tuple[str, ...]  # the scope of τ: what remains of ψ once the variable is summed out


def neighbours(graph: Graph, x: str) -> tuple[str, ...]:
    """The neighbours of x, in the model's order."""
    return tuple(y for y in graph if y in graph[x])


def fill_edges(graph: Graph, x: str) -> tuple[Edge, ...]:
    """The pairs of x's neighbours that are not joined yet."""
    return tuple((a, b) for a, b in combinations(neighbours(graph, x), 2) if b not in graph[a])


def add_edges(graph: Graph, edges: Iterable[Edge]) -> None:
    for a, b in edges:
        graph[a].add(b)
        graph[b].add(a)


def checked_order(model: Model, order: Iterable[str]) -> list[str]:
    """An elimination order, or the start of one, with known names and no repeats."""
    names = [model.variable(x).name for x in order]
    refuse_repeats(names, "In the elimination order, the variable")
    return names
