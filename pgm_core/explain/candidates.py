"""The variables that could be eliminated next, with what each would cost."""

from collections.abc import Iterable
from dataclasses import dataclass

from pgm_core.factors.factor import table_size
from pgm_core.factors.model import Model
from pgm_core.inference.structure.elimination import Elimination
from pgm_core.inference.structure.elimination_graph import EliminationGraph


@dataclass(frozen=True)
class Candidate:
    """A variable that could be eliminated next."""

    variable: str
    neighbours: tuple[str, ...]
    fill: int  # how many edges that would add
    size: int  # the entries of a table over it and its neighbours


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
