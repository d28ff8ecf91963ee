"""Triangulation: eliminate the variables one by one, joining each one's neighbours first."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pgm_core.errors import refuse_repeats
from pgm_core.factors.model import Model
from pgm_core.inference.structure.elimination_graph import EliminationGraph
from pgm_core.inference.structure.moral_graph import Edge


class Heuristic(NamedTuple):
    cost: Callable[[EliminationGraph, str], int]  # of eliminating a variable next
    weighted: bool = False  # whether a fill edge a–b counts |Val(a)| · |Val(b)| instead of 1


HEURISTICS = {
    "min-fill": Heuristic(lambda graph, x: graph.fill[x]),
    "weighted-min-fill": Heuristic(lambda graph, x: graph.fill[x], weighted=True),
    "min-neighbours": Heuristic(lambda graph, x: len(graph.neighbours[x])),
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


def checked_order(model: Model, order: Iterable[str]) -> list[str]:
    """An elimination order, or the start of one, with known names and no repeats."""
    names = [model.variable(x).name for x in order]
    refuse_repeats(names, "In the elimination order, the variable")
    return names
