"""Sum-product message passing: CTree-SP-Calibrate (slide 8)."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Self

from rpds import HashTrieMap

from pgm_core.cliquetree.state import Progress, State
from pgm_core.cliquetree.tree import CliqueTree, Link
from pgm_core.errors import PgmError, listed
from pgm_core.factor import Factor, product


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
        left_out = set(but)
        senders = (k for k in self.tree.neighbours[i] if k not in left_out)
        return {k: self.deltas[k, i] for k in senders if (k, i) in self.deltas}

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
        for i, messages in groupby(schedule, key=lambda message: message[0]):
            targets = [j for _, j in messages]
            sepsets = [self.tree.sepset(i, j) for j in targets]
            if state.progress.is_informed(i) and len(set(targets)) == len(targets):
                shared = product(self.potentials[i], state.incoming(i, but=targets).values())
                partial = all_but_one(shared, [state.deltas[j, i] for j in targets])
                for j, sepset, psi in zip(targets, sepsets, partial, strict=True):
                    yield (state := state._with(i, j, sp_message(psi, [], sepset)))
            else:
                for j in targets:
                    yield (state := state.send(i, j))

    def _with(self, i: int, j: int, delta: Factor) -> Self:
        deltas = self.deltas.insert((i, j), delta)
        return replace(self, progress=self.progress.after(i, j), deltas=deltas)


def all_but_one(base: Factor, factors: Sequence[Factor]) -> Iterator[Factor]:
    """base times all the factors but the first, then all but the second, and so on.

    Halving takes n log n products where starting afresh each time takes n².
    """
    if len(factors) == 1:
        yield base
        return
    left, right = factors[: len(factors) // 2], factors[len(factors) // 2 :]
    yield from all_but_one(product(base, right), left)
    yield from all_but_one(product(base, left), right)
