"""Marginals straight from a model's factors, with no messages: what beliefs are checked against."""

from collections.abc import Iterable, Sequence

from pgm_core.factors.factor import Factor, ones, product, table_size
from pgm_core.factors.model import Evidence, Model
from pgm_core.inference.passing.schedule import upward_pass
from pgm_core.inference.structure.tree import CliqueTree
from pgm_core.limits import MAX_AXES

MAX_JOINT = 50_000  # entries


def can_enumerate(model: Model) -> bool:
    variables = model.variables.values()
    return len(variables) <= MAX_AXES and table_size(variables) <= MAX_JOINT


def original_factors(model: Model, evidence: Evidence | None) -> list[Factor]:
    """The factors whose product is P̃: the model's, and an indicator for each observation."""
    return [*model.factors, *model.indicators(evidence)]


def exact_marginal(tree: CliqueTree, evidence: Evidence | None, i: int) -> Factor:
    """Σ_{X - C_i} P̃, from the joint table or, if that is too large, by variable elimination."""
    model, keep = tree.model, tree.cliques[i]
    factors = original_factors(model, evidence)
    if can_enumerate(model):
        return product(ones(model.variables.values()), factors).marginal(keep)
    # Only the order comes from the tree. It keeps the tables as small as the cliques.
    order = [
        x for k, j in upward_pass(tree, i) for x in tree.cliques[k] if x not in tree.cliques[j]
    ]
    return variable_elimination(model, factors, order, keep)


def variable_elimination(
    model: Model, factors: Iterable[Factor], order: Sequence[str], keep: Sequence[str]
) -> Factor:
    """Sum out the variables in this order. A factor is used when its first variable goes."""
    turn = {x: k for k, x in enumerate(order)}
    buckets: list[list[Factor]] = [[] for _ in range(len(order) + 1)]

    def shelve(f: Factor) -> None:
        buckets[min((turn[x] for x in f.scope if x in turn), default=-1)].append(f)

    for f in factors:
        shelve(f)
    for x, bucket in zip(order, buckets, strict=False):
        psi = product(ones([model.variable(x)]), bucket)
        shelve(psi.marginal([y for y in psi.scope if y != x]))
    return product(ones(map(model.variable, keep)), buckets[-1])
