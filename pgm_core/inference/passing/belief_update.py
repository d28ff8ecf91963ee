"""Belief-update message passing: CTree-BU-Calibrate (slides 29 and 30)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from rpds import HashTrieMap

from pgm_core.factors.factor import Factor, ones
from pgm_core.inference.passing.state import Progress, State
from pgm_core.inference.structure.tree import CliqueTree, Link, link


class Update(NamedTuple):
    sigma: Factor  # σ_{i→j} = Σ_{C_i - S_ij} β_i, which becomes the new μ_ij
    ratio: Factor  # σ_{i→j} / μ_ij: what is news to j
    beta: Factor  # the new β_j


def bu_message(beta_i: Factor, beta_j: Factor, mu: Factor, sepset: Sequence[str]) -> Update:
    """Dividing by μ takes out what has crossed this edge before, so nothing counts twice."""
    sigma = beta_i.marginal(sepset)
    ratio = sigma / mu
    return Update(sigma, ratio, beta_j * ratio)


@dataclass(frozen=True, eq=False, repr=False)
class BeliefUpdate(State):
    betas: HashTrieMap[int, Factor]
    mus: HashTrieMap[Link, Factor]
    last: Update | None = None  # the message that led to this state

    @classmethod
    def begin(cls, tree: CliqueTree, potentials: Mapping[int, Factor]) -> Self:
        """β_i ← ψ_i and μ_ij ← 1"""
        mus = {link(i, j): ones(tree.variables(tree.sepset(i, j))) for i, j in tree.edges}
        return cls(Progress(tree), HashTrieMap(potentials), HashTrieMap(mus))

    def belief(self, i: int) -> Factor:
        """β_i, which every message keeps up to date."""
        return self.betas[i]

    def mu(self, i: int, j: int) -> Factor:
        """μ_ij: the last σ that crossed this edge, in either direction."""
        return self.mus[link(i, j)]

    def ready(self) -> list[Link]:
        """Any message may be sent at any time. Those that would inform a clique come first."""
        return list(dict.fromkeys(self.progress.due() + self.tree.messages))

    def send(self, i: int, j: int) -> Self:
        """BU-Message(i, j), which replaces β_j and μ_ij."""
        sepset = self.tree.sepset(i, j)
        update = bu_message(self.betas[i], self.betas[j], self.mu(i, j), sepset)
        betas = self.betas.insert(j, update.beta)
        mus = self.mus.insert(link(i, j), update.sigma)
        return type(self)(self.progress.after(i, j), betas, mus, update)
