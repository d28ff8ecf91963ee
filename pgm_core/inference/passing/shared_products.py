"""Sum-product, made fast for a clique with many neighbours.

Each of its n messages is a product of the n - 1 that came from the other neighbours. Starting
afresh for each, as `sum_product.py` does, takes n² products. Here they share partial products.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from operator import itemgetter, mul
from typing import Self, TypeVar

from pgm_core.factors.factor import Factor
from pgm_core.inference.passing.state import Marginalise
from pgm_core.inference.passing.sum_product import SumProduct, sp_message
from pgm_core.inference.structure.tree import Link

S = TypeVar("S", bound=SumProduct)


class FastSumProduct(SumProduct):
    """Sum-product that shares partial products wherever a schedule allows it."""

    def run(self, schedule: Iterable[Link]) -> Iterator[Self]:
        state = self
        for i, targets in by_sender(schedule):
            if can_share(state, i, targets):
                states = send_together(state, i, targets)
                yield from states
                state = states[-1]
            else:
                for j in targets:
                    state = state.send(i, j)
                    yield state


def by_sender(schedule: Iterable[Link]) -> Iterator[tuple[int, list[int]]]:
    """Each stretch of a schedule that has one sender, as that sender and its receivers.

    >>> list(by_sender([(1, 2), (2, 1), (2, 3)]))
    [(1, [2]), (2, [1, 3])]
    """
    for i, messages in groupby(schedule, key=itemgetter(0)):
        yield i, [j for _, j in messages]


def can_share(state: SumProduct, i: int, targets: Sequence[int]) -> bool:
    """Whether clique i has several messages to send, and has heard from every neighbour."""
    return len(targets) > 1 and state.progress.is_informed(i)


def send_together(state: S, i: int, targets: Sequence[int]) -> list[S]:
    """The state after each of several messages that clique i sends in a row.

    They are all computed at the first of these steps, from shared partial products. Each equals
    what `SumProduct.send` would give, up to rounding.
    """
    sepsets = {j: state.tree.sepset(i, j) for j in targets}
    deltas = sp_messages(state.potentials[i], state.incoming(i), sepsets, state.marginalise)
    states = []
    for j in targets:
        state = state.with_message(i, j, deltas[j])
        states.append(state)
    return states


def sp_messages(
    psi: Factor,
    incoming: Mapping[int, Factor],
    sepsets: Mapping[int, tuple[str, ...]],
    marginalise: Marginalise = Factor.marginal,
) -> dict[int, Factor]:
    """A clique's messages to the neighbours in `sepsets`.

    Neighbours with the same sepset form a group, which first gets one message as a whole. Each
    member then gets that, times what the members before it sent, times what those after it sent.
    """
    groups = defaultdict(list)
    for j in sorted(sepsets, key=sepsets.__getitem__):
        groups[sepsets[j]].append(j)
    # For each group, the product of what its last member sent, its last two, ..., all of them.
    tails = [list(accumulate((incoming[j] for j in g[::-1]), mul)) for g in groups.values()]
    from_groups = [tail.pop() for tail in tails]
    from_others = [delta for k, delta in incoming.items() if k not in sepsets]
    to_groups = replies(psi, from_others, from_groups, marginalise)
    messages = {}
    for group, tail, head in zip(groups.values(), tails, to_groups, strict=True):
        for j in group[:-1]:
            messages[j] = head * tail.pop()
            head = head * incoming[j]
        messages[group[-1]] = head
    return messages


def replies(
    psi: Factor, others: list[Factor], deltas: list[Factor], marginalise: Marginalise
) -> Iterator[Factor]:
    """For each of the deltas, the message back: from ψ, the others, and the rest of the deltas.

    The deltas are halved again and again. Each half gets one table over just the variables that
    it needs, with the other half multiplied in.
    """
    if len(deltas) == 1:
        yield sp_message(psi, others, deltas[0].scope, marginalise)
        return
    needed = {x for delta in deltas for x in delta.scope}
    shared = sp_message(psi, others, [x for x in psi.scope if x in needed], marginalise)
    left, right = deltas[: len(deltas) // 2], deltas[len(deltas) // 2 :]
    yield from replies(shared, right, left, marginalise)
    yield from replies(shared, left, right, marginalise)
