"""The undirected graph H_Φ of a model, from which variables are eliminated."""

from itertools import combinations

from pgm_core.model import Model

Edge = tuple[str, str]


def moral_edges(model: Model) -> list[Edge]:
    """The edges of H_Φ: two variables are joined when some factor has both.

    A conditional table has a child and all its parents, so this marries the parents.
    """
    pairs = (pair for f in model.factors for pair in combinations(f.scope, 2))
    return list({frozenset(pair): pair for pair in pairs}.values())


def marriages(model: Model) -> list[Edge]:
    """The edges of H_Φ that join two parents and were not there as an arrow or a factor."""
    there = {frozenset(arrow) for arrow in model.arrows}
    there |= {frozenset(p) for f in model.factors if not f.child for p in combinations(f.scope, 2)}
    return [edge for edge in moral_edges(model) if frozenset(edge) not in there]


class EliminationGraph:
    """H_Φ while it shrinks, with the fill that eliminating each variable would cause.

    The fill is updated edge by edge, because recounting it would take quadratic time at a hub.
    """

    def __init__(self, model: Model) -> None:
        self.states = {x: len(v.states) for x, v in model.variables.items()}
        self.neighbours: dict[str, set[str]] = {x: set() for x in self.states}
        self.fill = dict.fromkeys(self.states, 0)  # pairs of neighbours that are not joined
        self.weighted_fill = dict.fromkeys(self.states, 0)  # a pair counts |Val(a)| · |Val(b)|
        self._weight = dict.fromkeys(self.states, 0)  # Σ |Val(a)| over the neighbours
        for a, b in moral_edges(model):
            self.join(a, b)

    def join(self, a: str, b: str) -> set[str]:
        """Add the edge a–b. Returns their common neighbours, whose fill went down."""
        common = self.neighbours[a] & self.neighbours[b]
        for c in common:
            self.fill[c] -= 1
            self.weighted_fill[c] -= self.states[a] * self.states[b]
        common_weight = sum(self.states[c] for c in common)
        for x, new in ((a, b), (b, a)):  # the new neighbour is a stranger to all but the common
            self.fill[x] += len(self.neighbours[x]) - len(common)
            self.weighted_fill[x] += self.states[new] * (self._weight[x] - common_weight)
            self.neighbours[x].add(new)
            self._weight[x] += self.states[new]
        return common

    def remove(self, x: str) -> None:
        """Remove a variable whose neighbours are all joined to each other."""
        around = self.neighbours.pop(x)
        for a in around:  # x was a stranger to those neighbours of a that lie outside its clique
            outside = self._weight[a] - self.states[x] - (self._weight[x] - self.states[a])
            self.fill[a] -= len(self.neighbours[a]) - len(around)
            self.weighted_fill[a] -= self.states[x] * outside
            self.neighbours[a].remove(x)
            self._weight[a] -= self.states[x]
