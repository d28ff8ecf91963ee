"""What a query costs, lifted and on the ground. No table is computed, so any size will do."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pgm_core.errors import LimitError
from pgm_core.factors.evidence import Evidence
from pgm_core.factors.model import Model
from pgm_core.inference.structure.elimination import DEFAULT_HEURISTIC
from pgm_core.inference.structure.fast_elimination import eliminations
from pgm_core.limits import DEFAULT_LIMITS, Limits
from pgm_core.parfactors.elimination import LiftedState, Trace
from pgm_core.parfactors.grounding import ground_entries, ground_factors
from pgm_core.parfactors.model import ParfactorModel
from pgm_core.parfactors.parfactor import Parfactor, groundings
from pgm_core.parfactors.tables import from_logs

MAX_PLANNED_FACTORS = 2_000  # ground elimination is planned for models up to this size

_NO_LIMITS = replace(DEFAULT_LIMITS, model_entries=10**300, tree_entries=10**300)


class Cost(NamedTuple):
    """Entries are those of every product and every sum that an algorithm computes."""

    lifted_steps: int | None  # None if the model cannot be lifted, and is too large to ground
    lifted_entries: int | None
    grounds: bool  # whether lifted elimination has to ground
    variables: int  # of the ground model
    factors: int
    model_entries: int  # in its tables, which ground elimination has to read at the least
    ground_entries: int | None  # None if the ground model is too large to plan for


class Size(NamedTuple):
    variables: int
    factors: int
    entries: int


def cost(
    model: ParfactorModel,
    name: str,
    evidence: Evidence | None = None,
    limits: Limits = _NO_LIMITS,
    *,
    lifted: bool = True,
) -> Cost:
    """For a curve, call it with `model.resized(...)` for each population.

    The limits apply to lifted elimination, which is not planned at all unless `lifted`.
    """
    state = model.start(name, evidence, limits=limits)
    size = ground_size(state)
    try:
        trace: Trace | None = state.trace() if lifted else None
    except LimitError:
        trace = None
    return Cost(
        len(trace.steps) if trace else None,
        trace.entries if trace else None,
        not trace or bool(trace.notices),
        *size,
        _ground_elimination(state) if size.factors <= MAX_PLANNED_FACTORS else None,
    )


def ground_size(state: LiftedState) -> Size:
    """Of the ground model, without making it."""
    split = state.after(state.splitting) if state.splitting else state
    variables = 0
    for group, (g, *_) in split.holders.items():
        logvars = g.about(group)[0].uncounted.logvars
        variables += groundings(logvars, frozenset(map(frozenset, combinations(logvars, 2))))
    factors = sum(g.groundings for g in split.parfactors)
    entries = sum(g.groundings * ground_entries(g) for g in split.parfactors)
    return Size(variables, factors, entries)


def _ground_elimination(state: LiftedState) -> int | None:
    """Greedy elimination of all but the query, once the evidence has reduced the factors."""
    assert state.query
    reduced = state.after_all(list(state.entering())).parfactors
    try:
        model = Model(ground_factors([_blank(g) for g in reduced], DEFAULT_LIMITS)[0])
        query = state.query.variable.name
        *steps, _ = eliminations(model, (), DEFAULT_HEURISTIC, _NO_LIMITS, last=[query])
    except LimitError:
        return None
    return sum(s.size + s.size // len(model.variable(s.variable).states) for s in steps)


def _blank(g: Parfactor) -> Parfactor:
    """The same form with a table of ones, since only the sizes matter."""
    return replace(
        g, compute=lambda: from_logs(np.zeros([a.rows for a in g.arguments])), sources=()
    )
