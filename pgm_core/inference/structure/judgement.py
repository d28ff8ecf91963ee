"""Is this a clique tree for the model? Each of the three conditions is judged on its own."""

from collections.abc import Sequence
from typing import NamedTuple

from pgm_core.factors.model import Model
from pgm_core.inference.structure.spanning_tree import maximum_spanning_tree
from pgm_core.inference.structure.tree import Link
from pgm_core.inference.structure.tree_checks import Cliques, Fault, find_fault, holders


class Homeless(NamedTuple):
    """A factor that fits in no clique."""

    factor: str
    nearest: int  # the clique that lacks the fewest of its variables
    lacking: tuple[str, ...]


class Judgement(NamedTuple):
    shape: Fault | None  # why it is not a tree
    intersection: Fault | None  # why running intersection fails; not looked for beside a cycle
    homeless: list[Homeless]  # why family preservation fails
    left_out: list[str]  # the model's variables that no clique holds
    foreign: list[str]  # the cliques' variables that the model does not have

    @property
    def is_valid(self) -> bool:
        return not any(self)

    @property
    def fault(self) -> Fault | None:
        """The one to mend first."""
        return self.intersection or self.shape


def judge(model: Model, cliques: Cliques, edges: Sequence[Link]) -> Judgement:
    shape, fault = find_fault(dict.fromkeys(cliques, ()), edges), find_fault(cliques, edges)
    holding = holders(cliques)
    return Judgement(
        shape,
        fault if fault and fault.variable else None,
        _homeless(model, cliques),
        [x for x in model.variables if x not in holding],
        [x for x in holding if x not in model.variables],
    )


def mending_edges(cliques: Cliques) -> list[Link] | None:
    """A tree with running intersection. If a maximum spanning tree lacks it, every tree does."""
    edges = [choice.edge for choice in maximum_spanning_tree(cliques)]
    return None if find_fault(cliques, edges) else edges


def _homeless(model: Model, cliques: Cliques) -> list[Homeless]:
    found = []
    for name, f in zip(model.factor_names, model.factors, strict=True):
        lacks = {i: tuple(x for x in f.scope if x not in names) for i, names in cliques.items()}
        nearest = min(lacks, key=lambda i: len(lacks[i]))
        if lacks[nearest]:
            found.append(Homeless(name, nearest, lacks[nearest]))
    return found
