"""What every step needs to know about a model or a tree, computed once."""

from typing import NamedTuple

from pgm_core import CliqueTree
from pgm_core.errors import LimitError
from pgm_core.inference.structure.moral_graph import marriages, moral_edges
from pgm_core.inference.structure.spanning_tree import Choice, cluster_graph, maximum_spanning_tree
from pgm_core.inference.structure.tree import Link
from pgm_lessons.cache import cached

married, moral = cached(marriages), cached(moral_edges)


class Spanning(NamedTuple):
    weights: dict[Link, int]
    choices: list[Choice]
    candidates: list[Link]  # in the order in which the spanning tree considers them


@cached
def spanning(tree: CliqueTree) -> Spanning:
    try:
        weights = cluster_graph(tree.cliques)
    except LimitError as error:
        raise LimitError(f"{error} Choose the method Variable elimination instead.") from None
    # Where weights tie, prefer variable elimination's edge: both methods end on one tree.
    choices = maximum_spanning_tree(tree.cliques, prefer=tree.edges)
    considered = [edge for choice in choices for edge in (*choice.skipped, choice.edge)]
    heaviest_first = sorted(weights, key=lambda edge: (-weights[edge], edge))
    return Spanning(weights, choices, list(dict.fromkeys([*considered, *heaviest_first])))
