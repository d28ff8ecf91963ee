"""A calibrated tree whose evidence changes: its messages and posteriors, before and after."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from pgm_core.factors.evidence import Finding
from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Evidence
from pgm_core.inference.passing.calibration import conclude
from pgm_core.inference.passing.schedule import two_passes
from pgm_core.inference.passing.shared_products import FastSumProduct
from pgm_core.inference.passing.state import Progress, initial_potentials
from pgm_core.inference.passing.sum_product import SumProduct
from pgm_core.inference.passing.updates import changed_cliques, missing_messages, revised
from pgm_core.inference.structure.tree import CliqueTree, Link


@dataclass(frozen=True, eq=False)
class Settled:
    """Sum-product with every message sent. Of its beliefs, only the posteriors are kept."""

    state: SumProduct
    evidence: Mapping[str, Finding]
    marginals: Mapping[str, Factor]
    mass: Factor  # Z(e)

    def least_likely(self, x: str) -> str:
        """Of the states that are possible."""
        (variable,), chances = self.marginals[x].variables, self.marginals[x].values
        return variable.states[np.where(chances > 0, chances, np.inf).argmin()]


@dataclass(frozen=True, eq=False)
class Revision:
    before: Settled
    after: Settled
    changed: Sequence[int]  # the cliques with a new ψ
    stale: Sequence[Link]  # in an order in which they can be sent again

    @property
    def tree(self) -> CliqueTree:
        return self.before.state.tree

    def schedule(self, asked: int | None) -> Sequence[Link]:
        """The stale messages that one clique's belief needs, or else all of them."""
        return self.stale if asked is None else missing_messages(self._kept(), asked)

    def progress(self, asked: int | None) -> list[Progress]:
        """Which messages are right after 0, 1, 2, ... of that schedule."""
        sent = self.schedule(asked)
        return list(accumulate(sent, lambda p, m: p.after(*m), initial=self._kept()))

    @cached_property
    def causes(self) -> Mapping[Link, int]:
        """For each stale message, a changed clique on its sender's side."""
        heard: dict[int, list[tuple[int, int]]] = {i: [] for i in self.tree.cliques}
        for i in self.changed:
            heard[i].append((i, i))
        causes = {}
        for i, j in self.stale:
            causes[i, j] = next(cause for sender, cause in heard[i] if sender != j)
            heard[j].append((i, causes[i, j]))
        return causes

    def is_as_before(self, i: int, j: int) -> bool:
        """Whether a message has its old proportions, which a stale one may have by luck."""
        old, new = (run.state.deltas[i, j].normalized() for run in (self.before, self.after))
        return old.is_close(new)

    def most_moved(self) -> list[str]:
        """The variables, from the one whose posterior changes most."""
        old, new = self.before.marginals, self.after.marginals
        return sorted(old, key=lambda x: -round(abs(old[x].values - new[x].values).max(), 12))

    def _kept(self) -> Progress:
        return self.before.state.progress.without(self.stale)


def settle(tree: CliqueTree, evidence: Evidence) -> Settled:
    first = FastSumProduct.begin(tree, initial_potentials(tree.model, tree, evidence))
    return _settled(first.after(two_passes(tree)), evidence)


def revise(before: Settled, evidence: Evidence) -> Revision:
    """Only the stale messages are sent again."""
    tree = before.state.tree
    changed = changed_cliques(tree, before.evidence, evidence)
    state = revised(before.state, before.evidence, evidence)
    passes = two_passes(tree, min(changed, default=None))
    stale = [message for message in passes if message not in state.deltas]
    return Revision(before, _settled(state.after(stale), evidence), changed, stale)


def _settled(state: SumProduct, evidence: Evidence) -> Settled:
    result = conclude(state, evidence)
    marginals = {x: result.marginal(x) for x in state.tree.model.variables}
    return Settled(state, result.evidence, marginals, result.mass)
