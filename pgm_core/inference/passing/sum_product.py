"""Sum-product message passing: CTree-SP-Calibrate (slide 8)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from operator import itemgetter, mul
from typing import Self

from rpds import HashTrieMap

from pgm_core.errors import PgmError, listed
from pgm_core.factors.factor import Factor, product
from pgm_core.inference.passing.state import Progress, State
from pgm_core.inference.structure.tree import CliqueTree, Link


def sp_message(psi: Factor, incoming: Iterable[Factor], sepset: Sequence[str]) -> Factor:
    """δ_{i→j} = Σ_{C_i - S_ij} ψ_i · Π_{k ≠ j} δ_{k→i}"""
    return product(psi, incoming).marginal(sepset)


@dataclass(frozen=True, eq=False, repr=False)
class SumProduct(State):
    potentials: Mapping[int, Factor]  # ψ_i, which never changes
    deltas: HashTrieMap[Link, Factor]  # δ_{i→j}, for the messages sent so far

    @classmethod
    def begin(cls, tree: CliqueTree, potentials: Mapping[int, Factor]) -> Self:
        return cls(Progress(tree), potentials, HashTrieMap())

    def incoming(self, i: int, but: Iterable[int] = ()) -> dict[int, Factor]:
        """The messages that clique i has received, by sender."""
        left_out, deltas = set(but), self.deltas
        senders = [k for k in self.tree.neighbours[i] if k not in left_out]
        return {k: delta for k in senders if (delta := deltas.get((k, i))) is not None}

    def summand(self, i: int, j: int) -> Factor:
        """ψ_i · Π_{k ≠ j} δ_{k→i}: the table that the message from i to j sums."""
        return product(self.potentials[i], self.incoming(i, but=[j]).values())

    def belief(self, i: int) -> Factor:
        """β_i = ψ_i · Π_k δ_{k→i}"""
        return product(self.potentials[i], self.incoming(i).values())

    def ready(self) -> list[Link]:
        """The messages still to be sent whose sender has heard from all its other neighbours."""
        return self.progress.due()

    def send(self, i: int, j: int) -> Self:
        sepset = self.tree.sepset(i, j)
        if not self.progress.is_ready(i, j):
            raise PgmError(
                f"Clique {i} is not ready to send to {j}: it still waits for a message "
                f"from {listed(self.progress.waiting_for(i, j))}."
            )
        delta = sp_message(self.potentials[i], self.incoming(i, but=[j]).values(), sepset)
        return self._with(i, j, delta)

    def run(self, schedule: Iterable[Link]) -> Iterator[Self]:
        """As `send` would, but an informed clique's messages share their partial products."""
        state = self
        for i, messages in groupby(schedule, key=itemgetter(0)):
            targets = [j for _, j in messages]
            if len(targets) > 1 and state.progress.is_informed(i):
                sepsets = {j: self.tree.sepset(i, j) for j in targets}
                deltas = sp_messages(self.potentials[i], state.incoming(i), sepsets)
                for j in targets:
                    yield (state := state._with(i, j, deltas[j]))
            else:
                for j in targets:
                    yield (state := state.send(i, j))

    def _with(self, i: int, j: int, delta: Factor) -> Self:
        deltas = self.deltas.insert((i, j), delta)
        return type(self)(self.progress.after(i, j), self.potentials, deltas)


def sp_messages(
    psi: Factor, incoming: Mapping[int, Factor], sepsets: Mapping[int, tuple[str, ...]]
) -> dict[int, Factor]:
    """A clique's messages to several neighbours. Starting afresh for each would take n² products.

    Neighbours with one sepset count as one. Among them, each gets the product of the messages
    before its own, times the product of those after it.
    """
    alike = defaultdict(list)
    for j in sorted(sepsets, key=sepsets.__getitem__):
        alike[sepsets[j]].append(j)
    heard = [[incoming[j] for j in group] for group in alike.values()]
    suffixes = [list(accumulate(reversed(deltas), mul)) for deltas in heard]
    others = [delta for k, delta in incoming.items() if k not in sepsets]
    from_outside = _all_but_one(psi, others, [suffix.pop() for suffix in suffixes])
    messages = {}
    for group, suffix, prefix in zip(alike.values(), suffixes, from_outside, strict=True):
        for j in group[:-1]:
            messages[j], prefix = prefix * suffix.pop(), prefix * incoming[j]
        messages[group[-1]] = prefix
    return messages


def _all_but_one(psi: Factor, others: list[Factor], deltas: list[Factor]) -> Iterator[Factor]:
    """The answer to each of the deltas: a message from ψ, the others, and the rest of the deltas.

    Each half of them gets one message, over just the variables that it needs, to share out.
    """
    if len(deltas) == 1:
        yield sp_message(psi, others, deltas[0].scope)
        return
    needed = {x for delta in deltas for x in delta.scope}
    shared = sp_message(psi, others, [x for x in psi.scope if x in needed])
    left, right = deltas[: len(deltas) // 2], deltas[len(deltas) // 2 :]
    yield from _all_but_one(shared, right, left)
    yield from _all_but_one(shared, left, right)
