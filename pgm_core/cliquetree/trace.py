"""Both algorithms run on one tree and one schedule, with every state kept."""

from collections.abc import Sequence
from dataclasses import dataclass

from pgm_core.cliquetree.belief_update import BeliefUpdate
from pgm_core.cliquetree.state import initial_potentials
from pgm_core.cliquetree.sum_product import SumProduct
from pgm_core.cliquetree.tree import CliqueTree, Link
from pgm_core.model import Evidence


@dataclass(frozen=True)
class Trace:
    """sp[k] and bu[k] are the states after k messages."""

    schedule: Sequence[Link]
    sp: Sequence[SumProduct]
    bu: Sequence[BeliefUpdate]

    def agree_on(self, k: int, i: int) -> bool:
        """Whether both algorithms give clique i the same belief after k messages."""
        return self.sp[k].belief(i).is_close(self.bu[k].belief(i))


def trace(tree: CliqueTree, evidence: Evidence | None, schedule: Sequence[Link]) -> Trace:
    """The schedule must be one that sum-product allows."""
    psi = initial_potentials(tree.model, tree, evidence)
    sp, bu = SumProduct.begin(tree, psi), BeliefUpdate.begin(tree, psi)
    return Trace(schedule, [sp, *sp.run(schedule)], [bu, *bu.run(schedule)])


def trace_size(tree: CliqueTree) -> int:
    """About how many entries a two-pass trace keeps: ψ, and a new β for each message received."""
    return sum(size * (1 + len(tree.neighbours[i])) for i, size in tree.sizes.items())
