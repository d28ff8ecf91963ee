"""Sum-product message passing: CTree-SP-Calibrate (slide 8).

This is the plain form. `shared_products.py` gives the same messages with fewer products.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from rpds import HashTrieMap

from pgm_core.errors import PgmError, listed
from pgm_core.factors.factor import Factor, product
from pgm_core.inference.passing.state import Marginalise, Progress, State
from pgm_core.inference.structure.tree import CliqueTree, Link


def sp_calibrate(tree: CliqueTree, potentials: Mapping[int, Factor]) -> dict[int, Factor]:
    """While some clique i is ready to send to some j, it does. Then each forms its belief."""
    state = SumProduct.begin(tree, potentials)
    while ready := state.ready():
        i, j = ready[0]
        state = state.send(i, j)
    return {i: state.belief(i) for i in tree.cliques}


def sp_message(
    psi: Factor,
    incoming: Iterable[Factor],
    sepset: Sequence[str],
    marginalise: Marginalise = Factor.marginal,
) -> Factor:
    """δ_{i→j} = Σ_{C_i - S_ij} ψ_i · Π_{k ≠ j} δ_{k→i}"""
    return marginalise(product(psi, incoming), sepset)


@dataclass(frozen=True, eq=False, repr=False)
class SumProduct(State):
    potentials: Mapping[int, Factor]  # ψ_i, which never changes
    deltas: HashTrieMap[Link, Factor]  # δ_{i→j}, for the messages sent so far

    @classmethod
    def begin(cls, tree: CliqueTree, potentials: Mapping[int, Factor]) -> Self:
        """Each clique has its ψ_i, and no message has been sent."""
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
        """δ_{i→j} ← SP-Message(i, j)"""
        sepset = self.tree.sepset(i, j)
        if not self.progress.is_ready(i, j):
            raise PgmError(
                f"Clique {i} is not ready to send to {j}: it still waits for a message "
                f"from {listed(self.progress.waiting_for(i, j))}."
            )
        incoming = self.incoming(i, but=[j]).values()
        delta = sp_message(self.potentials[i], incoming, sepset, self.marginalise)
        return self.with_message(i, j, delta)

    def with_message(self, i: int, j: int, delta: Factor) -> Self:
        """This state, with δ_{i→j} stored."""
        deltas = self.deltas.insert((i, j), delta)
        return type(self)(self.progress.after(i, j), self.potentials, deltas)
