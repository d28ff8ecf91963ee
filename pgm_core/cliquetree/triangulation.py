"""Triangulation: eliminate the variables one by one, joining each one's neighbours first."""

import heapq
import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations

from pgm_core.cliquetree.graph import Edge, EliminationGraph
from pgm_core.errors import PgmError, listed, refuse_repeats
from pgm_core.limits import DEFAULT_LIMITS, Limits, check_limit
from pgm_core.model import Model

Heuristic = Callable[[EliminationGraph, str], int]  # the cost of eliminating a variable next

HEURISTICS: dict[str, Heuristic] = {
    "min-fill": lambda graph, x: graph.fill[x],
    "weighted-min-fill": lambda graph, x: graph.weighted_fill[x],
    "min-neighbours": lambda graph, x: len(graph.neighbours[x]),
}
DEFAULT_HEURISTIC = "weighted-min-fill"
MAX_CLUSTER = 200  # variables; keeps the work bounded even when no table is ever allocated


@dataclass(frozen=True)
class Elimination:
    """One step. Variables are listed in the model's order."""

    variable: str
    cluster: tuple[str, ...]  # the variable and its neighbours: the scope of ψ
    fill: tuple[Edge, ...]  # the edges added between those neighbours
    size: int  # the entries of a table over the cluster
    cost: int  # the heuristic's score for this variable

    @property
    def neighbours(self) -> tuple[str, ...]:
        """The scope of τ, which is what remains of ψ once the variable is summed out."""
        return tuple(x for x in self.cluster if x != self.variable)


@dataclass(frozen=True)
class Candidate:
    """A variable that could be eliminated next."""

    variable: str
    neighbours: tuple[str, ...]
    fill: int  # how many edges that would add
    size: int  # the entries of a table over it and its neighbours


def eliminate(
    model: Model,
    order: Iterable[str] = (),
    heuristic: str = DEFAULT_HEURISTIC,
    limits: Limits = DEFAULT_LIMITS,
    last: str | None = None,
) -> tuple[Elimination, ...]:
    """Eliminate the variables in `order`, and then always the cheapest, but `last` at the end.

    Ties go to the variable that comes first in the model.
    """
    if heuristic not in HEURISTICS:
        raise PgmError(f"There is no heuristic {heuristic!r}. Choose from {listed(HEURISTICS)}.")
    graph, cost = EliminationGraph(model), HEURISTICS[heuristic]
    index = {x: k for k, x in enumerate(model.variables)}
    turn = {x: k for k, x in enumerate(checked_order(model, order))}

    def priority(x: str) -> tuple[int, int, int, str]:
        return turn.get(x, len(turn)) + (x == last), cost(graph, x), index[x], x

    queue = sorted(map(priority, index))
    steps = []
    while graph.neighbours:
        *_, x = entry = heapq.heappop(queue)
        if x not in graph.neighbours or entry != priority(x):
            continue  # outdated: x is gone, or was queued again with its new cost
        cluster = sorted({x, *graph.neighbours[x]}, key=index.__getitem__)
        size = math.prod(graph.states[y] for y in cluster)
        check_limit(size, limits.tree_entries, "The clique tree needs at least", "table entries")
        check_limit(len(cluster), MAX_CLUSTER, "The clique tree needs a clique of", "variables")
        fill = [(a, b) for a, b in combinations(cluster, 2) if b not in graph.neighbours[a]]
        steps.append(Elimination(x, tuple(cluster), tuple(fill), size, cost(graph, x)))
        affected = set(cluster).union(*[graph.join(a, b) for a, b in fill])
        graph.remove(x)
        for y in affected - {x}:
            heapq.heappush(queue, priority(y))
    return tuple(steps)


def candidates(model: Model, done: Iterable[Elimination]) -> list[Candidate]:
    """The variables that are left after these steps, with what eliminating each next would cost."""
    graph = EliminationGraph(model)
    for step in done:
        for a, b in step.fill:
            graph.join(a, b)
        graph.remove(step.variable)
    index = {x: k for k, x in enumerate(model.variables)}
    return [
        Candidate(
            x,
            tuple(sorted(around, key=index.__getitem__)),
            graph.fill[x],
            math.prod(graph.states[y] for y in (x, *around)),
        )
        for x, around in graph.neighbours.items()
    ]


def checked_order(model: Model, order: Iterable[str]) -> list[str]:
    """An elimination order, or the start of one, with known names and no repeats."""
    names = [model.variable(x).name for x in order]
    refuse_repeats(names, "In the elimination order, the variable")
    return names
