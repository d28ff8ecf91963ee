"""ACP, ε-ACP and HACP: colour the factors by group, pass colours, then average each final class."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from pgm_core.errors import LimitError
from pgm_core.factors.factor import Factor, renamed
from pgm_core.factors.model import Evidence, Model
from pgm_core.factors.scaled_arrays import Array
from pgm_core.inference.structure.construction import clique_tree
from pgm_core.lifting.certificate import certified_deviation
from pgm_core.lifting.colouring import ColourPassing
from pgm_core.lifting.distance import check_epsilon
from pgm_core.lifting.greedy_grouping import greedy_groups
from pgm_core.lifting.levels import check_comparable, hierarchy
from pgm_core.lifting.query import elimination_order, evaluate, plan
from pgm_core.lifting.symmetry import (
    MAX_PERMUTED_ARITY,
    Group,
    aligned,
    commutative_blocks,
    equal_groups,
)
from pgm_core.limits import DEFAULT_LIMITS, Limits
from pgm_core.parfactors.model import ParfactorModel

Classes = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, eq=False)
class Lifted:
    """A compressed model.

    Its classes need not be true symmetries: two variables of one class can have different
    marginals, so never copy a marginal from one to another.

    >>> import pgm_core as pgm
    >>> tables = {"A": [100, 200], "B": [110, 200], "C": [115, 200]}
    >>> model = pgm.Model([pgm.Factor([pgm.Variable(x, ["yes", "no"])], tables[x]) for x in "ABC"])
    >>> lifted: pgm.Lifted = pgm.hacp(model, 0.05)
    >>> lifted.variable_classes, lifted.model.factors[1].values.tolist()
    ((('A',), ('B', 'C')), [112.5, 200.0])
    >>> lifted.query("B").values.round(3).tolist()
    [0.36, 0.64]
    """

    original: Model
    variable_classes: Classes  # the names of the variables that ended with one colour
    factor_classes: Classes  # the same for factors; a class shares the table φ* = (1/m) Σ φ_i
    members: Sequence[Group] = field(repr=False)  # the factor classes, with their alignment

    @cached_property
    def model(self) -> Model:
        """The ground model with averaged tables, which need not be conditional ones any more."""
        factors = list(self.original.factors)
        for group in self.members:
            scopes = [[factors[k].variables[axis] for axis in axes] for k, axes in group]
            mean = factors[group[0].factor].marginal([v.name for v in scopes[0]])
            if len(group) > 1:
                mean = Factor(scopes[0], mean_table([aligned(factors, m) for m in group]))
            for (k, _), scope in zip(group, scopes, strict=True):
                as_written = renamed(mean, scope).marginal(factors[k].scope)
                factors[k] = as_written.named(str(factors[k].name))
        return Model(factors, self.original.variables, info=self.original.info)

    def query(
        self, name: str, evidence: Evidence | None = None, *, limits: Limits = DEFAULT_LIMITS
    ) -> Factor:
        """A variable's exact posterior in the compressed model, with no step computed twice."""
        order = elimination_order(self.model, self.variable_classes, name, limits)
        return evaluate(plan(self.model, order, name, evidence))

    def parfactor_model(self) -> ParfactorModel:
        """`model` written with logical variables, or a PgmError that says why it cannot be."""
        from pgm_core.parfactors.from_classes import parfactor_model  # which imports this module

        return parfactor_model(self)

    def certified_deviation(self, *, limits: Limits = DEFAULT_LIMITS) -> float:
        """The most that any probability differs from the original's, under any evidence."""
        try:
            tree = clique_tree(self.original, limits=limits)
        except LimitError:
            tree = None
        return certified_deviation(self.original, self.model, tree)

    @property
    def notices(self) -> list[str]:
        wide = sum(len(f.scope) > MAX_PERMUTED_ARITY for f in self.original.factors)
        text = (
            f"Factors with more than {MAX_PERMUTED_ARITY} arguments ({wide} here) are compared "
            "only in the order in which their arguments are written."
        )
        return [text] if wide else []

    @cached_property
    def class_of(self) -> dict[str, int]:
        return {x: c for c, names in enumerate(self.variable_classes) for x in names}

    def edges(self) -> dict[tuple[int, int], int]:
        """The compressed graph: (factor class, variable class) -> arguments of one such factor."""
        scopes = (self.original.factors[group[0].factor].scope for group in self.members)
        return dict(Counter((c, self.class_of[x]) for c, scope in enumerate(scopes) for x in scope))

    def tables(self, factor_class: int) -> list[Factor]:
        """A class's original tables, lined up over the variables of its first factor."""
        factors, group = self.original.factors, self.members[factor_class]
        first, back = factors[group[0].factor], np.argsort(group[0].axes)
        return [
            Factor(first.variables, aligned(factors, m).transpose(back), factors[m.factor].name)
            for m in group
        ]

    def countable(self, factor_class: int) -> list[str]:
        """The first factor's largest set of commuting arguments of one class; [] if under two."""
        factor = self.original.factors[self.members[factor_class][0].factor]
        blocks = defaultdict(list)
        for x, block in zip(factor.scope, commutative_blocks(factor.values), strict=True):
            blocks[block, self.class_of[x]].append(x)
        return max((names for names in blocks.values() if len(names) > 1), key=len, default=[])


