"""Lifted queries: variable elimination that computes each distinct step once.

Planning walks the ground graph, but touches no numbers. Two steps with one description do the very
same arithmetic, so sharing them is exact on any graph, whether or not its classes are symmetries.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pgm_core.factors.factor import Factor, ones, power, product, renamed
from pgm_core.factors.model import Evidence, Model
from pgm_core.inference.passing.calibration import check_possible
from pgm_core.inference.structure.fast_elimination import eliminate
from pgm_core.lifting.symmetry import equal_groups
from pgm_core.limits import DEFAULT_LIMITS, Limits, check_limit


class Input(NamedTuple):
    """A table over some variables. The model's tables are numbered first, then steps' results."""

    table: int
    scope: tuple[str, ...]


@dataclass(frozen=True)
class Step:
    """Multiply the inputs and sum a variable out. It has the names of its first occurrence."""

    inputs: Mapping[Input, int]  # each input, and the power that it is raised to
    variable: str | None  # none in the last step, which only multiplies
    scope: tuple[str, ...]  # of the result


@dataclass(frozen=True, eq=False)
class Plan:
    model: Model
    evidence: Evidence | None
    tables: Sequence[Factor]  # the distinct tables of the model and the evidence
    steps: Sequence[Step]
    repeats: Sequence[int]  # how many ground steps each stands for


def elimination_order(
    model: Model, classes: Iterable[Iterable[str]], query: str, limits: Limits = DEFAULT_LIMITS
) -> list[str]:
    """All variables but the query. Ties go class by class, so similar parts take equal steps."""
    by_class = Model(model.factors, [model.variable(x) for names in classes for x in names])
    steps = eliminate(by_class, limits=limits, last=model.variable(query).name)
    entries = sum(step.size for step in steps)
    check_limit(entries, limits.tree_entries, "The query needs", "table entries")
    return [step.variable for step in steps[:-1]]


def plan(model: Model, order: Sequence[str], query: str, evidence: Evidence | None) -> Plan:
    """Go through variable elimination on table numbers, and note the steps that are new."""
    turn = {x: k for k, x in enumerate([*order, query])}
    buckets: list[Counter[Input]] = [Counter() for _ in turn]

    def shelve(item: Input) -> None:
        buckets[min(map(turn.__getitem__, item.scope), default=-1)][item] += 1

    factors, tables = [*model.factors, *model.indicators(evidence)], []
    for number, group in enumerate(equal_groups(factors)):  # equal tables get one number
        scopes = [tuple(factors[k].scope[axis] for axis in axes) for k, axes in group]
        first = factors[group[0].factor]
        tables.append(first.marginal(scopes[0]).named(str(first.name)))
        for scope in scopes:
            shelve(Input(number, scope))

    known: dict[Hashable, int] = {}
    steps: list[Step] = []
    repeats: Counter[int] = Counter()
    for x, bucket in zip(turn, buckets, strict=True):
        description, scope = describe(bucket, x, turn)
        k = known.setdefault((description, len(model.variable(x).states), x == query), len(steps))
        if k == len(steps):
            steps.append(Step(bucket, None, (x,)) if x == query else Step(bucket, x, scope))
        repeats[k] += 1
        if x != query:
            shelve(Input(len(tables) + k, scope))
    return Plan(model, evidence, tables, steps, list(repeats.values()))


def describe(
    inputs: Mapping[Input, int], x: str, turn: Mapping[str, int]
) -> tuple[Hashable, tuple[str, ...]]:
    """A step with positions in place of names, x being 0; and the other positions' names."""
    position = {x: 0}
    for _, scope in sorted(inputs, key=lambda item: (item.table, [turn[y] for y in item.scope])):
        for y in scope:
            position.setdefault(y, len(position))
    description = frozenset(
        (table, tuple(position[y] for y in scope), copies)
        for (table, scope), copies in inputs.items()
    )
    return description, tuple(position)[1:]


def evaluate(plan: Plan) -> Factor:
    """Do each step once. The last result is the query's unnormalised marginal."""
    tables, variable = list(plan.tables), plan.model.variable
    for step in plan.steps:
        inputs = (
            power(renamed(tables[table], map(variable, scope)), copies)
            for (table, scope), copies in step.inputs.items()
        )
        psi = product(ones([variable(step.variable or step.scope[0])]), inputs)
        tables.append(psi.marginal(step.scope))
    check_possible(float(tables[-1].log_values.max()), plan.evidence)
    return tables[-1].normalized()
