"""Triangulation: eliminate the variables one by one, joining each one's neighbours first."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from pgm_core.cliquetree.graph import Edge, EliminationGraph, unavoidable_size
from pgm_core.errors import PgmError, listed, refuse_repeats
from pgm_core.factor import table_size
from pgm_core.limits import DEFAULT_LIMITS, Limits, check_limit
from pgm_core.model import Model


class Heuristic(NamedTuple):
    cost: Callable[[EliminationGraph, str], int]  # of eliminating a variable next
    weighted: bool = False  # whether a fill edge a–b counts |Val(a)| · |Val(b)| instead of 1


HEURISTICS = {
    "min-fill": Heuristic(lambda graph, x: graph.fill[x]),
    "weighted-min-fill": Heuristic(lambda graph, x: graph.fill[x], weighted=True),
    "min-neighbours": Heuristic(lambda graph, x: len(graph.neighbours[x])),
}
DEFAULT_HEURISTIC = "weighted-min-fill"
MAX_CLUSTER = 200  # variables; keeps the work bounded even when no table is ever allocated
DENSE = 500_000  # pairs in the factors' scopes; counting the fill of more would take seconds


class Elimination(NamedTuple):
    """One step. Variables are listed in the model's order."""

    variable: str
    cluster: tuple[str, ...]  # the variable and its neighbours: the scope of ψ
    fill: tuple[Edge, ...]  # the edges added between those neighbours
    size: int  # the entries of a table over the cluster
    cost: int  # the heuristic's score for this variable
    neighbours: tuple[str, ...]  # the scope of τ: what remains of ψ once the variable is summed out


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
    return tuple(eliminations(model, order, heuristic, limits, last))


def eliminations(
    model: Model, order: Iterable[str], heuristic: str, limits: Limits, last: str | None = None
) -> Iterator[Elimination]:
    """The same steps, one at a time."""
    if heuristic not in HEURISTICS:
        raise PgmError(f"There is no heuristic {heuristic!r}. Choose from {listed(HEURISTICS)}.")
    cost, weighted = HEURISTICS[heuristic]
    if sum([len(f.scope) ** 2 for f in model.factors]) > DENSE:
        check_tree_entries(unavoidable_size(model, limits.tree_entries), limits)
    graph = EliminationGraph(model, weighted)
    states = {x: len(v.states) for x, v in model.variables.items()}
    index = {x: k for k, x in enumerate(states)}
    given = {x: k for k, x in enumerate(checked_order(model, order))}
    turn = {x: given.get(x, len(given)) + (x == last) for x in states}
    costs = {x: cost(graph, x) for x in states}  # of the variables that are left
    queue = sorted([(turn[x], costs[x], index[x], x) for x in states])
    while costs:
        _, score, _, x = heapq.heappop(queue)
        if costs.get(x) != score:
            continue  # outdated: x is gone, or was queued again with its new cost
        around = sorted(graph.neighbours[x], key=index.__getitem__)
        cluster = sorted([*around, x], key=index.__getitem__)
        size = math.prod(map(states.__getitem__, cluster))
        check_tree_entries(size, limits)
        check_limit(len(cluster), MAX_CLUSTER, "The clique tree needs a clique of", "variables")
        fill, affected = [], set(around)
        for a, b in combinations(around if graph.fill[x] else (), 2):
            if b not in graph.neighbours[a]:
                fill.append((a, b))
                affected |= graph.join(a, b)
        yield Elimination(x, tuple(cluster), tuple(fill), size, score, tuple(around))
        graph.remove(x)
        del costs[x]
        for y in affected:
            if y != x and (score := cost(graph, y)) != costs[y]:
                costs[y] = score
                heapq.heappush(queue, (turn[y], score, index[y], y))


def check_tree_entries(so_far: int, limits: Limits) -> None:
    check_limit(so_far, limits.tree_entries, "The clique tree needs at least", "table entries")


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
            table_size(map(model.variable, (x, *around))),
        )
        for x, around in graph.neighbours.items()
    ]


def checked_order(model: Model, order: Iterable[str]) -> list[str]:
    """An elimination order, or the start of one, with known names and no repeats."""
    names = [model.variable(x).name for x in order]
    refuse_repeats(names, "In the elimination order, the variable")
    return names
