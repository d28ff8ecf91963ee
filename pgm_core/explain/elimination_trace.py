"""A run of variable elimination with its tables kept, its cost, and the tree that it induces.

Every multiplication and addition of two entries counts. Normalising the answer does not.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pgm_core.factors.factor import Factor, table_size
from pgm_core.factors.model import Evidence, Model
from pgm_core.factors.variable import Variable
from pgm_core.inference.passing.calibration import check_possible
from pgm_core.inference.structure.tree import CliqueTree
from pgm_core.inference.variable_elimination import Plan, run

KEPT_ENTRIES = 5_000_000  # of all the ψ of a trace


class Cost(NamedTuple):
    largest: int  # the entries of the largest product
    multiplications: int
    additions: int

    @property
    def operations(self) -> int:
        return self.multiplications + self.additions


def sum_product_cost(factors: int, over: Sequence[Variable], kept: Sequence[Variable]) -> Cost:
    """Of multiplying so many factors into one table, and summing that down to fewer variables."""
    size = table_size(over)
    return Cost(size, max(factors - 1, 0) * size, size - table_size(kept))


def step_costs(planned: Plan) -> list[Cost]:
    return [sum_product_cost(len(s.inputs), s.cluster, s.kept) for s in planned.steps]


def total(costs: Iterable[Cost]) -> Cost:
    sizes, multiplications, additions = zip(*costs, strict=True)
    return Cost(max(sizes), sum(multiplications), sum(additions))


def enumeration_cost(planned: Plan) -> Cost:
    """Of multiplying all the same factors first, and only then summing."""
    return sum_product_cost(len(planned.factors), variables(planned), planned.steps[-1].kept)


def variables(planned: Plan) -> list[Variable]:
    """Those that are eliminated, in their order, and then the query's."""
    *eliminations, last = planned.steps
    return [*(step.cluster[-1] for step in eliminations), *last.cluster]


def users(planned: Plan) -> list[int]:
    """For each factor and then each τ but the last, the step that multiplies it in."""
    user = {i: k for k, step in enumerate(planned.steps) for i in step.inputs}
    return [user[i] for i in range(len(user))]


def induced_tree(planned: Plan) -> CliqueTree:
    """Clique k is the scope of ψ_k. Each edge runs from where a τ is made to where it is used."""
    cliques = {k: [v.name for v in step.cluster] for k, step in enumerate(planned.steps, start=1)}
    of_taus = users(planned)[len(planned.factors) :]
    edges = [(k + 1, user + 1) for k, user in enumerate(of_taus)]
    return CliqueTree(Model([], variables(planned)), cliques, edges)


@dataclass(frozen=True, eq=False)
class Trace:
    plan: Plan
    tables: Sequence[Factor]  # the factors, and then each τ: what a step's inputs count along
    products: Sequence[Factor | None]  # each ψ, unless it was too large to keep

    @property
    def mass(self) -> Factor:
        """Z(e), the sum of the last τ."""
        return self.tables[-1].marginal([])

    @property
    def posterior(self) -> Factor:
        return self.tables[-1].normalized()


def trace(planned: Plan, evidence: Evidence) -> Trace:
    """The evidence is in the plan already, and only needed here to word a refusal."""
    tables, products, room = list(planned.factors), list[Factor | None](), KEPT_ENTRIES
    for _, psi, tau in run(planned):
        fits = psi.size <= room // 2
        room -= psi.size if fits else 0
        tables.append(tau)
        products.append(psi if fits else None)
    traced = Trace(planned, tables, products)
    check_possible(float(traced.mass.log_values), evidence)
    return traced
