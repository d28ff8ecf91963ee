"""Both algorithms run on one tree and one schedule, with every state kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pgm_core.factors.model import Evidence
from pgm_core.inference.passing.belief_update import BeliefUpdate
from pgm_core.inference.passing.max_product import MaxProduct
from pgm_core.inference.passing.shared_products import S, by_sender, can_share, send_together
from pgm_core.inference.passing.state import initial_potentials
from pgm_core.inference.passing.sum_product import SumProduct
from pgm_core.inference.structure.tree import CliqueTree, Link

MOST_PLAIN_NEIGHBOURS = 16  # beyond this, a clique shares products, so as not to take n² of them


@dataclass(frozen=True, eq=False)
class Trace:
    """sp[k] and bu[k] are the states after k messages."""

    schedule: Sequence[Link]
    sp: Sequence[SumProduct]
    bu: Sequence[BeliefUpdate]
    shared: frozenset[int] = frozenset()  # the steps whose δ came from shared partial products

    def agree_on(self, k: int, i: int) -> bool:
        """Whether both algorithms give clique i the same belief after k messages."""
        return self.sp[k].belief(i).is_close(self.bu[k].belief(i))

    def is_early(self, k: int) -> bool:
        """Whether the k-th message left before its sender was ready: sum-product skipped it."""
        return not self.bu[k - 1].progress.is_ready(*self.schedule[k - 1])

    def changes_nothing(self, k: int) -> bool:
        """Whether belief update's k-th message left the receiver's belief as it was."""
        _, j = self.schedule[k - 1]
        return self.bu[k].belief(j).is_close(self.bu[k - 1].belief(j))

    def received(self, j: int) -> list[int]:
        """The steps at which clique j gets a message."""
        return [k for k, (_, to) in enumerate(self.schedule, start=1) if to == j]


def trace(tree: CliqueTree, evidence: Evidence | None, schedule: Sequence[Link]) -> Trace:
    """Belief update sends every message. Sum-product stands still while a sender is not ready."""
    psi = initial_potentials(tree.model, tree, evidence)
    sp, bu = [SumProduct.begin(tree, psi)], [BeliefUpdate.begin(tree, psi)]
    bu += bu[0].run(schedule)
    shared = set()
    for k, (state, is_shared) in enumerate(sum_product_steps(sp[0], schedule), start=1):
        sp.append(state)
        if is_shared:
            shared.add(k)
    return Trace(schedule, sp, bu, frozenset(shared))


def max_product_states(
    tree: CliqueTree, evidence: Evidence | None, schedule: Sequence[Link]
) -> list[MaxProduct]:
    """What `Trace.sp` is with max for sum: the state after 0, 1, 2, ... messages."""
    first = MaxProduct.begin(tree, initial_potentials(tree.model, tree, evidence))
    return [first, *(state for state, _ in sum_product_steps(first, schedule))]


def sum_product_steps(state: S, schedule: Sequence[Link]) -> Iterator[tuple[S, bool]]:
    """The state after each step, and whether its message came from shared partial products."""
    for i, targets in by_sender(schedule):
        is_hub = len(state.tree.neighbours[i]) > MOST_PLAIN_NEIGHBOURS
        if is_hub and can_share(state, i, targets):
            states = send_together(state, i, targets)
            yield from ((later, True) for later in states)
            state = states[-1]
        else:
            for j in targets:
                if state.progress.is_ready(i, j):
                    state = state.send(i, j)
                yield state, False


def trace_size(tree: CliqueTree, schedule: Sequence[Link]) -> int:
    """About how many entries a trace keeps: every ψ, and a new β for each message."""
    return tree.total_size + sum(tree.sizes[j] for _, j in schedule)
