"""H_Φ while variables are eliminated from it, with running counts of the fill."""

import math
from itertools import combinations

from pgm_core.factors.model import Model


def unavoidable_size(model: Model, most: int) -> int:
    """A table size above `most` that no order stays under, or 0 if none is found.

    Take away, with no fill, every variable whose cluster is small enough. If some are left, one of
    them must be eliminated first, and its cluster still has the others around it.
    """
    states = {x: len(v.states) for x, v in model.variables.items()}
    cluster = {x: {x} for x in states}
    for f in model.factors:
        for x in f.scope:
            cluster[x].update(f.scope)
    size = {x: math.prod(map(states.__getitem__, names)) for x, names in cluster.items()}
    small = [x for x in states if size[x] <= most]
    while small:
        x = small.pop()
        for y in cluster[x]:
            if size[y] > most:
                size[y] //= states[x]
                if size[y] <= most:
                    small.append(y)
    return min((n for n in size.values() if n > most), default=0)


class EliminationGraph:
    """H_Φ while it shrinks, with the fill that eliminating each variable would cause.

    The fill is updated edge by edge, because recounting it would take quadratic time at a hub.
    A missing edge a–b counts weight[a] · weight[b], so 1 unless it is weighted by the states.
    """

    def __init__(self, model: Model, weighted: bool = False) -> None:
        self.weight = {x: len(v.states) if weighted else 1 for x, v in model.variables.items()}
        self.neighbours: dict[str, set[str]] = {x: set() for x in self.weight}
        self.fill = dict.fromkeys(self.weight, 0)  # over the pairs of neighbours not yet joined
        self._around = dict.fromkeys(self.weight, 0)  # the weight of all the neighbours
        for f in model.factors:
            for a, b in combinations(f.scope, 2):
                if b not in self.neighbours[a]:
                    self.join(a, b)

    def join(self, a: str, b: str) -> set[str]:
        """Add the edge a–b. Returns their common neighbours, whose fill went down."""
        neighbours, weight, fill, around = self.neighbours, self.weight, self.fill, self._around
        common, shared = neighbours[a] & neighbours[b], 0
        for c in common:
            fill[c] -= weight[a] * weight[b]
            shared += weight[c]
        for x, new in ((a, b), (b, a)):
            # x's new neighbour lacks an edge to each of its old ones, except the common ones.
            fill[x] += weight[new] * (around[x] - shared)
            around[x] += weight[new]
            neighbours[x].add(new)
        return common

    def remove(self, x: str) -> None:
        """Remove a variable whose neighbours are all joined to each other."""
        weight, around = self.weight, self._around
        for a in self.neighbours.pop(x):
            around[a] -= weight[x]
            # x lacked an edge to each neighbour of a that is not a neighbour of x.
            self.fill[a] -= weight[x] * (around[a] + weight[a] - around[x])
            self.neighbours[a].remove(x)
