"""The ground model: a factor for each parfactor and each choice of objects."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from pgm_core.errors import PgmError
from pgm_core.factors.factor import Factor, renamed
from pgm_core.factors.scaled_arrays import Array, Index
from pgm_core.factors.variable import Variable
from pgm_core.limits import MAX_AXES, Limits, check_limit
from pgm_core.parfactors.atoms import Argument, Atom, Constant, Substitution
from pgm_core.parfactors.histograms import row_of
from pgm_core.parfactors.parfactor import Parfactor

Members = list[list[tuple[Atom, ...]]]  # per argument, the ground atoms of each object counted


def ground_entries(g: Parfactor) -> int:
    """The entries of one of its ground factors, if no random variable is in it twice."""
    return math.prod(a.states**a.population for a in g.arguments)


def ground_factors(
    parfactors: Sequence[Parfactor], limits: Limits
) -> tuple[list[Factor], dict[Atom, Variable]]:
    """The factors, and each ground atom's variable. The limits are checked before any table."""
    parfactors, subject = [g for g in parfactors if g.groundings], "The ground model would have"
    check_limit(sum(g.groundings for g in parfactors), limits.factors, subject, "factors")
    for g in parfactors:
        width = sum(a.population * len(a.atoms) for a in g.arguments)
        check_limit(width, MAX_AXES, f"A ground factor of {g.name} would have", "variables")
    entries = sum(g.groundings * ground_entries(g) for g in parfactors)
    check_limit(entries, limits.model_entries, subject, "table entries")

    atoms: dict[Atom, None] = {}
    instances = []
    for g in parfactors:
        for theta in _choices(g):
            members = [_members(a, theta) for a in g.arguments]
            atoms |= dict.fromkeys(atom for own in members for member in own for atom in member)
            check_limit(len(atoms), limits.variables, f"{subject} at least", "variables")
            instances.append((g, theta, members))
    if not atoms:
        raise PgmError("The model has no variables: no parfactor has any objects to stand for.")
    states = sum(len(atom.relation.states) for atom in atoms)
    check_limit(states, limits.states, subject, "states")

    variables = {atom: atom.variable for atom in atoms}
    factors, tables = [], dict[object, Factor]()
    for g, theta, members in instances:
        listed = [atom for own in members for member in own for atom in member]
        scope = list(dict.fromkeys(listed))
        pattern = g, tuple(map(scope.index, listed)), tuple(map(len, members))
        if pattern not in tables:
            tables[pattern] = Factor(map(variables.__getitem__, scope), _table(g, members, scope))
        name = f"{g.name}({','.join(map(str, theta.values()))})" if theta else g.name
        factors.append(renamed(tables[pattern], map(variables.__getitem__, scope)).named(name))
    return factors, variables


def ground_scopes(g: Parfactor) -> Iterator[list[Atom]]:
    """The variables of each of its factors."""
    for theta in _choices(g):
        members = (member for a in g.arguments for member in _members(a, theta))
        yield list(dict.fromkeys(atom for member in members for atom in member))


def _choices(g: Parfactor) -> Iterator[Substitution]:
    for objects in product(*([Constant(x.cell.domain, k) for k in x.cell] for x in g.logvars)):
        theta = dict(zip(g.logvars, objects, strict=True))
        if all(theta[x] != theta[y] for x, y in g.distinct):
            yield theta


def _members(argument: Argument, theta: Substitution) -> list[tuple[Atom, ...]]:
    if not argument.counted:
        return [tuple(atom.substituted(theta) for atom in argument.atoms)]
    cell, argument = argument.counted.cell, argument.substituted(theta)
    objects = (Constant(cell.domain, k) for k in cell)
    return [argument.instance(c).atoms for c in objects if c not in argument.apart]


def _table(g: Parfactor, members: Members, scope: list[Atom]) -> Array:
    """For each assignment to the scope, the entry in the row that it gives each argument."""
    shape = [len(atom.relation.states) for atom in scope]
    state = dict(zip(scope, np.indices(shape, sparse=True), strict=True))

    def joint_state(member: tuple[Atom, ...]) -> Index:
        sizes = [len(atom.relation.states) for atom in member]
        return np.asarray(np.ravel_multi_index([state[atom] for atom in member], sizes))

    rows = []
    for a, own in zip(g.arguments, members, strict=True):
        states = [joint_state(member) for member in own]
        if a.counted:
            counts = [np.asarray(sum(s == k for s in states)) for k in range(a.states)]
            states = [row_of(counts, len(own))]
        rows.append(states[0])
    return np.broadcast_to(np.asarray(g.table.values)[tuple(rows)], shape)
