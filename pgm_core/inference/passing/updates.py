"""Reusing messages: which of them new evidence makes stale, and which a belief still needs."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from pgm_core.factors.factor import Factor
from pgm_core.factors.model import Evidence
from pgm_core.inference.passing.state import Progress, assigned_factors, evidence_home, potential
from pgm_core.inference.passing.sum_product import SumProduct
from pgm_core.inference.structure.tree import CliqueTree, Link

S = TypeVar("S", bound=SumProduct)


def changed_cliques(tree: CliqueTree, old: Evidence | None, new: Evidence | None) -> list[int]:
    """The cliques whose ψ changes: those in which a finding is added, changed or retracted."""
    before, after = tree.model.findings(old), tree.model.findings(new)
    changed = [x for x in before | after if before.get(x) != after.get(x)]
    return sorted({evidence_home(tree, x) for x in changed})


def stale_messages(
    tree: CliqueTree, changed: Iterable[int], progress: Progress | None = None
) -> list[Link]:
    """The messages that depend on a changed ψ: those directed away from its clique.

    With `progress`, only those that have been sent.
    """
    stale: dict[Link, None] = {}
    walk = [(k, j) for k in changed for j in tree.neighbours[k]]
    for i, j in walk:
        if (i, j) not in stale and (progress is None or (i, j) in progress.informed):
            stale[i, j] = None
            walk += [(j, k) for k in tree.neighbours[j] if k != i]
    return list(stale)


def revised(state: S, old: Evidence | None, new: Evidence | None) -> S:
    """The state with new evidence in place of the old, and without the messages that go stale."""
    tree = state.tree
    changed = changed_cliques(tree, old, new)
    assigned = assigned_factors(tree.model, tree, new)
    potentials = {**state.potentials, **{i: potential(tree, i, assigned[i]) for i in changed}}
    stale, deltas = stale_messages(tree, changed, state.progress), state.deltas
    for message in stale:
        deltas = deltas.remove(message)
    return type(state)(state.progress.without(stale), potentials, deltas)


def missing_messages(progress: Progress, root: int) -> list[Link]:
    """The messages that a clique's belief still needs, in an order in which they can be sent."""
    missing = [(k, root) for k in progress.waiting_for(root, root)]
    for i, j in missing:
        missing += [(k, i) for k in progress.waiting_for(i, j)]
    return missing[::-1]


class OnDemand:
    """Beliefs that are computed when they are first asked for, from the messages so far."""

    def __init__(self, state: SumProduct) -> None:
        self.state = state
        self._beliefs: dict[int, Factor] = {}

    def belief(self, i: int) -> Factor:
        if i not in self._beliefs:
            state = self.state
            self.state = state = state.after(_schedule(state.progress, i))
            self._beliefs[i] = state.belief(i)
        return self._beliefs[i]


def _schedule(progress: Progress, root: int) -> Iterator[Link]:
    """The missing messages. A clique that is asked for its third one sends all the rest with it.

    Those share their products, so asking for every belief in turn does not take n² at a hub.
    """
    for i, j in missing_messages(progress, root):
        around = progress.tree.neighbours[i]
        unsent = [k for k in around if (i, k) not in progress.informed]
        yield from ((i, k) for k in (unsent if len(around) - len(unsent) >= 2 else [j]))
