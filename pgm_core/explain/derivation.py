"""Where one cell of a message or a belief comes from: a sum of products of other cells."""

from collections.abc import Sequence
from dataclasses import dataclass

from pgm_core.explain.selection import Selection, every_assignment
from pgm_core.factors.factor import Factor
from pgm_core.factors.variable import Variable, cell_at


@dataclass(frozen=True)
class Derivation:
    terms: Selection  # the assignments that agree with the cell, one for each term of the sum
    entries: list[Factor]  # for each input, its entry in each term
    products: Factor  # the terms' values
    total: Factor  # their sum, which is the cell


def derive(
    clique: Sequence[Variable], inputs: Sequence[Factor], kept: Sequence[Variable], row: int
) -> Derivation:
    """One row of Σ_{clique - kept} Π inputs."""
    fixed = {v.name: k for v, k in zip(kept, cell_at(kept, row), strict=True)}
    terms = every_assignment(clique, fixed)
    products = terms.product(inputs)
    return Derivation(terms, [terms.of(f) for f in inputs], products, products.marginal([]))