def acp(model: Model, *, evidence: Evidence | None = None) -> Lifted:
    """Advanced colour passing: only equal tables start with equal colours.

    >>> import pgm_core as pgm
    >>> tables = {"A": [1, 2], "B": [1, 2], "C": [1, 3]}
    >>> model = pgm.Model([pgm.Factor([pgm.Variable(x, ["yes", "no"])], tables[x]) for x in "ABC"])
    >>> pgm.acp(model).variable_classes
    (('A', 'B'), ('C',))
    """
    return compress(model, equal_groups(model.factors), evidence)


def epsilon_acp(
    model: Model,
    epsilon: float,
    *,
    evidence: Evidence | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Lifted:
    """ε-ACP: start from groups that are formed greedily, in the order of the factors.

    >>> import pgm_core as pgm
    >>> tables = {"A": [100, 200], "B": [110, 200], "C": [115, 200]}
    >>> model = pgm.Model([pgm.Factor([pgm.Variable(x, ["yes", "no"])], tables[x]) for x in "ABC"])
    >>> pgm.epsilon_acp(model, 0.1).variable_classes
    (('A', 'B'), ('C',))
    """
    check_comparable(model, equal_groups(model.factors), limits)
    groups = greedy_groups(model.factors, epsilon, range(len(model.factors)))
    return compress(model, groups, evidence)


def hacp(
    model: Model,
    epsilon: float,
    *,
    evidence: Evidence | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Lifted:
    """Hierarchical ACP: start from the groups of the last level at or below ε.

    >>> import pgm_core as pgm
    >>> tables = {"A": [100, 200], "B": [110, 200], "C": [115, 200]}
    >>> model = pgm.Model([pgm.Factor([pgm.Variable(x, ["yes", "no"])], tables[x]) for x in "ABC"])
    >>> pgm.hacp(model, 0.1).variable_classes
    (('A',), ('B', 'C'))
    """
    check_epsilon(epsilon)
    levels = hierarchy(model, limits=limits)
    return compress(model, levels.groups(levels.level(epsilon)), evidence)


def compress(model: Model, groups: Sequence[Group], evidence: Evidence | None = None) -> Lifted:
    """Pass colours, with these groups as the factors' first colours."""
    variable_classes, factor_classes = first_colours(model, groups, evidence).finish()
    names, factor_names = list(model.variables), model.factor_names
    members = sorted(member for group in groups for member in group)
    return Lifted(
        model,
        tuple(tuple(names[x] for x in c) for c in variable_classes),
        tuple(tuple(factor_names[f] for f in c) for c in factor_classes),
        [[members[f] for f in c] for c in factor_classes],
    )


def first_colours(
    model: Model, groups: Sequence[Group], evidence: Evidence | None = None
) -> ColourPassing:
    """Variables are coloured by their states and evidence, and factors by their group."""
    found = model.findings(evidence)
    number = {x: k for k, x in enumerate(model.variables)}
    variable_colours = [(v.states, found.get(x)) for x, v in model.variables.items()]

    group_of = {member: g for g, group in enumerate(groups) for member in group}
    factor_colours, arguments = [], []
    for member in sorted(group_of):
        # Commutativity is read from the original table, which keeps the levels' classes nested.
        blocks = commutative_blocks(aligned(model.factors, member))
        scope = [number[model.factors[member.factor].scope[axis]] for axis in member.axes]
        factor_colours.append((group_of[member], blocks))
        arguments.append(list(zip(blocks, scope, strict=True)))
    return ColourPassing(variable_colours, factor_colours, arguments)


def mean_table(tables: Sequence[Array]) -> Array:
    """φ* = (1/m) Σ φ_i. Equal entries are kept as they are, since averaging would round them."""
    stack = np.array(tables)
    return np.asarray(
        np.clip((stack / len(stack)).sum(axis=0), stack.min(axis=0), stack.max(axis=0))
    )
