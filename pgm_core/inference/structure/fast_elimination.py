"""Greedy elimination, made fast for large models. It takes the steps of `elimination.py`.

The graph keeps running counts of the fill, and the cheapest variable comes from a heap. A model
that is too large is refused as soon as that is certain.
"""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from pgm_core.errors import PgmError, listed
from pgm_core.factors.model import Model
from pgm_core.inference.structure.elimination import (
    DEFAULT_HEURISTIC,
    HEURISTICS,
    Elimination,
    checked_order,
)
from pgm_core.inference.structure.elimination_graph import EliminationGraph, unavoidable_size
from pgm_core.limits import DEFAULT_LIMITS, Limits, check_limit

MAX_CLUSTER = 200  # variables; keeps the work bounded even when no table is ever allocated
DENSE = 500_000  # pairs in the factors' scopes; counting the fill of more would take seconds


class RunningCost(NamedTuple):
    """How to read a heuristic's cost from the graph's running counts."""

    read: Callable[[EliminationGraph, str], int]
    weighted: bool = False  # whether a fill edge a–b counts |Val(a)| · |Val(b)| instead of 1


RUNNING_COSTS = {
    "min-fill": RunningCost(lambda graph, x: graph.fill[x]),
    "weighted-min-fill": RunningCost(lambda graph, x: graph.fill[x], weighted=True),
    "min-neighbours": RunningCost(lambda graph, x: len(graph.neighbours[x])),
}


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
    return tuple(eliminations(model, order, heuristic, limits, [last] if last else []))


def eliminations(
    model: Model, order: Iterable[str], heuristic: str, limits: Limits, last: Iterable[str] = ()
) -> Iterator[Elimination]:
    """The same steps, one at a time, and with any number of variables kept for the end."""
    if heuristic not in HEURISTICS:
        raise PgmError(f"There is no heuristic {heuristic!r}. Choose from {listed(HEURISTICS)}.")
    cost, weighted = RUNNING_COSTS[heuristic]
    if sum([len(f.scope) ** 2 for f in model.factors]) > DENSE:
        check_tree_entries(unavoidable_size(model, limits.tree_entries), limits)
    graph = EliminationGraph(model, weighted)
    states = {x: len(v.states) for x, v in model.variables.items()}
    index = {x: k for k, x in enumerate(states)}
    turn = _turns(model, order, last)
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


def _turns(model: Model, order: Iterable[str], last: Iterable[str]) -> dict[str, int]:
    """A lower turn goes first, whatever it costs. Those that the order leaves open share one."""
    given = {x: k for k, x in enumerate(checked_order(model, order))}
    turn = {x: given.get(x, len(given)) for x in model.variables}
    for x in turn.keys() & last:
        turn[x] += 1
    return turn


def check_tree_entries(so_far: int, limits: Limits) -> None:
    check_limit(so_far, limits.tree_entries, "The clique tree needs at least", "table entries")
