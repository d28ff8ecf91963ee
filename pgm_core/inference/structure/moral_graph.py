"""The undirected graph H_Φ of a model, from which variables are eliminated."""

from itertools import combinations

from pgm_core.factors.model import Model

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
