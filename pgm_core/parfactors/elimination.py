"""Lifted variable elimination, as immutable states and the steps between them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from pgm_core.errors import PgmError
from pgm_core.factors.evidence import Finding
from pgm_core.factors.factor import Factor
from pgm_core.limits import Limits
from pgm_core.parfactors.atoms import Argument, Atom, Group, LogVar, logvars_in
from pgm_core.parfactors.evidence import Observation, by_group, cells_for
from pgm_core.parfactors.operations.absorb import absorb
from pgm_core.parfactors.operations.split import split
from pgm_core.parfactors.operations.step import Step
from pgm_core.parfactors.parfactor import Parfactor, holders_of
from pgm_core.parfactors.planning import check_total, eliminating, multiplied


@dataclass(frozen=True, eq=False)
class LiftedState:
    """A set of parfactors on the way to a query's answer."""

    parfactors: tuple[Parfactor, ...]
    constants: tuple[Parfactor, ...]  # those with no argument left, which only scale Z
    query: Atom | None  # with None, everything is summed out
    observed: Mapping[Group, Finding]  # the evidence that is not absorbed yet
    splitting: Step | None  # the split, while it is still to be done
    limits: Limits

    @cached_property
    def holders(self) -> dict[Group, list[Parfactor]]:
        return holders_of(self.parfactors)

    @property
    def kept(self) -> list[Group]:
        return [(self.query,)] if self.query else []

    @property
    def is_finished(self) -> bool:
        left = [g.groups for g in self.parfactors]
        return not self.splitting and not self.observed and left == [(k,) for k in self.kept]

    def after(self, step: Step) -> "LiftedState":
        if not set(step.inputs) <= {*self.parfactors, *self.constants}:
            raise PgmError(f"The step '{step.title}' belongs to another state.")
        return self.after_all([step])

    def after_all(self, steps: Sequence[Step]) -> "LiftedState":
        everything = dict.fromkeys((*self.constants, *self.parfactors))
        for step in steps:
            for g in step.inputs:
                del everything[g]
            everything |= dict.fromkeys(step.outputs)
        absorbed = {step.group for step in steps if step.kind == "absorb"}
        return replace(
            self,
            parfactors=tuple(g for g in everything if g.arguments),
            constants=tuple(g for g in everything if not g.arguments),
            observed={group: e for group, e in self.observed.items() if group not in absorbed},
            splitting=None if self.splitting in steps else self.splitting,
        )

    def entering(self) -> Iterator[Step]:
        """The steps that split, and that absorb the evidence."""
        state = self
        if self.splitting:
            yield self.splitting.check(self.limits)
            state = self.after_all([self.splitting])
        holders = {group: list(gs) for group, gs in state.holders.items() if group in self.observed}
        for group, finding in self.observed.items():
            yield (step := absorb(holders.pop(group), group, finding))
            for old, new in zip(step.inputs, step.outputs, strict=False):
                for other in filter(holders.__contains__, new.groups):
                    holders[other][holders[other].index(old)] = new

    def steps(self, *, may_ground: bool = True) -> Iterator[Step]:
        """The steps that lifted variable elimination takes from here. No table is computed."""
        yield from (entered := list(self.entering()))
        state, taken = self.after_all(entered), []
        for step in eliminating(state.parfactors, self.kept, self.limits, may_ground):
            taken.append(step)
            yield step
        if self.query:
            yield from multiplied(state.after_all(taken).parfactors, (self.query,))

    def trace(self, *, may_ground: bool = True) -> "Trace":
        trace = Trace(self, tuple(self.steps(may_ground=may_ground)))
        check_total(trace.entries, self.limits)
        return trace

    @property
    def log_z(self) -> float:
        """ln Z(e), once it is finished."""
        if not self.is_finished:
            raise PgmError("There is no answer yet: some atoms are still to be summed out.")
        tables = [g.table for g in (*self.constants, *self.parfactors)]
        return math.fsum(t.scale + math.log(np.exp(t.logs).sum()) for t in tables)

    @property
    def answer(self) -> Factor:
        """The query's posterior, once it is finished."""
        refuse_zero(self.log_z)
        if not self.query:
            raise PgmError("There is no query, so the only answer is ln Z.")
        return Factor([self.query.variable], np.exp(self.parfactors[0].table.logs)).normalized()


@dataclass(frozen=True, eq=False)
class Trace:
    """A whole run. Step k leads from state k to state k + 1."""

    start: LiftedState
    steps: tuple[Step, ...]

    @cached_property
    def states(self) -> tuple[LiftedState, ...]:
        return tuple(accumulate(self.steps, LiftedState.after, initial=self.start))

    @cached_property
    def end(self) -> LiftedState:
        return self.start.after_all(self.steps)

    @property
    def entries(self) -> int:
        """The table entries that all the steps compute."""
        return sum(step.entries for step in self.steps)

    @property
    def notices(self) -> list[str]:
        """Where it had to ground, and why."""
        return [f"{step.title}. {step.why}" for step in self.steps if step.kind == "ground"]


def start(
    parfactors: Sequence[Parfactor],
    query: Atom | None,
    observations: Sequence[Observation],
    limits: Limits,
) -> LiftedState:
    asked = [query] if query else []
    cells = cells_for(parfactors, [*asked, *(atom for atom, _ in observations)])
    splitting, observed = split(parfactors, cells), by_group(observations, cells)
    holders = holders_of(splitting.applied_to(parfactors))
    for group in [*((atom,) for atom in asked), *observed]:
        if group not in holders:
            lettered = {x: LogVar("X", x.cell) for x in logvars_in(group[0].terms)}
            name = Argument(group).substituted(lettered).described
            raise PgmError(f"{name} is in no factor, so it is not a variable of the model.")
    if query and isinstance(state := observed.get((query,)), str):  # the query has to stay
        observed[query,] = tuple(float(s == state) for s in query.relation.states)
    unsplit = splitting if splitting.inputs else None
    return LiftedState(tuple(parfactors), (), query, observed, unsplit, limits).after_all([])


def refuse_zero(log_z: float) -> float:
    if log_z == -math.inf:
        raise PgmError(
            "The factors and the evidence contradict each other: every assignment has probability "
            "zero, so there is no posterior."
        )
    return log_z
